"""A player says what his character does, or takes it back."""

from conteur.game.values import MASTER
from conteur.rules.challenges import rounds
from conteur.rules.challenges.challenge import close_request, why_no_bid
from conteur.rules.challenges.commands import CancelMove, DeclareAction, Deed, SkipRound
from conteur.rules.challenges.events import MoveNoted, OppositionWanted
from conteur.rules.challenges.queries import scenes_of, view_of
from conteur.rules.challenges.records import Place
from conteur.rules.challenges.refusals import (
    CannotError,
    check_number,
    check_text,
    named_scene,
    only,
    own_character,
    require_scenario,
    scene_where,
)
from conteur.rules.challenges.sheets import LONGEST_TEXT, Character
from conteur.rules.challenges.sitting import Sitting
from conteur.rules.challenges.state import Action, Chronicle, Scene

QUICK_MARK = "#"


def declare(sitting: Sitting, command: DeclareAction) -> None:
    state = sitting.state
    require_scenario(state)
    character = own_character(state, command.by, command.character)
    name, deeds = character.name, (command.deed, *command.extras)
    _check_deeds(character, command, deeds)
    defenders = [_defender(state, character, deed) for deed in deeds]
    opponents = list(dict.fromkeys(filter(None, defenders)))
    scene = _scene_for(state, name, command, opponents) or _quick_scene(state, name, command, opponents)

    actions = []
    for rank, (deed, defender) in enumerate(zip(deeds, defenders, strict=True), 1):
        difficulty = None if defender else scene.difficulty if deed.difficulty is None else deed.difficulty
        number, text = state.next_number("action"), deed.text.strip()
        actions.append(
            Action(number, name, deed.nature, text, rank, command.celerity, defender, difficulty, sign=deed.sign)
        )
        actions[-1].no_retest = command.no_retest
    sitting.withdraw_question(*scene.declared.get(name, ()))
    scene.declared[name] = actions
    views = tuple(view_of(state, action) for action in actions)
    signed = sum(deed.sign is not None for deed in deeds)
    sitting.say(MoveNoted(command.by, "declared", character.who, scene.place, views, _coming(scene), count=signed))
    if command.no_retest:
        sitting.say(MoveNoted(command.by, "retest_waived", character.who, scene.place))
    sitting.say(*(OppositionWanted(scene.place, view_of(state, each)) for each in actions if each.lacks_opposition))
    if scene.place.quick:
        rounds.start_round(state, scene)
    elif scene.phase == "paused":
        scene.phase = "declaring"


def _coming(scene: Scene) -> int:
    return scene.round + (scene.phase == "playing")


def _check_deeds(character: Character, command: DeclareAction, deeds: tuple[Deed, ...]) -> None:
    name = character.name
    if command.celerity > character.sheet.celerity:
        raise CannotError("celerity_too_high", name, number=character.sheet.celerity)
    check_number(command.celerity, "celerity", name, character.sheet.celerity)
    for deed in deeds:
        check_text(deed.text, LONGEST_TEXT, name, required=False)
        if deed.difficulty is not None and command.by != MASTER:
            raise CannotError("not_your_difficulty", name)
        if deed.difficulty is not None and deed.against is not None:
            raise CannotError("one_opposition", name)
        check_number(deed.difficulty, "difficulty", name)
    if command.insist:
        return
    if len(command.extras) > command.celerity:
        raise CannotError("too_many_extras", name, number=command.celerity)
    if any(extra.nature != "physical" for extra in command.extras):
        raise CannotError("extra_not_physical", name)
    for deed in deeds:
        if not character.pool(deed.nature):
            raise CannotError("empty_pool", name, deed.nature)


def _defender(state: Chronicle, actor: Character, deed: Deed) -> str | None:
    if deed.against is None:
        return None
    defender = state.character(deed.against)
    if defender is None:
        # A player is not given the list: it holds characters whom he has yet to meet.
        raise CannotError(
            "unknown_character", actor.name, deed.against, state.characters if actor.seat == MASTER else ()
        )
    if defender is actor:
        raise CannotError("self_opposed", actor.name)
    return defender.name


def _scene_for(state: Chronicle, name: str, command: DeclareAction, opponents: list[str]) -> Scene | None:
    """None for a quick challenge."""
    if command.quick:
        return None
    own = scenes_of(state, name) if command.scene is None else [named_scene(state, command.scene, name)]
    if not own or own[0].place.quick:
        return None
    possible = [scene for scene in own if all(opponent in scene.cast for opponent in opponents)]
    if not possible:
        absent = next(opponent for opponent in opponents if opponent not in own[0].cast)
        present = dict.fromkeys(other for scene in own for other in scene.cast if other != name)
        raise CannotError("opponent_absent", name, absent, present)
    return only(possible, "not_in_scene", name)


def _quick_scene(state: Chronicle, name: str, command: DeclareAction, opponents: list[str]) -> Scene:
    for scene in state.scenes.values():
        if scene.place.quick and any(action.actor == name for action in scene.actions):
            raise CannotError("quick_under_way", name, scene.name)
    if not command.insist and (reason := why_no_bid(state, name, command.deed.nature)):
        raise CannotError(reason, name, command.deed.nature)
    place = Place(f"{QUICK_MARK}{state.next_number('quick')}", quick=True)
    state.scenes[place.scene] = Scene(state.next_number("scene"), place, [name, *opponents])
    return state.scenes[place.scene]


def skip(sitting: Sitting, command: SkipRound) -> None:
    character = own_character(sitting.state, command.by, command.character)
    name = character.name
    scene = scene_where(sitting.state, command.scene, name, lambda scene: not scene.place.quick, "not_in_scene")
    if scene.phase != "paused":
        sitting.withdraw_question(*scene.declared.get(name, ()))
        scene.declared[name] = []
    sitting.say(MoveNoted(command.by, "skipped", character.who, scene.place, round=_coming(scene)))


def cancel(sitting: Sitting, command: CancelMove) -> None:
    state = sitting.state
    character = own_character(state, command.by, command.character)
    name = character.name

    def unplayed(scene: Scene) -> list[Action]:
        unseen = scene.place.quick and not (scene.challenge and scene.challenge.exchanges)
        return [action for action in (scene.actions if unseen else scene.queue) if action.actor == name]

    scene = scene_where(
        state,
        command.scene,
        name,
        lambda scene: scene.has_request_of(name) or name in scene.declared or unplayed(scene),
        "nothing_to_cancel",
    )
    challenge = scene.challenge
    if challenge and challenge.asked and scene.has_request_of(name):
        ability = challenge.asked.ability
        challenge.signs.pop(challenge.asked.side, None)
        close_request(sitting, scene, challenge)
        sitting.say(MoveNoted(command.by, "cancelled_request", character.who, scene.place, ability=ability))
        return
    actions = scene.declared.pop(name) if name in scene.declared else unplayed(scene)
    views = tuple(view_of(state, action) for action in actions)
    sitting.say(MoveNoted(command.by, "cancelled_actions", character.who, scene.place, views))
    drop_actions(sitting, scene, actions)
    if challenge and challenge.action in actions:
        rounds.close(sitting, scene)


def drop_actions(sitting: Sitting, scene: Scene, actions: list[Action]) -> None:
    """Of those not yet begun."""
    sitting.withdraw_question(*actions)
    if scene.challenge is None and scene.queue and scene.queue[0] in actions:
        sitting.end_wait(scene)
    scene.queue = [action for action in scene.queue if action not in actions]
