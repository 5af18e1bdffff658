"""Settles the game master's questions: with her answer, or with the stated default."""

from datetime import datetime

from conteur.errors import UserError
from conteur.game.commands import command_from_json
from conteur.game.timers import DAY
from conteur.game.values import RuleError
from conteur.service import hours, notices
from conteur.service.context import log
from conteur.service.table import Table
from conteur.store.tables import Query

SYNONYMS = {"si": "yes", "sí": "yes", "oui": "yes", "non": "no"}


def settle(table: Table, question: Query, answer: str, actor: str) -> list[str]:
    """Returns why any part of the choice could no longer be carried out."""
    choices = {choice["name"].casefold(): choice for choice in question.choices}
    typed = answer.strip().casefold()
    choice = choices.get(typed) or choices.get(SYNONYMS.get(typed, ""))
    if choice is None:
        names = ", ".join(choice["name"] for choice in question.choices)
        raise UserError(f"Question {question.id} takes one of: {names}.")
    question.closed_at, question.answer, question.answered_by = table.now, choice["name"], actor
    overtaken = []
    for command in choice["commands"]:
        try:
            table.apply(command_from_json(command), actor)
        except RuleError as error:
            overtaken.append(str(error))
    log.info("%s: question %d settled by %s", table.game.name, question.id, actor)
    return overtaken


def apply_default(table: Table, question: Query) -> None:
    default = question.choices[0]["name"]
    settle(table, question, default, "default")
    table.tell(notices.DefaultApplied(question.id, default))


def attend_to_questions(table: Table) -> None:
    for question in table.open_questions():
        if question.closed_at is None and question.default_at and question.default_at <= table.now:
            apply_default(table, question)
        elif (at := recall_time(table, question)) and at <= table.now and table.first_time(f"recalled:{question.id}"):
            table.tell(notices.StillWaiting(question.id, question.text))


def recall_time(table: Table, question: Query) -> datetime | None:
    """Play waits for a question that has no default, so she is reminded of it once."""
    if question.default_at or question.closed_at:
        return None
    return hours.when_awake(question.asked_at + DAY, table.state.options.zone, table.timing)
