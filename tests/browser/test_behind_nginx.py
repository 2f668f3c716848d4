"""deploy/nginx.conf in front of two nodes."""

from playwright.sync_api import expect

from tests.nginx import nginx
from tests.server import Server


def test_a_browser_plays_on_through_a_rolling_restart(visit, tmp_path, postgres, redis):
    flags, database = (
        ("--redis", redis.url, "--trusted-proxy", "127.0.0.1"),
        postgres.new_database(),
    )
    with (
        Server(tmp_path / "a", *flags, database=database) as first,
        Server(tmp_path / "b", *flags, database=database) as second,
        nginx(tmp_path, [first, second]) as site,
    ):
        me = visit(site=site, ignore_https_errors=True)
        me.start_against_the_bot()
        assert [cookie["secure"] for cookie in me.context.cookies()] == [True]
        assert me.page.request.get("/metrics").status == 404
        for node, cards in ((first, 11), (second, 10)):
            node.process.terminate()
            node.process.wait(20)
            me.play(me.view["legal"][0])
            expect(me.cards).to_have_count(cards)
            expect(me.page.locator("#offline")).to_be_hidden()
            node.start()
