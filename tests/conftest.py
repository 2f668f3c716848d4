import pytest
from hypothesis import HealthCheck, settings
from structlog import DropEvent
from structlog.testing import capture_logs

from tests.client import OPEN_SOCKETS
from tests.server import shared_server
from tests.services import Postgres, Redis
from undercut.cluster import problems

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    max_examples=150,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")


def pytest_collection_modifyitems(items):
    """The slow folders go first, so that no worker is left with a long test at the end."""
    slow = ("crash", "training", "upgrading", "engines", "browser", "web", "store")
    items.sort(key=lambda item: [*slow, item.path.parent.name].index(item.path.parent.name))


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    with shared_server(tmp_path_factory) as running:
        yield running


@pytest.fixture(autouse=True)
def close_sockets():
    with OPEN_SOCKETS:
        yield


@pytest.fixture(scope="session")
def postgres():
    with Postgres() as running:
        yield running


@pytest.fixture(scope="session")
def redis():
    with Redis() as running:
        yield running


@pytest.fixture(params=["sqlite", "postgresql"])
def database_url(request, tmp_path):
    if request.param == "sqlite":
        return f"sqlite:///{tmp_path / 'site.db'}"
    return request.getfixturevalue("postgres").new_database()


@pytest.fixture
def logged(monkeypatch):
    """What this process logs during the test, as dictionaries."""
    monkeypatch.setattr(problems, "_logged_at", {})

    def unless_the_machine_is_slow(_logger, _level, line):
        if line["event"] == "store_slow":
            raise DropEvent
        return line

    with capture_logs([unless_the_machine_is_slow]) as lines:
        yield lines
