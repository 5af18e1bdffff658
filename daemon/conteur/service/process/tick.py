"""Does whatever is due that needs no network. It is short, and safe to repeat."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from weakref import WeakKeyDictionary

from sqlalchemy import exists, or_, select

from conteur.service.chapters.held import held_chapters
from conteur.service.chapters.waiting import attend_to_chapters
from conteur.service.collect.sources import SECOND, sources_of
from conteur.service.config import Config
from conteur.service.context import ACTIVE, Context, describe, log
from conteur.service.process.resting import TOTAL_CHANGES, Glance, Rest
from conteur.service.rooms.access import plan_rooms
from conteur.service.route.inbox import handle_inbox
from conteur.service.signups.topic import advance_signups
from conteur.service.starting.lobby import advance_lobby
from conteur.service.table import Table, open_table
from conteur.service.turns.absences import step_over_absences
from conteur.service.turns.deadlines import close_if_due
from conteur.service.turns.questions import attend_to_questions, recall_time
from conteur.service.turns.reminders import reminder_time, send_reminders
from conteur.service.undo.held import bring_back
from conteur.store.changes import Changes
from conteur.store.database import Database
from conteur.store.tables import Game, Incoming, Outgoing, Source

LONGEST_REST = timedelta(seconds=30)
"""For what neither changes a game nor has a date in it, such as a member's own settings."""

_ANY_WAITING = or_(exists().where(Incoming.status == "pending"), exists().where(Outgoing.status == "draft"))
_NEWS = Glance(select(TOTAL_CHANGES, _ANY_WAITING))
_GAMES = Glance(
    select(Game.id, Changes.total)
    .outerjoin(Changes, Changes.game_id == Game.id)
    .where(Game.stage.in_(ACTIVE))
    .order_by(Game.id)
)
_READINGS = Glance(select(Source.key, Source.read_at, Source.failing_since))


@dataclass(frozen=True)
class _Visit:
    rest: Rest
    awaited: list[str]
    """The sources still to be read past its deadline. It rests until they move, so a dead board's games cost little."""


@dataclass
class _Memory:
    config: Config
    rest: Rest | None = None
    games: dict[int, _Visit] = field(default_factory=dict)


_memories: WeakKeyDictionary[Database, _Memory] = WeakKeyDictionary()


def tick(context: Context) -> None:
    memory, now = _memories.get(context.database), context.clock.now()
    if memory is None or memory.config is not context.config:
        memory = _memories[context.database] = _Memory(context.config)
    ((changes, any_waiting),) = _NEWS.rows(context)
    if memory.rest and memory.rest.lasts(changes, now):
        return
    if any_waiting:
        handle_inbox(context)
        attend_to_chapters(context)
    is_awaiting = any(game.awaited for game in memory.games.values())
    readings = {key: reading for key, *reading in _READINGS.rows(context)} if is_awaiting else {}
    memory.games = {
        game_id: _attend(context, game_id, own, readings, memory.games.get(game_id))
        for game_id, own in _GAMES.rows(context)
    }
    # A game that may not rest is visited at each change, and otherwise once a second.
    ends = [game.rest.until if game.rest.until > game.rest.since else now + SECOND for game in memory.games.values()]
    memory.rest = Rest(changes, now, min([now + (SECOND if any_waiting else LONGEST_REST), *ends]))


def _attend(
    context: Context, game_id: int, changes: int | None, readings: Mapping[str, object], last: _Visit | None
) -> _Visit:
    def news(awaited: list[str]) -> object:
        return changes, [readings.get(key) for key in awaited]

    now = context.clock.now()
    if last and last.rest.lasts(news(last.awaited), now):
        return last
    try:
        with open_table(context, game_id) as table:
            _advance(table)
            awaited = _awaited(table)
            return _Visit(Rest(news(awaited), table.now, _next_visit(table, bool(awaited))), awaited)
    except Exception as error:
        _note_problem(context, game_id, describe(error))
        return _Visit(Rest(None, now, now), [])


def _awaited(table: Table) -> list[str]:
    due = table.game.next_due
    if due is None or due > table.now:
        return []
    sources = sources_of(table.session, table.context.config, table.game)
    return [source.key for source in sources if source.read_at is None or source.read_at <= due + table.timing.grace]


def _next_visit(table: Table, awaits_a_reading: bool) -> datetime:
    game, now = table.game, table.now
    moments = [now + min(LONGEST_REST, table.timing.poll), game.greeting_ends_at]
    moments += [question.default_at or recall_time(table, question) for question in table.open_questions()]
    if game.stage == "playing" and not game.paused_at:
        if game.next_due and game.next_due <= now and not awaits_a_reading:
            return now
        for timer in table.state.timers.values():
            moments += [timer.due, reminder_time(table, timer)]
    return min(moment for moment in moments if moment and moment > now)


def _advance(table: Table) -> None:
    if table.game.problem:
        table.game.problem = None
    if table.game.stage == "playing":
        bring_back(table)
    if table.game.paused_at:
        return
    attend_to_questions(table)
    if table.game.stage != "playing":
        plan_rooms(table)
    if table.game.stage == "signups":
        advance_signups(table)
    elif table.game.stage in ("preparing", "greeting"):
        advance_lobby(table)
    elif table.game.stage == "playing" and not held_chapters(table.session, table.game):
        step_over_absences(table)
        close_if_due(table)
        if _is_up_to_date(table):
            send_reminders(table)


def _is_up_to_date(table: Table) -> bool:
    """Just after a restart, a player may have acted in something that has not been fetched yet."""
    stale = table.now - 3 * table.timing.poll
    sources = sources_of(table.session, table.context.config, table.game)
    return all((source.tried_at and source.tried_at > stale) or source.failing_since for source in sources)


def _note_problem(context: Context, game_id: int, problem: str) -> None:
    """One game's failure stops no other, and is logged once rather than at every tick."""
    with context.database.transaction() as session:
        game = session.get_one(Game, game_id)
        if game.problem != problem:
            log.error("%s is stuck: %s", game.name, problem)
            game.problem = problem
