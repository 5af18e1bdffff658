"""What a rule set with a dialect of its own takes from her."""

from collections.abc import Sequence

from conteur.dialects import Message, find_dialect
from conteur.errors import UserError
from conteur.game.events import Event, MasterEvent, PrivateEvent, Refusal
from conteur.game.values import MASTER
from conteur.phrases import Phrase, verbatim
from conteur.service.actions.request import Report
from conteur.service.read.interpreting import carry_out, understand
from conteur.service.table import Table
from conteur.story import markup


def direct(table: Table, text: str) -> Report:
    """As the storyteller would write it by message."""
    if (dialect := find_dialect(table.game.rules)) is None:
        game = table.game
        raise UserError(Phrase("{game} is a game of {rules}, which has no scenes.", game=game.name, rules=game.rules))
    if any("\ud800" <= character <= "\udfff" for character in text):
        raise UserError(Phrase("The text has a character that can't be read. Type it again."))
    asked = understand(table, dialect, Message(MASTER, text, table.now))
    if asked.is_puzzled:
        raise UserError(
            Phrase('That is no command, and no move of one of your characters. The text "aide" lists them.')
        )
    understood = asked.if_agreed or asked
    if understood.asks is not None:
        question = told_to_her(table, understood.says)
        raise UserError(
            Phrase("Nothing was done. Give it again, with the answer to this: {question}", question=question)
        )
    if understood.only_looks or not understood.commands:
        # It costs her no message on the board.
        events = [*(event for command in understood.commands for event in table.preview(command)), *understood.says]
    else:
        events = carry_out(table, MASTER, understood)
    answer = told_to_her(table, events)
    if any(isinstance(event, Refusal) for event in events):
        raise UserError(verbatim(answer))
    is_logged = bool(understood.commands) and not understood.only_looks
    return Report([verbatim(answer) if answer else Phrase("Done.")], asked.warning, is_logged=is_logged)


def told_to_her(table: Table, events: Sequence[Event]) -> str:
    """The rest holds what players are told in private."""
    hers = (
        each
        for each in events
        if isinstance(each, MasterEvent) or (isinstance(each, PrivateEvent) and each.to == MASTER)
    )
    return markup.write(markup.join(map(table.draft, hers)), "plain")
