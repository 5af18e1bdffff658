"""Random streams of commands over several scenes, checked by a referee that keeps its own books from the events.

For a long run: python -m tests.rules.challenges.random_games 3000
"""

import json
import sys
from collections import Counter
from copy import deepcopy
from dataclasses import replace
from datetime import timedelta
from random import Random

from pydantic import TypeAdapter

from conteur.game.commands import Expire, Replace, command_from_json, to_json
from conteur.game.events import Question, Settled
from conteur.game.values import MASTER
from conteur.rules.challenges import commands as c
from conteur.rules.challenges import events as e
from conteur.rules.challenges import queries
from conteur.rules.challenges.challenge import BEATS
from conteur.rules.challenges.sheets import NATURES, SIGNS, Pair
from conteur.rules.challenges.state import Chronicle
from tests.rules.challenges.table import DOCKS, INN, RULES, SHEETS, Table, of

CODEC = TypeAdapter(Chronicle)
FULL = {sheet.name: sheet for sheet in SHEETS}
NAMES = tuple(FULL)
ABILITIES = [ability for sheet in SHEETS for ability in sheet.points]
SCENES = (INN, DOCKS, "Cave")
OPTIONS = {
    "defender_bids": (False, True),
    "equal_pools": ("defender", "throw_again"),
    "tie_pools": ("shown", "hidden"),
    "on_silence": ("move_on", "ask"),
}


def next_command(dice, state):
    """Mostly what a scene is waiting for, and otherwise anything at all."""
    awaited = [each for scene in state.scenes.values() for each in queries.awaited_in(state, scene)]
    if awaited and dice.random() < 0.65:
        wanted = dice.choice(awaited)
        return _move(dice, state, wanted.step, wanted.character.name, dice.choice([None, *[wanted.place.scene] * 3]))
    name, scene = dice.choice(NAMES), dice.choice([None, None, "Nulle part", *state.scenes])
    if dice.random() < 0.55:
        steps = ["declare", "declare", "throw", "retest", "counter", "opposition", "approval", "other", "other"]
        return _move(dice, state, dice.choice(steps), name, scene)
    if state.phase == "interlude":
        return c.OpenScenario()
    if state.timers and dice.random() < 0.2:
        return Expire(state.next_timer().name)
    opening = c.OpenScene(dice.choice(SCENES), None, tuple(dice.sample(NAMES, 3)), dice.choice([None, 3]))
    rare = [c.EndScenario(), c.DropSheet(name), c.CloseScene(scene), Replace(dice.choice(state.seats))]
    return dice.choice(
        [
            *(opening, opening, dice.choice(rare), c.SetSheets(SHEETS)),
            *(c.EnterScene(name, scene), c.LeaveScene(name, scene), c.MoveSceneOn(scene), c.GiveSceneTime(scene)),
            *(c.CorrectNature(name, dice.choice(NATURES), scene) for _ in range(2)),
            c.ApprovePairs((Pair(dice.choice(ABILITIES), dice.choice(NATURES)),), dice.random() < 0.8),
            *(c.NoteWound(name, "entaille"), c.HealWound(name), c.AskSheet(MASTER, dice.choice([None, name]))),
        ]
    )


