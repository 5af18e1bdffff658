"""The texts and questions that came of what is taken back: those still unsent are cancelled, and the rest are out."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta

from sqlalchemy import select

from conteur.service import notices
from conteur.service.deliver.outbox import UNSENT
from conteur.service.table import Table
from conteur.service.undo.journal import Entry, Json
from conteur.store.tables import Outgoing, Query

SAME_MOMENT = timedelta(seconds=5)
"""An entry and what comes of it are written in one transaction, but each reads the clock."""
ABOUT_A_CLOSE = (notices.CardsInDoubt.__name__, notices.Delayed.__name__, notices.VoteTimeInDoubt.__name__)


@dataclass(frozen=True)
class Told:
    """An event that somebody may have read."""

    entry: Entry
    event: Json


class Recall:
    def __init__(self, table: Table, lost: Sequence[Entry], others: Sequence[Entry], outdated: Sequence[Entry]) -> None:
        """`others` are the entries that stand, from the same stretch of time; `outdated`, what these no longer say."""
        self.table, self.lost = table, lost
        self._void, self._all = [*outdated, *lost], [*others, *outdated, *lost]
        self.since = min(entry.first_at for entry in lost)
        self.out: list[Told] = []
        self._unsent: list[Outgoing] = []
        self._sort_texts()

    def cancel_texts(self) -> dict[str, str]:
        """By row, the status that it had."""
        cancelled = {str(row.id): row.status for row in self._unsent}
        for row in self._unsent:
            row.status = "dropped"
        return cancelled

    def _sort_texts(self) -> None:
        rows = select(Outgoing).filter_by(game_id=self.table.game.id, running_post=None)
        for row in self.table.session.scalars(rows.where(Outgoing.created_at >= self.since).order_by(Outgoing.id)):
            entry = self._source(row.label, row.created_at, row.seat)
            if entry is None:
                continue
            is_out = row.status in ("sent", "held") or (row.status == "pending" and row.first_tried_at)
            if is_out and entry in self.lost:
                told = (Told(entry, event) for event in entry.events if _is_in(event, row))
                self.out += [each for each in told if each not in self.out]
            if row.status in (*UNSENT, "failed"):
                self._unsent.append(row)

    def settle_questions(self) -> list[int]:
        """Closes those that were asked by what is taken back, and returns those that it had closed, open again."""
        table, reopened = self.table, []
        for question in table.session.scalars(select(Query).filter_by(game_id=table.game.id)).all():
            closed_at = question.closed_at
            if self._source(question.label, question.asked_at):
                question.closed_at = closed_at or table.now
            elif closed_at and question.label not in ABOUT_A_CLOSE and self._closed_it(question, closed_at):
                question.closed_at = question.answer = question.answered_by = None
                question.default_at = question.default_at and table.now + table.timing.answer_wait
                reopened.append(question.id)
        return reopened

    def _closed_it(self, question: Query, closed_at: datetime) -> bool:
        commands = [command for choice in question.choices for command in choice["commands"]]
        for entry in self.lost:
            if entry.first_at <= closed_at <= entry.first_at + SAME_MOMENT:
                is_answer = any(command.items() <= entry.command.items() for command in commands)
                is_settled = {"type": "Settled", "subject": question.subject} in entry.events
                if is_answer or is_settled or question.id in entry.command.get("questions_closed", ()):
                    return True
        return False

    def _source(self, label: str, written_at: datetime, seat: str | None = None) -> Entry | None:
        """The entry that gave rise to it, if that no longer holds. What waited for her approval is dated later."""
        able = [
            entry
            for entry in self._all
            if entry.first_at <= written_at
            and any(event["type"] == label and event.get("to", seat) == seat for event in entry.events)
        ]
        latest = max(reversed(able), key=lambda entry: entry.first_at, default=None)
        return latest if latest in self._void else None


def _is_in(event: Json, row: Outgoing) -> bool:
    """A message is labelled by its first event, and holds all those for its reader."""
    return event["type"] == row.label or (row.seat is not None and event.get("to") == row.seat)


def send_after_all(table: Table, cancelled: dict[str, str]) -> None:
    """Unless a seat has changed hands meanwhile: its former holder must learn no more."""
    for row_id, status in cancelled.items():
        row = table.session.get_one(Outgoing, int(row_id))
        holder = next((holder for holder in table.game.seats if holder.seat == row.seat), None)
        if not (holder and holder.seated_at and holder.seated_at > row.created_at):
            row.status = status
