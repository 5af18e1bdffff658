"""The health of what is polled: when to try next, how far it has been read, and when it was down."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime, timedelta
from typing import Literal, TypeVar, cast

from sqlalchemy import bindparam, select, update
from sqlalchemy.orm import Session

from conteur.boards.board import BoardError, Flooded
from conteur.errors import UserError
from conteur.rules import find_rules
from conteur.service.config import Config
from conteur.service.context import Context, describe, log
from conteur.service.health import unrecorded
from conteur.store.tables import Game, Login, Outage, RoomTopic, Source

MAIL = "mail"
SECOND = timedelta(seconds=1)
EAGER_POLL = timedelta(seconds=15)
"""The longest pause while a turn waits for a source whose clock is behind ours."""

TRIES_BEFORE_GIVING_UP = 5
"""With `backoff` they take over seven minutes, and so outlast a board's bad spell."""

Kind = Literal["topic", "room", "inbox", "mail"]
Row = TypeVar("Row", Source, Login)
_BY_KEY = {kind: select(kind).where(kind.key == bindparam("key")) for kind in (Source, Login)}


def topic_key(game: Game, room: RoomTopic | None = None) -> str:
    return f"room:{room.id}" if room else f"topic:{game.id}"


def kind_of(source: Source) -> Kind:
    return cast("Kind", source.key.partition(":")[0])


def watched_rooms(game: Game) -> list[RoomTopic]:
    """Those that are empty too: to stop reading one would show that its role has nothing left to order."""
    if game.stage != "playing" or not find_rules(game.rules).room_names:
        return []
    return [room for room in game.rooms if room.status == "open" and room.takes_orders]


def inbox_key(board: str) -> str:
    return f"inbox:{board}"


def login_key(board: str) -> str:
    return f"board:{board}"


def row_for(session: Session, kind: type[Row], key: str) -> Row:
    row: Row | None = session.info.get((kind, key))
    if row is None or row not in session:
        row = cast("Row | None", session.scalar(_BY_KEY[kind], {"key": key}))
    if row is None:
        row = kind(key=key)
        session.add(row)
        session.flush()
    # A session forgets a row that nobody holds, and would fetch it again at each use.
    session.info[kind, key] = row
    return row


def sources_of(session: Session, config: Config, game: Game) -> list[Source]:
    return [row_for(session, Source, key) for key in source_keys(config, game)]


def source_keys(config: Config, game: Game) -> list[str]:
    """All the ways in which this game's players reach it."""
    keys = [topic_key(game), *([inbox_key(game.board)] if game.mode == "live" else [])]
    if config.mail and game.mode != "shadow" and any(holder.address_confirmed for holder in game.seats):
        keys.append(MAIL)
    return keys + [topic_key(game, room) for room in watched_rooms(game)]


def clock_lead(session: Session, game: Game) -> timedelta:
    """How far the board's clock is ahead of ours, if it is."""
    inbox = row_for(session, Source, inbox_key(game.board))
    return max(inbox.read_at - inbox.tried_at, timedelta(0)) if inbox.read_at and inbox.tried_at else timedelta(0)


def backoff(failures: int, most: timedelta = timedelta(minutes=5)) -> timedelta:
    return min(timedelta(seconds=30) * (1 << min(failures - 1, 10)), most)


def is_due(context: Context, source: Source, games: Sequence[Game]) -> bool:
    now, timing = context.clock.now(), context.config.timing
    if source.retry_at:
        # The clock may have been put back.
        return now >= source.retry_at or (source.tried_at is not None and now < source.tried_at)
    if source.tried_at is None or not timedelta(0) <= now - source.tried_at < timing.poll:
        return True
    cutoffs = [game.next_due + timing.grace for game in games if game.next_due]
    uncovered = [cutoff for cutoff in cutoffs if source.read_at is None or source.read_at <= cutoff]
    return any(now >= _next_try(cutoff, source.tried_at, source.read_at) for cutoff in uncovered)


