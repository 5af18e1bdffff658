"""Settles the game master's questions: with her answer, or with the stated default."""

from datetime import datetime
from difflib import get_close_matches

from conteur.errors import UserError
from conteur.game.commands import command_from_json
from conteur.game.timers import DAY
from conteur.game.values import RuleError
from conteur.phrases import Phrase
from conteur.reading.words import folded_words
from conteur.service import notices
from conteur.service.context import log
from conteur.service.table import Table
from conteur.service.turns import hours
from conteur.store.tables import Query
from conteur.story.choices import choice_word, words_for


def settle(table: Table, question: Query, answer: str, actor: str) -> list[RuleError]:
    """Returns why any part of the choice could no longer be carried out."""
    choice = question.choices[_meant(question, answer, table.language)]
    question.closed_at, question.answer, question.answered_by = table.now, choice["name"], actor
    overtaken = []
    for command in choice["commands"]:
        try:
            table.apply(command_from_json(command), actor)
        except RuleError as error:
            overtaken.append(error)
    log.info("%s: question %d settled by %s", table.game.name, question.id, actor)
    return overtaken


def _meant(question: Query, answer: str, language: str) -> int:
    """By its name, its word in any language, or its place in the list."""
    names, typed = [choice["name"] for choice in question.choices], answer.strip()
    if typed in names:
        return names.index(typed)
    words = folded_words(typed)
    fits = [at for at, name in enumerate(names) if words in map(folded_words, (name, *words_for(name).values()))]
    if words and len(fits) == 1:
        return fits[0]
    # Among difficulties, "13" is no way to ask for the thirteenth choice.
    places = [] if any(name.isdecimal() for name in names) else [str(at) for at in range(1, len(names) + 1)]
    if typed.rstrip(".") in places:
        return places.index(typed.rstrip("."))
    shown = [choice_word(name, language) for name in names]
    nearest_first = sorted(shown, key=lambda word: word not in get_close_matches(typed, shown))
    raise UserError(Phrase("Question {number} takes one of: {choices}.", number=question.id, choices=nearest_first))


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
