import pytest


@pytest.fixture(params=["sqlite", "postgresql"])
def url(request, tmp_path):
    """An empty database of each kind."""
    from tests.records.databases import empty_database

    with empty_database(request.param, tmp_path) as url:
        yield url