def _next_try(cutoff: datetime, tried_at: datetime, read_at: datetime | None) -> datetime:
    """When a reading may vouch for a cutoff that none has reached yet."""
    # Boards stamp to the second, so a reading covers a deadline only from the second after it.
    earliest = cutoff + SECOND
    if tried_at < earliest:
        return earliest
    shortfall = cutoff - read_at if read_at else EAGER_POLL
    # The pauses also grow with the wait, or a board whose clock stands still would be read every second.
    return tried_at + min(max(SECOND, shortfall, tried_at - earliest), EAGER_POLL)


def may_connect(context: Context, session: Session, key: str) -> bool:
    login = row_for(session, Login, key)
    is_paused = login.paused_until is not None and context.clock.now() < login.paused_until
    return login.refusal is None and not is_paused and not has_unrecorded_refusal(context, key)


def has_unrecorded_refusal(context: Context, key: str) -> bool:
    _, error = unrecorded.failures(context).get(key, (None, None))
    return unrecorded.is_refusal(error)


def note_refusal(context: Context, session: Session, key: str, error: Exception) -> None:
    """Heeds an error that concerns the whole account."""
    login = row_for(session, Login, key)
    if unrecorded.is_refusal(error):
        login.refusal = str(error)
        log.error("%s: %s. Nothing will log in until you run `conteur retry-login`.", key, str(error).rstrip("."))
    elif isinstance(error, BoardError) and error.retry_after and not isinstance(error, Flooded):
        login.paused_until = context.clock.now() + error.retry_after


def retry_now(session: Session, now: datetime) -> None:
    """Ends the back-off of every source that is failing."""
    session.execute(update(Source).where(Source.retry_at.is_not(None)).values(retry_at=now))


def retry_logins(context: Context) -> list[str]:
    with context.database.transaction() as session:
        refused = session.scalars(select(Login).where(Login.refusal.is_not(None))).all()
        for login in refused:
            login.refusal = None
        retry_now(session, context.clock.now())
        return [login.key for login in refused]


def check_login(context: Context, key: str) -> None:
    with context.database.transaction() as session:
        if not may_connect(context, session, key):
            raise UserError(row_for(session, Login, key).refusal or "the board asked for a pause")


@contextmanager
def recording_failure(context: Context, source_key: str, login: str) -> Iterator[None]:
    """A source that fails is tried again later, and stops no other."""
    record_late(context, login)
    try:
        yield
    except Exception as error:
        unrecorded.keep(context, login, source_key, error)
        record_late(context, login)


def record_late(context: Context, login: str) -> None:
    """Raises while the database can't take this account's last failure, so that nothing is tried before it has."""
    if (failure := unrecorded.failures(context).get(login)) is None:
        return
    source_key, error = failure
    now, reason = context.clock.now(), describe(error)
    with context.database.transaction() as session:
        source = row_for(session, Source, source_key)
        is_new = source.error != reason
        if source.failing_since is None:
            # It went down at some time since the last poll; a daemon that was off can't blame it for longer.
            source.failing_since = max(source.tried_at or now, now - context.config.timing.poll)
        source.failures += 1
        source.tried_at, source.retry_at, source.error = now, now + backoff(source.failures), reason
        session.flush()
        note_refusal(context, session, login, error)
    unrecorded.forget(context, login)
    if is_new:
        log.warning("%s: %s", source_key, reason)


def note_success(session: Session, key: str, now: datetime, read_at: datetime | None) -> Source:
    source = row_for(session, Source, key)
    if source.failing_since:
        session.add(Outage(source=key, began_at=source.failing_since, ended_at=now))
        log.info("%s: works again", key)
    source.failures, source.failing_since, source.retry_at, source.error = 0, None, None, None
    source.tried_at, source.read_at = now, read_at or source.read_at
    return source


def time_down(session: Session, sources: Sequence[Source], start: datetime, end: datetime) -> timedelta:
    """How long, between two moments, at least one of these sources was down."""
    overlapping = select(Outage.began_at, Outage.ended_at).where(
        Outage.source.in_(source.key for source in sources), Outage.ended_at > start, Outage.began_at < end
    )
    total, covered = timedelta(0), start
    for began_at, ended_at in session.execute(overlapping.order_by(Outage.began_at)):
        until = min(ended_at, end)
        if until > covered:
            total += until - max(began_at, covered)
            covered = until
    return total
