import pytest

from scorekeeper.store import groups
from tests.support.api import opened
from tests.support.postgres import running_postgres


@pytest.fixture(scope="session")
def postgres():
    with running_postgres() as server:
        yield server


@pytest.fixture(params=["sqlite", "postgresql"])
def database_url(request):
    """Of an empty database. For SQLite there is none to give."""
    return "" if request.param == "sqlite" else request.getfixturevalue("postgres").empty_database()


@pytest.fixture
def either(tmp_path, database_url):
    """An app on each kind of database in turn."""
    with opened(tmp_path, database_url=database_url) as app:
        yield app


@pytest.fixture
def group(either):
    with either.app_context():
        yield groups.ensure_group("phone").id
