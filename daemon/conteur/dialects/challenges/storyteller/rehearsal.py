"""Tries her lines in turn on a copy of the chronicle, so that a message is done whole or not at all."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from typing import Any, Literal

from conteur.dialects import Message, Setting, Understanding
from conteur.dialects.challenges.her_characters import play_her_characters
from conteur.dialects.challenges.sheets.flaws import BrokenSheet, shown
from conteur.dialects.challenges.storyteller.commands import commands_of
from conteur.dialects.challenges.storyteller.events import BadLine, LineRefused, WhichMeant
from conteur.dialects.challenges.storyteller.lines import Line
from conteur.dialects.challenges.storyteller.parts import Reader
from conteur.game.commands import Command
from conteur.game.events import Event, Refusal
from conteur.game.ruleset import decide
from conteur.game.values import MASTER
from conteur.rules import find_rules
from conteur.rules.challenges.commands import AskSheet
from conteur.rules.challenges.events import ChallengeResult, MoveRefused, SheetShown
from conteur.rules.challenges.queries import pending_requests
from conteur.rules.challenges.state import Chronicle

Answers = Mapping[str, Mapping[str, str]]
"""By line number, the `character` or the `scene` that she named when she was asked which."""

_OPEN_QUESTIONS: dict[str, Literal["scene", "action", "request"]] = {
    "which_scene": "scene",
    "which_action": "action",
    "which_request": "request",
}


@dataclass
class Rehearsal:
    commands: list[Command] = field(default_factory=list)
    says: list[Event] = field(default_factory=list)
    asks: dict[str, Any] | None = None
    """About a move of one of her characters."""
    objections: tuple[Event, ...] = ()
    """If there are any, nothing is to be done."""
    unclear_line: int | None = None


def rehearse(state: Chronicle, lines: Sequence[Line], setting: Setting, now: datetime, answers: Answers) -> Rehearsal:
    """Once signs have met, nothing that hangs on the result stops the message: she could try each sign in turn."""
    done, has_thrown, scenes = Rehearsal(), False, state.scenes
    for line in lines:
        refused = LineRefused(MASTER, line.number if lines[1:] else None, shown(line.text), "rules", line.verb)
        # A quick challenge that her throw has ended can still be named.
        scenes = scenes | state.scenes if has_thrown else state.scenes
        try:
            if line.speaker:
                own = _move(state, line, setting, now, must_be_clear=not has_thrown)
            else:
                own = Understanding(tuple(commands_of(line, Reader(replace(state, scenes=scenes), setting))))
        except BadLine as bad:
            return Rehearsal(objections=(replace(refused, cause=bad.cause, word=bad.word, choices=bad.choices),))
        except BrokenSheet as broken:
            return Rehearsal(objections=(replace(refused, cause="broken_sheet", flaws=broken.flaws),))
        for command in (_completed(each, answers.get(str(line.number), {})) for each in own.commands):
            state, events = decide(find_rules("challenges"), state, command, now)
            refusal = next((event for event in events if isinstance(event, MoveRefused) and event.to == MASTER), None)
            if refusal and not has_thrown:
                return _objection(state, line, refused, refusal)
            has_thrown = has_thrown or any(isinstance(each, ChallengeResult) and each.exchanges for each in events)
            # The rules would show her the signs of her own characters, as they show a player his.
            if isinstance(command, AskSheet) and isinstance(told := events[0], SheetShown) and told.sheet.sealed:
                done.says.append(replace(told, sheet=replace(told.sheet, sealed=())))
            else:
                done.commands.append(command)
        done.says += own.says
        done.asks = own.asks or done.asks
    return done


def _move(state: Chronicle, line: Line, setting: Setting, now: datetime, must_be_clear: bool) -> Understanding:
    move = play_her_characters(state, Message(MASTER, line.text, now), setting) or Understanding()
    if must_be_clear and (not move.commands or move.asks or any(isinstance(each, Refusal) for each in move.says)):
        raise BadLine("unclear_move", line.speaker or "")
    return move


def _completed(command: Any, answer: Mapping[str, str]) -> Command:
    completed: Command = replace(command, **{key: answer[key] for key in answer if getattr(command, key, "") is None})
    return completed


def _objection(state: Chronicle, line: Line, refused: LineRefused, refusal: MoveRefused) -> Rehearsal:
    what = _OPEN_QUESTIONS.get(refusal.reason)
    if what is None:
        return Rehearsal(objections=(refused, refusal) if refused.number else (refusal,))
    requests = (each for each in pending_requests(state) if what == "request" and each.who.name in refusal.choices)
    question = WhichMeant(MASTER, refused.line, what, tuple(dict.fromkeys(refusal.choices)), tuple(requests))
    return Rehearsal(objections=(question,), unclear_line=line.number)
