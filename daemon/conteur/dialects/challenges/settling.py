"""Makes commands of what a player wants, or finds the next thing that he must be asked."""

from dataclasses import dataclass, replace

from conteur.dialects.challenges.intents import Act, Intent, Unsure
from conteur.dialects.challenges.speaker import Speaker
from conteur.game.commands import Command
from conteur.rules.challenges import commands
from conteur.rules.challenges.records import Use
from conteur.rules.challenges.sheets import NATURES, Nature, Sign
from conteur.rules.challenges.state import Scene


@dataclass(frozen=True)
class Outcome:
    commands: tuple[Command, ...] = ()
    unsure: Unsure | None = None


def settle(speaker: Speaker, intent: Intent) -> Outcome:
    """What the rules will refuse is passed on all the same: they name the cause."""
    if unsure := _gap_in_acts(speaker, intent):
        return Outcome(unsure=unsure)
    scenes = _scenes_for(speaker, intent) if intent.scene is None else []
    if len(scenes) > 1:
        return Outcome(unsure=Unsure("which_scene", tuple(_placed(speaker, intent, scene) for scene in scenes)))
    if scenes:
        intent = replace(intent, scene=scenes[0].name)
    if intent.kind == "throw":
        return _throw(speaker, intent)
    if intent.kind == "retest" or intent.kind == "counter":
        return _spend(speaker, intent, intent.kind)
    by, name, scene = speaker.character.seat, speaker.name, intent.scene
    if intent.may_answer_an_offer and scene and speaker.awaited_in("retest", named=scene):
        declared = settle(speaker, replace(intent, no_retest=False, may_answer_an_offer=False))
        return Outcome((commands.PassWindow(by, name, scene, speaker.sent_at), *declared.commands))
    made: list[Command]
    match intent.kind:
        case "declare":
            deed, *extras = (
                commands.Deed(act.nature, act.text, act.against, act.sign) for act in intent.acts if act.nature
            )
            declaration = commands.DeclareAction(by, name, deed, tuple(extras), intent.celerity, scene, intent.quick)
            return Outcome((*_leaving(speaker, intent), replace(declaration, no_retest=intent.no_retest)))
        case "skip":
            made = [commands.SkipRound(by, name, scene)]
        case "pass":
            made = [commands.PassWindow(by, name, scene, speaker.sent_at)]
            if scene and any(map(speaker.has_asked, speaker.scenes(scene))):
                made.insert(0, commands.CancelMove(by, name, scene))
        case "cancel":
            made = [commands.CancelMove(by, name, scene)]
        case "never_retest":
            made = [commands.StandingAnswer(by, name, no_retest=True)]
        case "leave":
            made = [] if intent.later_signs else [commands.LeaveSigns(by, name, (), scene)]
            if intent.no_retest and speaker.challenges(scene):
                return Outcome((commands.PassWindow(by, name, scene, speaker.sent_at), *_leaving(speaker, intent)))
    is_for_good = intent.no_retest and not speaker.character.no_retest
    return Outcome((*_leaving(speaker, intent), *made), Unsure("for_good") if is_for_good else None)


def _gap_in_acts(speaker: Speaker, intent: Intent) -> Unsure | None:
    for index, act in enumerate(intent.acts):
        if act.nature is None:
            natures: tuple[Nature, ...] = ("physical",) if index else NATURES
            return Unsure(
                "which_nature", tuple(with_act(intent, index, replace(act, nature=n)) for n in natures), index
            )
        if act.maybe_against:
            present = (None, *speaker.others(intent.scene))
            names = [name for name in act.maybe_against if name in present or intent.scene is None]
            acts = (replace(act, against=name, maybe_against=()) for name in names)
            return Unsure("which_opponent", tuple(with_act(intent, index, each) for each in acts), index)
    return None


def with_act(intent: Intent, index: int, act: Act) -> Intent:
    return replace(intent, acts=(*intent.acts[:index], act, *intent.acts[index + 1 :]))


