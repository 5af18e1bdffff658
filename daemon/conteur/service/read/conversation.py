"""Reads what a player wrote in private, once it is known who he is and which game he means."""

from dataclasses import replace

from conteur.dialects import find_dialect
from conteur.game.commands import AskStanding, Order
from conteur.game.events import Refusal
from conteur.game.rooms import Room
from conteur.game.values import MASTER, Words
from conteur.reading.addressing import addressed_room, addressed_rooms
from conteur.reading.claims import names_a_role
from conteur.reading.introductions import offered_address
from conteur.reading.limits import check_length
from conteur.reading.orders import Ordered, Reading, Talk, Unclear, VoteByMessage, WantsStatus, read_in_any_language
from conteur.reading.replies import Declined
from conteur.reading.text import count_words
from conteur.service import notices
from conteur.service.board_notices import OrderTimeInDoubt
from conteur.service.read.follow_up import remember_question, reply_to_question
from conteur.service.read.interpreting import gist, interpret
from conteur.service.read.introducing import introduce, take_address
from conteur.service.rooms.notices import OneRoomAtATime, Relayed, RelayNoted
from conteur.service.route.waiting import must_wait
from conteur.service.table import Table
from conteur.store.tables import FreeText, Holder, Incoming


def read(table: Table, holder: Holder, text: str) -> list[Reading]:
    if dialect := find_dialect(table.rules.name):
        return [gist(table, dialect, holder.seat, text)]
    check_length(text)
    rules, menu = table.rules, table.rules.menu(table.state, holder.seat)
    _, readings = read_in_any_language(
        text, menu, table.roster, rules.name, holder.seat, table.language, table.own_words
    )
    return [_without_master(reading) for reading in readings]


def _without_master(reading: Reading) -> Reading:
    if isinstance(reading, Ordered) and MASTER in reading.targets:
        return Unclear("unknown_name", action=reading.action)
    if isinstance(reading, Unclear):
        return replace(reading, options=tuple(option for option in reading.options if MASTER not in option.targets))
    return reading


def converse(table: Table, holder: Holder, item: Incoming, text: str) -> str | None:
    if item.not_before is None:
        return _converse(table, holder, item, text)
    # The board dates it only roughly, and its sender gets the benefit of the doubt.
    earliest, latest = item.not_before, item.sent_at
    item.sent_at, item.not_before = earliest, None
    timers = (timer for timer in table.state.timers.values() if timer.running and timer.secret)
    is_in_doubt = any(earliest <= table.cutoff(timer) < latest for timer in timers)
    outcome = _converse(table, holder, item, text)
    if is_in_doubt and outcome == "order":
        table.tell(OrderTimeInDoubt(holder.seat, earliest, latest))
    return outcome


def _converse(table: Table, holder: Holder, item: Incoming, text: str) -> str | None:
    item.game_id, holder.heard = table.game.id, True
    began_at, readings = table.game.began_at, read(table, holder, text)
    # The board's clock may be behind ours, so an order is an order even if it seems to predate the deal.
    is_order = any(isinstance(reading, Ordered | Unclear | WantsStatus) for reading in readings)
    # Ours may have jumped since the deal, so a clear order stands even if it seems to have been fetched before it.
    is_clear = any(isinstance(reading, Ordered) for reading in readings)
    # A deal that seems yet to come means that our clock has been put back, and nothing can be timed against it.
    if began_at is None or (
        began_at <= table.now
        and ((item.seen_at <= began_at and not is_clear) or (item.sent_at < began_at and not is_order))
    ):
        return introduce(table, holder, item, text)
    if must_wait(table, "messages", item.sent_at):
        return None
    if item.kind == "message" and (address := offered_address(text, table.vocabulary)):
        table.tell(*take_address(table, holder, address), answering=item)
        return "address"
    if dialect := find_dialect(table.rules.name):
        return interpret(table, dialect, holder.seat, item, text)
    addressed = addressed_room(text, table.own_words)
    for room in table.rooms_of(holder.seat) if addressed else []:
        if addressed and room.is_shared and room.name == addressed[0]:
            return _relay(table, holder, item, room, addressed[1])
    return respond(table, holder, item, text, readings)


