import pytest

from tests.usecases.desk import Desk


@pytest.fixture
def desk(database_url):
    with Desk(database_url) as desk:
        yield desk
        assert desk.problems() == []
