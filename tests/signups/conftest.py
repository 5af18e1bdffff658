import pytest

from conteur.rules import find_rules
from tests.service.quick import quick_databases  # noqa: F401
from tests.signups.club import Club


@pytest.fixture
def club(tmp_path, monkeypatch):
    club = Club(tmp_path)
    monkeypatch.setattr("conteur.clock.SystemClock", lambda: club.clock)
    yield club
    club.context.database.close()


@pytest.fixture
def exclusive(monkeypatch):
    """Titanic, as if it allowed one game at a time."""
    monkeypatch.setattr(find_rules("titanic"), "one_game_at_a_time", True, raising=False)
