"""The reminders that members ask for, while the game master holds the game or excuses one of them."""

import pytest

from conteur.service.actions.cards import excuse
from conteur.service.actions.pausing import pause

pytestmark = pytest.mark.slow

ASKED = {"Dani": "MP", "Ana": "MP"}


def reminded(game, action):
    game.open_turn().news()
    with game.table() as table:
        action(table)
    return {name for name, texts in game.go_to_reminder().run().news().items() if "DeadlineNear" in dict(texts)}


def test_nobody_is_reminded_during_a_pause(village):
    assert reminded(village(ASKED), pause) == set()


def test_a_player_who_is_away_is_left_in_peace(village):
    assert reminded(village(ASKED), lambda table: excuse(table, "Dani", until="+72h")) == {"Ana"}
