"""Decides whether a message holds her commands, and asks before what is unclear or can't be undone."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime, timedelta
from typing import Any

from conteur.dialects import Message, Setting, Understanding
from conteur.dialects.challenges.sheets.flaws import BrokenSheet, shown
from conteur.dialects.challenges.storyteller.commands import commands_of
from conteur.dialects.challenges.storyteller.events import (
    BadLine,
    ConfirmationWanted,
    LineRefused,
    NotConfirmed,
    StorytellerHelp,
)
from conteur.dialects.challenges.storyteller.lines import Line, lines_of
from conteur.dialects.challenges.storyteller.parts import Reader
from conteur.dialects.challenges.storyteller.rehearsal import Answers, rehearse
from conteur.dialects.challenges.storyteller.words import words_of
from conteur.game.commands import Command
from conteur.game.values import MASTER
from conteur.phrases import Phrase
from conteur.rules.challenges.commands import AskSheet, DropSheet, EndChronicle, EndScenario
from conteur.rules.challenges.queries import awaited_from, characters_of, pending_oppositions, pending_requests
from conteur.rules.challenges.state import Chronicle

QUESTION_LASTS = timedelta(hours=24)
_KEY = "storyteller"
"""Tells our questions from those about her characters' moves."""
_RULINGS = ("yes", "no", "always")


def understand(state: Chronicle, message: Message, setting: Setting) -> Understanding | None:
    """None if it holds none of her commands."""
    reader = Reader(state, setting)
    lines = lines_of(message.text, reader)
    if len(lines) == 1:
        asked = _open_question(state, message)
        if asked and (answered := _answer(asked, lines[0], message, reader)):
            return answered
        if pending_oppositions(state) and not message.asked:
            lines = _number_as_difficulty(lines)
        if _could_answer_several(lines[0], message, reader):
            return _unclear_answer(state, lines[0])
    return _direct(lines, message, reader) if _holds_commands(lines, reader) else None


def _direct(
    lines: Sequence[Line], message: Message, reader: Reader, answers: Answers | None = None, confirmed: bool = False
) -> Understanding:
    state, answers = reader.state, answers or {}
    tried = rehearse(state, lines, reader.setting, message.sent_at, answers)
    asks = {"text": message.text, "at": message.sent_at.isoformat(), "scenario": state.scenario, "answers": answers}
    if tried.unclear_line:
        return Understanding(says=tried.objections, asks={_KEY: asks | {"line": tried.unclear_line}})
    if tried.objections:
        return Understanding(says=tried.objections)
    if not confirmed and (question := _confirmation(state, tried.commands)):
        agreed = _direct(lines, message, reader, answers, confirmed=True)
        return Understanding(
            says=(question,), asks={_KEY: asks | {"line": None}}, warning=_warning(state, agreed), if_agreed=agreed
        )
    if any(line.verb == "help" for line in lines):
        tried.says.append(StorytellerHelp(MASTER))
    only_looks = all(isinstance(command, AskSheet) for command in tried.commands)
    return Understanding(tuple(tried.commands), tuple(tried.says), tried.asks, only_looks=only_looks)


def _warning(state: Chronicle, agreed: Understanding) -> tuple[Phrase, ...]:
    dropped = (command.character for command in agreed.commands if isinstance(command, DropSheet))
    lines = [Phrase("The sheet of {character} is deleted.", character=name) for name in dropped]
    if EndChronicle() in agreed.commands:
        lines.append(Phrase("The chronicle ends for good."))
    elif EndScenario() in agreed.commands:
        lines.append(Phrase("The scenario ends, and every pool is refilled."))
    if state.scenes and {EndChronicle, EndScenario} & set(map(type, agreed.commands)):
        lines.append(Phrase("These scenes close: {scenes}.", scenes=list(state.scenes)))
    return tuple(lines)


def _number_as_difficulty(lines: list[Line]) -> list[Line]:
    is_a_number = len(lines) == 1 and lines[0].text.rstrip(" .!").isdecimal()
    return [replace(lines[0], verb="difficulty", rest=lines[0].text)] if is_a_number else lines


