"""Every test of version 1.0's sample, on a PostgreSQL database as that version left it."""

import shutil
from pathlib import Path

import pytest

from tests.harness.bot import open_harness
from tests.releases.samples import load_into_postgresql
from tests.releases.test_1_0 import *  # noqa: F403 - pytest collects them here, with this file's harness


@pytest.fixture
async def harness(tmp_path, postgres_url):
    load_into_postgresql(shutil.copy(Path(__file__).with_name("1.0.db"), tmp_path), postgres_url, "0001")
    async with open_harness(postgres_url) as harness:
        # An hour on, so that no new id repeats one in the sample.
        harness.env.backend.advance_clock(3600)
        yield harness
        assert harness.audit().problems == []
