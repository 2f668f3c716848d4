import os

import pytest

from tests.engines.drivers import DRIVERS
from tests.engines.guest import guest_in

SIZES = os.environ.get("ENGINE_SIZES", "375x667").split()


# One a module: Playwright's event loop must be gone before an asyncio test runs.
@pytest.fixture(scope="module", params=[f"{name}-{size}" for name in DRIVERS for size in SIZES])
def engine(request):
    name, size = request.param.split("-")
    with guest_in(name, tuple(map(int, size.split("x")))) as guest:
        yield guest


@pytest.fixture
def guest(engine):
    """Any script error or policy violation fails the test."""
    yield engine
    # Some drivers learn of errors only along with an answer.
    engine.ask("null")
    errors, engine.driver.errors = engine.driver.errors, []
    assert errors == []
