"""Undo, in a game of Loups-Garous."""

import pytest
from sqlalchemy import select

from conteur.store.season import Earning
from tests.undo.looking import exported, facts, preview

PACK = {"Luc": "loup-garou", "Ana": "voyante", "Bob": "sorciere", "Chloé": "villageois", "Denis": "villageois"}


def paid(game):
    with game.scene.context.database.transaction() as session:
        return sorted((row.member_id, row.xp, row.won) for row in session.scalars(select(Earning)))


def test_an_ending_is_taken_back_and_pays_only_once(village):
    scene = village("loups")
    game = scene.start_game(PACK)
    game.order(Luc="je dévore Denis", Ana="je sonde Luc")
    assert facts(game) == ["Denis (Villageois) would die."]
    scene.play_until(game, "day-1")
    text = exported(game, "fr")
    assert "Il reste à la Sorcière : la potion de vie, le poison" in text
    assert "Chef : " in text
    game.all_vote("Luc")
    assert facts(game)[-1] == "The game would end. Winner: the village."
    game.act("close")
    first = paid(game)
    assert (game.report.stage, scene.inside("loups"), len(first)) == ("ended", set(), 5)

    assert "every role" in preview(game)
    game.act("undo")
    assert (game.report.stage, game.turn, paid(game), scene.inside("loups")) == ("playing", "day-1", [], {"Luc"})
    assert "Luc revient dans la partie" in game.last("Rectification")
    game.act("undo", step=5)
    assert (game.report.stage, paid(game), scene.inside("loups")) == ("ended", first, set())
    game.act("undo", step=6)
    game.act("close")
    assert paid(game) == first


@pytest.mark.slow
def test_a_corrected_ending_pays_the_other_side(village):
    scene = village()
    game = scene.start_game(dict(list(PACK.items())[:4]))
    game.order(Luc="je dévore Chloé", Bob="j'empoisonne Luc")
    game.act("close"), game.act("close")
    winners = {member for member, _, won in paid(game) if won}
    game.act("undo")
    game.order(Bob="j'empoisonne Ana")
    game.act("close")
    game.all_vote("Bob")
    game.act("close")
    assert len(winners) == 3
    assert [member for member, _, won in paid(game) if won] == [
        each[0] for each in paid(game) if each[0] not in winners
    ]


@pytest.mark.slow
def test_the_lovers_room_closes_again_and_the_lots_choose_the_same_couple(village):
    scene = village("amoureux")
    game = scene.start_game(PACK | {"Eva": "cupidon"})
    game.act("close")
    lovers = scene.inside("amoureux")
    game.order(Luc="je dévore Denis")
    assert "a private room, opened to one or more players" in preview(game)
    game.act("undo")
    assert (len(lovers), scene.inside("amoureux"), game.turn) == (2, set(), "cupid-1")
    game.act("close")
    assert scene.inside("amoureux") == lovers
    assert game.state.standing_order("1").targets == ("5",)


@pytest.mark.slow
def test_the_wolves_lock_is_reopened_with_the_witchs_time_after_it(village):
    scene = village()
    game = scene.start_game(PACK)
    game.order(Luc="je dévore Denis")
    scene.play_until(game, "day-1")
    game.vote("Ana", "Bob")
    scene.wait()
    assert "This takes back step 2: End of night 1." in preview(game, step=1)
    game.act("undo", step=1)
    lock, dawn = game.state.timers["wolves-1"].due, game.state.timers["night-1"].due
    assert scene.now < lock <= dawn - game.state.options.witch_window
    game.order(Luc="je dévore Chloé")
    scene.play_until(game, "day-1")
    scene.wait()
    assert (game.dead, game.votes) == (["Chloé"], {"Ana": "Bob"})
