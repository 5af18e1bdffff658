"""Keeps a question for the game master, with what each of its answers would do."""

from datetime import datetime

from sqlalchemy.orm import Session

from conteur.game.commands import to_json
from conteur.game.events import Question
from conteur.service.context import Context, log
from conteur.service.notices import HowToAnswer
from conteur.store.tables import Game, Query


def keep_question(
    context: Context, session: Session, game: Game, question: Question, text: str, now: datetime
) -> HowToAnswer:
    timing, players = context.config.timing, {holder.seat: holder.name for holder in game.seats}
    has_default = timing.if_no_answer == "default" and question.subject is None
    names = [players[choice.seat] if choice.seat else choice.name for choice in question.choices]
    query = Query(
        game_id=game.id,
        label=type(question).__name__,
        text=text,
        choices=[
            {"name": name, "commands": [to_json(command) for command in choice.commands]}
            for name, choice in zip(names, question.choices, strict=True)
        ],
        holds=question.holds,
        subject=question.subject,
        asked_at=now,
        default_at=now + timing.answer_wait if has_default else None,
    )
    session.add(query)
    session.flush()
    log.info("%s: question %d waits for the game master", game.name, query.id)
    return HowToAnswer(query.id, tuple(names), query.default_at)
