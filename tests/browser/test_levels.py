from tests.browser.home import set_up
from tests.rigging import FAR_FROM_MELDS
from tests.server import Server, wait_until


def test_a_server_answers_while_the_expert_warms_up_and_says_why_it_is_slow(visit, tmp_path):
    with Server(tmp_path) as site:
        # Frozen while it is still loading, it is as slow as any compilation.
        (worker,) = wait_until(site.workers)
        worker.suspend()
        try:
            me = visit(site=site)
            set_up(me, "bot", level="expert")
            me.sees("Our strongest")
            me.sit_with({"first": FAR_FROM_MELDS}, "bot", level="expert")
            me.play()
            me.play()
            me.sees("this bot is still warming up")
            assert len(me.view["log"]) == 2
        finally:
            worker.resume()
        me.until(lambda view: len(view["log"]) == 4)
