"""The storyteller's say in an action: what it is up against, its nature, and how long it may wait."""

from dataclasses import replace

from conteur.game.values import MASTER
from conteur.rules.challenges import challenge as challenges
from conteur.rules.challenges.commands import CorrectNature, GiveSceneTime, MoveSceneOn, SetOpposition
from conteur.rules.challenges.events import MoveNoted, StorytellerNoted
from conteur.rules.challenges.initiative import put_in_order
from conteur.rules.challenges.queries import view_of
from conteur.rules.challenges.records import Exchange
from conteur.rules.challenges.refusals import (
    CannotError,
    any_character,
    candidate_scenes,
    check_number,
    only,
    scene_where,
)
from conteur.rules.challenges.rounds import move_on
from conteur.rules.challenges.sheets import MOST_KEPT
from conteur.rules.challenges.sitting import Sitting
from conteur.rules.challenges.state import Action, Challenge, Chronicle, Scene
from conteur.rules.challenges.waits import HERS

Found = list[tuple[Scene, Action]]


def _actions(state: Chronicle, command: SetOpposition | CorrectNature) -> Found:
    name = None if command.character is None else any_character(state, command.character).name
    return [
        (scene, action)
        for scene in candidate_scenes(state, command.scene, name)
        for action in scene.actions
        if name in (None, action.actor) and command.action in (None, action.number)
    ]


def _first(found: Found) -> tuple[Scene, Action]:
    """So long as they are all one character's, in one scene."""
    actors = list(dict.fromkeys(action.actor for _, action in found))
    if len(actors) > 1:
        raise CannotError("which_action", choices=actors)
    only(list({scene.name: scene for scene, _ in found}.values()), "no_such_action", next(iter(actors), None))
    return found[0]


def _challenge_of(scene: Scene, action: Action) -> Challenge | None:
    return scene.challenge if scene.challenge and scene.challenge.action is action else None


def set_opposition(sitting: Sitting, command: SetOpposition) -> None:
    state = sitting.state
    given = (command.difficulty is not None) + (command.defender is not None) + command.unopposed
    if given > 1 or not (given or command.house_signs):
        raise CannotError("one_opposition")
    check_number(command.difficulty, "difficulty")
    if len(command.house_signs) > MOST_KEPT:
        raise CannotError("too_many", number=MOST_KEPT)
    scene, action = _to_oppose(state, command, given=bool(given))
    challenge = _challenge_of(scene, action)
    if given and challenge and challenge.exchanges:
        raise CannotError("too_late", action.actor)
    if command.house_signs and (command.difficulty if given else action.difficulty) is None:
        raise CannotError("not_static", action.actor)
    defender = None if command.defender is None else _defender(state, scene, action, command.defender)

    if given:
        if challenge:
            challenges.put_back(sitting, scene, challenge)
        sitting.withdraw_question(action)
        action.difficulty, action.defender, action.unopposed = command.difficulty, defender, command.unopposed
        if defender and defender not in scene.cast:
            scene.cast.append(defender)
    if command.house_signs or action.difficulty is None:
        action.house_signs = list(command.house_signs)
    view, sealed = view_of(state, action), len(action.house_signs)
    sitting.say(StorytellerNoted(MASTER, "opposition_set", (action.actor,), scene.place, view, sealed))


def _to_oppose(state: Chronicle, command: SetOpposition, *, given: bool) -> tuple[Scene, Action]:
    found = _actions(state, command)
    likely = [
        (scene, action)
        for scene, action in found
        if (action.lacks_opposition if given else action.difficulty is not None)
    ]
    is_named = command.character is not None or command.action is not None
    return _first(likely or (found if is_named else []))


def _defender(state: Chronicle, scene: Scene, action: Action, written: str) -> str:
    name = any_character(state, written).name
    if name == action.actor:
        raise CannotError("self_opposed", name)
    if name not in scene.cast and not scene.place.quick:
        raise CannotError("opponent_absent", action.actor, name, (each for each in scene.cast if each != action.actor))
    return name


def correct_nature(sitting: Sitting, command: CorrectNature) -> None:
    state = sitting.state
    scene, action = _first(_actions(state, command))
    challenge = _challenge_of(scene, action)
    if action.rank > 1 and command.nature != "physical":
        raise CannotError("extra_not_physical", action.actor)
    if challenge and (challenge.retest or challenge.asked or any(each.retest for each in challenge.exchanges)):
        raise CannotError("too_late", action.actor)

    changed, action.nature = action.nature != command.nature, command.nature
    view = view_of(state, action)
    sitting.say(StorytellerNoted(MASTER, "nature_corrected", (action.actor,), scene.place, view))
    if not changed:
        return
    if view.actor.seat != MASTER:
        sitting.say(MoveNoted(view.actor.seat, "nature_corrected", view.actor, scene.place, (view,)))
    if challenge and challenge.exchanges:
        _judge_again(sitting, scene, challenge)
        return
    if challenge:
        challenges.put_back(sitting, scene, challenge)
    put_in_order(state, scene)


def _judge_again(sitting: Sitting, scene: Scene, challenge: Challenge) -> None:
    """The signs stand. The bid moves to the other pool, which also breaks a tie."""
    state, action = sitting.state, challenge.action
    sitting.end_wait(scene)
    challenge.bidders = []
    if reason := challenges.why_no_bid(state, action.actor, action.nature):
        scene.challenge = None
        challenges.tell_unplayed(sitting, scene, action, "refused")
        challenges.tell_lapse(sitting, scene, action, reason)
        return
    challenges.place_bids(state, challenge)
    old = challenge.exchanges.pop().throw
    assert old is not None
    new = replace(challenges.judge(state, action, old.actor_sign, old.defender_sign), drawn=old.drawn)
    challenge.told, challenge.winner, challenge.corrected = len(challenge.exchanges), None, True
    challenges.record(challenge, Exchange(new))


def _waiting_scene(state: Chronicle, command: MoveSceneOn | GiveSceneTime, *, timed: bool) -> Scene:
    scene = scene_where(
        state, command.scene, None, lambda scene: scene.wait and not (timed and scene.wait.step in HERS), "no_scene"
    )
    if scene.wait and command.wait not in (None, scene.wait.number):
        raise CannotError("too_late")
    return scene


def move_scene_on(sitting: Sitting, command: MoveSceneOn) -> None:
    scene = _waiting_scene(sitting.state, command, timed=False)
    sitting.say(StorytellerNoted(MASTER, "moved_on", place=scene.place))
    move_on(sitting, scene)


def give_time(sitting: Sitting, command: GiveSceneTime) -> None:
    scene = _waiting_scene(sitting.state, command, timed=True)
    sitting.say(StorytellerNoted(MASTER, "time_given", place=scene.place))
    sitting.end_wait(scene)
