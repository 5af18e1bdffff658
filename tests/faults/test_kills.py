"""A few of the kills of `tests.faults.kills`."""

import pytest

from tests.faults.kills import Budget, KilledGame
from tests.faults.tables import City


@pytest.mark.slow
def test_a_game_whose_daemon_is_killed_at_work_ends_as_its_twin():
    game = KilledGame(City, 0, Budget(2))
    assert game.play() == []
    assert game.kills == 2
