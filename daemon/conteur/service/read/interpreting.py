"""Hands a private message to its rule set's dialect, and does what comes back."""

from sqlalchemy import select

from conteur.dialects import Dialect, Message, Setting, Understanding
from conteur.errors import UserError
from conteur.game.events import Event, Refusal
from conteur.game.values import MASTER, Seat
from conteur.reading.limits import check_length
from conteur.reading.orders import Ordered, Reading, Talk, Unclear
from conteur.service import notices
from conteur.service.context import offline_board
from conteur.service.people.rosters import names_of
from conteur.service.route.waiting import IN_PRIVATE
from conteur.service.table import Table
from conteur.store.tables import Incoming


def interpret(table: Table, dialect: Dialect, seat: Seat, item: Incoming, text: str) -> str:
    understood = understand(table, dialect, Message(seat, text, item.sent_at, last_asked(table, item)))
    item.game_id, item.asked = table.game.id, understood.asks
    events = carry_out(table, seat, understood, item)
    if understood.for_master and seat != MASTER:
        table.tell(notices.PassedToMaster(seat, False, None), notices.PlayerWrote(seat, text), answering=item)
    if understood.asks is not None:
        return "unclear"
    return (
        "refused" if any(isinstance(each, Refusal) for each in events) else "order" if understood.commands else "talk"
    )


def understand(table: Table, dialect: Dialect, message: Message) -> Understanding:
    check_length(message.text)
    return dialect.understand(table.state, message, setting_of(table))


def carry_out(table: Table, seat: Seat, understood: Understanding, item: Incoming | None = None) -> list[Event]:
    return table.apply_together(understood.commands, seat, item, also=understood.says)


def gist(table: Table, dialect: Dialect, seat: Seat, text: str) -> Reading:
    """Enough to tell which of his games a message is for."""
    understood = understand(table, dialect, Message(seat, text, table.now))
    if understood.commands:
        return Ordered(type(understood.commands[0]).__name__)
    return Unclear("unsure") if understood.says else Talk(understood.for_master)


def setting_of(table: Table) -> Setting:
    def topic_link(written: str) -> str | None:
        # A board shows a link to itself without its host.
        try:
            is_here = "//" not in written or table.context.config.board_of(written) == table.game.board
        except UserError:
            return None
        return offline_board(table.context, table.game.board).topic_link(written) if is_here else None

    return Setting({holder.seat: names_of(holder) for holder in table.game.seats}, topic_link, table.own_words)


def last_asked(table: Table, item: Incoming) -> dict[str, object] | None:
    """One that was read along with this message can't be what it answers."""
    earlier = select(Incoming).filter_by(member_id=item.member_id, game_id=table.game.id)
    earlier = earlier.where(IN_PRIVATE, Incoming.outcome.in_(("order", "refused", "unclear")))
    last = table.session.scalars(earlier.order_by(Incoming.sent_at.desc(), Incoming.id.desc())).first()
    # One that was read before the question was put is no answer to it. Our clock may have been put back since.
    return None if last is None or last.seen_at <= item.seen_at <= (last.handled_at or item.seen_at) else last.asked
