"""Takes again a step that the daemon took after the backup: the deal, or the closing of a turn.

Lots come from the game's seed, so the same votes and orders give the same post. The step is kept only if that very
text is on the board.
"""

import json
from collections.abc import Iterable, Iterator, Sequence
from contextlib import nullcontext
from dataclasses import dataclass, replace
from datetime import datetime

from sqlalchemy import func, select

from conteur.clock import FastClock
from conteur.game.commands import Begin, Expire, MoveDeadline, Spare, command_from_json
from conteur.service.chapters.held import held_chapters
from conteur.service.collect.sources import SECOND
from conteur.service.restoring.edits import earlier_texts, posts_as_before
from conteur.service.table import BY_MASTER, Table
from conteur.service.turns.absences import owing, spare_absent
from conteur.store.tables import Incoming, Outgoing


@dataclass(frozen=True)
class Step:
    at: datetime
    timer: str | None
    """None for the deal."""
    spares: bool = False
    """Cards that were in doubt may have been waived."""
    closed_at: datetime | None = None
    """When the game master closed it, if that was before its deadline."""
    before_edits: bool = False
    """The posts that have changed since the backup were still as they are in it."""


def likely_steps(table: Table, posted_at: Sequence[datetime]) -> Iterator[Step]:
    """`posted_at` has the times of the bot's posts that are not accounted for, oldest first."""
    if table.game.stage == "greeting":
        yield from (Step(moment, None) for moment in posted_at[:1])
    elif table.game.stage == "playing" and not held_chapters(table.session, table.game):
        timer = table.state.next_timer()
        if timer and timer.running and (later := [moment for moment in posted_at if moment >= timer.due]):
            on_time = table.cutoff(timer) + SECOND
            for moment in dict.fromkeys([on_time, *(max(moment, on_time) for moment in later[:2])]):
                yield Step(moment, timer.name)
                yield Step(moment, timer.name, spares=True)


def either_side_of_edits(table: Table, steps: Iterable[Step]) -> Iterator[Step]:
    for step in steps:
        yield step
        if step.timer and earlier_texts(table, step.at):
            yield replace(step, before_edits=True)


def preview(table: Table, step: Step) -> list[Outgoing]:
    """The texts that it would send on the board, as rows that belong to no session."""
    with table.session.begin_nested() as attempt:
        last = table.session.scalar(select(func.max(Outgoing.id))) or 0
        take(table, step)
        made = select(Outgoing).where(Outgoing.id > last, Outgoing.kind != "mail", Outgoing.running_post.is_(None))
        texts = [
            Outgoing(kind=row.kind, text=row.text, recipient=row.recipient, created_at=row.created_at)
            for row in table.session.scalars(made)
        ]
        attempt.rollback()
    return texts


def running_posts_after(table: Table, step: Step) -> list[str]:
    """The texts that it would leave in the posts that are rewritten in place."""
    running = select(Outgoing.text).filter_by(game_id=table.game.id, status="pending")
    running = running.where(Outgoing.running_post.is_not(None))
    before = set(table.session.scalars(running))
    with table.session.begin_nested() as attempt:
        take(table, step)
        texts = [text for text in table.session.scalars(running) if text not in before]
        attempt.rollback()
    return texts


def apply_reports(present: Table) -> None:
    """At the time when their texts went, so that the deadlines that follow from them come out as they did."""
    reports = select(Incoming).filter_by(game_id=present.game.id, kind="report", status="pending")
    for item in present.session.scalars(reports).all() if present.game.stage == "playing" else ():
        _back_at(present, item.sent_at).apply(command_from_json(json.loads(item.body)), cause=item)
        item.status, item.outcome, item.handled_at = "done", "reported", present.now


def take(present: Table, step: Step) -> None:
    table, game = _back_at(present, step.at), present.game
    if step.timer is None:
        table.apply(Begin())
        return
    timer = table.state.timers[step.timer]
    for question in table.open_questions():
        if question.holds == timer.name:
            question.closed_at = table.now
    if step.closed_at:
        closing = _back_at(present, step.closed_at)
        closing.apply(MoveDeadline(timer.name, step.closed_at - table.timing.grace, announced=False), BY_MASTER)
        if step.spares:
            closing.apply(Spare(timer.name, closing.overview.alive), BY_MASTER)
        table.forget_state()
    elif step.spares and (seats := tuple(debt.seat for debt in owing(table, timer) if debt.costs_a_card)):
        table.apply(Spare(timer.name, seats, by_master=False))
    spare_absent(table, table.state.timers[timer.name])
    # A chapter that is on the board has had its review.
    reviews, game.reviews_chapters = game.reviews_chapters, False
    with posts_as_before(table, step.at) if step.before_edits else nullcontext():
        table.apply(Expire(timer.name))
    game.reviews_chapters = reviews


def _back_at(present: Table, moment: datetime) -> Table:
    return Table(replace(present.context, clock=FastClock(moment)), present.session, present.game, quiet=True)
