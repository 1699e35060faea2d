import pytest


@pytest.fixture
def third(harness, channel):
    return harness.join(channel, "third")
