"""A player's part in a challenge: signs, retests and counters."""

from datetime import datetime

from conteur.rules.challenges.approvals import is_approved
from conteur.rules.challenges.challenge import close_window, pay
from conteur.rules.challenges.commands import (
    AskRetest,
    CounterRetest,
    LeaveSigns,
    PassWindow,
    StandingAnswer,
    ThrowSign,
)
from conteur.rules.challenges.events import ApprovalWanted, MoveNoted, Reason
from conteur.rules.challenges.queries import has_used, is_hers, request_in, usable_abilities, view_of
from conteur.rules.challenges.records import Side, Use
from conteur.rules.challenges.refusals import CannotError, candidate_scenes, named_scene, only, own_character
from conteur.rules.challenges.sheets import MOST_KEPT, Character, folded, spelling
from conteur.rules.challenges.sitting import Sitting
from conteur.rules.challenges.state import Action, Asked, Challenge, Scene


def throw(sitting: Sitting, command: ThrowSign) -> None:
    state = sitting.state
    character = own_character(state, command.by, command.character)
    name = character.name
    scenes = candidate_scenes(state, command.scene, name)
    possible = [scene for scene in scenes if _throwing_side(scene, name) or _action_to_sign(scene, name)]
    scene = _in_time(possible, scenes, command.sent_at, "nothing_to_throw", name)
    if scene.challenge and (side := _throwing_side(scene, name)):
        scene.challenge.signs[side] = command.sign
        sitting.say(MoveNoted(command.by, "thrown", character.who, scene.place))
    elif action := _action_to_sign(scene, name):
        action.sign = command.sign
        sitting.say(MoveNoted(command.by, "sign_kept", character.who, scene.place, (view_of(state, action),)))


def _throwing_side(scene: Scene, name: str) -> Side | None:
    """Once a retest has been asked for, its sign may come early."""
    challenge = scene.challenge
    if challenge is None or (side := challenge.side_of(name)) is None:
        return None
    return side if challenge.stage != "retest" or (challenge.asked and challenge.asked.side == side) else None


def _action_to_sign(scene: Scene, name: str) -> Action | None:
    """His first with no sign; or, to change the sign, his only one."""
    own = [action for action in scene.planned if action.actor == name]
    return next((action for action in own if action.sign is None), own[0] if len(own) == 1 else None)


def _in_time(possible: list[Scene], named: list[Scene], sent_at: datetime | None, if_none: Reason, name: str) -> Scene:
    for scene in named if len(possible) < 2 else ():
        if sent_at and scene.timed_out_at and sent_at < scene.timed_out_at and (not possible or scene is possible[0]):
            raise CannotError("too_late", name)
    return only(possible, if_none, name)


def leave_signs(sitting: Sitting, command: LeaveSigns) -> None:
    character = own_character(sitting.state, command.by, command.character)
    if len(command.signs) > MOST_KEPT:
        raise CannotError("too_many", character.name, number=MOST_KEPT)
    scene = None if command.scene is None else named_scene(sitting.state, command.scene, character.name)
    if scene:
        scene.signs[character.name] = list(command.signs)
    else:
        character.signs = list(command.signs)
        for each in () if command.signs else sitting.state.scenes.values():
            each.signs.pop(character.name, None)
    place = scene.place if scene else None
    sitting.say(MoveNoted(command.by, "signs_left", character.who, place, count=len(command.signs)))


def _window(scene: Scene, name: str) -> Use | None:
    """The one that is open to him."""
    challenge = scene.challenge
    if challenge is None or challenge.stage == "throw":
        return None
    side = challenge.loser if challenge.stage == "retest" else challenge.leader
    return challenge.stage if challenge.name_of(side) == name else None


def use_ability(sitting: Sitting, command: AskRetest | CounterRetest) -> None:
    state = sitting.state
    character = own_character(state, command.by, command.character)
    name = character.name
    use: Use = "retest" if isinstance(command, AskRetest) else "counter"
    scenes = candidate_scenes(state, command.scene, name)
    possible = [scene for scene in scenes if _window(scene, name) == use]
    if_none: Reason = "nothing_to_retest" if use == "retest" else "nothing_to_counter"
    scene = _in_time(possible, scenes, command.sent_at, if_none, name)
    challenge = scene.challenge
    assert challenge is not None
    side = challenge.loser if use == "retest" else challenge.leader
    _require_no_request(challenge, name)
    ability = _usable(character, challenge, use, command.ability)

    if command.sign:
        challenge.signs[side] = command.sign
    if is_hers(character) or is_approved(state, ability, challenge.action.nature):
        sitting.say(MoveNoted(command.by, use, character.who, scene.place, ability=ability))
        pay(sitting, scene, challenge, character, use, ability)
        return
    challenge.asked = Asked(state.next_number("request"), side, use, ability)
    sitting.end_wait(scene)
    sitting.say(MoveNoted(command.by, "awaits_approval", character.who, scene.place, ability=ability))
    if request := request_in(state, scene):
        sitting.say(ApprovalWanted(request))


def _require_no_request(challenge: Challenge, name: str) -> None:
    if challenge.asked:
        raise CannotError("awaiting_approval", name, challenge.asked.ability)


def _usable(character: Character, challenge: Challenge, use: Use, written: str) -> str:
    name, ability = character.name, spelling(written, character.sheet.points)
    if ability is None:
        raise CannotError("unknown_ability", name, written, character.sheet.points)
    others = [gauge.name for gauge in usable_abilities(character, challenge, use)]
    if has_used(challenge, name, use, ability):
        raise CannotError("ability_used", name, ability, others)
    if (challenge.side_of(name), use, folded(ability)) in challenge.refused:
        raise CannotError("ability_refused", name, ability, others)
    if not character.points(ability):
        raise CannotError("no_points", name, ability, others)
    return ability


def pass_window(sitting: Sitting, command: PassWindow) -> None:
    character = own_character(sitting.state, command.by, command.character)
    name = character.name
    scenes = candidate_scenes(sitting.state, command.scene, name)
    engaged = [scene for scene in scenes if scene.challenge and scene.challenge.side_of(name)]
    possible = [scene for scene in engaged if _window(scene, name)] or engaged
    scene = _in_time(possible, scenes, command.sent_at, "nothing_to_pass", name)
    challenge = scene.challenge
    assert challenge is not None
    if _window(scene, name):
        _require_no_request(challenge, name)
    sitting.say(MoveNoted(command.by, "passed", character.who, scene.place))
    if _window(scene, name):
        close_window(sitting, scene, challenge)
    elif (side := challenge.side_of(name)) and side not in challenge.waived:
        challenge.waived.append(side)


def set_standing(sitting: Sitting, command: StandingAnswer) -> None:
    character = own_character(sitting.state, command.by, command.character)
    if command.no_retest is not None:
        character.no_retest = command.no_retest
        sitting.say(MoveNoted(command.by, "no_retest_on" if command.no_retest else "no_retest_off", character.who))
    if command.no_counter is not None:
        character.no_counter = command.no_counter
        sitting.say(MoveNoted(command.by, "no_counter_on" if command.no_counter else "no_counter_off", character.who))
