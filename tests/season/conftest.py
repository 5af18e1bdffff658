from contextlib import closing

import pytest

from tests.season.club import Club
from tests.service.quick import quick_databases  # noqa: F401


@pytest.fixture
def club(tmp_path):
    club = Club(tmp_path)
    with closing(club.context.database):
        yield club
