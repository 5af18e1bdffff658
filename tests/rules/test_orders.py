"""Which orders are taken, which one stands, and what becomes of the late ones."""

import pytest

from conteur.game.cards import PardonOffered
from conteur.game.commands import AskStanding, Remove
from conteur.game.values import RuleError, Turn
from conteur.rules.titanic.events import OrderRefused, Receipt, Standing, TargetDied
from tests.rules.table import (
    CANCEL,
    HOUR,
    MINUTE,
    PASS,
    RULES,
    SECOND,
    Wish,
    block,
    kill,
    protect,
    redirect,
    spy,
    tiebreak,
    titanic,
)


@pytest.fixture
def game():
    """Day 1, with p5 dead."""
    game = titanic(ana="sectaria", bea="doctora", jon="justiciera", pau="politico", hugo="hibrido")
    game.night(ana=kill("p5"), bea=protect("p4"), jon=PASS, pau=redirect("p5", "p4"))
    return game


@pytest.mark.parametrize(
    ("by", "wish", "reason"),
    [
        ("bea", protect("bea"), "self"),
        ("bea", protect("p5"), "dead"),
        ("bea", protect("p4"), "same_target"),
        ("bea", kill("p1"), "not_your_action"),
        ("bea", tiebreak("p1"), "not_your_action"),
        ("bea", PASS, "may_not_pass"),
        ("p1", kill("p2"), "no_action"),
        ("p5", kill("p2"), "you_are_dead"),
        ("hugo", kill("p1"), "not_yet"),
        ("pau", redirect("pau", "p1"), "self"),
        ("pau", redirect("p1", "p5"), "dead"),
        ("pau", tiebreak("p1"), "no_tie"),
    ],
)
def test_refusals(game, by, wish, reason):
    assert game.order(by, wish).refused == {by: reason}
    assert RULES.standing_order(game.ship, by) is None


@pytest.mark.parametrize("wish", [redirect("p5", "p1"), redirect("p1", "pau"), redirect("p1", "p1")])
def test_the_politico_may_pick_a_dead_voter_stand_himself_or_force_a_self_vote(game, wish):
    assert game.order("pau", wish).one(Receipt).standing.targets == wish.targets


@pytest.mark.parametrize(
    "wish", [kill(), kill("p1", "p2"), tiebreak(), redirect("p1"), Wish("pass", ("p1",)), Wish("whisper", ("p1",))]
)
def test_a_malformed_order_is_never_kept(game, wish):
    with pytest.raises(RuleError, match=f"{wish.action} takes"):
        game.order("jon", wish)


def test_orders_for_the_night_are_taken_all_day(game):
    receipt = game.order("jon", kill("p1")).one(Receipt)
    assert (receipt.turn, receipt.closes) == (Turn("night", 2), game.due("day-1") + 30 * MINUTE)
    game.lynch("p2")
    assert game.night().deaths == {"p1": "killed"}


def test_the_last_valid_order_stands_and_a_refusal_says_which(game):
    game.order("jon", kill("p1"))
    game.order("jon", kill("p2"))
    assert game.order("jon", kill("jon")).one(OrderRefused).standing.targets == ("p2",)


def test_slow_mail_does_not_replace_a_newer_order(game):
    game.order("jon", kill("p1"))
    receipt = game.order("jon", kill("p2"), sent_at=game.now - MINUTE).one(Receipt)
    assert (receipt.order.targets, receipt.standing.targets) == (("p2",), ("p1",))


def test_a_cancelled_order_is_owed_again(game):
    game.order("jon", kill("p1"))
    assert "jon" not in game.owing("night-2")
    assert game.order("jon", CANCEL).one(Receipt).standing is None
    assert "jon" in game.owing("night-2")


def test_the_house_may_let_others_pass_and_forbid_the_justiciera():
    game = titanic(ana="sectaria", bea="doctora", jon="justiciera", options={"may_pass": ["doctora"]})
    night = game.night(ana=spy("p1"), bea=PASS, jon=PASS)
    assert (night.refused, night.cards) == ({"jon": "may_not_pass"}, {"jon": "inaction"})


