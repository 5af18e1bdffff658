"""Cards, and what the game master can do."""

import pytest

from conteur.game.ballot import Count
from conteur.game.cards import PardonOffered
from conteur.game.commands import AskStanding, Clue, GiveCard, Pardon, Remove, Replace, Spare
from conteur.game.values import RuleError, Words
from conteur.rules.loups_garous.events import Chapter, ClueToReview, Overheard, RoleDealt, Standing, VerdictGiven
from tests.rules.loups_garous.table import WOLF, council, in_love, paris, village

INN = {"ana": WOLF, "host": "tavernier", "seer": "voyante"}
REVIEW = {"clues": "review"}


@pytest.mark.parametrize("cards", ["off", "votes", "actions", "both"])
def test_what_earns_a_card(cards):
    game = village(ana=WOLF, cupid="cupidon", seer="voyante", extras=0, options={"cards": cards})
    for_actions, for_votes = cards in ("actions", "both"), cards in ("votes", "both")
    assert game.close().cards == ({"cupid": "inaction"} if for_actions else {})
    assert [(debt.seat, debt.costs_a_card) for debt in game.owing("wolves-1").values()] == [("ana", for_actions)]
    assert game.owing("night-1") == {}
    night = game.night()
    assert (night.cards, night.one(Chapter).square.cards) == ({"ana": "inaction"} if for_actions else {}, ())
    assert game.day(ana="ana", cupid="cupid", seer="seer").cards == ({"chef": "abstention"} if for_votes else {})


def test_by_option_a_card_for_inaction_is_public():
    night = village(ana=WOLF, options={"cards": "actions", "inaction_cards": "public"}).night()
    assert [card.seat for card in night.one(Chapter).cards] == ["ana"]


def test_scurvy_brings_grief_and_succession_with_it():
    game = in_love("chef", "v1", ana=WOLF, extras=2, chefs=("chef", "v2"), options={"cards": "votes"})
    for fatal in (False, True):
        game.night()
        assert game.owing(game.overview.turn.name)["chef"].fatal == fatal
        told = game.day(**{seat: seat for seat in ("ana", "cupid", "v1", "v2")})
    assert (told.deaths, told.one(VerdictGiven).new_chef) == ({"chef": "scurvy", "v1": "grief"}, "v2")


@pytest.mark.parametrize("excuse", ["spared", "spared after the lock", "replaced", "seen late"])
def test_an_idle_wolf_who_is_not_to_blame_gets_no_card(excuse):
    game = village(ana=WOLF, bob=WOLF, options={"cards": "actions"})
    if excuse == "spared":
        game.do(Spare("wolves-1", ("ana",)))
    game.close()
    if excuse == "spared after the lock":
        game.do(Spare("night-1", ("ana",)))
    elif excuse == "replaced":
        game.do(Replace("ana"))
    elif excuse == "seen late":
        assert game.order("ana", "devour v1", sent_at=paris(3, 13)).refused == {"ana": "seen_late"}
    assert game.night().cards == {"bob": "inaction"}


def test_she_hears_of_what_was_sent_in_time_even_if_its_card_has_killed():
    game = village(ana=WOLF, bob=WOLF, options={"cards": "both"})
    game.do(GiveCard("ana", "inaction", "night-0"))
    game.do(GiveCard("v1", "abstention", "day-0"))
    assert game.night().deaths == {"ana": "scurvy"}
    offers = [game.order(wolf, "devour v1", sent_at=paris(3, 13)).one(PardonOffered) for wolf in ("ana", "bob")]
    assert [offer.alive for offer in offers] == [False, True]
    game.do(offers[1].choices[0].commands[0])
    assert game.state.cards_of("bob") == []
    assert game.day().deaths == {"v1": "scurvy"}
    assert not game.vote("v1", "bob", sent_at=paris(3, 19)).one(PardonOffered).alive


def test_a_pardon_prevents_scurvy():
    game = council(ana=WOLF, options={"cards": "actions"})
    game.do(Pardon("ana"))
    game.day()
    assert game.night().deaths == {}


def test_a_removal_during_the_council_frees_votes_and_passes_the_title():
    game = in_love("chef", "v1", ana=WOLF, chefs=("chef", "v2"), options={"cards": "votes"})
    game.night()
    for voter, target in {"chef": "ana", "v3": "v1", "v2": "v4"}.items():
        game.vote(voter, target)
    told = game.do(Remove("chef"))
    assert (told.deaths, told.refused) == ({"chef": "removed", "v1": "grief"}, {"v3": "removed"})
    assert [(pile.target, pile.points) for pile in told.one(Count).piles] == [("v4", 2)]
    assert "v3" not in game.owing("day-1")


def test_a_victim_who_is_removed_after_the_lock_costs_no_potion_and_the_night_runs_on():
    game = village(ana=WOLF, witch="sorciere")
    game.order("ana", "devour v1")
    game.order("witch", "heal")
    game.close()
    game.do(Remove("v1"))
    assert game.dues == {"night-1": paris(3, 17)}
    assert (game.night().deaths, game.state.potions) == ({}, ["heal", "poison"])


def test_a_newcomer_is_told_all_that_his_seat_knows_and_nothing_else():
    game = in_love("seer", "v1", **INN)
    game.night(seer="see ana")
    told = game.do(Replace("seer"))
    seer, other = told.one(Standing), game.do(AskStanding("v2")).one(Standing)
    assert (told.one(RoleDealt).role, seer.lover, seer.visions[0].role) == ("voyante", "v1", WOLF)
    assert not any([other.pack, other.lover, other.couple, other.visions, other.hints, other.potions, other.allowed])
    assert len(game.do(AskStanding("host")).one(Standing).hints) == 1
    assert game.do(AskStanding("cupid")).one(Standing).couple.lovers == ("seer", "v1")


def test_the_tavernier_gets_a_clue_at_each_lock_while_he_lives():
    game = village(**INN)
    assert game.opening.all(ClueToReview) == []
    assert game.night(ana="devour host").one(Overheard).room == "tavernier"
    game.day()
    assert game.night().all(Overheard) == []
    with pytest.raises(RuleError, match="no living tavernier"):
        game.do(Clue(None))


def test_a_clue_under_review_goes_out_unless_she_vetoes_it():
    game = village(**INN, options=REVIEW)
    first = game.opening.one(ClueToReview)
    assert (first.holds, first.choices[0].commands, first.due) == (None, (), paris(3, 14))
    assert game.night().one(Overheard).hint == first.hint
    second = game.day().one(ClueToReview)
    with pytest.raises(RuleError, match="no longer matters"):
        game.do(first.choices[1].commands[0])
    game.do(second.choices[1].commands[0])
    assert game.night().all(Overheard) == []


@pytest.mark.parametrize("text", [Words(7, 5), None])
def test_her_own_clue_or_veto_holds_for_one_night(text):
    game = council(**INN, options=REVIEW)
    game.do(Clue(text))
    assert game.day().all(ClueToReview) == []
    assert [event.hint.text for event in game.night().all(Overheard)] == ([text] if text else [])
    game.day()
    assert game.night().one(Overheard).hint.kind != "written"


def test_a_clue_about_somebody_who_is_removed_is_drawn_again():
    game = village(**INN, bob=WOLF, options=REVIEW)
    gone = game.opening.one(ClueToReview).hint.seats[0]
    hint = game.do(Remove(gone)).one(ClueToReview).hint
    assert gone not in hint.seats
    assert game.night().one(Overheard).hint == hint
