"""One challenge: signs, ties, bids, difficulties, retests and counters."""

from dataclasses import replace

import pytest

from conteur.game.events import PublicEvent, Settled
from conteur.game.values import MASTER
from conteur.rules.challenges import commands as c
from conteur.rules.challenges import events as e
from conteur.rules.challenges.records import Throw
from conteur.rules.challenges.sheets import Pair
from tests.rules.challenges.table import SHEETS, Table, of, one


@pytest.mark.parametrize(("strong", "weak"), [("rock", "scissors"), ("scissors", "paper"), ("paper", "rock")])
def test_signs_decide_and_only_a_failing_actor_loses_a_trait(strong, weak):
    table = Table()
    table.never_retest()
    won = one(e.ChallengeResult, table.fight("Aude", "Basile", strong, weak))
    lost = one(e.ChallengeResult, table.fight("Aude", "Basile", weak, strong))
    assert (won.outcome, won.final, won.lost_by) == ("success", True, None)
    assert (lost.outcome, lost.lost_by.name) == ("failure", "Aude")
    assert (table.pool("Aude"), table.pool("Basile"), table.state.scenes) == (3, 4, {})


@pytest.mark.parametrize(
    ("options", "nature", "winner", "decided_by", "pools"),
    [
        ({}, "social", "actor", "pools", (3, 1)),
        ({}, "mental", "defender", "pools", (5, 6)),
        ({}, "physical", "defender", "equal_pools", (4, 4)),
        ({"tie_pools": "hidden"}, "social", "actor", "pools", None),
        ({"tie_pools": "hidden"}, "physical", "defender", "pools", None),
        ({"equal_pools": "throw_again"}, "physical", None, "equal_pools", (4, 4)),
    ],
)
def test_ties(options, nature, winner, decided_by, pools):
    result = one(e.ChallengeResult, Table(**options).fight("Aude", "Basile", "rock", "rock", nature))
    assert result.exchanges[0].throw == Throw("rock", "rock", winner, decided_by, pools)


def test_equal_pools_may_call_for_another_throw():
    table = Table(equal_pools="throw_again")
    events = table.fight("Aude", "Basile", "rock", "rock")
    assert one(e.ChallengeResult, events).outcome is None
    assert [prompt.cause for prompt in of(e.ThrowWanted, events)] == ["again", "again"]
    table.play(c.ThrowSign, "Aude", "paper")
    result = one(e.ChallengeResult, table.play(c.ThrowSign, "Basile", "rock"))
    assert (result.outcome, result.first, len(result.exchanges)) == ("success", False, 1)


def test_a_defender_who_bids_loses_a_trait_if_he_has_one():
    table = Table(defender_bids=True)
    table.never_retest()
    assert one(e.ChallengeResult, table.fight("Aude", "Côme", "rock", "scissors")).lost_by.name == "Côme"
    assert one(e.ChallengeResult, table.fight("Aude", "Côme", "rock", "scissors")).lost_by is None
    assert (table.pool("Côme"), table.pool("Aude")) == (0, 4)


def test_a_sign_can_be_changed_until_both_are_in_and_only_its_owner_sees_it():
    table = Table()
    events = table.declare("Aude", "Garde", "rock") + table.play(c.ThrowSign, "Aude", "paper")
    assert not of(PublicEvent, events)
    assert one(e.SheetShown, table.do(c.AskSheet("ana"))).sheet.sealed[0].signs == ("paper",)
    events += table.do(c.AskSheet(MASTER, "Aude")) + table.do(c.AskSheet(MASTER))
    assert "paper" not in repr(events)
    assert "rock" not in repr(events)
    assert table.refusal(c.AskSheet("bob", "Aude")).reason == "not_your_character"
    assert table.refusal(c.ThrowSign(MASTER, "Aude", "rock")).reason == "not_your_character"
    assert one(e.ChallengeResult, table.play(c.ThrowSign, "Garde", "rock")).outcome == "success"


def test_taking_over_a_character_does_not_show_its_sealed_signs():
    table = Table()
    table.play(c.LeaveSigns, "Aude", ("paper",))
    table.declare("Aude", "Garde", "rock")
    table.play(c.LeaveSigns, "Côme", ("rock",))
    table.do(c.SetSheets((replace(SHEETS[2], seat=MASTER),)))
    assert one(e.SheetShown, table.do(c.AskSheet(MASTER, "Côme"))).sheet.sealed == ()
    table.do(c.SetSheets((replace(SHEETS[0], seat=MASTER),)))
    assert one(e.SheetShown, table.do(c.AskSheet(MASTER, "Aude"))).sheet.sealed == ()
    assert table.awaited == [("Aude", "throw"), ("Garde", "throw")]


