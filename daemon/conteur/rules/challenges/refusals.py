"""Finds what a command names, or says why it can't be done. Every check comes before any change to the state."""

from collections.abc import Callable, Iterable, Sequence

from conteur.game.values import MASTER, Seat
from conteur.rules.challenges.events import MoveRefused, Reason
from conteur.rules.challenges.queries import characters_of
from conteur.rules.challenges.sheets import HIGHEST_NUMBER, Character
from conteur.rules.challenges.state import Chronicle, Scene


class CannotError(Exception):
    def __init__(
        self,
        reason: Reason,
        character: str | None = None,
        name: str | None = None,
        choices: Iterable[str] = (),
        number: int | None = None,
    ) -> None:
        super().__init__(reason)
        self.refusal = MoveRefused(MASTER, reason, character, name, tuple(choices), number)


def any_character(state: Chronicle, written: str) -> Character:
    """For the storyteller."""
    character = state.character(written)
    if character is None:
        raise CannotError("unknown_character", name=written, choices=state.characters)
    return character


def own_character(state: Chronicle, seat: Seat, written: str) -> Character:
    character = state.character(written)
    if character and character.seat == seat:
        return character
    if seat == MASTER:
        character = any_character(state, written)
    elif not characters_of(state, seat):
        raise CannotError("no_character")
    raise CannotError("not_your_character", name=character.name if character else written)


def named_scene(state: Chronicle, written: str, character: str | None = None) -> Scene:
    """With a character, one that he is in."""
    scene = state.scene(written)
    if scene is None:
        known = (each.name for each in state.scenes.values() if character is None or character in each.cast)
        raise CannotError("unknown_scene", character, written, known)
    if character is not None and character not in scene.cast:
        raise CannotError("not_in_scene", character, scene.name)
    return scene


def candidate_scenes(state: Chronicle, written: str | None, character: str | None = None) -> list[Scene]:
    if written is not None:
        return [named_scene(state, written, character)]
    return [scene for scene in state.scenes.values() if character is None or character in scene.cast]


def only(scenes: Sequence[Scene], if_none: Reason, character: str | None = None) -> Scene:
    if not scenes:
        raise CannotError(if_none, character)
    if len(scenes) > 1:
        raise CannotError("which_scene", character, choices=(scene.name for scene in scenes))
    return scenes[0]


def scene_where(
    state: Chronicle, written: str | None, character: str | None, fits: Callable[[Scene], object], if_none: Reason
) -> Scene:
    return only([scene for scene in candidate_scenes(state, written, character) if fits(scene)], if_none, character)


def require_scenario(state: Chronicle) -> None:
    if state.phase != "scenario":
        raise CannotError("not_begun" if state.phase == "lobby" else "no_scenario")


def check_number(number: int | None, name: str, character: str | None = None, most: int = HIGHEST_NUMBER) -> None:
    if number is not None and not 0 <= number <= most:
        raise CannotError("bad_number", character, name, number=most)


def check_text(text: str, most: int, character: str | None = None, *, required: bool = True) -> None:
    if required and not text.strip():
        raise CannotError("no_name", character)
    if len(text) > most:
        raise CannotError("too_long", character, number=most)
