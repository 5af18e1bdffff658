"""Cards, scurvy, the Híbrido and victory."""

import pytest

from conteur.game.cards import Carded
from conteur.game.commands import AskStanding, Delivered
from conteur.game.values import RuleError, Turn
from conteur.rules.titanic.events import Awakening, Chapter, Epilogue, Transformed, VerdictGiven
from tests.rules.table import PASS, block, kill, protect, redirect, spy, titanic, watch


def all_but(game, absent, target):
    return game.day(**{seat: target for seat in game.ship.alive if seat != absent})


# Cards


@pytest.mark.parametrize(("setting", "shown"), [("private", []), ("public", ["ana"])])
def test_who_hears_of_an_inaction_card(setting, shown):
    night = titanic(ana="sectaria", hugo="hibrido", options={"inaction_cards": setting}).night()
    assert night.all(Carded) == [Carded("ana", "inaction", fatal=False)]
    chapter = night.one(Chapter)
    assert [card.seat for card in chapter.cards] == [card.seat for card in chapter.aboard.cards] == shown


def test_an_abstention_card_is_public_and_shows_until_death():
    game = titanic(ana="sectaria")
    game.night(ana=kill("p5"))
    assert [card.seat for card in all_but(game, "p1", "p2").one(VerdictGiven).verdict.cards] == ["p1"]
    assert [card.seat for card in game.night(ana=spy("p1")).one(Chapter).aboard.cards] == ["p1"]
    assert game.lynch("p1").one(VerdictGiven).aboard.cards == ()


def test_whoever_dies_that_turn_gets_no_card():
    game = titanic(ana="sectaria", bea="doctora")
    assert game.night(ana=kill("bea")).cards == {}
    assert all_but(game, "p1", "p1").cards == {}


def test_one_card_of_each_kind_is_survived():
    game = titanic(ana="sectaria")
    game.night()
    day = all_but(game, "ana", "p1")
    assert (day.cards, day.deaths) == ({"ana": "abstention"}, {"p1": "lynched"})


def test_two_idle_nights_apart_are_scurvy_despite_protection_and_lazaro():
    game = titanic(ana="sectaria", bea="doctora")
    game.night(bea=protect("p1"))
    game.lynch("p1")
    game.night(ana=spy("p2"), bea=protect("p2"))
    game.lynch("p2")
    assert game.owing("night-3") == {"ana": True, "bea": False}
    night = game.night(bea=protect("ana"))
    assert (night.deaths, night.one(Carded).fatal) == ({"ana": "scurvy"}, True)


def test_two_missed_votes_are_scurvy_beside_the_lynch():
    game = titanic(ana="sectaria")
    game.night(ana=kill("p5"))
    all_but(game, "p1", "p2")
    game.night(ana=spy("p1"))
    assert all_but(game, "p1", "p3").deaths == {"p3": "lynched", "p1": "scurvy"}


# The Híbrido


def sectaria_lynched(**others):
    game = titanic(ana="sectaria", hugo="hibrido", **others)
    game.night(ana=spy("hugo"))
    return game, game.lynch("ana")


def sectaria_shot():
    game = titanic(ana="sectaria", hugo="hibrido", jon="justiciera", extras=6)
    game.night(ana=spy("p1"), jon=kill("ana"))
    game.lynch("p6")
    return game, game.night(jon=kill("ana"))


def test_after_a_lynch_he_sits_out_a_night_and_owes_nothing():
    game, day = sectaria_lynched()
    assert day.one(Awakening) == Awakening("hugo", sits_out=Turn("night", 2), first_kill=Turn("night", 3))
    night = game.night(hugo=kill("p1"))
    assert (night.refused, night.cards, night.deaths) == ({"hugo": "not_yet"}, {}, {})
    assert night.one(Transformed).first_kill == Turn("night", 3)
    assert game.day(hugo="p1").deaths == {"p1": "lynched"}
    assert game.night(hugo=kill("p2")).deaths == {"p2": "killed"}


def test_after_a_night_death_his_vote_looks_whole_and_weighs_nothing():
    game, night = sectaria_shot()
    assert night.one(Awakening) == Awakening("hugo", sits_out=Turn("day", 2), first_kill=Turn("night", 3))
    day = game.day(hugo="p1", ana="p2")
    assert {pile.target: pile.points for pile in day.one(VerdictGiven).verdict.piles} == {"p1": 2, "p2": 1}
    assert day.deaths == {"p2": "lynched"}


