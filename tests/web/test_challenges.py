import re

import httpx
import pytest

from tests.client import Player, has_result, is_over, seated_friends
from tests.rigging import everything_in, sql
from tests.server import Server
from undercut.records.reader import read_record
from undercut.rules.shuffle import commitment_to

GRADE = r"<b>([\d.]+)</b> points given up"


def challenge_from(player, table):
    answer = player.request("POST", f"/t/{table}/challenge")
    assert answer.status_code == 303, answer.text
    return answer.headers["location"]


def take_up(player, challenge):
    return player.request("POST", challenge).headers["location"].removeprefix("/t/")


def compared(player, challenge):
    player.request("POST", f"/page/challenges/{challenge.removeprefix('/c/')}/grades")
    return player.request("GET", challenge).text


def deals_at(player, table):
    return read_record(player.request("GET", f"/api/v1/tables/{table}/record").content).deals


def test_a_friend_gets_the_same_game_once_and_only_then_sees_the_hosts(database_url, tmp_path):
    with Server(tmp_path, database=database_url) as site:
        host, friend, other = (Player(site, name) for name in ("Ash", "<b>Bay</b>", "Cob"))
        table = host.create("bot", level="beginner", rules="oklahoma", settings={"deals": 3})
        seal = host.join(table).json()["next_commitment"]
        host.sit(table, query=f"?commitment={seal}&entropy=c0ffee").play_until(is_over)
        challenge = challenge_from(host, table)
        site.kill()
        site.start()
        assert challenge_from(host, table) == challenge
        assert take_up(host, challenge) == table

        theirs = take_up(friend, challenge)
        seat = friend.sit(theirs)
        assert take_up(friend, challenge) == theirs
        assert "Still playing" in host.request("GET", challenge).text
        for path in (challenge, f"{challenge}?friend={theirs}", f"/t/{theirs}"):
            assert table not in friend.request("GET", path).text + str(seat.frames)
        seat.play_until(is_over)
        # The same play meets the same cards and the same answers.
        assert deals_at(friend, theirs) == deals_at(host, table)
        assert deals_at(friend, theirs)[0].entropy == ("c0ffee", "")

        for reader in (host, friend):
            page = reader.request("GET", challenge).text
            assert f"/t/{table}/replay" in page and f"/t/{theirs}/replay" in page
            assert "<b>Bay" not in page
        unplayed = other.request("GET", f"{challenge}?friend={theirs}").text
        assert table not in unplayed and theirs not in unplayed and "Bay" not in unplayed

        exported = friend.request("GET", "/games/export").json()["challenges"]
        assert exported == [{"id": challenge.removeprefix("/c/"), "game": theirs}]
        ((gone,),) = sql(database_url, "SELECT id FROM players WHERE name = 'Ash'")
        host.request("POST", "/games/delete")
        assert gone not in everything_in(database_url)
        page = friend.request("GET", challenge).text
        assert "Deleted player" in page and "Ash" not in page
        assert "They have since left Undercut" in other.request("GET", challenge).text


def test_a_game_that_outlasts_the_hosts_goes_on_with_fresh_decks(server):
    host, friend = Player(server), Player(server, "South")
    seat = host.sit(host.create("bot", settings={"deals": 2}))
    seat.play_until(has_result)
    seat.play("resign")
    challenge = challenge_from(host, seat.table)
    theirs = take_up(friend, challenge)
    friend.sit(theirs).play_until(is_over)
    assert "their game had only one deal" in httpx.get(server.url + challenge).text
    page = compared(friend, challenge)
    assert "The grades are for the first deal" in page and "No result" in page
    # Both played that deal alike.
    mine, hosts = re.findall(GRADE, page)
    assert mine == hosts
    (shared,), (first, second) = deals_at(host, seat.table), deals_at(friend, theirs)
    assert first == shared
    assert commitment_to(second.secret) != seat.view["proof"]["next_commitment"]


def test_a_game_played_by_hints_gets_no_grade(server):
    host, friend = Player(server), Player(server, "South")
    seat = host.sit(host.create("bot", settings={"deals": 1}))

    def hinted(view):
        if "next" in view["legal"]:
            return "next"
        return host.request("POST", f"/page/tables/{seat.table}/hint").json()["move"]

    seat.play_until(is_over, hinted)
    challenge = challenge_from(host, seat.table)
    friend.sit(take_up(friend, challenge)).play_until(is_over)
    page = compared(friend, challenge)
    # The bot may knock before anyone has moved, and then there was nothing to hint at.
    has_moved = any(each.mark for each in deals_at(host, seat.table)[0].entries())
    assert (page.count("No grade"), len(re.findall(GRADE, page))) == (has_moved, 2 - has_moved)


def test_only_ones_own_finished_game_against_a_bot_makes_a_challenge(server):
    first, _ = seated_friends(server)
    first.play("resign")
    in_play = Player(server).sit_to_draw()
    for seat in (first, in_play):
        refusal = seat.player.request("POST", f"/t/{seat.table}/challenge")
        assert refusal.status_code == 409
        assert "finished game against a bot" in refusal.text
    in_play.play("resign")
    assert Player(server).request("POST", f"/t/{in_play.table}/challenge").status_code == 403
    challenge = challenge_from(in_play.player, in_play.table)
    pasted = httpx.get(f"{server.url}{challenge}).", follow_redirects=True)
    assert "North challenges you" in pasted.text
    assert "noindex" in pasted.headers["x-robots-tag"]


@pytest.mark.parametrize("challenge", ["nothing", "%00", "é"])
def test_an_unknown_challenge_is_not_found(server, challenge):
    for method in ("GET", "POST"):
        assert httpx.request(method, f"{server.url}/c/{challenge}").status_code == 404
