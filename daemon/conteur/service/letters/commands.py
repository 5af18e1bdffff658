"""Carries out the lines of one message: all of them, or none."""

import hashlib
from typing import Any

from conteur.errors import UserError
from conteur.game.values import RuleError
from conteur.phrases import Phrase
from conteur.reading.master.grammar import Grammar
from conteur.reading.master.intents import CREATIONS, INTENTS, LOOKS, PERSONAL
from conteur.reading.master.lines import Line, listed
from conteur.reading.words import fold
from conteur.service.actions.perform import WITHOUT_ASKING, perform
from conteur.service.actions.request import Request
from conteur.service.letters import addresses, helping, pending
from conteur.service.letters.creating import create
from conteur.service.letters.letter import Letter
from conteur.service.letters.looking import look
from conteur.service.letters.pending import Done
from conteur.service.people.console_links import new_link
from conteur.story import markup
from conteur.story.markup import Draft

MOST_LINES = 40
_ARGUMENTS = {"passage": "text", "hour": "time", "length": "time", "delay": "time"}


def request_of(line: Line, grammar: Grammar) -> Request:
    assert line.intent
    verb, implied = INTENTS[line.intent]
    given: dict[str, Any] = {_ARGUMENTS.get(slot, slot): value.strip() for slot, value in line.blanks.items()}
    if "names" in given:
        given["names"] = listed(given["names"], grammar)
    if "roles" in given:
        given["roles"] = fold(" ".join(listed(given["roles"], grammar))).split()
    if "role" in given:
        given["given"] = {given.pop("player"): "-".join(fold(given.pop("role")).split())}
    return Request(verb, given | implied)


def carry_out(letter: Letter, text: str, lines: list[Line], agreed: str | None = None) -> None:
    """`text` is what the lines were read from, and is read again once she agrees."""
    if unread := next((line for line in lines if line.intent is None), None):
        letter.reply(*helping.not_understood(letter, unread))
        return
    if len(lines) > MOST_LINES:
        letter.reply(Phrase("I did nothing: send at most {most} lines at a time.", most=MOST_LINES))
        return
    said: list[object] = []
    warning: list[object] = []
    tokens: list[str | None] = []
    turn = letter.table(letter.game).overview.turn if letter.game else None
    try:
        with letter.session.begin_nested() as attempt:
            for line in lines:
                done = _line(letter, line, only_to_ask=agreed is None and line is lines[-1])
                said += done.told
                if done.asked:
                    warning += done.asked.lines
                    tokens.append(done.asked.to_agree)
                elif line.intent not in (*LOOKS, *PERSONAL):
                    warning.append(Phrase("• «{line}»", line=line.text))
            # She agrees to what she was shown, in that turn.
            token = hashlib.sha256(repr((turn, tokens)).encode()).hexdigest()
            if must_ask := bool(tokens) and agreed != token:
                attempt.rollback()
    except (UserError, RuleError) as error:
        letter.reply(Phrase("I did nothing, because of «{line}»:", line=line.text[: helping.LONGEST_SHOWN]), error)
        return
    if must_ask:
        pending.ask_first(letter, text, warning, token)
    else:
        letter.reply(*said)


def _line(letter: Letter, line: Line, only_to_ask: bool) -> Done:
    if line.intent in PERSONAL:
        return Done(_personal(letter, line))
    if line.intent in CREATIONS:
        return create(letter, line)
    if letter.game is None:
        raise UserError(Phrase('You run no game yet. Write "create a game", "open sign-ups" or "take over a game".'))
    table = letter.table(letter.game)
    if line.intent in LOOKS:
        return Done(look(table, line.intent))
    request = request_of(line, letter.grammar)
    first = perform(table, request, letter.actor)
    if first.to_agree is None:
        return Done(first.lines)
    if only_to_ask:
        # No later line needs its effect, and the log would tell of something that did not happen.
        return Done([], first)
    done = perform(letter.table(letter.game), request, letter.actor, WITHOUT_ASKING)
    return Done(done.lines, first)


def _personal(letter: Letter, line: Line) -> list[object]:
    match line.intent:
        case "help":
            return helping.help_on(letter, line.blanks.get("about", ""))
        case "all_help":
            return helping.all_help(letter)
        case "address":
            return addresses.register(letter, line.blanks["address"])
        case "no_address":
            return addresses.forget(letter)
        case "console":
            return _console(letter)
    raise UserError(Phrase("Nothing is waiting for your yes."))


def _console(letter: Letter) -> list[object]:
    member = letter.member
    link = new_link(letter.context, letter.session, member.board, member.name, member)
    said: list[object] = [
        Phrase("This link opens your console, once. Keep it to yourself:"),
        Draft(markup.link(link, link)),
    ]
    if letter.item.kind == "message":
        return said
    letter.reply(*said, by_message=True)
    return [Phrase("I have sent the link to your account on the forum. It never goes by mail.")]
