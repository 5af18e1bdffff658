"""The tick's part: plans reminders, writes those whose profile has been read, and withdraws what has gone stale."""

from collections.abc import Iterable, Sequence
from datetime import datetime, timedelta

from sqlalchemy import bindparam, or_, select

from conteur.game.timers import Timer
from conteur.service.collect.sources import EAGER_POLL, SECOND
from conteur.service.contacts import occasions
from conteur.service.contacts.choices import choose_destination
from conteur.service.contacts.destinations import MAIL, MESSAGE, Destination
from conteur.service.contacts.notices import Asked, DeadlineNear, TurnOpen, VoteMissing
from conteur.service.contacts.occasions import DEADLINE, OPENING, VOTE
from conteur.service.contacts.telling import field_of, queue_parcel, send_message
from conteur.service.context import describe, log, offline_board
from conteur.service.deliver import outbox
from conteur.service.deliver.flood import message_delay
from conteur.service.table import Table
from conteur.store.contacts import Contact, Nudge, Parcel, ReminderAddress
from conteur.store.tables import Holder, Outgoing

SENDING_TIME = timedelta(seconds=5)
LIVE = ("unread", "read", "queued")
LABELS = {OPENING: TurnOpen.__name__, VOTE: VoteMissing.__name__, DEADLINE: DeadlineNear.__name__}

_RECENT = (
    select(Nudge)
    .where(Nudge.game_id == bindparam("game"), Nudge.status != "dropped")
    .where(
        or_(
            Nudge.status.in_(LIVE),
            Nudge.turn == bindparam("turn"),
            Nudge.timer.in_(bindparam("timers", expanding=True)),
        )
    )
    .order_by(Nudge.id)
)
_READINGS = select(Nudge.retry_at).where(Nudge.game_id == bindparam("game"), Nudge.status.in_(("unread", "read")))
_SENDINGS = select(Parcel.retry_at).filter_by(game_id=bindparam("game"), status="pending")


def advance_nudges(table: Table, closing: Sequence[Timer]) -> None:
    """A failure here must not undo the tick, which may just have closed a turn."""
    if not field_of(table):
        return
    try:
        with table.session.begin_nested():
            _advance(table, closing)
    except Exception as error:
        if table.first_time(f"nudges:{describe(error)}"):
            log.error("%s: the reminders that members asked for are stuck: %s", table.game.name, describe(error))


def appointments(table: Table) -> Iterable[datetime]:
    """When there is next a profile to read or a parcel to send, for a clock that jumps."""
    if not field_of(table) or table.game.stage != "playing":
        return []
    soon, game = table.now + EAGER_POLL + SECOND, {"game": table.game.id}
    retries = [*table.session.scalars(_READINGS, game), *table.session.scalars(_SENDINGS, game)]
    return {max(retry_at or soon, soon) for retry_at in retries}


def withdraw(table: Table, nudge: Nudge) -> None:
    """It may be planned again only if it surely never left."""
    never_left = nudge.status != "queued"
    if not never_left:
        rows = outbox.drop_unsent(
            table.session,
            Outgoing.game_id == nudge.game_id,
            Outgoing.label == LABELS[nudge.kind],
            Outgoing.timer == nudge.timer,
            Outgoing.recipient == nudge.member.remote_id,
        )
        parcels = table.session.scalars(select(Parcel).filter_by(nudge_id=nudge.id, status="pending")).all()
        for parcel in parcels:
            parcel.status = "dropped"
        tries = [*(row.attempts for row in rows), *(parcel.attempts for parcel in parcels)]
        never_left = bool(tries) and not any(tries)
    nudge.status = "dropped" if never_left and table.now < nudge.expires_at else "done"


def send_on_board(table: Table, holder: Holder, nudge: Nudge) -> None:
    if not _is_warned_anyway(table, holder, nudge):
        send_message(table, _event(table, holder, nudge, MESSAGE), nudge)


