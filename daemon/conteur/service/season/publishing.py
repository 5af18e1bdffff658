"""Keeps the ranking post and the profiles in step with the ledger.

It compares what the board shows with what it should, and uses no outbox, since an import belongs to no game.
"""

from collections.abc import Callable
from datetime import timedelta

from sqlalchemy import bindparam, select
from sqlalchemy.orm import Session

from conteur.boards.board import Board, Flooded, NotAllowed
from conteur.service.chapters.held import HELD
from conteur.service.collect import sources
from conteur.service.context import Context, describe, log
from conteur.service.deliver.outbox import is_for_courier, unsent_rows
from conteur.service.season.profile_field import update_profiles
from conteur.service.season.ranking_post import update_ranking
from conteur.store.season import PROFILES, RANKING, Publication
from conteur.store.tables import Outgoing

LONGEST_PAUSE = timedelta(minutes=30)

_JOBS: dict[str, Callable[[Context, str, Board], None]] = {RANKING: update_ranking, PROFILES: update_profiles}
"""Each does a little, and clears `due` in a transaction that finds nothing left: an import meanwhile is not missed."""
_PUBLICATIONS = select(Publication).filter_by(board=bindparam("board"))
_UNSENT = unsent_rows(Outgoing.board == bindparam("board"), Outgoing.kind != "mail", Outgoing.status != "draft")


def publish_season(context: Context, name: str, board: Board) -> None:
    try:
        for kind in _ready(context, name):
            if context.stopping.is_set():
                return
            try:
                _JOBS[kind](context, name, board)
            except Exception as error:
                _note_failure(context, name, kind, error)
                return
    except Exception as error:
        log.error("%s: the season can't be published: %s", name, describe(error))


def is_pending(session: Session, board: str) -> bool:
    """Also while it waits to try again."""
    is_due = any(row.due for row in session.scalars(_PUBLICATIONS, {"board": board}))
    return is_due and not _would_tell_an_ending(session)


def _would_tell_an_ending(session: Session) -> bool:
    return any(chapter.row.game and chapter.row.game.stage == "ended" for chapter in session.scalars(HELD).all())


def _ready(context: Context, name: str) -> list[str]:
    config, now = context.config.boards[name], context.clock.now()
    settings = {RANKING: config.ranking_topic, PROFILES: config.xp_field}
    with context.database.transaction() as session:
        ready = set()
        for row in session.scalars(_PUBLICATIONS, {"board": name}).all():
            if row.setting != settings[row.kind]:
                row.setting, row.due = settings[row.kind], True
                row.failures, row.retry_at, row.error = 0, None, None
            if row.kind == PROFILES and row.setting is None:
                row.due = False
            if row.due and (row.retry_at is None or not now < row.retry_at <= now + LONGEST_PAUSE):
                ready.add(row.kind)
        if not ready or not sources.may_connect(context, session, sources.login_key(name)):
            return []
        # The games' own texts go first, and so the epilogue comes before the ranking that it explains.
        if _would_tell_an_ending(session):
            return []
        is_busy = any(map(is_for_courier, session.scalars(_UNSENT, {"board": name}).all()))
        return [] if is_busy else [kind for kind in _JOBS if kind in ready]


def _note_failure(context: Context, name: str, kind: str, error: Exception) -> None:
    reason = describe(error)
    with context.database.transaction() as session:
        sources.note_refusal(context, session, sources.login_key(name), error)
        row = session.get_one(Publication, (name, kind))
        if row.error != reason:
            log.warning("%s: the %s can't be updated: %s", name, kind, reason)
        row.failures, row.error = row.failures + 1, reason
        asked = error.retry_after if isinstance(error, Flooded) and error.retry_after else timedelta(0)
        row.retry_at = context.clock.now() + min(
            max(asked, sources.backoff(row.failures, LONGEST_PAUSE)), LONGEST_PAUSE
        )
        if kind == PROFILES and isinstance(error, NotAllowed):
            row.due, row.retry_at = False, None
