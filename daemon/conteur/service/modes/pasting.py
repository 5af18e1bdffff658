"""Which of a paste game's texts are worth the game master's time."""

from collections.abc import Sequence

from sqlalchemy import func, select

from conteur.game.ballot import Count
from conteur.game.events import Event, PrivateEvent
from conteur.game.values import MASTER, Seat
from conteur.service.deliver import outbox
from conteur.service.modes.read_only import may_write
from conteur.service.overrule_notices import EnteredByMaster
from conteur.service.table import Table
from conteur.store.tables import JournalEntry, Mark, Outgoing

RECEIPTS = ("Receipt", "MoveNoted")
COURTESIES = ("PassedToMaster", "RelayNoted")
"""They tell a player that his message has been passed on, which she does herself."""


def unsent_by_hand(table: Table) -> list[Outgoing]:
    """What no courier will take, oldest first."""
    rows = select(Outgoing).where(Outgoing.game_id == table.game.id, Outgoing.status.in_(outbox.UNSENT))
    return [row for row in table.session.scalars(rows.order_by(Outgoing.id)) if not outbox.is_for_courier(row)]


def waiting_rows(table: Table) -> list[Outgoing]:
    """What she has to paste, in order."""
    if table.game.mode != "paste":
        return []
    rows, behind_a_draft = [], set()
    for row in unsent_by_hand(table):
        if row.status == "draft":
            behind_a_draft.add((row.kind, row.recipient))
        elif (row.kind, row.recipient) not in behind_a_draft and not (fate_of(table, row) or _still_counts(table, row)):
            rows.append(row)
    return rows


def fate_of(table: Table, row: Outgoing) -> str | None:
    """The status of a text that she will never have to paste."""
    if row.expires_at and row.expires_at <= table.now:
        return "dropped"
    if row.kind == "message" and row.seat in (None, MASTER):
        return "kept"
    return "skipped" if _only_acknowledges(table, row) or _went_by_mail(table, row) else None


def last_text(table: Table) -> int:
    return table.session.scalar(select(func.max(Outgoing.id))) or 0


def skip_receipt(table: Table, seat: Seat, events: Sequence[Event], after: int) -> None:
    """For an order that she entered herself, unless it has news for him. `after` is the last text from before it."""
    his = {type(event).__name__ for event in events if isinstance(event, PrivateEvent) and event.to == seat}
    if his <= {*RECEIPTS, EnteredByMaster.__name__}:
        for row in unsent_by_hand(table):
            if row.id > after and row.kind == "message" and row.seat == seat:
                row.status = "skipped"


def _still_counts(table: Table, row: Outgoing) -> bool:
    """The count is rewritten in place at each vote, so she pastes it once, when the vote has closed."""
    timer = str(row.running_post).removeprefix("count-")
    return row.label == Count.__name__ and timer in table.state.timers


def _went_by_mail(table: Table, row: Outgoing) -> bool:
    """Where the bot can only read, mail is a player's way to it. A text stays hers until its copy has really gone."""
    if row.kind != "message" or not table.context.config.mail or may_write(table.context, table.game.board):
        return False
    bounces = select(Mark).filter_by(game_id=row.game_id).where(Mark.key.startswith(f"bounce:{row.seat}:"))
    if table.session.scalars(bounces).first():
        return False
    copies = select(Outgoing.status).filter_by(
        game_id=row.game_id, kind="mail", seat=row.seat, label=row.label, created_at=row.created_at
    )
    return table.session.scalar(copies.where(Outgoing.id > row.id).order_by(Outgoing.id).limit(1)) == "sent"


def _only_acknowledges(table: Table, row: Outgoing) -> bool:
    if row.kind != "message" or row.answers is None or row.label not in (*RECEIPTS, *COURTESIES):
        return False
    if row.label in COURTESIES or row.answers.outcome != "order":
        return row.label in COURTESIES
    # The label is that of a message's first event, and news may follow a receipt.
    caused = select(JournalEntry.events).filter_by(game_id=table.game.id, incoming_id=row.answers_id)
    events = [event for each in table.session.scalars(caused) for event in each]
    return not any(event["type"] not in RECEIPTS and event.get("to") == row.seat for event in events)