def _advance(table: Table, closing: Sequence[Timer]) -> None:
    keys = {"game": table.game.id, "turn": occasions.turn_name(table), "timers": list(table.state.timers)}
    recent = table.session.scalars(_RECENT, keys).all()
    for nudge in recent:
        if nudge.status in LIVE and not occasions.still_holds(table, nudge):
            withdraw(table, nudge)
        elif nudge.status == "read":
            _write(table, nudge)
    if table.game.stage == "playing":
        for kind, timer in occasions.occasions(table, closing):
            _plan(table, kind, timer, [nudge for nudge in recent if nudge.status != "dropped"])


def _plan(table: Table, kind: str, timer: Timer, recent: Sequence[Nudge]) -> None:
    covered = {nudge.member_id for nudge in recent if occasions.is_covered(table, kind, timer, nudge)}
    expires_at = min(timer.due, table.now + occasions.STILL_NEWS) if kind == OPENING else timer.due
    for seat in occasions.concerned(table, kind, timer):
        if (member_id := table.holder(seat).member_id) and member_id not in covered:
            nudge = Nudge(
                game_id=table.game.id,
                member_id=member_id,
                kind=kind,
                timer=timer.name,
                turn=occasions.turn_name(table),
                due=timer.due,
                expires_at=expires_at,
                retry_at=_after_the_warnings(table, timer) if kind == DEADLINE else None,
            )
            table.session.add(nudge)


def _after_the_warnings(table: Table, timer: Timer) -> datetime:
    """Each usual warning costs a flood delay, so a reminder queued behind them would show how many owe an order."""
    each = message_delay(offline_board(table.context, table.game.board).abilities) + SENDING_TIME
    return table.now + min(each * len(table.overview.alive), (timer.due - table.now) / 2)


def _write(table: Table, nudge: Nudge) -> None:
    holder, contact = table.holder_for(nudge.member_id), table.session.get(Contact, nudge.member_id)
    nudge.status = "done"
    if holder and contact and (destination := choose_destination(table, holder, contact)):
        nudge.status = "queued"
        if destination.channel == MESSAGE:
            send_on_board(table, holder, nudge)
        else:
            _send_outside(table, holder, contact, nudge, destination)


def _send_outside(table: Table, holder: Holder, contact: Contact, nudge: Nudge, destination: Destination) -> None:
    token = None
    if destination.channel == MAIL:
        if holder.address_confirmed and holder.address == destination.key and _is_warned_anyway(table, holder, nudge):
            return
        token = table.session.get_one(ReminderAddress, (contact.member_id, destination.key)).token
    event = _event(table, holder, nudge, destination.channel)
    queue_parcel(table, contact, event, token, channel=destination.channel, nudge_id=nudge.id)


def _is_warned_anyway(table: Table, holder: Holder, nudge: Nudge) -> bool:
    """Of a vote that costs a card. Never of an order: a reminder that stayed away would show that he owes one."""
    debts = table.rules.debts(table.state, table.state.timers[nudge.timer]) if nudge.kind == VOTE else []
    return any(debt.seat == holder.seat and debt.costs_a_card for debt in debts)


def _event(table: Table, holder: Holder, nudge: Nudge, channel: str) -> Asked:
    timer, heading = table.state.timers[nudge.timer], (holder.seat, field_of(table), channel in (MESSAGE, MAIL))
    if nudge.kind == VOTE:
        return VoteMissing(*heading, timer.turn, timer.due)
    if nudge.kind == DEADLINE:
        return DeadlineNear(*heading, timer.turn, timer.due, timer.tentative)
    firm = sorted((each for each in table.state.timers.values() if not each.tentative), key=lambda each: each.due)
    deadlines = tuple((each.turn, each.due) for each in firm)
    return TurnOpen(*heading, table.overview.turn or timer.turn, deadlines, is_vote=not timer.secret)
