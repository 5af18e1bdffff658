"""Votes, the redirect and the Político's hour."""

import pytest

from conteur.game.ballot import Count, VoteRefused
from conteur.game.cards import PardonOffered
from conteur.game.commands import Ruling, SpoiledVote, Unvote, VoteAltered
from conteur.game.values import RuleError
from conteur.rules.titanic.events import Chapter, Receipt, TieToBreak, TieToSettle, VerdictGiven, VoteClosed
from tests.rules.table import HOUR, MINUTE, RULES, SECOND, block, kill, redirect, spy, tiebreak, titanic


def morning(options=None, seed="seed", **orders):
    game = titanic(ana="sectaria", pau="politico", options=options, seed=seed)
    game.night(**{"ana": kill("p5")} | orders)
    return game


def tied(**how):
    game = morning(**how)
    return game, game.day(p1="p2", p2="p1")


def points(count):
    return {pile.target: pile.points for pile in count.piles}


# Votes


def test_the_living_weigh_two_and_the_dead_one():
    day = morning().day(p1="p2", p5="p3")
    assert points(day.one(VerdictGiven).verdict) == {"p2": 2, "p3": 1}
    assert day.deaths == {"p2": "lynched"}


def test_one_dead_voter_is_enough():
    assert morning().day(p5="p3").deaths == {"p3": "lynched"}


def test_a_self_vote_counts():
    assert morning().day(p1="p1").deaths == {"p1": "lynched"}


def test_with_no_vote_nobody_is_lynched_and_no_hour_is_waited():
    game = morning()
    assert game.day().deaths == {}
    assert game.ship.phase == "night"


def test_the_count_links_each_vote_and_lists_the_living_who_are_missing():
    count = morning().vote("p1", "p2").one(Count)
    assert [(vote.by, vote.post) for vote in count.piles[0].votes] == [("p1", "p1")]
    assert (count.missing, count.running_post) == (("ana", "pau", "p2", "p3", "p4"), "count-day-1")


def test_the_first_vote_is_final():
    game = morning()
    game.vote("p1", "p2")
    refusal = game.vote("p1", "p3").one(VoteRefused)
    assert (refusal.reason, refusal.standing) == ("already_voted", "p2")
    assert game.do(Unvote("p1", game.now, "x")).refused == {"p1": "already_voted"}
    assert game.close().deaths == {"p2": "lynched"}


def test_the_same_name_again_is_only_argument():
    game = morning()
    game.vote("p1", "p2")
    again = game.vote("p1", "p2")
    assert (again.refused, points(again.one(Count)), again.one(Count).rejected) == ({}, {"p2": 2}, ())


def test_a_post_approved_late_turns_out_to_be_the_first():
    game = morning()
    newer = game.vote("p1", "p2").one(Count).piles[0].votes[0].post
    told = game.vote("p1", "p3", sent_at=game.now - MINUTE)
    assert points(told.one(Count)) == {"p3": 2}
    assert (told.one(VoteRefused).post, told.one(VoteRefused).standing) == (newer, "p3")


def test_a_vote_for_the_dead_or_an_unclear_one_leaves_the_right_to_vote():
    game = morning()
    assert game.vote("p1", "p5").refused == {"p1": "dead"}
    told = game.do(SpoiledVote("p1", "ambiguous", game.now, "x", ("p2", "p3")))
    assert told.refused == {"p1": "ambiguous"}
    assert [rejected.reason for rejected in told.one(Count).rejected] == ["dead", "ambiguous"]
    count = game.vote("p1", "p2").one(Count)
    assert (points(count), count.rejected) == ({"p2": 2}, ())
    assert game.do(SpoiledVote("p1", "ambiguous", game.now, "y")) == []


def test_an_edited_vote_stands_as_first_seen_and_the_count_says_so():
    game = morning()
    post = game.vote("p1", "p2").one(Count).piles[0].votes[0].post
    assert game.do(VoteAltered("p1", "another post", deleted=True)) == []
    (pile,) = game.do(VoteAltered("p1", post, deleted=False)).one(Count).piles
    assert (pile.target, pile.votes[0].altered) == ("p2", "edited")


def test_a_vote_before_the_chapter_is_early():
    game = titanic(ana="sectaria")
    assert game.vote("p1", "p2").refused == {"p1": "early"}
    game.board_is_up = False
    game.night()
    before = game.now
    assert game.vote("p1", "p2").refused == {"p1": "early"}
    game.deliver()
    assert game.vote("p1", "p2", sent_at=before).refused == {"p1": "early"}
    assert game.vote("p1", "p2").refused == {}


def test_a_vote_after_the_close_is_late():
    game = morning()
    due = game.due("day-1")
    game.day()
    refusal = game.vote("p1", "p2", sent_at=due + SECOND).one(VoteRefused)
    assert (refusal.reason, refusal.closes) == ("late", due)


def test_a_vote_approved_only_the_next_day_earns_an_offer_of_pardon_and_no_place_in_the_new_count():
    game = morning()
    posted = game.now
    game.day(p2="p3")
    game.night(ana=spy("p1"), pau=redirect("p1", "p2"))
    told = game.vote("p1", "p2", sent_at=posted)
    assert told.refused == {"p1": "seen_late"}
    assert told.one(PardonOffered).card.timer == "day-1"
    assert "p1" in game.owing("day-2")


@pytest.mark.parametrize(("target", "carded"), [("p1", False), ("p5", True)])
def test_a_valid_vote_approved_during_the_hour_averts_the_card(target, carded):
    game, _ = tied()
    assert game.vote("p3", target, sent_at=game.now - HOUR).refused == {"p3": "seen_late"}
    assert ("p3" in game.close().cards) == carded


