"""Passkeys, with Chromium's virtual authenticator, and recovery codes where they can't work."""

from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

from tests.browser.axe import assert_accessible
from tests.browser.visitor import PHONE

AUTHENTICATOR = {
    "protocol": "ctap2",
    "transport": "internal",
    "hasResidentKey": True,
    "hasUserVerification": True,
    "isUserVerified": True,
}


class Authenticator:
    def __init__(self, visitor, passkeys=()):
        self._devtools = visitor.context.new_cdp_session(visitor.page)
        self._devtools.send("WebAuthn.enable")
        self._id = self._devtools.send(
            "WebAuthn.addVirtualAuthenticator", {"options": AUTHENTICATOR}
        )
        for passkey in passkeys:
            self.send("addCredential", credential=passkey)

    def send(self, method, **arguments):
        return self._devtools.send(f"WebAuthn.{method}", self._id | arguments)

    @property
    def passkeys(self):
        return self.send("getCredentials")["credentials"]


@pytest.fixture
def by_name(server):
    """No browser makes a passkey for an IP address."""
    return SimpleNamespace(url=f"http://localhost:{server.port}")


def who(visitor):
    return visitor.page.request.get("/api/v1/me").json().get("id")


def with_passkey(visit, site):
    me = visit(site=site, size=PHONE)
    authenticator = Authenticator(me)
    me.open_table("bot")
    me.page.goto("/account")
    me.button("Make a passkey").dblclick()
    expect(me.page.get_by_role("list", name="Your passkeys").locator("li")).to_have_count(1)
    return me, authenticator


def use_passkey(visitor):
    visitor.page.goto("/")
    visitor.page.get_by_role("link", name="Sign in").click()
    visitor.button("Use a passkey").click()


def test_a_passkey_brings_a_player_to_another_device_with_its_guest_games(visit, by_name):
    phone, authenticator = with_passkey(visit, by_name)
    assert_accessible(phone)
    phone.button("Add another passkey").click()
    phone.sees("This device already has a passkey for you.")

    laptop = visit(site=by_name)
    Authenticator(laptop, authenticator.passkeys)
    guest_game = laptop.open_table("bot")
    use_passkey(laptop)
    laptop.sees("Bring your games here")
    assert_accessible(laptop)
    assert who(laptop) != who(phone)
    laptop.button("Merge, and use this device").dblclick()
    expect(laptop.page).to_have_url("/games")
    assert who(laptop) == who(phone)

    phone.page.goto(f"/t/{guest_game}")
    phone.until(lambda view: view["hand"])
    laptop.page.goto("/account")
    other = laptop.page.get_by_role("list", name="Your devices").locator("li").last
    other.get_by_role("button", name="Sign out").click()
    laptop.page.click("#confirm-yes")
    phone.sees("You are signed out on this device.")
    expect(phone.cards).to_have_count(0)
    assert who(phone) is None


def test_a_passkey_outlasts_the_cookie_but_not_its_removal(visit, by_name):
    me, authenticator = with_passkey(visit, by_name)
    player = who(me)
    me.context.clear_cookies()

    authenticator.send("setResponseOverrideBits", isBogusSignature=True)
    use_passkey(me)
    expect(me.page.locator("#passkey-problem")).not_to_be_empty()
    assert who(me) is None

    authenticator.send("setResponseOverrideBits", isBogusSignature=False)
    with me.page.expect_request("**/page/passkeys/sign-in") as sent:
        me.button("Use a passkey").click()
    expect(me.page).to_have_url("/games")
    assert who(me) == player
    again = me.page.request.post(sent.value.url, data=sent.value.post_data_json)
    assert not again.ok

    me.page.goto("/account")
    me.button("Remove").click()
    me.page.click("#confirm-yes")
    expect(me.button("Make a passkey")).to_be_visible()
    me.context.clear_cookies()
    use_passkey(me)
    expect(me.page.locator("#passkey-problem")).not_to_be_empty()
    assert who(me) is None


def test_where_passkeys_cannot_work_a_recovery_code_does(visit):
    me = visit(size=PHONE)
    me.open_table("bot")
    player = who(me)
    me.page.goto("/account")
    me.sees("Passkeys don't work in this browser, or at this address.")
    expect(me.button("Sign out")).to_be_hidden()
    me.button("Make a recovery code").dblclick()
    me.sees("Write this down now")
    code = me.page.inner_text("#code")
    assert_accessible(me)
    me.button("Sign out").click()
    me.page.click("#confirm-yes")
    me.sees("You are signed out on this device.")
    expect(me.button("Use a passkey")).to_be_hidden()
    assert who(me) is None

    me.page.get_by_label("Code or link").fill(code)
    me.button("Go on").click()
    me.button("Use this device").click()
    expect(me.page).to_have_url("/games")
    assert who(me) == player
