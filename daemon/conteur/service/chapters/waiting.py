"""While she says nothing: the table hears of a delay, and the draft goes as it is or she is reminded of it."""

from collections.abc import Iterator
from datetime import datetime, timedelta

from sqlalchemy import select
from sqlalchemy.orm import Session

from conteur.game.timers import DAY
from conteur.service.chapters import notices
from conteur.service.chapters.held import awaiting_her
from conteur.service.chapters.releasing import release
from conteur.service.context import Context, describe, log
from conteur.service.notices import Delayed
from conteur.service.table import Table, open_table
from conteur.service.turns import hours
from conteur.store.chapters import Chapter
from conteur.store.tables import Game, Outgoing

NOTICEABLE = timedelta(minutes=15)
_WITH_DRAFTS = select(Outgoing.game_id).filter_by(status="draft").distinct()


def attend_to_chapters(context: Context) -> None:
    """Also in games that have ended."""
    with context.database.transaction() as session:
        games = session.scalars(_WITH_DRAFTS).all()
    for game_id in filter(None, games):
        try:
            with open_table(context, game_id) as table:
                _attend(table)
        except Exception as error:
            with open_table(context, game_id) as table:
                if table.first_time(f"draft stuck:{describe(error)}"):
                    log.error("%s: a draft is stuck: %s", table.game.name, describe(error))


def chapter_dates(context: Context, session: Session) -> Iterator[datetime]:
    """When there will be something to do about a draft."""
    for game_id in session.scalars(_WITH_DRAFTS).all():
        table = Table(context, session, session.get_one(Game, game_id))
        for chapter in awaiting_her(session, table.game):
            yield chapter.drafted_at + NOTICEABLE
            yield chapter.default_at or _recall_time(table, chapter)


def _attend(table: Table) -> None:
    waiting = awaiting_her(table.session, table.game)
    if not waiting:
        # The chapter was withdrawn, and something is left behind it.
        release(table)
    if table.game.paused_at or not waiting:
        return
    overdue = [chapter for chapter in waiting if chapter.default_at and chapter.default_at <= table.now]
    for chapter in overdue:
        chapter.settled_at = table.now
    if overdue:
        release(table)
        table.tell(*(notices.DraftSentAsItWas(chapter.id) for chapter in overdue))
        return
    first = waiting[0]
    if table.now >= first.drafted_at + NOTICEABLE and table.first_time(f"late:{first.drafted_at.isoformat()}"):
        _tell_of_delay(table, first)
    if not first.default_at and _recall_time(table, first) <= table.now and table.first_time(f"draft:{first.id}"):
        table.tell(notices.DraftStillWaits(first.id))


def _tell_of_delay(table: Table, chapter: Chapter) -> None:
    """Unless that is the last thing that it was told."""
    posts = select(Outgoing.label).filter_by(game_id=table.game.id, kind="post", recipient=chapter.row.recipient)
    last = table.session.scalar(posts.where(Outgoing.status != "draft").order_by(Outgoing.id.desc()).limit(1))
    if last != Delayed.__name__:
        table.tell(notices.StoryDelayed(chapter.row.recipient))


def _recall_time(table: Table, chapter: Chapter) -> datetime:
    return hours.when_awake(chapter.drafted_at + DAY, table.state.options.zone, table.timing)