def test_the_next_chapter_tells_the_lynch_again():
    game = morning()
    verdict = game.lynch("p1").one(VerdictGiven).verdict
    assert game.night().one(Chapter).verdict == verdict


# The redirect


def test_a_redirect_lynches_the_runner_up_and_the_count_stays_as_posted():
    day = morning(pau=redirect("p1", "p4")).day(p1="p3", p2="p3", p3="p4")
    assert day.deaths == {"p4": "lynched"}
    assert points(day.one(VerdictGiven).verdict) == {"p3": 4, "p4": 2}


@pytest.mark.parametrize(
    ("orders", "lynched"),
    [
        pytest.param({"pau": redirect("p1", "p4")}, "p4", id="it holds"),
        pytest.param({"pau": redirect("p1", "p4"), "ana": kill("p1")}, "p4", id="on a voter who has just died"),
        pytest.param({"pau": redirect("p2", "p4")}, "p3", id="it casts no vote for the silent"),
        pytest.param({"pau": redirect("p1", "p4"), "ana": kill("p4")}, "p3", id="the candidate is killed"),
        pytest.param({"pau": redirect("p1", "p4"), "ana": kill("pau")}, "p3", id="the Político is killed"),
        pytest.param({"pau": redirect("p1", "p4"), "ana": block("pau")}, "p3", id="the Político is blocked"),
    ],
)
def test_when_a_redirect_holds(orders, lynched):
    assert morning(**orders).day(p1="p3").deaths == {lynched: "lynched"}


def test_a_redirect_lasts_one_day():
    game = morning(pau=redirect("p1", "p4"))
    game.lynch("p2")
    game.night(ana=spy("p1"))
    assert game.day(p1="p3").deaths == {"p3": "lynched"}


# Ties


def test_the_politico_is_asked_in_private_and_his_last_valid_pick_stands():
    game, day = tied()
    assert day.one(TieToBreak) == TieToBreak("pau", ("p1", "p2"), game.now + HOUR)
    assert RULES.menu(game.ship, "pau").implied == "tiebreak"
    game.order("pau", tiebreak("p1"))
    assert game.order("pau", tiebreak("p2")).public == []
    assert game.order("pau", tiebreak("p3")).refused == {"pau": "not_tied"}
    assert game.order("pau", tiebreak("p1"), sent_at=game.now - 3 * SECOND).one(Receipt).standing.targets == ("p2",)
    assert game.due("tiebreak-1") == day.one(VoteClosed).due
    assert game.close().deaths == {"p2": "lynched"}


def test_dead_he_still_breaks_ties():
    game, _ = tied(ana=kill("pau"))
    game.order("pau", tiebreak("p1"))
    assert game.close().deaths == {"p1": "lynched"}


def test_with_no_politico_aboard_the_hour_is_waited_all_the_same():
    game = titanic(ana="sectaria")
    game.night()
    day = game.day(p1="p2", p2="p1")
    assert (len(day.all(VoteClosed)), day.all(TieToBreak), day.deaths) == (1, [], {})
    assert set(game.close().deaths) < {"p1", "p2"}


def test_lots_read_the_same_as_his_pick():
    by_lot = tied()[0].close()
    game, _ = tied()
    game.order("pau", tiebreak(*by_lot.deaths))
    assert game.close().public == by_lot.public


def test_lots_can_fall_on_either():
    assert {seat for seed in "abcdefgh" for seat in tied(seed=seed)[0].close().deaths} == {"p1", "p2"}


def test_a_pick_after_the_hour_is_refused():
    game, _ = tied()
    game.close()
    assert game.order("pau", tiebreak("p1")).refused == {"pau": "late"}
    assert game.order("pau", tiebreak("p1"), sent_at=game.now - MINUTE).refused == {"pau": "seen_late"}


def test_by_house_rule_an_unbroken_tie_kills_nobody():
    assert tied(options={"unbroken_tie": "nobody"})[0].close().deaths == {}


@pytest.mark.parametrize("pick", ["p1", "p2"])
def test_by_house_rule_the_game_master_picks(pick):
    game, day = tied(options={"unbroken_tie": "master"})
    question = day.one(TieToSettle)
    assert ([choice.name for choice in question.choices], question.holds) == (["lots", "p1", "p2"], "tiebreak-1")
    game.do(Ruling("tiebreak-1", pick))
    assert game.close().deaths == {pick: "lynched"}
    with pytest.raises(RuleError, match="no longer matters"):
        game.do(Ruling("tiebreak-1", pick))


def test_the_politico_outranks_her():
    game, _ = tied(options={"unbroken_tie": "master"})
    game.order("pau", tiebreak("p1"))
    game.do(Ruling("tiebreak-1", "p2"))
    assert game.close().deaths == {"p1": "lynched"}


def test_by_house_rule_the_hour_follows_every_vote_and_hides_a_tie():
    options, votes = {"politico_hour": "always"}, {"p1": "p3", "p2": "p3"}
    plain, hidden = morning(options), morning(options, pau=redirect("p1", "p4"))
    plain_day, hidden_day = plain.day(**votes), hidden.day(**votes)
    assert (len(plain_day.all(TieToBreak)), len(hidden_day.all(TieToBreak))) == (0, 1)
    assert plain.order("pau", tiebreak("p3")).refused == {"pau": "no_tie"}
    hidden.order("pau", tiebreak("p3"))
    assert (plain_day + plain.close()).public == (hidden_day + hidden.close()).public
