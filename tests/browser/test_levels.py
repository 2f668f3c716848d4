import os

from tests.rigging import FAR_FROM_MELDS
from tests.server import Server


def test_a_cold_server_answers_at_once_and_says_why_the_expert_is_slow(visit, tmp_path):
    with Server(tmp_path, env=os.environ | {"NUMBA_CACHE_DIR": str(tmp_path)}) as cold:
        me = visit(site=cold)
        me.page.get_by_label("Bot level").select_option("expert")
        me.sees("Our strongest")
        me.sit_with({"first": FAR_FROM_MELDS}, "bot", level="expert")
        me.play()
        me.play()
        me.sees("this bot is still warming up")
        assert len(me.view["log"]) == 2
        me.until(lambda view: len(view["log"]) == 4)
