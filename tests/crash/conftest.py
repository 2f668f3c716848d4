import pytest

from tests.crash.machine import Machine


@pytest.fixture
def machine():
    with Machine() as made:
        yield made
