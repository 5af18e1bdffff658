import pytest

from tests.rooms.village import Village
from tests.service.quick import quick_databases  # noqa: F401


@pytest.fixture
def village(tmp_path):
    villages = []

    def set_up(*rooms, **settings):
        villages.append(Village(tmp_path / str(len(villages)), rooms, **settings))
        return villages[-1]

    yield set_up
    for each in villages:
        each.exits.close()
