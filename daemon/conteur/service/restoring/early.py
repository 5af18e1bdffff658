"""A turn that the game master closed early after the backup. Only the post that came of it tells when."""

from collections.abc import Iterator
from datetime import datetime, timedelta

from sqlalchemy import func, select

from conteur.game.receipts import Receipt
from conteur.game.timers import Timer
from conteur.service.chapters.held import held_chapters
from conteur.service.deliver.outbox import unsent_rows
from conteur.service.restoring.replay import Step
from conteur.service.table import Table
from conteur.service.turns.absences import has_turns
from conteur.store.tables import Incoming, JournalEntry, Outgoing

CLOSING_MINUTES = 5
"""From her command to the post, at most."""


def closable_timer(table: Table) -> Timer | None:
    if table.game.stage != "playing" or not has_turns(table) or held_chapters(table.session, table.game):
        return None
    timer = table.state.next_timer()
    return timer if timer and timer.running else None


def early_steps(table: Table, timer: Timer, posted_at: datetime) -> Iterator[Step]:
    """The latest first, and one for each minute, since texts give no finer time."""
    minute = posted_at.replace(second=0, microsecond=0)
    moments = [posted_at, *(minute - timedelta(minutes=back, seconds=1) for back in range(CLOSING_MINUTES))]
    if _may_have_been_late(table, moments[-1]):
        return
    earliest = max(timer.opened_at or timer.set_at, _last_move(table) or timer.set_at)
    for moment in moments:
        if moment >= earliest:
            yield Step(posted_at, timer.name, spares=True, closed_at=moment)
            yield Step(posted_at, timer.name, closed_at=moment)


def as_written_while_closing(row: Outgoing) -> str | None:
    """A receipt then lacks its last line, which gives the deadline."""
    is_receipt = row.label == Receipt.__name__ and row.kind == "message"
    return row.text.rstrip().rpartition("\n")[0] if is_receipt else None


def _may_have_been_late(table: Table, since: datetime) -> bool:
    """An order that missed the close could leave the post as it is. Only its answer shows that it was taken."""
    unseen = unsent_rows(Outgoing.game_id == table.game.id, Outgoing.answers.has(Incoming.sent_at >= since))
    return any(row.seat or row.kind == "room" for row in table.session.scalars(unseen))


def _last_move(table: Table) -> datetime | None:
    moves = select(func.max(Incoming.sent_at)).join(JournalEntry, JournalEntry.incoming_id == Incoming.id)
    return table.session.scalar(moves.where(JournalEntry.game_id == table.game.id, Incoming.kind != "report"))
