import pytest

from conteur.game.commands import AskStanding, Remove
from conteur.game.values import RuleError
from conteur.rules.loups_garous.events import Chapter, Epilogue, VerdictGiven
from tests.rules.loups_garous.table import WOLF, council, in_love, village


def earned(game):
    return {each.seat: (each.xp, each.won) for each in game.overview.earned}


def test_grief_then_succession_then_victory_in_one_chapter():
    game = in_love("chef", "ana", ana=WOLF, extras=1, chefs=("chef", "ana", "v1"))
    assert earned(game) == {}
    told = game.night(ana="devour chef")
    chapter = told.one(Chapter)
    assert list(told.deaths.items()) == [("chef", "killed"), ("ana", "grief")]
    assert (chapter.new_chef, chapter.square.couple, chapter.due) == ("v1", ("ana", "chef"), None)
    assert told.one(Epilogue).winner == "village"
    assert earned(game) == {"v1": (30, True), "cupid": (20, True), "chef": (0, True), "ana": (0, False)}
    with pytest.raises(RuleError, match="over"):
        game.do(AskStanding("v1"))


def test_the_wolves_need_every_other_player_dead():
    game = village(ana=WOLF, bob=WOLF, extras=1)
    game.night(ana="devour v1")
    assert game.overview.winner is None
    game.day(chef="bob")
    game.night(ana="devour chef")
    assert game.overview.winner == "wolves"
    assert earned(game) == {"ana": (50, True), "bob": (20, True), "chef": (10, False), "v1": (0, False)}


@pytest.mark.parametrize(("option", "winner", "xp"), [("win", "lovers", 30), ("nobody", "nobody", 20)])
def test_lovers_of_two_camps(option, winner, xp):
    game = in_love("ana", "chef", ana=WOLF, extras=0, options={"mixed_lovers": option})
    game.night(ana="devour cupid")
    won = winner == "lovers"
    assert (game.overview.winner, earned(game)) == (
        winner,
        {"ana": (xp, won), "chef": (xp + 10, won), "cupid": (0, False)},
    )


def test_two_wolves_in_love_win_as_wolves():
    game = in_love("ana", "bob", ana=WOLF, bob=WOLF, extras=0, chefs=("cupid",))
    game.night(ana="devour cupid")
    assert game.overview.winner == "wolves"


def test_nobody_wins_when_all_are_dead():
    game = in_love("cupid", "ana", ana=WOLF, witch="sorciere", extras=0, chefs=("ana",))
    told = game.night(ana="devour witch", witch="poison ana")
    assert (told.one(Epilogue).winner, told.one(Chapter).square.chef) == ("nobody", None)


def test_the_angels_bonus_goes_to_whoever_dies_with_the_status():
    game = council(ana=WOLF, gab="ange", extras=1)
    epilogue = game.day(ana="gab", v1="chef").one(Epilogue)
    assert {score.seat: score.bonuses for score in epilogue.scores if score.bonuses} == {
        "ana": ("angel",),
        "chef": ("chef",),
    }
    assert (dict(epilogue.roles)["gab"], epilogue.days[0].handover.taker) == ("ange", "ana")


def test_the_epilogue_tells_what_became_of_each_order():
    game = village(ana=WOLF, bob=WOLF, cat=WOLF, witch="sorciere", guard="salvateur")
    game.night(ana="devour v1", bob="devour v1", cat="devour v2", witch="heal", guard="pass")
    game.day(chef="ana")
    game.night(bob="devour v1", witch="poison bob", guard="protect v1")
    game.do(Remove("cat"))
    told = game.day()
    first, second = told.one(Epilogue).nights
    assert [deed.outcome for deed in first.deeds] == ["healed", "healed", "outvoted", "done", "done"]
    assert [deed.outcome for deed in second.deeds] == ["immune", "done", "done"]
    assert [death.cause for death in second.deaths] == ["poisoned"]
    assert [(each.what, each.seat) for each in told.one(Epilogue).corrections] == [("removed", "cat")]
    assert (told.one(VerdictGiven).due, game.dues) == (None, {})
