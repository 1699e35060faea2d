import pytest

from tests.harness.entrants import hold, play


@pytest.fixture
async def event(admin):
    """The public message of an event of five hands."""
    return await hold(admin)


@pytest.fixture
def lose(harness, channel):
    """A medal takes a rival beaten. This one plays a hand of the given event, and ends it with 460 chips."""
    rival = harness.join(channel, "rival")
    return lambda event: play(rival, event, "L", bet=500)
