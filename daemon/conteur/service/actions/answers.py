"""Her answers to the daemon's questions."""

from conteur.errors import UserError
from conteur.phrases import Phrase
from conteur.service.actions.request import Report
from conteur.service.table import BY_MASTER, Table
from conteur.service.turns import questions
from conteur.store.tables import Query


def answer(table: Table, number: int, choice: str) -> Report:
    question = table.session.get(Query, number) if 0 < number < 2**31 else None
    if question is None or question.game_id != table.game.id:
        waiting = [each.id for each in table.open_questions()] or Phrase("none")
        raise UserError(Phrase("There is no question {number}. Waiting: {waiting}.", number=number, waiting=waiting))
    if question.answer:
        raise UserError(
            Phrase("Question {number} was already answered: {answer}.", number=number, answer=question.answer)
        )
    if question.closed_at:
        raise UserError(Phrase("Question {number} no longer matters.", number=number))
    overtaken = questions.settle(table, question, choice, BY_MASTER)
    undone = (Phrase("Part of it could no longer be done: {reason}", reason=reason) for reason in overtaken)
    return Report([Phrase("Question {number} is answered.", number=number), *undone])
