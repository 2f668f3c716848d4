import signal
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import httpx
import pytest
from websockets.exceptions import ConnectionClosed

from tests.client import Player, is_over, play_together, seated_friends, seated_strangers, watch
from tests.rigging import sql
from tests.server import Server, wait_until
from undercut.records.reader import read_record
from undercut.store.players import hash_of


@pytest.fixture(scope="module")
def cluster(tmp_path_factory, postgres, redis):
    flags, database = ("--redis", redis.url, "--grace", "1"), postgres.new_database()
    with (
        Server(tmp_path_factory.mktemp("node"), *flags, database=database) as first,
        Server(tmp_path_factory.mktemp("node"), *flags, database=database) as second,
    ):
        yield first, second


@pytest.fixture
def nodes(cluster):
    for node in cluster:
        if node.process.poll() is not None:
            node.start()
    yield cluster
    assert "Traceback" not in "".join(node.output for node in cluster)


def test_two_players_on_different_nodes_play_as_on_one(nodes):
    seats = seated_friends(*nodes, settings={"target": 50})
    play_together(seats, is_over)
    assert seats[0].view["scores"] == seats[1].view["scores"]
    records = {httpx.get(f"{n.url}/api/v1/tables/{seats[0].table}/record").content for n in nodes}
    assert len(read_record(*records).deals) == seats[0].view["deal"]


def test_a_stand_in_moves_once_though_both_nodes_watch(nodes):
    leaver, stayer = seated_friends(*nodes)
    second_tab = stayer.player.sit(stayer.table, leaver.player.server)
    leaver.close()
    views = [seat.until(lambda view: view["legal"]) for seat in (stayer, second_tab)]
    assert [(view["step"], len(view["log"])) for view in views] == [(3, 2)] * 2


def test_a_frozen_nodes_player_keeps_their_turn(nodes):
    mover, other = seated_friends(*nodes, clock=5)
    time.sleep(2.5)
    mover.player.server.process.send_signal(signal.SIGSTOP)
    time.sleep(3.5)
    mover.player.server.process.send_signal(signal.SIGCONT)
    time.sleep(2)
    mover.play("draw")
    other.until(lambda view: view["log"])
    assert not any(seat["covered"] for frame in other.frames for seat in frame["seats"])


def test_a_dead_nodes_player_is_noticed_and_covered(nodes):
    victim, survivor = seated_friends(*nodes)
    victim.player.server.kill()
    assert survivor.until(lambda view: view["legal"])["seats"][victim.view["seat"]]["covered"]


def test_a_database_outage_shows_in_health_and_costs_nobody_their_turn(nodes, postgres):
    mover, _ = seated_friends(*nodes, clock=5)
    postgres.crash()
    wait_until(lambda: not nodes[0].is_healthy())
    assert httpx.post(f"{nodes[0].url}/api/v1/players", json={}).json()["code"] == "unavailable"
    time.sleep(5)
    postgres.start()
    wait_until(lambda: all(node.is_healthy() for node in nodes))
    time.sleep(1.5)
    mover.play("draw")
    assert not any(seat["covered"] for f in mover.frames for seat in f.get("seats", []))


def test_on_sigterm_a_node_says_to_reconnect_and_exits(nodes):
    mover, other = seated_friends(*nodes)
    mover.player.server.process.terminate()
    with pytest.raises(ConnectionClosed, match="1012"):
        mover.until(is_over)
    mover.player.server.process.wait(15)
    assert "node_stopped" in mover.player.server.output
    other.until(lambda view: not view["seats"][mover.view["seat"]]["connected"])


def test_the_queue_pairs_each_player_once_through_a_kill(nodes):
    players = [Player(nodes[number % 2]) for number in range(24)]

    def ask(player, delay):
        time.sleep(delay)
        while True:
            for node in nodes:
                with suppress(httpx.TransportError):
                    answer = httpx.post(f"{node.url}/api/v1/queue", headers=player.headers)
                    if table := answer.json().get("table"):
                        return table
            time.sleep(0.1)

    def tables():
        return sql(nodes[0].database, "SELECT DISTINCT table_id FROM queue WHERE rival > ''")

    with ThreadPoolExecutor(len(players)) as pool:
        given = pool.map(ask, players, [number / 20 for number in range(len(players))], timeout=60)
        wait_until(tables)
        nodes[0].kill()
        given = list(given)
    rows = sql(nodes[0].database, "SELECT id, player0, player1 FROM tables")
    for player, table in zip(players, given, strict=True):
        assert [row[0] for row in rows for seated in row[1:] if seated == player.id] == [table]


def test_a_rated_game_is_watched_from_any_node_and_counts_once_through_a_kill(nodes):
    seats = seated_strangers(Player(nodes[0]), Player(nodes[0]))
    table = seats[0].table
    watchers = [watch(node, table) for node in nodes]
    seats[0].until(lambda view: view["watchers"] == 2)
    seats[0].play("resign")
    nodes[0].kill()
    assert watchers[1].until(is_over)["ending"] == "resigned"
    for seat in seats:
        seat.player.server = nodes[1]
    wait_until(lambda: seats[0].player.me["rating"]["games"], 90)
    ratings = [seat.player.me["rating"] for seat in seats]
    assert [(round(each["value"]), each["games"]) for each in ratings] == [(1474, 1), (1526, 1)]


def test_a_sign_out_closes_a_socket_on_another_node(nodes):
    north = Player(nodes[0])
    seat = north.sit(north.create(), nodes[1])
    north.request("POST", "/account/sign-out", data={"which": hash_of(north.token)})
    with pytest.raises(ConnectionClosed):
        seat.until(lambda _: False)
