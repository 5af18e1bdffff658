from contextlib import closing

import pytest

from conteur.store.database import Database


@pytest.fixture
def path(tmp_path):
    return tmp_path / "100% ¿mío?.db"


@pytest.fixture
def place(request, path):
    return request.getfixturevalue("cluster").new_database() if request.config.getoption("postgres") else path


@pytest.fixture
def database(place):
    with closing(Database(place)) as database:
        yield database