def test_a_static_challenge_waits_for_its_difficulty_with_no_time_out():
    table = Table()
    question = one(e.OppositionWanted, table.declare("Aude", sign="rock"))
    assert (table.awaited, table.state.timers) == ([("Aude", "opposition")], {})
    events = table.do(c.SetOpposition(difficulty=4, house_signs=("rock",)))
    assert Settled(question.subject) in events
    assert one(e.ChallengeResult, events).exchanges[0].throw == Throw("rock", "rock", "defender", "equal_pools", (4, 4))
    assert table.refusal(c.SetOpposition("Aude", difficulty=2)).reason == "too_late"
    # A difficulty can't counter, so the retest is thrown at once.
    result = one(e.ChallengeResult, table.play(c.AskRetest, "Aude", "Tir", "paper"))
    assert result.exchanges[0].throw.drawn == ("defender",)


def test_the_house_draws_every_sign_and_the_same_one_whatever_is_thrown():
    def house(seed, sign):
        table = Table(seed=seed)
        events = table.play(c.DeclareAction, "Garde", c.Deed("mental", sign=sign, difficulty=3))
        return one(e.ChallengeResult, events).exchanges[0].throw.defender_sign

    drawn = [house(str(seed), "rock") for seed in range(12)]
    assert drawn == [house(str(seed), "paper") for seed in range(12)]
    assert set(drawn) == {"rock", "paper", "scissors"}


def test_she_may_name_a_defender_or_let_the_action_happen():
    table = Table()
    question = one(e.OppositionWanted, table.declare("Aude"))
    assert one(e.ActionUnplayed, table.do(*question.choices[-1].commands)).outcome == "unopposed"
    table.declare("Aude", sign="rock")
    assert one(e.ThrowWanted, table.do(c.SetOpposition(defender="garde"))).to == MASTER
    assert table.refusal(c.SetOpposition("Aude", house_signs=("rock",))).reason == "not_static"
    assert (
        one(e.ChallengeResult, table.do(c.SetOpposition("Aude", difficulty=1))).exchanges[0].throw.actor_sign == "rock"
    )


def test_the_bid_is_lost_once_and_only_when_the_window_closes():
    table = Table()
    result = one(e.ChallengeResult, table.fight("Aude", "Basile", "rock", "paper"))
    assert (result.final, result.may_retest.name, table.pool("Aude")) == (False, "Aude", 4)
    assert one(e.CounterOffered, table.play(c.AskRetest, "Aude", "tir", "rock")).to == "bob"
    table.play(c.ThrowSign, "Basile", "paper")
    assert table.refuses(c.AskRetest, "Aude", "Tir") == "ability_used"
    result = one(e.ChallengeResult, table.play(c.PassWindow, "Aude"))
    assert (result.final, result.exchanges, len(result.spent)) == (True, (), 1)
    assert (table.pool("Aude"), table.points("Aude", "Tir")) == (3, 1)


def test_whoever_is_losing_may_retest_and_the_latest_result_stands():
    table = Table()
    table.fight("Aude", "Basile", "rock", "scissors")
    assert table.refuses(c.AskRetest, "Aude", "Tir") == "nothing_to_retest"
    table.play(c.AskRetest, "Basile", "Esquive", "paper")
    table.play(c.PassWindow, "Aude")
    table.play(c.ThrowSign, "Aude", "rock")
    table.play(c.AskRetest, "Aude", "Tir", "scissors")
    # He has retested with it, and may still counter with it.
    table.play(c.CounterRetest, "Basile", "Esquive")
    table.play(c.PassWindow, "Aude")
    assert table.outcomes == [("Aude", "failure")]
    assert table.points("Basile", "Esquive") == 0


def test_a_counter_costs_both_points_hides_the_sign_and_works_once():
    table = Table()
    table.do(c.ApprovePairs((Pair("melee", "physical"),)))
    table.fight("Aude", "Basile", "rock", "paper")
    table.play(c.AskRetest, "Aude", "Tir", "scissors")
    events = table.play(c.CounterRetest, "Basile", "Esquive")
    assert "scissors" not in repr(events)
    assert one(e.ChallengeResult, events).outcome == "failure"
    assert (table.points("Aude", "Tir"), table.points("Basile", "Esquive")) == (1, 1)
    assert table.refuses(c.CounterRetest, "Aude", "Mêlée") == "nothing_to_counter"
    assert table.refuses(c.AskRetest, "Aude", "Tir") == "ability_used"
    table.play(c.AskRetest, "Aude", "Mêlée")
    assert table.refuses(c.CounterRetest, "Basile", "Esquive") == "ability_used"
    assert table.refuses(c.CounterRetest, "Basile", "Vol") == "unknown_ability"
    table.do(c.SetRemaining("Basile", 0, ability="Bagarre"))
    assert table.refuses(c.CounterRetest, "Basile", "Bagarre") == "no_points"


