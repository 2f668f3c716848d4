from tests.crash.club_night import MUST_BE_ZERO, ClubNight
from tests.server import Server


async def test_a_swiss_on_two_nodes_is_paired_and_counted_once_through_kills(
    tmp_path, postgres, redis
):
    flags, database = ("--redis", redis.url, "--grace", "600"), postgres.new_database()
    with (
        Server(tmp_path / "one", *flags, database=database) as one,
        Server(tmp_path / "other", *flags, database=database) as other,
    ):
        night = ClubNight([one, other], players=8, rounds=3, deals=1, seed=0)
        counts = await night.run(kill_every=4, seconds=200)
    assert counts["games"] == 12
    assert counts["kills at random"] + counts["kills as a round ended"] > 0
    assert [name for name in MUST_BE_ZERO if counts[name]] == []
    assert "Traceback" not in one.output + other.output
