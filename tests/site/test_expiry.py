from tests.local_node import DAY, eventually, local_node
from tests.rigging import sql


def endings(here):
    return dict(sql(here.url, "SELECT table_id, reason FROM results"))


async def swept(here, count):
    async def has_swept():
        return len(endings(here)) >= count and not await here.store.tables.due(1)

    await eventually(has_swept)
    return endings(here)


async def test_abandoned_tables_expire_with_nobody_there_and_the_rest_stay(here, friends):
    finished, abandoned = await here.finished(*friends), await here.begun(*friends)
    waiting, attended = await here.host(friends[0]), await here.host(friends[0])
    await here.sit(attended, 0)
    await here.stay_up_for(3.1 * DAY)
    assert await swept(here, 2) == {finished: "resigned", waiting: "expired"}
    fresh = await here.begun(*friends)
    await here.stay_up_for(27 * DAY)
    assert await swept(here, 3) == {finished: "resigned", waiting: "expired", abandoned: "expired"}
    assert {table.id for table in await here.site.seating.unfinished(friends[0])} == {
        attended,
        fresh,
    }
    table = await here.site.archive.table(abandoned)
    assert (await here.site.archive.text(table)).endswith('"]\n\nunfinished\n')


async def test_a_damaged_row_holds_up_no_other_tables_expiry(here, friends, logged):
    damaged, sound = await here.host(friends[0]), await here.host(friends[0])
    sql(here.url, "UPDATE tables SET state = substr(state, 1, 99) WHERE id = :id", id=damaged)
    await here.stay_up_for(4 * DAY)
    assert await swept(here, 1) == {sound: "expired"}
    assert ("table_damaged", damaged[:8]) in [(line["event"], line.get("table")) for line in logged]


async def test_neither_downtime_nor_the_calendar_is_abandonment(database_url, monkeypatch):
    async with local_node(database_url, monkeypatch) as here:
        table_id, before = await here.host(await here.player()), here.node.clock.now()
        here.time.skipped += 31 * DAY
        here.time.calendar_shift += 31 * DAY
        await here.node.membership.beat()
        assert await here.store.tables.due(1) == []
    async with local_node(database_url, monkeypatch) as here:
        assert before < here.node.clock.now() < before + 600
        await here.stay_up_for(3.1 * DAY)
        assert await swept(here, 1) == {table_id: "expired"}