def _scenes_for(speaker: Speaker, intent: Intent) -> list[Scene]:
    """Those that it could be meant for."""
    lasting = speaker.lasting_scenes()
    match intent.kind:
        case "declare" if not intent.quick:
            opponents = {act.against for act in intent.acts if act.against}
            shared = [scene for scene in lasting if opponents <= set(scene.cast)]
            return shared or lasting
        case "skip":
            return speaker.awaited_in("declare") or lasting
        case "throw":
            at_hand = [scene for scene in speaker.scenes() if speaker.next_throw(scene)]
            # A sign thrown in the wrong scene is shown and can't be taken back, so nothing is guessed.
            scenes = [*at_hand, *(scene for scene in lasting if scene not in at_hand)]
            return scenes if len(lasting) > 1 else at_hand or speaker.scenes()
        case "leave" if intent.later_signs and len(speaker.scenes()) == 1:
            return [scene for scene in speaker.scenes() if _signs_left(speaker, scene)]  # So as to replace them.
        case "retest" | "counter":
            return speaker.awaited_in(intent.kind)
        case "pass":
            return speaker.awaited_in("retest", "counter") or speaker.challenges()
        case "cancel":
            return [scene for scene in speaker.scenes() if _can_cancel(speaker, scene)]
    return []


def _can_cancel(speaker: Speaker, scene: Scene) -> bool:
    actions = scene.actions if scene.place.quick else scene.planned
    has_declared = speaker.name in scene.declared or any(each.actor == speaker.name for each in actions)
    return has_declared or speaker.has_asked(scene)


def _placed(speaker: Speaker, intent: Intent, scene: Scene) -> Intent:
    is_idle = not (speaker.next_throw(scene) or speaker.challenges(scene.name) or _signs_left(speaker, scene))
    if intent.kind == "throw" and intent.sign and is_idle:
        return replace(intent, kind="leave", scene=scene.name, sign=None, later_signs=(intent.sign,))
    return replace(intent, scene=scene.name)


def _throw(speaker: Speaker, intent: Intent) -> Outcome:
    assert intent.sign
    by, name, at = speaker.character.seat, speaker.name, speaker.sent_at
    throw = commands.ThrowSign(by, name, intent.sign, intent.scene, at)
    scene = next(iter(speaker.scenes(intent.scene)), None)
    if scene is None or (scene.timed_out_at and at < scene.timed_out_at):
        return Outcome((throw,))
    leave = replace(intent, kind="leave", sign=None, later_signs=(intent.sign,))
    if speaker.awaited_in("retest", named=scene.name):
        if intent.no_retest:
            return settle(speaker, leave)
        retests = (replace(intent, kind="retest", ability=each) for each in speaker.usable(scene, "retest"))
        return Outcome(unsure=Unsure("which_ability", (*retests, replace(leave, no_retest=True))))
    if speaker.next_throw(scene) and not intent.no_retest:
        return Outcome((throw,))
    if speaker.awaited_in("counter", named=scene.name):
        return Outcome((throw,))
    if speaker.next_throw(scene) and speaker.challenges(scene.name):
        return Outcome((commands.PassWindow(by, name, scene.name, at), throw))
    if speaker.next_throw(scene):
        return Outcome((throw,), Unsure("for_good"))
    if left := _signs_left(speaker, scene):
        return Outcome(unsure=Unsure("unsure", (replace(leave, later_signs=(*left, intent.sign)), leave)))
    return settle(speaker, leave)


def _signs_left(speaker: Speaker, scene: Scene) -> list[Sign]:
    return scene.signs.get(speaker.name, [])


def _spend(speaker: Speaker, intent: Intent, use: Use) -> Outcome:
    ability = intent.ability
    if ability is None:
        scenes = speaker.awaited_in(use, named=intent.scene)
        usable = [each for scene in scenes for each in speaker.usable(scene, use)]
        if len(usable) != 1:
            return Outcome(unsure=Unsure("which_ability", tuple(replace(intent, ability=each) for each in usable)))
        ability = usable[0]
    kind = commands.AskRetest if use == "retest" else commands.CounterRetest
    spend = kind(speaker.character.seat, speaker.name, ability, intent.sign, intent.scene, speaker.sent_at)
    return Outcome((*_leaving(speaker, intent), spend))


def _leaving(speaker: Speaker, intent: Intent) -> list[Command]:
    leave = commands.LeaveSigns(speaker.character.seat, speaker.name, intent.later_signs, intent.scene)
    return [leave] if intent.later_signs else []
