"""Scenes: declarations, the order of play, silence, and a character in two at once."""

from datetime import timedelta

import pytest

from conteur.game.commands import MoveDeadline
from conteur.game.events import PublicEvent, Settled
from conteur.game.values import MASTER
from conteur.rules.challenges import commands as c
from conteur.rules.challenges import events as e
from conteur.rules.challenges.options import ChallengesOptions
from tests.rules.challenges.table import DOCKS, INN, RULES, Table, of, one

BLOW = c.Deed("physical", against="Garde", sign="rock")


def brisk(*cast, **options):
    """Nobody retests, and everybody has left signs."""
    table = Table(*cast, **options)
    table.never_retest()
    for name in cast:
        table.play(c.LeaveSigns, name, ("scissors",) * 9)
    return table


def test_the_last_declaration_plays_the_whole_round_with_one_post_for_each_action():
    table = brisk("Aude", "Basile", "Côme", "Garde")
    table.declare("Garde", "Aude", "rock")
    table.play(c.DeclareAction, "Basile", BLOW, (BLOW,), 1)
    assert not of(PublicEvent, table.play(c.DeclareAction, "Aude", BLOW, (BLOW, BLOW), 2))
    events = table.declare("Côme", "Garde", "rock", "mental")
    posts = of(PublicEvent, events)
    assert [(post.action.actor.name, post.initiative.edge) for post in posts] == [
        *[("Côme", "tier"), ("Aude", "celerity"), ("Basile", "celerity"), ("Garde", "rank")],
        *[("Aude", "celerity"), ("Basile", "rank"), ("Aude", None)],
    ]
    assert [slot.rank for slot in posts[0].initiative.order] == [1, 1, 1, 1, 2, 2, 3]
    assert {post.topic_url for post in posts} == {"https://forum.example/t/2"}
    assert [prompt.round for prompt in of(e.DeclarationWanted, events)] == [2] * 4
    assert not of(e.ThrowWanted, events)


def test_mental_and_social_actions_are_one_tier_by_their_own_pools():
    table = brisk("Aude", "Basile", "Garde")
    table.declare("Basile", "Aude", "rock", "social", celerity=1)
    table.declare("Garde", "Aude", "rock", "mental")
    table.declare("Aude", "Garde", "rock", "social")
    assert [name for name, _ in table.outcomes] == ["Aude", "Garde", "Basile"]


def test_what_is_still_equal_goes_by_lot_whoever_declared_first():
    def first(seed, names):
        table = Table("Aude", "Basile", seed=seed)
        table.declare(names[0], names[1])
        return of(e.ThrowWanted, table.declare(names[1], names[0]))[0].action.actor.name

    firsts = [first(str(seed), ("Aude", "Basile")) for seed in range(8)]
    assert firsts == [first(str(seed), ("Basile", "Aude")) for seed in range(8)]
    assert set(firsts) == {"Aude", "Basile"}


def test_an_action_is_refused_at_its_turn_if_the_last_trait_has_gone():
    table = brisk("Aude", "Côme", defender_bids=True)
    table.declare("Côme", "Aude", "rock")
    lapse = one(e.ActionLapsed, table.declare("Aude", "Côme", "rock"))
    assert (lapse.to, lapse.reason) == ("cyr", "empty_pool")
    assert table.outcomes == [("Aude", "success"), ("Côme", "refused")]


@pytest.mark.parametrize(
    ("name", "details", "reason"),
    [
        ("Côme", (c.Deed("social", against="Aude"),), "empty_pool"),
        ("Aude", (BLOW, (), 3), "celerity_too_high"),
        ("Aude", (BLOW, (), -1), "bad_number"),
        ("Aude", (BLOW, (BLOW, BLOW), 1), "too_many_extras"),
        ("Aude", (BLOW, (c.Deed("mental"),), 1), "extra_not_physical"),
        ("Aude", (c.Deed("mental", against="aude"),), "self_opposed"),
        ("Aude", (c.Deed("mental", against="Zoé"),), "unknown_character"),
        ("Aude", (c.Deed("mental", against="Basile"),), "opponent_absent"),
        ("Aude", (c.Deed("mental", difficulty=1),), "not_your_difficulty"),
        ("Aude", (c.Deed("mental", "x" * 2001),), "too_long"),
        ("Aude", (BLOW, (), 0, "Cave"), "unknown_scene"),
        ("Basile", (BLOW, (), 0, INN), "not_in_scene"),
    ],
)
def test_a_declaration_that_cannot_stand_is_answered_at_once(name, details, reason):
    assert Table("Aude", "Côme", "Garde").refuses(c.DeclareAction, name, *details) == reason


def test_a_declaration_can_be_replaced_signed_and_cancelled():
    table = Table("Aude", "Basile")
    question = one(e.OppositionWanted, table.declare("Aude"))
    assert table.refuses(c.ThrowSign, "Basile", "rock") == "nothing_to_throw"
    assert Settled(question.subject) in table.declare("Aude", "Basile")
    table.play(c.CancelMove, "Aude")
    assert table.awaited == [("Aude", "declare"), ("Basile", "declare")]
    table.declare("Aude", "Basile")
    table.play(c.ThrowSign, "Aude", "rock")
    table.play(c.SkipRound, "Basile")
    assert table.awaited == [("Basile", "throw")]
    assert one(e.MoveNoted, table.declare("Basile", "Aude")).round == 2


def test_a_corrected_nature_changes_the_order_and_keeps_the_signs():
    table = Table("Aude", "Garde")
    table.declare("Aude", "Garde", "rock", "mental")
    table.declare("Garde", "Aude", "paper")
    assert one(e.ThrowWanted, table.do(c.CorrectNature("Aude", "physical"))).action.actor.name == "Garde"
    assert table.state.scenes[INN].queue[0].sign == "rock"


