import psutil

from tests.client import Player, is_over, play_together, seated_friends
from tests.server import Server, wait_until

LASTING = ("step", "phase", "turn", "hand", "upcard", "stock", "log", "scores", "legal")


def test_every_game_goes_on_after_kill_9(tmp_path):
    with Server(tmp_path) as server:
        against_bot = Player(server).sit_to_draw(length="deal")
        against_bot.play("draw")
        friends = seated_friends(server, settings={"target": 150})
        play_together(friends, lambda view: view["deal"] == 2)
        mover = next(seat for seat in friends if seat.view["legal"])
        last_frame = mover.play("draw")
        workers = psutil.Process(server.process.pid).children()
        server.kill()
        wait_until(lambda: not any(map(is_alive, workers)))
        server.start()

        for old in (mover, against_bot):
            new = old.player.sit(old.table)
            assert [new.view[field] for field in LASTING] == [old.view[field] for field in LASTING]
            if old is mover:
                assert [seat["connected"] for seat in new.view["seats"]].count(True) == 1
                assert new.answer(last_frame)["type"] == "ack"
        assert new.play_until(is_over)["winner"] in (0, 1)
        friends = [seat.player.sit(seat.table) for seat in friends]
        play_together(friends, is_over)


def is_alive(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False
