"""Before a turn closes: could any of its cards be our fault? If so, the game master is asked first."""

from sqlalchemy import func, or_, select

from conteur.game.cards import Debt
from conteur.game.commands import Spare
from conteur.game.events import DeadlineMoved
from conteur.game.timers import Timer
from conteur.reading.text import own_text
from conteur.service import notices
from conteur.service.deliver.outbox import UNSENT
from conteur.service.overrule_notices import Resumed
from conteur.service.restoring.holding import spans_restore
from conteur.service.route.waiting import IN_PRIVATE, IN_PUBLIC
from conteur.service.table import Table
from conteur.service.turns.absences import owing
from conteur.service.turns.reminders import reminded_in_time
from conteur.store.tables import Incoming, Outgoing

SHOWN_CHARACTERS = 1500


def question_cards(table: Table, timer: Timer, disrupted: bool) -> None:
    """A vote waits for her answer. A night can't, since the delay would show that somebody had not acted."""
    debts = [debt for debt in owing(table, timer) if debt.costs_a_card]
    reminded = reminded_in_time(table, timer)
    disrupted = disrupted or any(item.kind == "unreadable" for item in _troubled(table, timer, None))
    disrupted = disrupted or _deadline_unannounced(table) or spans_restore(table.session, table.game, timer)
    crowd = len(debts) > 1 and 2 * len(debts) >= len(table.overview.alive)

    groups: dict[tuple[notices.Doubt, str | None], list[Debt]] = {}
    for debt in debts:
        holder = table.holder(debt.seat)
        unclear = _troubled(table, timer, holder.member_id)
        reasons: dict[notices.Doubt, bool] = {
            "unclear": bool(unclear),
            "outage": disrupted,
            "not_reminded": debt.seat not in reminded,
            "never_heard": timer.secret and not holder.heard,
            "half_the_table": crowd,
        }
        if doubt := next((reason for reason, holds in reasons.items() if holds), None):
            groups.setdefault((doubt, _text(table, unclear[-1]) if unclear else None), []).append(debt)

    for (doubt, message), group in groups.items():
        if timer.secret:
            table.apply(Spare(timer.name, tuple(debt.seat for debt in group), by_master=False))
        table.tell(notices.CardsInDoubt(timer.turn, tuple(group), doubt, message, waiting=not timer.secret))


def _troubled(table: Table, timer: Timer, member_id: int | None) -> list[Incoming]:
    """What this member sent during the turn that was not understood, or was refused too late for him to mend it."""
    sent = select(Incoming).where(
        Incoming.member_id == member_id,
        IN_PRIVATE if timer.secret else IN_PUBLIC,
        # Orders come as soon as the roles do, before the first turn has a deadline.
        Incoming.seen_at >= (table.game.began_at if timer.turn.number == 1 else timer.opened_at),
        or_(Incoming.game_id == table.game.id, Incoming.game_id.is_(None)),
        or_(Incoming.board == table.game.board, Incoming.board.is_(None)),
    )
    return [
        item
        for item in table.session.scalars(sent.order_by(Incoming.sent_at))
        if item.status in ("held", "set_aside") or item.outcome == "unclear" or _refused_late(table, timer, item)
    ]


def _refused_late(table: Table, timer: Timer, item: Incoming) -> bool:
    if item.outcome != "refused":
        return False
    told = select(func.min(Outgoing.sent_at)).where(Outgoing.game_id == table.game.id, Outgoing.answers_id == item.id)
    told_at = table.session.scalar(told)
    if told_at is None:
        return True
    return told_at - item.sent_at > table.timing.outage_limit and told_at > timer.due - table.timing.remind_before


def _deadline_unannounced(table: Table) -> bool:
    labels = (DeadlineMoved.__name__, Resumed.__name__)
    unsent = select(Outgoing.id).where(Outgoing.game_id == table.game.id, Outgoing.label.in_(labels))
    return table.session.scalars(unsent.where(Outgoing.status.in_(UNSENT))).first() is not None


def _text(table: Table, item: Incoming) -> str | None:
    if item.status == "set_aside":
        return f"conteur unread {item.id}"
    if item.game_id != table.game.id:
        # It may be meant for another game, in which this game's master plays.
        return None
    return (item.body if item.kind == "mail" else own_text(item.body))[:SHOWN_CHARACTERS]
