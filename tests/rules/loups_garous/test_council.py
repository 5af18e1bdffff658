from itertools import permutations

import pytest

from conteur.game.ballot import Count
from conteur.game.commands import AskStanding, SpoiledVote, Unvote, Vote, VoteAltered
from conteur.game.receipts import VoteWithdrawn
from conteur.rules.loups_garous.events import AngelGained, AngelLost, Seen, Standing, VerdictGiven
from tests.rules.loups_garous.table import MINUTE, RULES, WOLF, council, paris, village

TIE = {"v1": "v2", "v2": "v1"}
FINAL = {"votes": "final"}


def points(told):
    return {pile.target: pile.points for pile in told.all(Count)[-1].piles}


def test_the_chef_counts_double_and_anyone_may_name_himself():
    told = council(ana=WOLF).day(v1="v1", chef="v2")
    assert (points(told), told.deaths) == ({"v2": 2, "v1": 1}, {"v2": "lynched"})


def test_the_dead_and_the_silenced_have_no_vote_and_owe_none():
    game = village(ana=WOLF, miss="institutrice", extras=2)
    game.night(ana="devour v1", miss="silence chef")
    assert list(game.owing("day-1")) == ["ana", "miss", "v2"]
    told = game.day(chef="ana", v1="ana", v2="v1")
    assert (told.refused, told.deaths) == ({"chef": "silenced", "v1": "you_are_dead", "v2": "dead"}, {})
    game.night(miss="silence v2")
    assert game.day(chef="ana").deaths == {"ana": "lynched"}


def test_a_vote_can_be_changed_and_withdrawn():
    game = council(ana=WOLF)
    game.vote("v1", "v2")
    told = game.vote("v1", "v3")
    assert (points(told), told.refused, told.one(Count).rejected) == ({"v3": 1}, {}, ())
    assert RULES.standing_vote(game.state, "v1").target == "v3"
    assert game.do(VoteAltered("v1", "p2", deleted=False)) == []
    (count,) = game.vote("v1", None)
    assert (count.piles, RULES.standing_vote(game.state, "v1"), game.vote("v1", None)) == ((), None, [])


def test_a_withdrawal_that_would_earn_a_card_draws_a_warning():
    game = council(ana=WOLF, options={"cards": "votes"})
    game.vote("v1", "v2")
    assert game.vote("v1", None).one(VoteWithdrawn) == VoteWithdrawn("v1", False, paris(3, 20))


@pytest.mark.parametrize(("withdrawn_at", "standing"), [(2, "v3"), (4, None)])
def test_posts_count_in_the_order_written_whatever_the_order_read(withdrawn_at, standing):
    at = [paris(3, 17, minute) for minute in range(5)]
    posts = Vote("v1", "v2", at[1], "a"), Vote("v1", "v3", at[3], "b"), Unvote("v1", at[withdrawn_at], "c")
    for arrival in permutations(posts):
        game = council(ana=WOLF)
        for post in arrival:
            game.do(post)
        assert game.do(AskStanding("v1")).one(Standing).vote == standing


def test_by_option_the_first_vote_is_final():
    game = council(ana=WOLF, options=FINAL)
    game.vote("v1", "v2")
    assert game.vote("v1", "v3").refused == game.vote("v1", None).refused == {"v1": "already_voted"}
    assert game.do(VoteAltered("v1", "p1", deleted=True)).refused == {"v1": "altered"}
    assert game.day().deaths == {"v2": "lynched"}


def test_after_his_vote_a_player_hears_only_of_a_flaw_in_the_name():
    game = council(ana=WOLF)
    assert game.do(SpoiledVote("v1", "not_red", game.now, "a")).refused == {"v1": "not_red"}
    game.vote("v1", "v2")
    assert game.do(SpoiledVote("v1", "not_red", game.now, "b")) == []
    assert game.do(SpoiledVote("v1", "unknown_name", game.now, "c"))[-1].standing == "v2"