def _move(dice, state, step, name, scene):
    seat, sign, maybe = FULL[name].seat, dice.choice(SIGNS), dice.choice([None, *SIGNS])
    ability = dice.choice([*FULL[name].points] or ABILITIES)
    other = dice.choice([each for each in NAMES if each != name])
    if step == "declare":
        deed = c.Deed(dice.choice([*NATURES, "physical"]), "", dice.choice([None, other, other, other]), maybe)
        extras = (replace(deed, nature="physical"),) * dice.randint(0, FULL[name].celerity)
        declaration = c.DeclareAction(seat, name, deed, extras, len(extras), scene, quick=dice.random() < 0.1)
        return c.SkipRound(seat, name, scene) if dice.random() < 0.2 else declaration
    passing = c.PassWindow(seat, name, scene)
    return dice.choice(
        {
            "throw": [c.ThrowSign(seat, name, sign, scene)],
            "retest": [*[c.AskRetest(seat, name, ability, maybe, scene)] * 2, passing],
            "counter": [c.CounterRetest(seat, name, ability, maybe, scene), passing],
            "approval": [c.RuleOnAbility(dice.random() < 0.8, name, scene, dice.random() < 0.3)],
            "opposition": [
                c.SetOpposition(name, dice.randint(0, 5), house_signs=(sign,) * dice.randint(0, 2), scene=scene),
                c.SetOpposition(name, defender=other, scene=scene),
                c.SetOpposition(name, unopposed=True, scene=scene),
            ],
            "other": [
                c.LeaveSigns(seat, name, tuple(dice.choices(SIGNS, k=dice.randint(0, 3))), scene),
                c.StandingAnswer(seat, name, dice.random() < 0.3, dice.random() < 0.3),
                c.CancelMove(seat, name, scene),
                c.AskSheet(seat),
            ],
        }[step]
    )


class Referee:
    def __init__(self):
        self.lost, self.spent = Counter(), Counter()
        self.uses, self.ended, self.questions = set(), set(), set()

    def watch(self, command, events):
        for event in events:
            if isinstance(event, e.ChallengeResult):
                self._result(event)
            elif isinstance(event, e.ScenarioEnded):
                self.lost, self.spent = Counter(), Counter()
            elif isinstance(event, Question):
                assert event.subject not in self.questions
                self.questions.add(event.subject)
            elif isinstance(event, Settled):
                self.questions.discard(event.subject)
        if isinstance(command, c.DropSheet) and not of(e.MoveRefused, events):
            for books in (self.lost, self.spent):
                for key in [key for key in books if key[0] == command.character]:
                    del books[key]

    def _result(self, result):
        action = result.action
        assert action.number not in self.ended
        for exchange in result.exchanges:
            for use, spend in (("retest", exchange.retest), ("counter", exchange.counter)):
                if spend:
                    assert (action.number, use, spend) not in self.uses
                    self.uses.add((action.number, use, spend))
                    self.spent[spend.who.name, spend.ability] += 1
            if (throw := exchange.throw) and throw.actor_sign != throw.defender_sign:
                assert (throw.winner == "actor") == (BEATS[throw.actor_sign] == throw.defender_sign)
        if result.final:
            self.ended.add(action.number)
            assert result.lost_by in ((action.actor,) if result.outcome == "failure" else (None, action.defender))
        if result.lost_by:
            self.lost[result.lost_by.name, action.nature] += 1

    def audit(self, state):
        live = [scene.challenge for scene in state.scenes.values() if scene.challenge]
        unthrown = Counter((each.retest.who.name, each.retest.ability) for each in live if each.retest)
        for name, character in state.characters.items():
            for nature in NATURES:
                left = FULL[name].pool(nature) - self.lost[name, nature]
                bids = sum(name in each.bidders for each in live if each.action.nature == nature)
                assert character.pool(nature) == left >= bids
            for ability, full in FULL[name].points.items():
                assert character.points(ability) == full - self.spent[name, ability] - unthrown[name, ability] >= 0
        assert all(each.action.actor in each.bidders for each in live)
        self._audit_waits(state)

    def _audit_waits(self, state):
        """Each scene is paused, or has a timer with somebody to remind, or an open question; and nothing else has."""
        timers = set()
        questions = {f"opposition-{action.number}" for _, action in queries.pending_oppositions(state)}
        questions |= {f"approval-{request.number}" for request in queries.pending_requests(state)}
        for scene in state.scenes.values():
            wait = scene.wait
            assert (wait is None) == (scene.phase == "paused")
            if wait and wait.escalated:
                questions.add(f"silence-{wait.number}")
            elif wait and wait.step == "approval":
                assert scene.challenge.asked
            elif wait and wait.step == "opposition":
                assert scene.queue[0].lacks_opposition
            elif wait:
                assert wait.step == (scene.challenge.stage if scene.challenge else "declare")
                timer = state.timers[wait.turn.name]
                timers.add(timer.name)
                owing = [debt.seat for debt in RULES.debts(state, timer)]
                assert 0 < len(owing) == len(set(owing) & set(timer.concerns))
        assert (timers, questions) == (set(state.timers), self.questions)


