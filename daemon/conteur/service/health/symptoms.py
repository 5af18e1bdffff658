"""The troubles that the database shows: logins, polling, sending and games."""

from collections.abc import Iterator, Sequence
from datetime import timedelta

from sqlalchemy import select
from sqlalchemy.orm import Session, selectinload

from conteur.service import notices
from conteur.service.collect import sources
from conteur.service.context import ACTIVE, ACTIVE_GAMES, Context
from conteur.service.deliver.outbox import is_for_courier
from conteur.service.health.troubles import Trouble
from conteur.service.health.unsent import was_reported
from conteur.store.tables import Game, Incoming, Login, Mark, Outgoing, Source

FAILURES = 3
"""In a row, which takes a minute and a half."""
POLL_OVERDUE = timedelta(minutes=10)
UNSENT_FOR = timedelta(minutes=30)
GIVEN_UP_AFTER = timedelta(days=2)
"""What a finished game still can't send by then is no longer a trouble."""

_GAMES = ACTIVE_GAMES.options(selectinload(Game.seats), selectinload(Game.rooms))
_REFUSED = select(Login).where(Login.refusal.is_not(None))
_FAILED = select(Outgoing).where(Outgoing.status == "pending", Outgoing.error.is_not(None)).order_by(Outgoing.id)
_UNAPPLIED = select(Incoming.game_id, Incoming.outcome).where(
    Incoming.status == "pending", Incoming.kind == "report", Incoming.outcome.is_not(None)
)


def recorded_troubles(context: Context, session: Session) -> list[Trouble]:
    """One for each account and kind, however many games it harms."""
    games = session.scalars(_GAMES).all()
    found: dict[str, Trouble] = {}
    for trouble in (
        *_logins(context, session, games),
        *_reading(context, session, games),
        *_sending(context, session),
        *_stuck(session, games),
    ):
        first = found.setdefault(trouble.key, trouble)
        if first.games is not None:
            first.games |= trouble.games or set()
        first.reported |= trouble.reported
    for trouble in found.values():
        is_refused = trouble.kind in ("reading", "late", "sending") and f"login:{trouble.name}" in found
        is_down = trouble.kind == "sending" and f"reading:{trouble.name}" in found
        trouble.is_symptom |= is_refused or is_down
    return list(found.values())


def _logins(context: Context, session: Session, games: Sequence[Game]) -> Iterator[Trouble]:
    accounts = {*map(sources.login_key, context.config.boards), *([sources.MAIL] if context.config.mail else [])}
    for login in session.scalars(_REFUSED).all():
        if login.key in accounts:
            is_mail, reason = login.key == sources.MAIL, str(login.refusal)
            harmed = {game.id for game in games if is_mail or sources.login_key(game.board) == login.key}
            notice = notices.SourceDown("mail" if is_mail else "inbox", context.clock.now(), reason)
            yield Trouble("login", login.key, reason, harmed, notice=notice)


def _reading(context: Context, session: Session, games: Sequence[Game]) -> Iterator[Trouble]:
    now, config = context.clock.now(), context.config
    overdue = now - config.timing.poll - POLL_OVERDUE
    for game in games:
        account, polled = sources.login_key(game.board), sources.sources_of(session, config, game)
        # Where no inbox is read, nothing tells a topic's trouble from the board's.
        inbox = next((source for source in polled if sources.kind_of(source) == "inbox"), None)
        for source in polled:
            kind = sources.kind_of(source)
            name = sources.MAIL if kind == "mail" else account
            if source.failing_since and source.failures >= FAILURES:
                is_local = kind in ("topic", "room")
                if is_local and game.paused_at:
                    continue
                trouble = _unread(source, game.name if is_local else name, {game.id}, is_local)
                if is_local:
                    is_down = inbox is not None and inbox.failing_since is not None
                    trouble.is_symptom = is_down or sources.row_for(session, Login, account).refusal is not None
                if session.get(Mark, (game.id, f"down:{source.key}:{source.failing_since.isoformat()}")):
                    trouble.reported = {game.id}
                yield trouble
            elif source.tried_at and source.tried_at < overdue:
                yield Trouble("late", name, games={game.id})
    # Between games, these are still read for the game masters' commands.
    idle = {sources.inbox_key(board): sources.login_key(board) for board in config.boards}
    for key, name in (idle | ({sources.MAIL: sources.MAIL} if config.mail else {})).items():
        shared = session.get(Source, key)
        if shared and shared.failures >= FAILURES and shared.tried_at and shared.tried_at >= overdue:
            yield _unread(shared, name, set(), is_local=False)


def _unread(source: Source, name: str, games: set[int], is_local: bool) -> Trouble:
    assert source.failing_since
    notice = notices.SourceDown(sources.kind_of(source), source.failing_since, source.error or "")
    return Trouble("topic" if is_local else "reading", name, notice.reason, games, notice=notice)


def _sending(context: Context, session: Session) -> Iterator[Trouble]:
    now = context.clock.now()
    for row in session.scalars(_FAILED).all():
        waited, game = now - (row.first_tried_at or row.created_at), row.game
        is_wanted = not game.paused_at if game and game.stage in ACTIVE else waited < GIVEN_UP_AFTER
        if waited >= UNSENT_FOR and is_wanted and is_for_courier(row):
            name = sources.MAIL if row.kind == "mail" else sources.login_key(row.board)
            games = {game.id} if game else set()
            reported = set(games) if was_reported(session, row) else set()
            yield Trouble("sending", name, str(row.error), games, reported)


def _stuck(session: Session, games: Sequence[Game]) -> Iterator[Trouble]:
    unapplied = {row.game_id: row.outcome for row in session.execute(_UNAPPLIED)}
    for game in games:
        if reason := game.problem or unapplied.get(game.id):
            yield Trouble("stuck", game.name, reason, {game.id})