def test_a_loser_with_no_points_gets_the_usual_window():
    table = Table()
    assert one(e.RetestOffered, table.fight("Aude", "Côme", "rock", "scissors")).abilities == ()
    assert table.state.next_timer().length == table.state.options.time_out


def waiting_for_approval():
    table = Table()
    table.fight("Aude", "Basile", "rock", "paper")
    return table, one(e.ApprovalWanted, table.play(c.AskRetest, "Aude", "Mêlée", "rock"))


def test_an_unapproved_ability_waits_with_nothing_spent_and_no_time_out():
    table, question = waiting_for_approval()
    assert (table.points("Aude", "Mêlée"), table.state.timers) == (1, {})
    assert table.refuses(c.AskRetest, "Aude", "Tir") == "awaiting_approval"
    assert Settled(question.subject) in table.do(*question.choices[1].commands)
    assert (table.points("Aude", "Mêlée"), table.awaited) == (0, [("Basile", "counter")])
    assert Pair("Mêlée", "physical") in table.state.pairs
    assert table.refusal(*question.choices[0].commands).reason == "no_request"


def test_a_refused_or_cancelled_request_opens_the_window_again():
    table, _ = waiting_for_approval()
    assert one(e.RetestOffered, table.play(c.CancelMove, "Aude")).due
    table.play(c.AskRetest, "Aude", "Mêlée")
    offer = one(e.RetestOffered, table.do(c.RuleOnAbility(False)))
    assert [gauge.name for gauge in offer.abilities] == ["Tir"]
    assert table.refuses(c.AskRetest, "Aude", "Mêlée") == "ability_refused"
    assert table.points("Aude", "Mêlée") == 1


def test_one_point_does_not_pay_for_two_requests():
    table, _ = waiting_for_approval()
    table.declare("Côme", "Aude", "rock")
    table.play(c.ThrowSign, "Aude", "scissors", "#2")
    table.play(c.AskRetest, "Aude", "Mêlée", scene="#2")
    assert table.refusal(c.RuleOnAbility(True)).choices == ("#1", "#2")
    events = table.do(c.ApprovePairs((Pair("Mêlée", "physical"),)))
    assert [ruled.outcome for ruled in of(e.AbilityRuled, events)] == ["approved", "no_points"]


def test_a_sign_sent_with_a_refused_counter_is_thrown():
    table = Table()
    table.fight("Aude", "Basile", "rock", "paper")
    table.play(c.AskRetest, "Aude", "Tir", "rock")
    table.play(c.CounterRetest, "Basile", "Bagarre", "scissors")
    assert one(e.ChallengeResult, table.do(c.RuleOnAbility(False, "Basile"))).outcome == "success"


def test_her_own_characters_need_no_approval_and_a_standing_answer_skips_the_counter():
    table = Table()
    table.play(c.StandingAnswer, "Aude", no_counter=True)
    table.fight("Aude", "Garde", "rock", "scissors")
    table.play(c.AskRetest, "Garde", "Hallebarde")
    assert table.awaited == [("Aude", "throw"), ("Garde", "throw")]


def test_a_retest_can_be_waived_before_the_throw():
    table = Table()
    table.declare("Aude", "Basile", "rock")
    table.play(c.PassWindow, "Basile")
    assert one(e.ChallengeResult, table.play(c.ThrowSign, "Basile", "scissors")).final


def test_a_corrected_nature_judges_the_tie_again_and_moves_the_bid():
    table = Table()
    table.fight("Aude", "Basile", "rock", "rock", "social")
    result = one(e.ChallengeResult, table.do(c.CorrectNature("Aude", "mental")))
    assert (result.corrected, result.outcome, result.exchanges[0].throw.pools) == (True, "failure", (5, 6))
    table.play(c.PassWindow, "Aude")
    assert (table.pool("Aude", "social"), table.pool("Aude", "mental")) == (3, 4)
    table.fight("Côme", "Aude", "rock", "scissors")
    assert one(e.ActionUnplayed, table.do(c.CorrectNature("Côme", "social"))).outcome == "refused"


def test_a_quick_challenge_can_be_called_off_until_a_sign_is_shown():
    table = Table()
    table.declare("Aude", "Basile")
    assert table.refuses(c.DeclareAction, "Aude", c.Deed("mental")) == "quick_under_way"
    assert one(e.ActionUnplayed, table.play(c.CancelMove, "Aude")).topic_url is None
    table.fight("Aude", "Basile", "rock", "paper")
    assert table.refuses(c.CancelMove, "Aude") == "nothing_to_cancel"