def _relay(table: Table, holder: Holder, item: Incoming, room: Room, said: str) -> str:
    also_named = addressed_rooms(said, table.own_words) - {room.name}
    if also_named & {his.name for his in table.rooms_of(holder.seat)}:
        table.tell(OneRoomAtATime(holder.seat), answering=item)
        return "unclear"
    others = tuple(seat for seat in room.seats if seat != holder.seat)
    table.tell(Relayed(room.name, holder.seat, said), RelayNoted(holder.seat, room.name, others), answering=item)
    return (
        respond(table, holder, item, said, read(table, holder, said), among_others=True)
        if room.takes_orders
        else "talk"
    )


def respond(
    table: Table, holder: Holder, item: Incoming, text: str, readings: list[Reading], among_others: bool = False
) -> str:
    """`among_others`, he is mostly talking to them, and the daemon keeps out of it."""
    reply = reply_to_question(table, holder, item, text)
    if isinstance(reply, Declined):
        table.tell(
            notices.NoneOfThose(holder.seat, table.rules.standing_order(table.state, holder.seat)), answering=item
        )
        return "unclear"
    readings = [_without_master(reply)] if reply else readings
    outcomes = [
        ("unclear" if isinstance(reading, Unclear) else "talk")
        if among_others and not _is_worth_interrupting(table, holder, text, reading)
        else _respond(table, holder, item, text, reading)
        for reading in readings
    ]
    return "unclear" if "unclear" in outcomes else outcomes[-1]


def _is_worth_interrupting(table: Table, holder: Holder, text: str, reading: Reading) -> bool:
    if not isinstance(reading, Unclear):
        return isinstance(reading, Ordered | WantsStatus)
    if "?" in text:
        return False
    if reading.reason in ("unknown_name", "ambiguous_name", "missing_target"):
        return True
    # Once a turn, and only if he would otherwise be left with no order that he may think he gave.
    timer, has_order = table.state.next_timer(), table.rules.standing_order(table.state, holder.seat) is not None
    may_think_so = reading.reason != "condition" and any(option.targets for option in reading.options)
    return (
        timer is not None and may_think_so and not has_order and table.first_time(f"asked:{timer.name}:{holder.seat}")
    )


def _respond(table: Table, holder: Holder, item: Incoming, text: str, reading: Reading) -> str:
    seat = holder.seat
    own = tuple(sorted(table.rules.menu(table.state, seat).own))
    standing = table.rules.standing_order(table.state, seat)
    match reading:
        case Ordered():
            order = Order(seat, reading.action, reading.targets, item.sent_at, store_words(table, holder, reading.text))
            events = table.apply(order, seat, item)
            return "refused" if any(isinstance(event, Refusal) for event in events) else "order"
        case Unclear():
            offered = remember_question(item, reading)
            options = tuple(Order(seat, option.action, option.targets, item.sent_at) for option in offered)
            unclear = notices.OrderUnclear(
                seat, reading.reason, reading.candidates, reading.action, own, standing, options
            )
            table.tell(unclear, answering=item)
            return "unclear"
        case WantsStatus():
            table.apply(AskStanding(seat), seat, item)
            return "status"
        case VoteByMessage():
            table.tell(notices.VoteInTopic(seat), answering=item)
        case Talk(for_master=True):
            acts = standing is not None or _owes_order(table, seat)
            relays = tuple(
                room.name for room in table.rooms_of(seat) if room.is_shared and not table.forum_of(room.name)
            )
            passed = notices.PassedToMaster(seat, acts, standing, relays)
            table.tell(passed, notices.PlayerWrote(seat, text), answering=item)
    return "talk"


def _owes_order(table: Table, seat: str) -> bool:
    timers = [timer for timer in table.state.timers.values() if timer.closes == "messages"]
    return any(debt.seat == seat for timer in timers for debt in table.rules.debts(table.state, timer))


def store_words(table: Table, holder: Holder, text: str | None) -> Words | None:
    if text is None:
        return None
    stored = FreeText(member_id=holder.member_id, text=text)
    table.session.add(stored)
    table.session.flush()
    return Words(stored.id, count_words(text), any(names_a_role(text, words) for words in table.vocabularies))
