"""Does whatever is due that needs no network. It is short, and safe to repeat."""

from datetime import timedelta

from conteur.service import notices
from conteur.service.absences import step_over_absences
from conteur.service.chapters.held import held_chapters
from conteur.service.chapters.waiting import attend_to_chapters
from conteur.service.context import ACTIVE_GAMES, Context, describe, log
from conteur.service.deadlines import close_if_due
from conteur.service.inbox import handle_inbox
from conteur.service.lobby import advance_lobby
from conteur.service.questions import attend_to_questions
from conteur.service.reminders import send_reminders
from conteur.service.rooms.access import plan_rooms
from conteur.service.signups.topic import advance_signups
from conteur.service.sources import kind_of, sources_of
from conteur.service.table import Table, open_table
from conteur.service.undo.held import bring_back
from conteur.store.tables import Game

REPORT_OUTAGE_AFTER = timedelta(minutes=30)


def tick(context: Context) -> None:
    handle_inbox(context)
    attend_to_chapters(context)
    with context.database.transaction() as session:
        games = session.scalars(ACTIVE_GAMES).all()
    for game in games:
        try:
            with open_table(context, game.id) as table:
                _advance(table)
        except Exception as error:
            _note_problem(context, game, describe(error))


def _advance(table: Table) -> None:
    if table.game.problem:
        table.game.problem = None
    _report_outages(table)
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


def _report_outages(table: Table) -> None:
    for source in sources_of(table.session, table.context.config, table.game):
        since = source.failing_since
        if since and table.now - since >= REPORT_OUTAGE_AFTER:
            if table.first_time(f"down:{source.key}:{since.isoformat()}"):
                table.tell(notices.SourceDown(kind_of(source), since, source.error or ""))
            return


def _note_problem(context: Context, game: Game, problem: str) -> None:
    """One game's failure stops no other, and is logged once rather than at every tick."""
    if game.problem != problem:
        log.error("%s is stuck: %s", game.name, problem)
        with open_table(context, game.id) as table:
            table.game.problem = problem
