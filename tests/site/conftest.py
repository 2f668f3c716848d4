import pytest

from tests.local_node import local_node


@pytest.fixture
async def here(database_url, monkeypatch):
    async with local_node(database_url, monkeypatch) as running:
        yield running


@pytest.fixture
async def friends(here):
    return await here.player("North"), await here.player("South")
