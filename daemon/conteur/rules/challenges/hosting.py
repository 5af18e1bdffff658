"""The commands that the daemon sends to any game: its start, seats and deadlines."""

from dataclasses import replace

from conteur.game import commands
from conteur.game.values import MASTER, RuleError, Seat
from conteur.phrases import Phrase
from conteur.rules.challenges.casting import change_hands, show_to_player
from conteur.rules.challenges.commands import EndChronicle
from conteur.rules.challenges.events import ChronicleOpened, StorytellerNoted, TimeGiven
from conteur.rules.challenges.queries import characters_of
from conteur.rules.challenges.rounds import time_is_up
from conteur.rules.challenges.sitting import Sitting
from conteur.rules.challenges.staging import end_chronicle
from conteur.rules.challenges.state import Chronicle, Scene, Wait
from conteur.rules.challenges.waits import scene_timed_by


def begin(sitting: Sitting, _: commands.Begin) -> None:
    state = sitting.state
    if state.phase != "lobby":
        raise RuleError(Phrase("The game has already begun."))
    state.phase = "scenario"
    sitting.say(ChronicleOpened(state.options))
    for character in state.characters.values():
        show_to_player(sitting, character, "new")


def _timed(state: Chronicle, timer: str) -> tuple[Scene, Wait]:
    scene = scene_timed_by(state, timer)
    if timer not in state.timers or scene is None or scene.wait is None:
        raise RuleError(Phrase("{turn} is not running.", turn=timer))
    return scene, scene.wait


def expire(sitting: Sitting, command: commands.Expire) -> None:
    time_is_up(sitting, *_timed(sitting.state, command.timer))


def move_deadline(sitting: Sitting, command: commands.MoveDeadline) -> None:
    scene, wait = _timed(sitting.state, command.timer)
    timer = sitting.state.timers[command.timer]
    timer.due, timer.set_at = command.due, sitting.now
    if command.announced and command.due > sitting.now:
        sitting.say(TimeGiven(scene.place, wait.step, command.due))


def join(sitting: Sitting, command: commands.Join) -> None:
    if command.seat in (*sitting.state.seats, MASTER):
        raise RuleError(Phrase("That seat is taken."))
    sitting.state.seats.append(command.seat)


def _require_seat(state: Chronicle, seat: Seat) -> None:
    if seat not in state.seats:
        raise RuleError(Phrase("That player is not in the chronicle."))


def remove(sitting: Sitting, command: commands.Remove) -> None:
    """His character stays in the story, and the storyteller plays it."""
    _require_seat(sitting.state, command.seat)
    sitting.state.seats.remove(command.seat)
    for character in characters_of(sitting.state, command.seat):
        character.sheet = replace(character.sheet, seat=MASTER)
        change_hands(sitting, character)
        sitting.say(StorytellerNoted(MASTER, "character_inherited", (character.name,)))


def reseat(sitting: Sitting, command: commands.Replace) -> None:
    _require_seat(sitting.state, command.seat)
    for character in characters_of(sitting.state, command.seat):
        change_hands(sitting, character)
        show_to_player(sitting, character, "new")


def end(sitting: Sitting, command: commands.End) -> None:
    if command.winner:
        raise RuleError(Phrase("A chronicle has no winner. End it without naming one."))
    if sitting.state.phase == "lobby":
        raise RuleError(Phrase("The chronicle has not begun. You can cancel it instead."))
    end_chronicle(sitting, EndChronicle())
