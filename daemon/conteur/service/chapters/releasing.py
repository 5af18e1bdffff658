"""Lets out the chapters that she has settled, in their order, with all that was held behind them."""

import json
from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime

from sqlalchemy import inspect, select

from conteur.game.commands import Delivered, MoveDeadline, to_json
from conteur.game.events import DeadlineMoved
from conteur.game.ruleset import decide
from conteur.game.timers import next_minute, tolerance
from conteur.service.chapters.drafting import event_with, telling_of
from conteur.service.chapters.held import held_chapters
from conteur.service.chapters.notices import StoryDelayed
from conteur.service.deliver.outbox import drop_unsent
from conteur.service.overrule_notices import Resumed
from conteur.service.rooms.access import plan_rooms
from conteur.service.table import Table
from conteur.store.chapters import Chapter
from conteur.store.tables import Incoming, Outgoing
from conteur.story.telling import Telling

_STATE_A_DEADLINE = (DeadlineMoved.__name__, Resumed.__name__)


def settle(table: Table, chapter: Chapter) -> None:
    chapter.settled_at = table.now
    release(table)


def release(table: Table) -> None:
    released: list[Chapter] = []
    for chapter in held_chapters(table.session, table.game):
        if chapter.settled_at is None:
            break
        _write_out(table, chapter)
        released.append(chapter)
    still_held = held_chapters(table.session, table.game)
    for row in _drafts(table):
        if not still_held or row.id < still_held[0].row_id:
            _let_go(table, row)
    if not still_held:
        unsaid = (Outgoing.label == StoryDelayed.__name__, Outgoing.first_tried_at.is_(None))
        drop_unsent(table.session, Outgoing.game_id == table.game.id, *unsaid)
        if released:
            _give_time_back(table, released[0].drafted_at)
        plan_rooms(table)


def as_it_would_go(table: Table, chapter: Chapter) -> Telling:
    """With the deadlines that the table would have if it were posted now."""
    telling, later = telling_of(chapter), _later_deadlines(table, chapter)
    if not later:
        return telling
    event = event_with(chapter, {table.state.timers[name].due: due for name, due in later.items()})
    narration = table.narration()
    again = narration.narrator.tell_in_parts(event, narration.stage)
    return replace(telling, facts=again.facts) if isinstance(again, Telling) else telling


def _later_deadlines(table: Table, chapter: Chapter) -> dict[str, datetime]:
    """The rules know what a late post does to the turn that it opens, so they are asked."""
    signal = chapter.row.signal
    opened = [timer for timer in table.state.timers.values() if signal and timer.awaits == signal]
    if not signal or not opened:
        return {}
    after = decide(table.rules, table.state, Delivered(signal, table.now), table.now)[0].timers
    return {timer.name: after[timer.name].due for timer in opened if after[timer.name].due > timer.due}


def _write_out(table: Table, chapter: Chapter) -> None:
    telling, row = as_it_would_go(table, chapter), chapter.row
    # A post behind this one may state a deadline that is about to change.
    needs_saying = any(later.label in _STATE_A_DEADLINE for later in _drafts(table))
    # The latest first, since the rules keep some deadlines ahead of others.
    for name, due in sorted(_later_deadlines(table, chapter).items(), key=lambda move: move[1], reverse=True):
        table.apply(MoveDeadline(name, due, announced=needs_saying))
    first, *more = table.narration().parts(telling.facts if chapter.her_post_at else telling.whole)
    behind = [later for later in _drafts(table) if later.kind == "post" and later.id > row.id] if more else []
    signal, row.signal, row.text = row.signal, None, first
    _let_go(table, row)
    for part in more:
        row = _copy(table, row)
        row.text = part
    row.signal = signal
    _move_to_the_back(table, behind)
    if signal and chapter.her_post_at:
        # The vote opens from her post, and players need not wait for the facts that follow it.
        at, body = chapter.her_post_at, json.dumps(to_json(Delivered(signal, chapter.her_post_at)))
        table.session.add(Incoming(kind="report", game_id=table.game.id, body=body, sent_at=at, seen_at=table.now))


def _move_to_the_back(table: Table, rows: Sequence[Outgoing]) -> None:
    """Posts go in the order of their ids, and a long story has just been given new ones."""
    chapters = {chapter.row_id: chapter for chapter in held_chapters(table.session, table.game)}
    for row in rows:
        copy = _copy(table, row)
        if row.id in chapters:
            chapters[row.id].row = copy
        table.session.flush()
        table.session.delete(row)


def _copy(table: Table, row: Outgoing) -> Outgoing:
    copy = Outgoing(**{name: getattr(row, name) for name in inspect(Outgoing).column_attrs.keys() if name != "id"})  # noqa: SIM118
    table.session.add(copy)
    table.session.flush()
    return copy


def _let_go(table: Table, row: Outgoing) -> None:
    # A post waits one flood delay from `created_at`, and keeps the private messages behind it meanwhile.
    row.status, row.created_at = "pending", table.now


def _give_time_back(table: Table, since: datetime) -> None:
    """For deadlines that do not wait for a post, as in Challenges."""
    for timer in list(table.state.timers.values()):
        lost = (table.game.paused_at or table.now) - max(since, timer.set_at)
        if timer.running and lost > tolerance(timer.length):
            table.apply(MoveDeadline(timer.name, next_minute(timer.due + lost)))


def _drafts(table: Table) -> Sequence[Outgoing]:
    rows = select(Outgoing).filter_by(game_id=table.game.id, status="draft")
    return table.session.scalars(rows.order_by(Outgoing.id)).all()
