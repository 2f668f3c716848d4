import pytest

from tests.local_node import local_node


@pytest.fixture
async def here(database_url, monkeypatch):
    async with local_node(database_url, monkeypatch) as running:
        yield running


@pytest.fixture
async def friends(here):
    return await here.player("North"), await here.player("South")


@pytest.fixture
def steady(here, monkeypatch):
    """A jump of the clock would count as an outage, after which every wait starts afresh."""
    monkeypatch.setattr(here.node.membership, "note_outage", lambda: None)
