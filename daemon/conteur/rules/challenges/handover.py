"""What the storyteller needs to finish a chronicle by hand, and what an undo needs to know of scenes."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from copy import deepcopy
from dataclasses import replace
from datetime import UTC, datetime
from typing import Any

from conteur.game.commands import Command
from conteur.game.events import Event
from conteur.game.ruleset import State
from conteur.game.values import MASTER, Seat
from conteur.phrases import Phrase
from conteur.rules.challenges import commands
from conteur.rules.challenges.casting import show_sheet
from conteur.rules.challenges.queries import sheet_view
from conteur.rules.challenges.sitting import Sitting
from conteur.rules.challenges.state import Challenge, Chronicle, Scene
from conteur.rules.challenges.waits import scene_timed_by

SIGNS = {"rock": Phrase("rock"), "paper": Phrase("paper"), "scissors": Phrase("scissors")}
ANSWERS = (commands.ThrowSign, commands.AskRetest, commands.CounterRetest, commands.PassWindow)


def notes(state: Chronicle, name: Callable[[Seat], str]) -> Iterator[Phrase | Event]:
    sitting = Sitting(state, datetime.min.replace(tzinfo=UTC))
    show_sheet(sitting, commands.AskSheet(MASTER))
    yield from sitting.events
    for scene in state.scenes.values():
        yield from _under_way(scene, scene.challenge) if scene.challenge else ()
        for action in scene.actions:
            if action.house_signs:
                signs = [SIGNS[sign] for sign in action.house_signs]
                yield Phrase("Your sealed signs against {character}: {signs}", character=action.actor, signs=signs)
    for character in state.characters.values():
        for sealed in sheet_view(state, character, with_signs=True).sealed:
            yield Phrase(
                "Sealed signs of {character}, {purpose} ({scene}): {signs}",
                character=character.name,
                purpose={
                    "throw": Phrase("for the throw at hand"),
                    "action": Phrase("for actions to come"),
                    "advance": Phrase("left in advance"),
                }[sealed.purpose],
                scene=sealed.place.scene if sealed.place else Phrase("any scene"),
                signs=[SIGNS[sign] for sign in sealed.signs],
            )
        if character.no_retest:
            yield Phrase("{character} never asks for a retest.", character=character.name)
        if character.no_counter:
            yield Phrase("{character} never counters.", character=character.name)


def _under_way(scene: Scene, challenge: Challenge) -> Iterator[Phrase]:
    if challenge.winner:
        leader = challenge.name_of(challenge.winner) or Phrase("the difficulty")
        yield Phrase("Ahead in the challenge under way in {scene}: {character}", scene=scene.name, character=leader)
    spends = [spend for each in challenge.exchanges for spend in (each.retest, each.counter)]
    if spent := [f"{spend.who.name} ({spend.ability})" for spend in (*spends, challenge.retest) if spend]:
        yield Phrase("Already used in the challenge in {scene}: {abilities}", scene=scene.name, abilities=spent)


def topic_of(state: Chronicle, timer: str) -> str | None:
    scene = scene_timed_by(state, timer)
    return scene.place.topic if scene else None


def without_known(state: Chronicle, posted: Sequence[Mapping[str, Any]]) -> Chronicle:
    """A sign that has been shown can't be sealed again: the other side would throw knowing it."""
    shown = {event["action"]["number"] for event in posted if any(each["throw"] for each in event.get("exchanges", ()))}
    state = deepcopy(state)
    for scene in state.scenes.values():
        if scene.challenge and scene.challenge.action.number in shown:
            scene.challenge.signs, scene.challenge.drawn = {}, []
        for action in scene.planned:
            action.sign = None if action.number in shown else action.sign
    return state


def ready_to_repeat(state: Chronicle, then: Chronicle, command: Command) -> State | None:
    """The state on which an undo may repeat a command that was first given in `then`, if it means the same there.

    A sign that was sealed for one throw must never be taken for another, where it would be shown early.
    """
    character = getattr(command, "character", None)
    for name in {*state.scenes, *then.scenes}:
        now, was = state.scenes.get(name), then.scenes.get(name)
        is_his = any(scene and character in scene.cast for scene in (now, was))
        if not is_his or getattr(command, "scene", None) not in (None, name):
            continue
        if isinstance(command, ANSWERS) and (now and now.wait) != (was and was.wait):
            return None
        if isinstance(command, commands.DeclareAction | commands.SkipRound) and _to_declare(now) != _to_declare(was):
            return None
    # Lots are keyed by the numbers of actions, so each must get the number that it had.
    return replace(state, counters={**state.counters, **then.counters})


def _to_declare(scene: Scene | None) -> int | None:
    return scene.round + (scene.phase == "playing") if scene and not scene.place.quick else None
