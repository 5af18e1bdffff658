"""The game master's hand."""

import pytest

from conteur.game.ballot import Count
from conteur.game.cards import CardAnnounced, PardonAnnounced, Pardoned
from conteur.game.commands import Begin, Expire, GiveCard, MoveDeadline, Pardon, Remove, Replace, Spare
from conteur.game.values import RuleError, Turn
from conteur.rules.titanic.events import Awakening, Epilogue, Removed, RoleDealt, Standing, TargetDied
from tests.rules.table import HOUR, MINUTE, START, kill, spy, titanic


@pytest.fixture
def game():
    """Day 1, with p5 dead and a card for Bea."""
    game = titanic(ana="sectaria", bea="doctora", eva="espia", hugo="hibrido")
    game.night(ana=kill("p5"), eva=spy("ana"))
    return game


def test_a_private_card_is_pardoned_in_private(game):
    assert game.do(Pardon("bea")) == [Pardoned("bea", "inaction")]
    game.lynch("p1")
    assert game.night().deaths == {}


def test_with_a_card_of_each_kind_she_must_say_which(game):
    game.day(p1="p2")
    with pytest.raises(RuleError, match="Say which"):
        game.do(Pardon("bea"))
    assert game.do(Pardon("bea", "abstention")).public == [PardonAnnounced("bea", "abstention")]
    assert [card.kind for card in game.ship.cards_of("bea")] == ["inaction"]


def test_a_second_card_from_her_hand_kills_when_the_turn_ends(game):
    assert game.do(GiveCard("bea", "inaction", "night-1")).public == []
    assert game.do(GiveCard("p2", "abstention", "day-1")).public == [CardAnnounced("p2", "abstention")]
    assert "bea" in game.ship.alive
    assert game.lynch("p1").deaths == {"p1": "lynched", "bea": "scurvy"}


def test_a_player_can_be_excused_from_a_vote_and_from_the_coming_night(game):
    game.do(Spare("day-1", ("p3",)))
    game.do(Spare("night-2", ("bea",)))
    assert "p3" not in game.day(p1="p2").cards
    assert game.night().cards == {"ana": "inaction", "eva": "inaction"}


def test_votes_for_a_removed_player_are_void_and_their_authors_free(game):
    game.vote("p1", "p4")
    game.vote("p2", "p4")
    game.order("eva", spy("p4"))
    told = game.do(Remove("p4"))
    assert (told.one(Removed).death.role, told.one(TargetDied).to) == ("pasajero", "eva")
    assert (told.refused, told.one(Count).piles) == ({"p1": "removed", "p2": "removed"}, ())
    day = game.day(p1="p3")
    assert day.deaths == {"p3": "lynched"}
    assert "p2" not in day.cards


def test_so_is_one_posted_before_the_removal_and_read_after_it(game):
    game.do(Remove("p4"))
    assert game.vote("p1", "p4", sent_at=game.now - MINUTE).refused == {"p1": "removed"}
    assert game.vote("p2", "p4").refused == {"p2": "dead"}
    assert {"p1", "p2"} & set(game.owing("day-1")) == {"p2"}


def test_a_removal_closes_no_turn_early():
    game = titanic(ana="sectaria")
    due = game.due("night-1")
    game.order("ana", kill("p1"))
    game.do(Remove("ana"))
    assert (game.winner, game.due("night-1")) == (None, due)
    assert (game.night().deaths, game.winner) == ({}, "green")


def test_a_removed_sectaria_wakes_the_hibrido(game):
    game.do(Remove("ana"))
    assert game.lynch("p1").one(Awakening).sits_out == Turn("night", 2)


def test_nobody_is_removed_during_the_hour(game):
    game.day(p1="p2", p2="p1")
    with pytest.raises(RuleError, match="Político's hour"):
        game.do(Remove("p1"))


def test_a_newcomer_gets_the_role_its_results_and_its_vote(game):
    game.vote("eva", "ana")
    told = game.do(Replace("eva"))
    standing = told.one(Standing)
    assert (told.one(RoleDealt).role, standing.findings[0].seats, standing.vote) == ("espia", ("p5",), "ana")
    assert told.public == []


@pytest.mark.parametrize(("notice", "owes"), [(HOUR, False), (3 * HOUR, True)])
def test_a_newcomer_owes_nothing_at_short_notice(game, notice, owes):
    game.now = game.due("day-1") - notice
    game.do(Replace("eva"))
    assert ("eva" in game.day(p1="p2").cards) == owes
    assert ("eva" in game.night().cards) == owes


def test_nor_for_a_vote_that_closed_before_he_came(game):
    game.day(p1="p2", p2="p1")
    game.do(Replace("eva"))
    assert "eva" not in game.close().cards


def test_her_corrections_are_in_the_epilogue(game):
    for command in (Pardon("bea"), Spare("day-1", ("p1",)), Replace("p2"), Remove("hugo")):
        game.do(command)
    game.vote("p3", "ana", admitted=True)
    corrections = [(entry.what, entry.seat) for entry in game.close().one(Epilogue).corrections]
    assert corrections == [
        ("pardoned", "bea"),
        ("spared", "p1"),
        ("replaced", "p2"),
        ("removed", "hugo"),
        ("vote_admitted", "p3"),
    ]


@pytest.mark.parametrize(
    ("command", "complaint"),
    [
        (Pardon("p1"), "no such card"),
        (Pardon("bea", timer="night-2"), "no such card"),
        (Pardon("p5"), "dead"),
        (Remove("p5"), "dead"),
        (GiveCard("p5", "inaction", "night-1"), "dead"),
        (GiveCard("p1", "rudeness", "day-1"), "inaction or for abstention"),
        (Spare("night-1", ("p1",)), "not open"),
        (MoveDeadline("night-2", START), "not open"),
        (Expire("night-2"), "not running"),
        (Begin(), "already begun"),
    ],
)
def test_what_can_not_be_done_is_explained(game, command, complaint):
    with pytest.raises(RuleError, match=complaint):
        game.do(command)