def test_his_weightless_vote_alone_lynches_nobody():
    game, _ = sectaria_shot()
    assert game.day(hugo="p1").deaths == {}


def test_he_must_post_it_all_the_same():
    game, _ = sectaria_shot()
    assert all_but(game, "hugo", "p1").cards == {"hugo": "abstention"}


def test_he_may_order_his_first_kill_on_the_day_he_sits_out():
    game, _ = sectaria_shot()
    assert game.order("hugo", kill("p2")).refused == {}
    game.lynch("p1")
    assert game.night().deaths == {"p2": "killed"}


def test_the_asesino_owes_a_kill_every_night_and_has_no_other_action():
    game, _ = sectaria_shot()
    game.lynch("p1")
    night = game.night(hugo=spy("p2"))
    assert (night.refused, night.cards) == ({"hugo": "not_your_action"}, {"hugo": "inaction"})
    game.lynch("p2")
    game.night(hugo=kill("p3"))
    assert game.order("hugo", kill("p4")).refused == {}


def test_the_asesino_has_no_lazaro_and_dies_before_he_fires():
    game, _ = sectaria_lynched(jon="justiciera", teo="ermitano")
    game.night(jon=PASS, teo=watch("p1"))
    game.lynch("p1")
    night = game.night(hugo=kill("teo"), jon=kill("hugo"), teo=watch("p2"))
    assert [(death.seat, death.role) for death in night.one(Chapter).deaths] == [("hugo", "asesino")]
    assert (night.learned("teo")["visitors"], game.winner) == (["asesino"], "green")


def test_the_asesino_kills_a_stripper_who_takes_him():
    game, _ = sectaria_lynched(sol="stripper")
    game.night(sol=block("hugo"))
    game.lynch("p1")
    assert set(game.night(hugo=kill("p2"), sol=block("hugo")).deaths) == {"sol", "p2"}


# Victory


def test_green_wins_when_both_are_dead_in_either_order():
    for first, second in [("ana", "hugo"), ("hugo", "ana")]:
        game = titanic(ana="sectaria", hugo="hibrido")
        game.night(ana=kill("p1"))
        game.lynch(first)
        game.night()
        assert game.winner is None
        game.lynch(second)
        assert game.winner == "green"


@pytest.mark.parametrize(("others", "winner"), [(0, "blue"), (1, "green"), (2, None)])
def test_the_sectaria_dies_and_leaves_the_hibrido_with_others(others, winner):
    game, _ = sectaria_lynched(extras=others)
    assert game.winner == winner


def test_the_ship_reaches_port_only_on_the_turn_she_dies():
    game, _ = sectaria_lynched(jon="justiciera", extras=1)
    game.night(jon=kill("p1"))
    assert (game.ship.alive, game.winner) == (("hugo", "jon"), None)
    game.lynch("jon")
    assert game.winner == "blue"


def test_the_sectaria_must_outlive_the_hibrido_too():
    game = titanic(ana="sectaria", hugo="hibrido", extras=1)
    game.night(ana=kill("p1"))
    assert game.winner is None
    game.lynch("hugo")
    assert game.winner == "blue"


def test_nobody_wins_an_empty_ship():
    game = titanic(ana="sectaria", bea="espia", extras=0)
    game.night()
    game.day()
    assert game.night().deaths == {"ana": "scurvy", "bea": "scurvy"}
    assert game.winner == "nobody"


def test_the_epilogue_tells_what_was_hidden():
    game = titanic(ana="sectaria", bea="doctora", pau="politico", extras=1)
    game.night(ana=kill("p1"), bea=protect("p1"), pau=redirect("p1", "ana"))
    day = game.day(p1="bea")
    epilogue = day.one(Epilogue)
    assert (epilogue.winner, dict(epilogue.roles)["bea"], day.one(VerdictGiven).due) == ("green", "doctora", None)
    assert [deed.outcome for deed in epilogue.nights[0].deeds] == ["saved", "done", "done"]
    assert (epilogue.days[0].totals, epilogue.days[0].redirect) == ((("ana", 2),), ("p1", "ana"))


def test_a_finished_game_takes_only_the_report_of_its_last_post():
    game = titanic(ana="sectaria", extras=1)
    chapter = game.night(ana=kill("p1")).one(Chapter)
    assert (game.do(Delivered(chapter.signal, game.now)), game.ship.timers) == ([], {})
    with pytest.raises(RuleError, match="over"):
        game.do(AskStanding("ana"))
