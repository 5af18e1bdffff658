"""The daemon remembers which scenes a table has read."""

import pytest

from conteur.service.chapters.repertoire import load_repertoire
from tests.service.scene import plain

pytestmark = pytest.mark.slow


def repertoire_of(game):
    with game.table() as table:
        return load_repertoire(table.session, table.game)


def first_paragraph(game):
    """Under the opening's title."""
    return plain(game.posts()[0].text).split("\n\n")[1]


def test_no_scene_comes_back_after_a_restart(scene, day):
    first = repertoire_of(day).this_game
    scene.restart()
    day.all_vote("Dani")
    day.order(Ana="espío a Eva", Bea="protejo a Eva", Carlos="espío a Eva")
    day.close()
    scene.restart()
    day.close()
    assert day.turn == "day-2"
    both = repertoire_of(day).this_game
    scenes_of_the_first, new = ({key.partition("#")[0] for key in told} for told in (first, both - first))
    assert scenes_of_the_first & new
    assert first < both
    assert set(both.values()) == {1}


def test_the_next_game_on_the_board_begins_with_other_scenes_though_its_lots_are_the_same(scene, night):
    scene.restart()
    second = scene.start_game(name="Olympic")
    earlier, later = repertoire_of(night), repertoire_of(second)
    assert later.last_game == earlier.this_game
    assert later.this_game
    assert not later.this_game & earlier.this_game
    assert first_paragraph(second) != first_paragraph(night)
