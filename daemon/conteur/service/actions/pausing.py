"""Stopping the clock, and starting it again."""

from datetime import datetime

from conteur.errors import UserError
from conteur.game.commands import MoveDeadline
from conteur.game.match import FAIR_NOTICE
from conteur.game.timers import Timer, next_minute
from conteur.phrases import Phrase
from conteur.service import notices
from conteur.service.actions.clock import future_time, withdraw_card_questions
from conteur.service.actions.finding import local, open_timer, require_playing, turn_title
from conteur.service.actions.request import Report, done
from conteur.service.chapters.held import awaiting_her
from conteur.service.contacts.nudges import advance_nudges
from conteur.service.deliver.outbox import drop_unsent
from conteur.service.overrule_notices import Paused, Resumed
from conteur.service.restoring.holding import hold_on
from conteur.service.restoring.resuming import lift_hold, risks
from conteur.service.table import BY_MASTER, Table
from conteur.service.turns.absences import has_turns, keep_deadline
from conteur.store.tables import Outgoing


def pause(table: Table) -> Report:
    """Deadlines, reminders and cards stop. Votes and orders are still taken."""
    require_playing(table)
    game = table.game
    if game.paused_at:
        raise UserError(Phrase("{game} is already paused.", game=game.name))
    game.paused_at = table.now
    drop_unsent(table.session, Outgoing.game_id == game.id, Outgoing.label == notices.Reminder.__name__)
    advance_nudges(table, closing=())
    table.tell(Paused())
    return done("{game} is paused, and the table will be told. What players send is still taken.", game=game.name)


def resume(table: Table, time: str = "") -> Report:
    """By default, the turn gets back the time that it had left."""
    game, paused_at = table.game, table.game.paused_at
    if paused_at is None:
        raise UserError(Phrase("{game} is not paused.", game=game.name))
    warning = []
    if restore := hold_on(game):
        warning = risks(table, restore)
        lift_hold(table, restore)
    game.paused_at = None
    if game.stage != "playing":
        return Report([Phrase("{game} resumes.", game=game.name)], warning)
    for question in table.open_questions():
        if question.default_at:
            question.default_at += table.now - max(paused_at, question.asked_at)
    for chapter in awaiting_her(table.session, game):
        if chapter.default_at:
            chapter.default_at += table.now - max(paused_at, chapter.hers_since or chapter.drafted_at)
    dues = _new_deadlines(table, paused_at, time)
    if not has_turns(table):
        table.tell(Resumed(()))
    # In such an order that none has to push another along.
    is_later = any(due > table.state.timers[name].due for name, due in dues.items())
    for name in sorted(dues, key=lambda name: dues[name], reverse=is_later):
        withdraw_card_questions(table, table.state.timers[name])
        table.apply(MoveDeadline(name, dues[name], announced=not has_turns(table)), BY_MASTER)
        if time.strip():
            keep_deadline(table, table.state.timers[name])
    timers = sorted((table.state.timers[name] for name in dues), key=lambda timer: timer.due)
    resumed = Phrase("{game} resumes, and the table will be told.", game=game.name)
    if not has_turns(table):
        return Report([resumed], warning)
    table.tell(Resumed(tuple((timer.turn, timer.due) for timer in timers)))
    closes = (
        Phrase("New deadline for {turn}: {due}.", turn=turn_title(each.turn), due=local(table, each.due))
        for each in timers
    )
    return Report([resumed, *closes], warning)


def _new_deadlines(table: Table, paused_at: datetime, time: str) -> dict[str, datetime]:
    """A turn whose opening post is not up yet needs none: it will be counted from that post."""
    running = [timer for timer in table.state.timers.values() if timer.running]
    if not time.strip() and not (running and has_turns(table)):
        return {timer.name: _with_time_left(table, timer, paused_at) for timer in running}
    first = open_timer(table)
    if not time.strip():
        chosen = _with_time_left(table, first, paused_at)
    else:
        chosen = future_time(table, time, table.now if time.strip().startswith("+") else first.due)
    if not has_turns(table):
        return {timer.name: chosen for timer in running}
    # The others of the same turn keep their distance from it.
    return {timer.name: chosen + (timer.due - first.due) for timer in [first, *running]}


def _with_time_left(table: Table, timer: Timer, paused_at: datetime) -> datetime:
    stopped_at = max(paused_at, timer.set_at)
    # After days away, the last five minutes of a turn would be over before anybody knew.
    notice = min(FAIR_NOTICE, timer.length, table.now - stopped_at)
    return next_minute(table.now + max(timer.due - stopped_at, notice))