def test_a_change_of_vote_that_is_seen_after_the_close_is_owned_up_to():
    game = council(ana=WOLF)
    game.day(v1="v2")
    assert game.vote("v1", "v3", sent_at=paris(3, 20) - MINUTE).refused == {"v1": "seen_late"}
    assert game.vote("v1", "v3").refused == {"v1": "late"}


@pytest.mark.parametrize(("spared", "second_time"), [("always", {}), ("once", {"fool": "lynched"})])
def test_the_idiot_is_revealed_and_keeps_his_vote(spared, second_time):
    game = council(ana=WOLF, fool="idiot", options={"idiot_spared": spared})
    given = game.day(chef="fool", v1="v2").one(VerdictGiven)
    assert (given.verdict.spared, given.square.idiot, given.verdict.deaths) == ("fool", "fool", ())
    game.night()
    told = game.day(fool="fool")
    assert (points(told), told.deaths) == ({"fool": 1}, second_time)


@pytest.mark.parametrize("votes", [TIE, {}])
def test_a_tie_or_no_vote_kills_the_angel_or_else_nobody(votes):
    assert council(ana=WOLF, gab="ange", options={"tie_without_angel": "lots"}).day(**votes).deaths == {"gab": "tie"}
    assert council(ana=WOLF).day(**votes).deaths == {}


def test_by_option_lots_settle_a_tie_but_not_an_empty_vote():
    games = [council(ana=WOLF, options={"tie_without_angel": "lots"}, seed=str(seed)) for seed in range(8)]
    assert games.pop().day().deaths == {}
    assert {tuple(game.day(**TIE).deaths) for game in games} == {("v1",), ("v2",)}


def test_the_last_to_name_the_angel_takes_the_status_and_can_pass_it_on():
    game = council(ana=WOLF, gab="ange", seer="voyante")
    told = game.day(v1="gab", seer="gab", chef="v4", v2="v4")
    assert told.all(AngelLost | AngelGained) == [AngelLost("gab", "villageois"), AngelGained("seer", "gab")]
    assert game.night(seer="see gab").one(Seen).vision.role == "villageois"
    assert game.day(ana="seer", chef="v3").one(AngelLost).role == "voyante"
    game.night()
    assert game.day().deaths == {"ana": "tie"}


@pytest.mark.parametrize(
    ("options", "posts", "angel"),
    [
        (None, [("gab", "gab")], "gab"),
        (None, [("v1", "gab"), ("gab", "gab")], "v1"),
        (None, [("v1", "gab"), ("v2", "gab"), ("v2", None)], "v1"),
        (None, [("v1", "gab"), ("v1", "v2")], "gab"),
        (None, [("v1", "gab"), ("v2", "gab"), ("v1", "gab")], "v1"),
        (FINAL, [("v1", "gab"), ("v2", "gab"), ("v1", "gab")], "v1"),
        (FINAL, [("v1", "v2"), ("v1", "gab")], "gab"),
    ],
)
def test_only_a_standing_vote_from_another_takes_the_status(options, posts, angel):
    game = council(ana=WOLF, gab="ange", options=options)
    for voter, target in posts:
        game.vote(voter, target)
    game.day(chef="v4", v3="v4")
    assert game.state.angel == angel


def test_the_status_passes_before_the_verdict_and_an_idiot_who_holds_it_dies():
    assert council(ana=WOLF, gab="ange", fool="idiot").day(fool="gab", v1="v2").deaths == {"fool": "tie"}
    lynch = council(ana=WOLF, gab="ange").day(v1="gab").one(VerdictGiven).verdict
    assert [(death.seat, death.role) for death in lynch.deaths] == [("gab", "villageois")]


def test_a_vote_for_the_angel_looks_like_any_other():
    councils = [council(ana=WOLF, gab=one, tom=other) for one, other in permutations(["ange", "villageois"])]
    assert councils[0].day(v1="gab", chef="v2").public == councils[1].day(v1="gab", chef="v2").public


def test_the_status_ends_with_its_holder():
    game = village(ana=WOLF, gab="ange")
    game.night(ana="devour gab")
    assert game.day(**TIE).deaths == {}
