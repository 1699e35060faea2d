import pytest

from tests.harness.entrants import hold


@pytest.fixture
async def event(admin):
    """The public message of an event of five hands."""
    return await hold(admin)