def _confirmation(state: Chronicle, commands: Sequence[Command]) -> ConfirmationWanted | None:
    scenario, chronicle = EndScenario() in commands, EndChronicle() in commands
    dropped = tuple(command.character for command in commands if isinstance(command, DropSheet))
    scenes = tuple(state.scenes) if scenario or chronicle else ()
    return (
        ConfirmationWanted(MASTER, scenario, chronicle, scenes, dropped) if scenario or chronicle or dropped else None
    )


def _open_question(state: Chronicle, message: Message) -> dict[str, Any] | None:
    asked: dict[str, Any] | None = (message.asked or {}).get(_KEY)
    if asked is None or asked["scenario"] != state.scenario:
        return None
    return asked if message.sent_at - datetime.fromisoformat(asked["at"]) <= QUESTION_LASTS else None


def _answer(asked: dict[str, Any], line: Line, message: Message, reader: Reader) -> Understanding | None:
    """Her earlier message is read again, with what she has now added."""
    earlier, answers = replace(message, text=asked["text"]), asked["answers"]
    lines = _number_as_difficulty(lines_of(earlier.text, reader))
    if asked["line"] is None:
        is_plain = _is_bare(line, reader) and not pending_requests(reader.state)
        if (line.verb == "confirm" and _is_bare(line, reader)) or (line.verb == "yes" and is_plain):
            return _direct(lines, earlier, reader, answers, confirmed=True)
        return Understanding(says=(NotConfirmed(MASTER),)) if line.verb == "no" and is_plain else None
    try:
        parts = reader.parts(line.text, "character", "scene")
        named = {key: name for key, name in (("character", parts.character), ("scene", parts.scene)) if name}
    except BadLine:
        return None
    number = str(asked["line"])
    return _direct(lines, earlier, reader, answers | {number: answers.get(number, {}) | named}) if named else None


def _could_answer_several(line: Line, message: Message, reader: Reader) -> bool:
    """Besides a request for approval: our last question, or the offer of a retest to a character of hers."""
    state = reader.state
    if line.verb not in ("yes", "no") or not _is_bare(line, reader) or not pending_requests(state):
        return False
    ours = _open_question(state, message)
    was_asked = ours["line"] is None if ours else bool(message.asked) and _KEY not in (message.asked or {})
    return was_asked or _is_offered_a_window(state)


def _unclear_answer(state: Chronicle, line: Line) -> Understanding:
    waiting = tuple(dict.fromkeys(request.who.name for request in pending_requests(state)))
    return Understanding(says=(LineRefused(MASTER, None, shown(line.text), "unclear_answer", line.verb, "", waiting),))


def _holds_commands(lines: Sequence[Line], reader: Reader) -> bool:
    """Some keywords are also everyday words, with which a move of one of her characters may start."""
    if lines and lines[0].speaker:
        return any(_is_a_command(line, reader) and _reads_well(line, reader) for line in lines)
    return any(_is_a_command(line, reader) for line in lines)


def _is_a_command(line: Line, reader: Reader) -> bool:
    state = reader.state
    if line.verb in _RULINGS:
        if not pending_requests(state):
            return not _is_bare(line, reader) and _names_a_player(line, reader)
        return _reads_well(line, reader) or not _is_offered_a_window(state)
    if line.verb in ("help", "confirm"):
        return _is_bare(line, reader)
    return line.verb is not None


def _names_a_player(line: Line, reader: Reader) -> bool:
    try:
        names = reader.parts(line.rest, "character", "scene").characters
    except BadLine:
        return False
    return any(reader.state.characters[name].seat != MASTER for name in names)


def _reads_well(line: Line, reader: Reader) -> bool:
    try:
        commands_of(line, reader)
    except (BadLine, BrokenSheet):
        return False
    return True


def _is_bare(line: Line, reader: Reader) -> bool:
    """Nothing but manners follows the keyword."""
    tokens, index = words_of(line.rest), 0
    while (word := reader.known.words.at(tokens, index)) and word[1] == "manners":
        index += word[0]
    return index == len(tokens) and line.scene is None


def _is_offered_a_window(state: Chronicle) -> bool:
    awaited = (each for character in characters_of(state, MASTER) for each in awaited_from(state, character.name))
    return any(each.step in ("retest", "counter") for each in awaited)
