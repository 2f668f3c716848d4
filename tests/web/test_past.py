import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from tests.client import Player, has_result, is_over, play_together
from tests.rigging import sql
from tests.server import Server

LONG = {"target": 500}
ASKING = "?past=1"


def in_deal(number):
    return lambda view: view["deal"] == number


def views_of(seat):
    return [frame for frame in seat.frames if frame["type"] == "view"]


def deals_shown_to(seat):
    names = ("first_upcard", "log", "result")
    ends = {view["deal"]: view for view in views_of(seat) if has_result(view)}
    return [{name: end[name] for name in names} for end in ends.values()]


def friends_in_the_third_deal(server, queries):
    host, guest = Player(server), Player(server, "South")
    table = host.create(settings=LONG)
    guest.join(table)
    seats = [host.sit(table, query=queries[0]), guest.sit(table, query=queries[1])]
    for seat in seats:
        seat.until(in_deal(1))
    play_together(seats, in_deal(3))
    return seats


def test_each_view_has_the_earlier_deals_as_its_own_seat_saw_them(server):
    for number, seat in enumerate(friends_in_the_third_deal(server, [ASKING, ASKING])):
        shown, views = deals_shown_to(seat), views_of(seat)
        assert len(seat.view["past"]) == 2
        assert all(view["past"] == shown[: max(0, view["deal"] - 1)] for view in views)
        assert [view["step"] for view in views] == sorted(view["step"] for view in views)
        entries = [entry for deal in seat.view["past"] for entry in deal["log"]]
        assert not any(entry.startswith(f"{1 - number} draw ") for entry in entries)


@pytest.mark.parametrize("query", ["", "?past=0"])
def test_a_socket_that_did_not_ask_gets_none(server, query):
    asking, other = friends_in_the_third_deal(server, [ASKING, query])
    assert asking.view["past"]
    assert not any("past" in view for view in views_of(other))


def test_any_other_value_is_refused(server):
    player = Player(server)
    with pytest.raises(InvalidStatus, match="HTTP 4") as refused:
        player.sit(player.create("bot"), query="?past=yes")
    assert b"past must be 0 or 1" in refused.value.response.body


def test_a_rematch_starts_with_none(server):
    player = Player(server)
    seat = player.sit(player.create("bot", settings=LONG), query=ASKING)
    seat.play_until(in_deal(2))
    seat.until(lambda view: view["legal"])
    seat.play("resign")
    assert len(seat.until(is_over)["past"]) == 1
    rematch = player.request("POST", f"/page/tables/{seat.table}/rematch").json()["id"]
    assert player.sit(rematch, query=ASKING).until(in_deal(1))["past"] == []


def test_it_outlives_a_restart_and_a_damaged_deal_is_left_out(tmp_path, database_url):
    with Server(tmp_path, database=database_url) as site:
        player = Player(site)
        seat = player.sit(player.create("bot", settings=LONG), query=ASKING)
        seat.play_until(in_deal(3))
        site.kill()
        site.start()
        assert player.sit(seat.table, query=ASKING).view["past"][:2] == deals_shown_to(seat)[:2]
        site.kill()
        sql(database_url, "UPDATE deals SET record = 'nonsense' WHERE number = 1")
        site.start()
        assert player.sit(seat.table, query=ASKING).view["past"][0] == deals_shown_to(seat)[1]
        assert site.logged("table_damaged")


def test_a_socket_is_closed_if_it_cannot_be_read_and_the_next_one_gets_it(tmp_path):
    with Server(tmp_path) as site:
        player = Player(site)
        seat = player.sit(player.create("bot", settings=LONG))
        seat.play_until(
            lambda view: view["deal"] >= 2 and view["phase"] == "discard" and view["legal"]
        )
        sql(site.database, "ALTER TABLE deals RENAME TO hidden")
        with pytest.raises(ConnectionClosed):
            player.sit(seat.table, query=ASKING)
        sql(site.database, "ALTER TABLE hidden RENAME TO deals")
        assert player.sit(seat.table, query=ASKING).view["past"] == deals_shown_to(seat)


def test_the_expert_reads_it_in_its_worker_and_plays_on_after_a_crash(tmp_path, database_url):
    with Server(tmp_path, database=database_url) as site:
        player = Player(site)
        seat = player.sit(player.create("bot", level="expert", settings=LONG))
        seat.play_until(in_deal(3))
        site.kill()
        site.start()
        assert len(player.sit(seat.table, query=ASKING).play_until(in_deal(4))["past"]) == 3
