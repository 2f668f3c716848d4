import json
import re

import pytest
from websockets.exceptions import InvalidStatus

from tests.client import Player, has_result, is_over, play_together, seated_friends

CARD = re.compile(r"\b[A2-9TJQK][CDHS]\b")


def test_a_match_against_the_bot_adds_up(server):
    player = Player(server)
    seat = player.sit(player.create("bot"))
    final = seat.play_until(is_over)
    results = {f["deal"]: f["result"] for f in seat.frames if f.get("result")}.values()
    totals = [sum(r["points"] for r in results if r["winner"] == side) for side in (0, 1)]
    assert final["scores"] == totals
    assert totals[final["winner"]] >= 100 > totals[1 - final["winner"]]


def test_a_seat_is_never_sent_a_card_that_it_has_not_seen(server):
    mover, watcher = seated_friends(server, length="deal")
    mover.play("draw")
    secret_card = mover.view["log"][-1][-2:]
    reloaded = watcher.player.sit(watcher.table)
    for move in (f"discard {secret_card}", f"knock {secret_card} now"):
        refusal = reloaded.answer({"id": "x", "step": reloaded.view["step"], "move": move})
        assert refusal["type"] == "error"
    pages = [watcher.player.request("GET", path).text for path in (f"/t/{watcher.table}",)]
    sent = json.dumps([reloaded.frames, watcher.frames, pages])
    assert set(CARD.findall(sent)) == {*watcher.view["hand"], watcher.view["upcard"]}

    play_together([mover, watcher], has_result)
    during = [frame for frame in watcher.frames if not frame.get("result")]
    last = [frame for frame in during if frame["type"] == "view"][-1]
    first = next(frame for frame in during if frame.get("hand"))
    seen = {*first["hand"], first["upcard"], *CARD.findall(" ".join(last["log"]))}
    assert set(CARD.findall(json.dumps(during))) == seen
    assert f"{mover.view['seat']} draw" in last["log"]
    assert watcher.view["proof"]["secret"] not in json.dumps([during, pages])


def test_a_double_click_or_a_resent_frame_draws_one_card(server):
    mover, other = seated_friends(server)
    draw = mover.play("draw")
    assert mover.answer({**draw, "id": "second click"})["code"] == "stale"
    assert mover.answer(draw) == {"type": "ack", "id": draw["id"]}
    mover.play(mover.view["legal"][0])
    other.until(lambda view: view["legal"])
    other.play("take")
    other.play(other.view["legal"][0])
    mover.until(lambda view: view["legal"])
    for resent in (draw, {**draw, "step": mover.view["step"]}):
        assert mover.answer(resent) == {"type": "ack", "id": draw["id"]}
    view = mover.player.sit(mover.table).view
    assert (view["stock"], len(view["hand"]), view["phase"]) == (30, 10, "draw")


def test_bad_frames_get_their_codes_and_change_nothing(server):
    mover, other = seated_friends(server)
    good = {"id": "a", "step": mover.view["step"], "move": "draw"}
    for frame, code, expected_id in [
        ("not json", "malformed", None),
        ("[" * 1000, "malformed", None),
        ('{"id": "\\ud800", "step": 1, "move": "draw"}', "malformed", None),
        (b"\x00", "malformed", None),
        ({"id": "a"}, "malformed", "a"),
        ({**good, "id": 5}, "malformed", None),
        ({**good, "step": "1"}, "malformed", "a"),
        ({**good, "step": True}, "malformed", "a"),
        ({**good, "move": "discard 1X"}, "malformed", "a"),
        ({**good, "padding": "x" * 200_000}, "malformed", "a"),
        ({**good, "step": 99}, "stale", "a"),
        ({**good, "move": "next"}, "illegal", "a"),
        ({**good, "move": "pass"}, "illegal", "a"),
        ({**good, "move": f"discard {mover.view['hand'][0]}"}, "illegal", "a"),
    ]:
        reply = mover.answer(frame)
        assert (reply["type"], reply["code"], reply["id"]) == ("error", code, expected_id)
    assert other.answer({**good, "seat": mover.view["seat"]})["code"] == "illegal"
    assert mover.answer(good) == {"type": "ack", "id": "a"}
    assert mover.receive()["stock"] == 30


def test_only_a_seated_player_may_open_the_socket(server):
    table, stranger = Player(server).create(), Player(server)
    for table_id, status in ((table, 403), ("nowhere", 404)):
        with pytest.raises(InvalidStatus, match=str(status)):
            stranger.sit(table_id)
    stranger.headers = {}
    with pytest.raises(InvalidStatus, match="401"):
        stranger.sit(table)
