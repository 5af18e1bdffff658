"""Votes and orders that she enters for a player."""

from collections.abc import Sequence
from datetime import datetime

from conteur.dialects import Dialect, Message, Understanding, find_dialect
from conteur.errors import UserError
from conteur.game.commands import Order, SetVote
from conteur.game.events import Event, PrivateEvent, Refusal
from conteur.phrases import Phrase
from conteur.reading.orders import Ordered, Unclear, VoteByMessage
from conteur.service import notices
from conteur.service.actions.finding import find_player, require_playing
from conteur.service.actions.request import Report, done
from conteur.service.collect.sources import clock_lead
from conteur.service.modes.pasting import last_text, skip_receipt
from conteur.service.overrule_notices import EnteredByMaster
from conteur.service.read.conversation import read, store_words
from conteur.service.read.interpreting import understand
from conteur.service.table import BY_MASTER, Table
from conteur.store.tables import Holder
from conteur.story import markup


def set_vote(table: Table, player: str, target: str) -> Report:
    """It stands in the place of whatever he has posted."""
    require_playing(table)
    voter, voted = find_player(table, player), find_player(table, target)
    table.apply(SetVote(voter.seat, voted.seat, _board_time(table)), BY_MASTER)
    return done(
        "{player} now votes for {target}. The count will say that you set it.", player=voter.name, target=voted.name
    )


def void_vote(table: Table, player: str) -> Report:
    """He may vote again."""
    require_playing(table)
    voter = find_player(table, player)
    table.apply(SetVote(voter.seat, None, _board_time(table)), BY_MASTER)
    return done("The vote of {player} is void. That player will be told, and may vote again.", player=voter.name)


def enter_order(table: Table, player: str, text: str) -> Report:
    """In his own words, read as if he had sent them now."""
    require_playing(table)
    holder, dialect = find_player(table, player), find_dialect(table.rules.name)
    if any("\ud800" <= character <= "\udfff" for character in text):
        raise UserError(Phrase("The text has a character that can't be read. Type it again."))
    if any(timer.awaits and timer.closes == "posts" for timer in table.state.timers.values()):
        raise UserError(Phrase("The post that opens this turn is not visible yet."))
    understood = _read_move(table, dialect, holder, text) if dialect else _read_order(table, holder, text)
    also = [*understood.says, EnteredByMaster(holder.seat)]
    before = last_text(table)
    events = table.apply_together(understood.commands, BY_MASTER, None, also)
    # Only his refusals are shown to her: the other events may hold what his order found out, or a sealed throw.
    _stop_if_refused(table, holder, events)
    if table.game.mode == "paste":
        skip_receipt(table, holder.seat, events, before)
    if table.game.mode != "live":
        return done("It is entered for {player}.", player=holder.name)
    return done("It is entered for {player}, who gets the usual receipt.", player=holder.name)


def _read_order(table: Table, holder: Holder, text: str) -> Understanding:
    seat, sent_at, readings = holder.seat, _board_time(table), read(table, holder, text)
    for reading in readings:
        if isinstance(reading, VoteByMessage):
            raise UserError(Phrase("That reads as a vote. Set that player's vote instead."))
        if isinstance(reading, Unclear):
            own = tuple(sorted(table.rules.menu(table.state, seat).own))
            options = tuple(Order(seat, option.action, option.targets, sent_at) for option in reading.options)
            standing = table.rules.standing_order(table.state, seat)
            unclear = notices.OrderUnclear(
                seat, reading.reason, reading.candidates, reading.action, own, standing, options
            )
            raise _not_entered(table, holder, [unclear])
    orders = tuple(
        Order(seat, reading.action, reading.targets, sent_at, store_words(table, holder, reading.text))
        for reading in readings
        if isinstance(reading, Ordered)
    )
    if not orders:
        raise _not_entered(table, holder, [])
    return Understanding(orders)


def _read_move(table: Table, dialect: Dialect, holder: Holder, text: str) -> Understanding:
    understood = understand(table, dialect, Message(holder.seat, text, _board_time(table)))
    _stop_if_refused(table, holder, understood.says)
    if understood.asks is not None or not understood.commands:
        raise _not_entered(table, holder, understood.says if understood.asks else [])
    return understood


def _stop_if_refused(table: Table, holder: Holder, events: Sequence[Event]) -> None:
    if refusals := [event for event in events if isinstance(event, Refusal) and event.to == holder.seat]:
        raise _not_entered(table, holder, refusals)


def _not_entered(table: Table, holder: Holder, events: Sequence[Event]) -> UserError:
    his = [event for event in events if isinstance(event, PrivateEvent) and event.to == holder.seat]
    if not his:
        return UserError(Phrase("No order can be read in that. Write it as {player} would.", player=holder.name))
    return UserError(
        Phrase(
            "Nothing was entered; give the whole order again. {player} would have been told: {answer}",
            player=holder.name,
            answer=markup.write(markup.join(map(table.draft, his)), "plain"),
        )
    )


def _board_time(table: Table) -> datetime:
    """What players send is stamped by the board's clock, to the second."""
    return (table.now + clock_lead(table.session, table.game)).replace(microsecond=0)