def test_an_order_whose_target_is_lynched_is_reported_spends_nothing_and_earns_no_card(game):
    game.order("jon", kill("p1"))
    warning = game.lynch("p1").one(TargetDied)
    assert (warning.to, warning.closes, warning.urgent) == ("jon", game.due("night-2"), True)
    assert "jon" not in game.night().cards
    assert game.ship.bullets == 2


def test_a_redirect_outlives_its_voter_but_not_its_candidate():
    for lynched, warnings in [("p1", 0), ("p2", 1)]:
        game = titanic(ana="sectaria", pau="politico")
        game.night()
        game.order("pau", redirect("p1", "p2"))
        assert len(game.lynch(lynched).all(TargetDied)) == warnings


def test_an_order_sent_before_the_lynch_and_read_after_it_is_treated_the_same(game):
    before = game.due("day-1") - MINUTE
    game.lynch("p1")
    assert [type(event) for event in game.order("jon", kill("p1"), sent_at=before)] == [Receipt, TargetDied]
    assert "jon" not in game.night().cards


def test_a_death_can_be_held_against_an_order_only_once_the_verdict_is_up(game):
    game.board_is_up = False
    game.lynch("p1")
    assert game.order("jon", kill("p1")).refused == {}
    game.deliver()
    assert game.order("bea", protect("p1")).refused == {"bea": "dead"}


def test_an_order_sent_before_its_target_was_removed_earns_no_card(game):
    game.do(Remove("p1"))
    assert game.order("jon", kill("p1"), sent_at=game.now - MINUTE).one(TargetDied).to == "jon"
    assert "jon" not in game.owing("night-2")


def test_an_order_half_a_minute_late_is_refused_and_not_carried_over():
    game = titanic(ana="sectaria")
    due = game.due("night-1")
    game.close()
    game.wait(29 * SECOND)
    refusal = game.order("ana", kill("p1")).one(OrderRefused)
    assert (refusal.reason, refusal.turn, refusal.closes) == ("late", Turn("night", 1), due)
    assert RULES.standing_order(game.ship, "ana") is None
    assert game.order("ana", kill("p1"), sent_at=due + 2 * MINUTE).one(Receipt).turn == Turn("night", 2)


def test_orders_are_late_for_as_long_as_the_chapter_is_not_up():
    game = titanic(ana="sectaria")
    game.board_is_up = False
    game.night()
    game.wait(HOUR)
    assert game.order("ana", kill("p1")).refused == {"ana": "late"}


def test_an_order_sent_in_time_and_seen_too_late_earns_an_offer_of_pardon():
    game = titanic(ana="sectaria")
    due = game.due("night-1")
    assert game.night().cards == {"ana": "inaction"}
    told = game.order("ana", kill("p1"), sent_at=due)
    assert told.refused == {"ana": "seen_late"}
    game.do(*told.one(PardonOffered).choices[0].commands)
    assert game.ship.cards == []


def test_a_bare_name_means_the_one_action_that_is_open(game):
    implied = {seat: RULES.menu(game.ship, seat).implied for seat in ("ana", "bea", "jon", "hugo", "p1")}
    assert implied == {"ana": None, "bea": "protect", "jon": "kill", "hugo": None, "p1": None}
    game.lynch("p1")
    game.night(ana=block("p2"))
    assert RULES.menu(game.ship, "ana").implied == "kill"


def test_a_player_who_has_lost_track_is_told_where_he_stands():
    game = titanic(ana="sectaria", eva="espia")
    game.night(eva=spy("ana"))
    game.order("eva", spy("p1"))
    game.vote("eva", "p2")
    eva = game.do(AskStanding("eva")).one(Standing)
    assert (eva.role, eva.order.targets, eva.vote, eva.allowed, eva.cards) == ("espia", ("p1",), "p2", ("spy",), ())
    assert [(finding.night, finding.target) for finding in eva.findings] == [(1, "ana")]
    assert [turn.name for turn, _ in eva.deadlines] == ["day-1", "night-2"]
    assert [card.kind for card in game.do(AskStanding("ana")).one(Standing).cards] == ["inaction"]
