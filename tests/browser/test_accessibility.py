import pytest

from tests.browser.axe import assert_accessible
from tests.browser.home import unfold
from tests.browser.visitor import DESKTOP, PHONE
from tests.client import Player
from tests.rigging import ONE_FROM_GIN

LOOKS = pytest.mark.parametrize(("size", "scheme"), [(PHONE, "light"), (DESKTOP, "dark")])


@LOOKS
def test_every_page(visit, server, size, scheme):
    me, host = visit(size=size, color_scheme=scheme), Player(server)
    me.button("Play a friend").click()
    me.sees("Invite a friend")
    assert_accessible(me)
    me.page.goto("/")
    unfold(me, "Name and clock", "Rules for a bot or friend", "More options")
    assert_accessible(me)
    tables = ("unknown", host.create(), host.create("bot"))
    for path in ("/rules", "/about", *(f"/t/{table}" for table in tables)):
        me.page.goto(path)
        assert_accessible(me)
    me.page.goto("/calculator")
    me.button("ace of spades").click()
    me.sees("Deadwood: 1")
    assert_accessible(me)


@LOOKS
def test_every_phase_and_dialog(visit, size, scheme):
    me = visit(size=size, color_scheme=scheme)
    friend = me.sit_with(ONE_FROM_GIN, clock=60)
    assert_accessible(me)
    me.play("take")
    me.pick("2D")
    assert_accessible(me)
    for opener in ("Menu", "Score sheet and moves", "Tracker", "Say"):
        me.button(opener).click()
        assert_accessible(me)
        me.page.keyboard.press("Escape")
    me.pick("2D")
    me.play("discard 2D")
    friend.until(lambda view: view["legal"])
    friend.play("take")
    me.sees("South took")
    assert_accessible(me)
    friend.play(friend.view["legal"][0])
    me.play("draw")
    me.play("knock KH")
    me.sees("Gin!")
    assert_accessible(me)
    me.button("Menu").click()
    me.button("Resign").click()
    assert_accessible(me)
    me.page.click("#confirm-yes")
    me.sees("You resigned")
    assert_accessible(me)