def test_a_scene_has_its_own_difficulty_and_its_own_signs():
    table = Table()
    table.do(c.OpenScene(DOCKS, None, ("Aude",), difficulty=2))
    table.play(c.LeaveSigns, "Aude", ("rock",))
    table.play(c.LeaveSigns, "Aude", ("paper",), DOCKS)
    result = one(e.ChallengeResult, table.declare("Aude"))
    assert (result.action.difficulty, result.exchanges[0].throw.actor_sign) == (2, "paper")


def in_two_scenes():
    table = Table("Côme", "Aude")
    table.do(c.OpenScene(DOCKS, None, ("Côme", "Basile")))
    return table


def test_a_bare_sign_is_asked_about_in_two_scenes():
    table = in_two_scenes()
    assert table.refuses(c.SkipRound, "Côme") == "which_scene"
    for scene, actor in ((INN, "Aude"), (DOCKS, "Basile")):
        table.play(c.SkipRound, "Côme", scene)
        table.declare(actor, "Côme", "rock")
    refusal = table.refusal(c.ThrowSign("cyr", "Côme", "rock"))
    assert (refusal.to, refusal.reason, refusal.choices) == ("cyr", "which_scene", (INN, DOCKS))
    assert one(e.ChallengeResult, table.play(c.ThrowSign, "Côme", "rock", "quais")).action.actor.name == "Basile"


def test_the_last_trait_is_not_bid_twice():
    table = in_two_scenes()
    for other in ("Aude", "Basile"):
        table.declare("Côme", other)
        table.play(c.SkipRound, other)
    assert one(e.ActionLapsed, table.log).reason == "trait_staked"
    assert table.refuses(c.DeclareAction, "Côme", BLOW, quick=True) == "trait_staked"


def test_silence_skips_the_action_draws_the_sign_and_closes_each_window():
    table = Table("Aude", "Basile")
    table.declare("Aude", "Basile", "rock")
    timer = table.state.next_timer()
    assert (timer.remind_after, timer.due - timer.set_at) == (timedelta(hours=24), timedelta(hours=48))
    assert [(debt.seat, debt.about, debt.costs_a_card) for debt in RULES.debts(table.state, timer)] == [
        ("bob", INN, False)
    ]
    table.time_out()
    result = one(e.ChallengeResult, table.time_out())
    assert result.exchanges[0].throw.drawn == ("defender",)
    assert [who.name for who in result.initiative.silent] == ["Basile"]
    loser = result.may_retest.name
    table.play(c.AskRetest, loser, "Tir" if loser == "Aude" else "Esquive")
    assert [prompt.cause for prompt in of(e.ThrowWanted, table.time_out())] == ["retest", "retest"]
    table.time_out()
    assert one(e.ChallengeResult, table.time_out()).final


def test_an_answer_to_a_step_that_has_timed_out_is_not_taken_for_the_next():
    table = Table()
    table.fight("Aude", "Basile", "rock", "paper")
    table.play(c.AskRetest, "Aude", "Tir")
    sent_at = table.now
    table.time_out()
    assert table.refuses(c.CounterRetest, "Basile", "Esquive", sent_at=sent_at) == "too_late"
    assert table.refuses(c.PassWindow, "Basile", sent_at=sent_at) == "too_late"


def test_a_round_in_which_nobody_acts_pauses_only_that_scene():
    table = in_two_scenes()
    assert one(e.ScenePaused, table.time_out()).place.scene == INN
    assert [debt.about for timer in table.state.timers.values() for debt in RULES.debts(table.state, timer)] == [
        DOCKS
    ] * 2
    assert one(e.DeclarationWanted, table.declare("Aude", "Côme")).to == "cyr"


def test_a_house_may_ask_the_storyteller_at_the_time_out():
    table = Table(on_silence="ask", time_out="6h", remind_after="1h")
    table.declare("Aude", "Basile", "rock")
    first = one(e.SilenceToSettle, table.time_out())
    assert ([who.name for who in first.silent], table.state.timers) == (["Basile"], {})
    assert Settled(first.subject) in table.do(*first.choices[1].commands)
    assert table.state.next_timer().remind_after == timedelta(hours=1)
    assert table.refusal(*first.choices[0].commands).reason == "too_late"
    second = one(e.SilenceToSettle, table.time_out())
    assert of(e.ChallengeResult, table.do(*second.choices[0].commands))
    third = one(e.SilenceToSettle, table.time_out())
    assert Settled(third.subject) in table.play(c.PassWindow, third.silent[0].name)


def test_the_reminder_comes_before_the_time_out():
    assert ChallengesOptions(time_out="10h").reminder_delay == timedelta(hours=5)
    with pytest.raises(ValueError, match="shorter than time_out"):
        ChallengesOptions(remind_after="48h")


def test_she_can_move_on_a_step_that_waits_for_her():
    table = Table()
    table.declare("Aude")
    assert one(e.ActionUnplayed, table.do(c.MoveSceneOn())).outcome == "dropped"
    table.fight("Aude", "Basile", "rock", "paper")
    table.play(c.AskRetest, "Aude", "Mêlée")
    assert one(e.ChallengeResult, table.do(c.MoveSceneOn())).final
    assert table.points("Aude", "Mêlée") == 1


def test_a_moved_deadline_is_told_in_its_scene():
    table = Table("Aude", "Garde")
    timer = table.state.next_timer()
    assert timer.concerns == ("ana", MASTER)
    due = timer.due + timedelta(days=1)
    assert one(e.TimeGiven, table.do(MoveDeadline(timer.name, due))).place.scene == INN
    assert table.state.next_timer().due == due
