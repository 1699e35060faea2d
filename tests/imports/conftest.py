import pytest


@pytest.fixture
def harness_url(request):
    return request.getfixturevalue(f"{getattr(request, 'param', 'sqlite')}_url")
