"""Votes and orders that an undo has put by come back when their turn opens again."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from sqlalchemy import bindparam, select

from conteur.game.commands import Command, Order, SetVote, SpoiledVote, Unvote, Vote, command_from_json
from conteur.game.match import Match
from conteur.game.orders import JUST_MISSED
from conteur.service.rooms.access import plan_rooms
from conteur.service.table import Table
from conteur.service.undo.journal import Entry, entries, refusal_in, state_before
from conteur.service.undo.replaying import Repeat, attempt, is_running, meant_for, turn_of
from conteur.store.tables import JournalEntry
from conteur.store.undoing import HeldMove

_HELD = select(HeldMove).filter_by(game_id=bindparam("game")).order_by(HeldMove.sequence)


def waiting(table: Table) -> list[HeldMove]:
    return list(table.session.scalars(_HELD, {"game": table.game.id}))


def waiting_entries(table: Table) -> list[Entry]:
    return entries(table, JournalEntry.sequence.in_([row.sequence for row in waiting(table)]))


def hold(table: Table, sequences: set[int]) -> None:
    """In place of those that were held."""
    for row in waiting(table):
        table.session.delete(row)
    table.session.flush()
    turn = turn_of(table.state)
    table.session.add_all(HeldMove(game_id=table.game.id, sequence=each, tried_in=turn) for each in sequences)


def bring_back(table: Table) -> None:
    """Each is tried once in each turn, as soon as that turn runs."""
    timer = table.state.next_timer()
    if timer is None or not timer.running:
        return
    if rows := {row.sequence: row for row in waiting(table) if row.tried_in != timer.name}:
        _try_all(table, rows, timer.name)


def _try_all(table: Table, rows: Mapping[int, HeldMove], turn: str) -> None:
    for entry in entries(table, JournalEntry.sequence.in_(rows)):
        rows[entry.sequence].tried_in = turn
        again = _best_try(table, entry)
        named = meant_for(again.told) if again and not refusal_in(again.told) else None
        is_its_turn = turn_of(state_before(table, entry.sequence)) == turn
        if is_its_turn or (named and named == meant_for(entry.events)):
            table.session.delete(rows[entry.sequence])
            if again:
                again.record(table, table.now)
                table.tell(*again.news, *filter(is_running, again.events))
    plan_rooms(table)


def _best_try(table: Table, entry: Entry) -> Repeat | None:
    again = None
    for command in _as_if_sent_in_time(table, command_from_json(entry.command)):
        again = attempt(table, table.state, entry, command, table.now)
        if again and again.events and not refusal_in(again.told):
            break
    return again


def _as_if_sent_in_time(table: Table, command: Command) -> Iterator[Command]:
    """As it was; or else at the turn's first moment, so that whatever he has sent since comes after it."""
    yield command
    match = table.state
    if isinstance(command, Order | Vote | SetVote | Unvote | SpoiledVote) and isinstance(match, Match):
        moments = [command.sent_at, match.ballot.opened_at if match.ballots else None]
        if isinstance(command, Order) and match.night_closed_at:
            moments.append(match.night_closed_at + JUST_MISSED)
        yield replace(command, sent_at=max(filter(None, moments)))
