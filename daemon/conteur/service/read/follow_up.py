"""A question back to a player, and the short answer that completes his order."""

from pydantic import TypeAdapter
from sqlalchemy import select

from conteur.reading.orders import Ordered, Unclear
from conteur.reading.replies import Asked, Declined, read_reply
from conteur.service.route.waiting import IN_PRIVATE
from conteur.service.table import Table
from conteur.store.tables import Holder, Incoming

MOST_OPTIONS = 4
_OPTIONS = TypeAdapter(tuple[Ordered, ...])
_WANTS_A_NAME = ("missing_target", "unknown_name", "ambiguous_name", "several_targets")


def remember_question(item: Incoming, unclear: Unclear) -> tuple[Ordered, ...]:
    """Returns the options to show him. He can pick only what he is shown."""
    options = unclear.options if len(unclear.options) <= MOST_OPTIONS else ()
    action = unclear.action if unclear.reason in _WANTS_A_NAME else None
    item.asked = {"options": _OPTIONS.dump_python(options, mode="json"), "action": action}
    return options


def reply_to_question(table: Table, holder: Holder, item: Incoming, text: str) -> Ordered | Declined | None:
    earlier = select(Incoming).where(
        Incoming.member_id == holder.member_id,
        Incoming.game_id == table.game.id,
        IN_PRIVATE,
        Incoming.sent_at <= item.sent_at,
        # Talk in between leaves the question open; an order or another question replaces it.
        Incoming.outcome.in_(("order", "refused", "unclear")),
    )
    last = table.session.scalars(earlier.order_by(Incoming.sent_at.desc(), Incoming.id.desc())).first()
    if last is None or not last.asked or not _is_still_open(table, last, item):
        return None
    known = table.rules.menu(table.state, holder.seat).known
    action = next((action for action in known if action.name == last.asked["action"]), None)
    asked = Asked(_OPTIONS.validate_python(last.asked["options"]), action)
    return read_reply(text, asked, table.roster, table.own_words)


def _is_still_open(table: Table, question: Incoming, reply: Incoming) -> bool:
    """A "sí" to last night's question is no order for tonight, and one read along with the question answers nothing."""
    if question.seen_at >= reply.seen_at:
        return False
    timers = [timer for timer in table.state.timers.values() if timer.closes == "messages"]
    return all(timer.turn.number == 1 for timer in timers) or any(
        timer.opened_at and timer.opened_at <= question.seen_at for timer in timers
    )
