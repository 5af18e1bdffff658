"""The storyteller opens and closes scenes and scenarios."""

from conteur.game.timers import deadline
from conteur.game.values import MASTER
from conteur.rules.challenges import rounds, waits
from conteur.rules.challenges.challenge import tell_lapse, wind_up
from conteur.rules.challenges.commands import (
    CloseScene,
    EndChronicle,
    EndScenario,
    EnterScene,
    LeaveScene,
    OpenScenario,
    OpenScene,
)
from conteur.rules.challenges.declaring import QUICK_MARK, drop_actions
from conteur.rules.challenges.events import (
    CastChanged,
    ChronicleEnded,
    ScenarioEnded,
    ScenarioOpened,
    SceneOpened,
    StorytellerNoted,
)
from conteur.rules.challenges.records import Place
from conteur.rules.challenges.refusals import (
    CannotError,
    any_character,
    candidate_scenes,
    check_number,
    check_text,
    only,
    require_scenario,
    scene_where,
)
from conteur.rules.challenges.sheets import LONGEST_NAME, Character
from conteur.rules.challenges.sitting import Sitting
from conteur.rules.challenges.state import Scene


def open_scene(sitting: Sitting, command: OpenScene) -> None:
    state, name = sitting.state, command.name.strip()
    require_scenario(state)
    check_text(name, LONGEST_NAME)
    if name.startswith(QUICK_MARK):
        raise CannotError("reserved_name", name=name)
    if existing := state.scene(name):
        raise CannotError("scene_exists", name=existing.name)
    check_number(command.difficulty, "difficulty")
    cast = tuple(dict.fromkeys(any_character(state, written).who for written in command.characters))

    place, names = Place(name, command.topic), [who.name for who in cast]
    state.scenes[name] = Scene(state.next_number("scene"), place, names, command.difficulty)
    due = deadline(sitting.now, state.options.time_out, state.options) if cast else None
    sitting.say(StorytellerNoted(MASTER, "scene_opened", tuple(names), place), SceneOpened(place, cast, due))


def close_scene(sitting: Sitting, command: CloseScene) -> None:
    scenes = candidate_scenes(sitting.state, command.scene)
    scene = only([scene for scene in scenes if not scene.place.quick] or scenes, "no_scene")
    sitting.say(StorytellerNoted(MASTER, "scene_closed", place=scene.place))
    rounds.close(sitting, scene)


def enter_scene(sitting: Sitting, command: EnterScene) -> None:
    character = any_character(sitting.state, command.character)
    name = character.name
    scenes = [scene for scene in candidate_scenes(sitting.state, command.scene) if not scene.place.quick]
    scene = only([scene for scene in scenes if name not in scene.cast] or scenes[:1], "no_scene", name)
    if name in scene.cast:
        raise CannotError("already_in_scene", name, scene.name)

    scene.cast.append(name)
    sitting.say(
        StorytellerNoted(MASTER, "entered", (name,), scene.place), CastChanged(scene.place, character.who, True)
    )
    if scene.wait and scene.wait.step == "declare":
        # He is owed as long as the others were.
        if scene.wait.escalated:
            sitting.end_wait(scene)
        else:
            waits.start_timer(sitting, scene, scene.wait)
            waits.prompt(sitting, scene, [name])


def leave_scene(sitting: Sitting, command: LeaveScene) -> None:
    character = any_character(sitting.state, command.character)
    name = character.name
    scene = scene_where(sitting.state, command.scene, name, lambda scene: not scene.place.quick, "not_in_scene")
    sitting.say(StorytellerNoted(MASTER, "left", (name,), scene.place))
    take_out(sitting, scene, character)


def take_out(sitting: Sitting, scene: Scene, character: Character) -> None:
    """Whoever had aimed his next round at this character declares again."""
    name = character.name
    if scene.challenge and scene.challenge.side_of(name):
        wind_up(sitting, scene)
    for action in scene.planned:
        if action.defender == name:
            tell_lapse(sitting, scene, action, "opponent_absent")
    drop_actions(sitting, scene, [action for action in scene.queue if name in (action.actor, action.defender)])
    for actor, actions in list(scene.declared.items()):
        if actor == name or any(action.defender == name for action in actions):
            drop_actions(sitting, scene, scene.declared.pop(actor))
            if actor != name and scene.phase == "declaring":
                sitting.end_wait(scene)
    scene.cast.remove(name)
    scene.signs.pop(name, None)
    if not scene.place.quick:
        sitting.say(CastChanged(scene.place, character.who, False))


def _close_scenes(sitting: Sitting) -> None:
    for scene in list(sitting.state.scenes.values()):
        rounds.close(sitting, scene)


def end_scenario(sitting: Sitting, _: EndScenario) -> None:
    state = sitting.state
    require_scenario(state)
    _close_scenes(sitting)
    for character in state.characters.values():
        character.lost, character.spent = {}, {}
    state.phase = "interlude"
    sitting.say(StorytellerNoted(MASTER, "scenario_ended", number=state.scenario))
    settled, last = state.annals.settled_in_scenario, state.annals.last
    sitting.say(ScenarioEnded(state.scenario, state.title, settled, last.winner if settled and last else None))


def open_scenario(sitting: Sitting, command: OpenScenario) -> None:
    state, title = sitting.state, (command.title or "").strip() or None
    if state.phase == "lobby":
        raise CannotError("not_begun")
    if state.phase == "scenario" and (state.title or not title):
        raise CannotError("scenario_open")
    check_text(title or "", LONGEST_NAME, required=False)
    state.scenario += state.phase == "interlude"
    state.phase, state.title = "scenario", title
    sitting.say(StorytellerNoted(MASTER, "scenario_opened", number=state.scenario))
    sitting.say(ScenarioOpened(state.scenario, title))


def end_chronicle(sitting: Sitting, _: EndChronicle) -> None:
    if sitting.state.phase == "lobby":
        raise CannotError("not_begun")
    _close_scenes(sitting)
    sitting.state.phase = "over"
    sitting.say(StorytellerNoted(MASTER, "chronicle_ended"))
    sitting.say(ChronicleEnded(sitting.state.scenario, sitting.state.annals.recap()))