def new_table(dice):
    table = Table(*dice.sample(NAMES, 3), seed=str(dice.random()), **{k: dice.choice(v) for k, v in OPTIONS.items()})
    table.do(c.OpenScene(DOCKS, None, tuple(dice.sample(NAMES, 2))))
    return table


def stored(state):
    return json.dumps(CODEC.dump_python(state, mode="json"))


def play(seed, length=150):
    """The state goes through JSON all along. At the end, time-outs alone must bring every scene to rest."""
    dice = Random(seed)
    table, referee, seen = new_table(dice), Referee(), Counter()
    state, now = table.state, table.now

    def apply(command):
        nonlocal state
        before = CODEC.dump_json(state)
        events = RULES.apply(state, command, now)
        if refusals := of(e.MoveRefused, events):
            assert (events, CODEC.dump_json(state)) == (refusals[:1], before)
        referee.watch(command, events)
        referee.audit(state)
        seen.update(to_json(event)["type"] for event in events)
        if dice.random() < 0.1:
            assert command_from_json(to_json(command)) == command
            restored = CODEC.validate_python(json.loads(stored(state)))
            assert restored == state
            state = restored

    for _ in range(length):
        now += timedelta(minutes=7)
        apply(next_command(dice, state))
    for _ in range(300):
        if waiting := next((scene for scene in state.scenes.values() if scene.wait), None):
            apply(c.MoveSceneOn(waiting.name))
    assert all(scene.phase == "paused" for scene in state.scenes.values())
    assert len(stored(state)) < 8000
    seen.update(use for _, use, _ in referee.uses)
    return seen


def _with_another_sign(command):
    if isinstance(command, c.DeclareAction) and command.deed.sign:
        return replace(command, deed=replace(command.deed, sign=BEATS[command.deed.sign]))
    for field in ("sign", "signs", "house_signs"):
        if sealed := getattr(command, field, None):
            return replace(command, **{field: BEATS[sealed] if field == "sign" else tuple(map(BEATS.get, sealed))})
    return None


def play_twins(seed, length=150):
    """Chronicles that differ in one command's signs say the same until a throw shows them. Counts those throws."""
    dice = Random(seed)
    table, reveals = new_table(dice), 0
    state, twin, owner, age = table.state, None, None, 0
    for _ in range(length):
        command = other = next_command(dice, state)
        if (twin is None or age > 30) and (changed := _with_another_sign(command)):
            twin, other, owner, age = deepcopy(state), changed, getattr(command, "by", MASTER), 0
        events = RULES.apply(state, command, table.now)
        if twin is None:
            continue
        age += 1
        twins = RULES.apply(twin, other, table.now)
        if _parts_at_a_throw(events, twins, owner):
            twin, reveals = None, reveals + 1
        else:
            assert state.timers == twin.timers
            if of(e.MoveRefused, events) and other is not command:
                twin = None
    return reveals


def _parts_at_a_throw(events, twins, owner):
    for event, twin in zip(events, twins, strict=False):
        if event == twin:
            continue
        if isinstance(event, e.SheetShown) and event.to == owner == event.sheet.who.seat:
            assert replace(event.sheet, sealed=()) == replace(twin.sheet, sealed=())
            continue
        assert isinstance(event, e.ChallengeResult)
        assert event.action == twin.action
        one, other = next((a.throw, b.throw) for a, b in zip(event.exchanges, twin.exchanges, strict=False) if a != b)
        # The other side's sign, a lot included, owes nothing to it.
        assert one.actor_sign == other.actor_sign or one.defender_sign == other.defender_sign
        return True
    assert len(events) == len(twins)
    return False


if __name__ == "__main__":
    seeds = range(int(sys.argv[1]))
    print(dict(sum(map(play, seeds), Counter())), sum(map(play_twins, seeds)), "reveals")
