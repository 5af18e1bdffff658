"""Reads in each player's profile where he wants his reminders, and only when one is about to go."""

from datetime import timedelta

from sqlalchemy import bindparam, or_, select

from conteur.boards.board import Board, NotAllowed, Profile
from conteur.reading.words import tidy
from conteur.service.collect import sources
from conteur.service.contacts.destinations import LONGEST_FIELD
from conteur.service.contacts.notices import ProfilesUnreadable
from conteur.service.contacts.occasions import DEADLINE
from conteur.service.context import Context, describe, log
from conteur.service.table import open_table
from conteur.store.contacts import Contact, Nudge
from conteur.store.tables import Game, Source

PROFILES_A_STEP = 3
LONGEST_PAUSE = timedelta(minutes=5)

# The first wait before a deadline's reminder may be longer, and keeps a secret: it is never cut short.
_CLOCK_WAS_PUT_BACK = (Nudge.retry_at > bindparam("latest")) & ((Nudge.kind != DEADLINE) | (Nudge.attempts > 0))
_UNREAD = (
    select(Nudge)
    .join(Game)
    .where(Nudge.status == "unread", Nudge.expires_at > bindparam("now"))
    .where(Game.board == bindparam("board"), Game.stage == "playing")
    .where(or_(Nudge.retry_at.is_(None), Nudge.retry_at <= bindparam("now"), _CLOCK_WAS_PUT_BACK))
    .order_by(Nudge.attempts, Nudge.id)
)


def read_contacts(context: Context, name: str, board: Board) -> None:
    label = context.config.boards[name].reminder_field
    if label is None:
        return
    try:
        for _ in range(PROFILES_A_STEP):
            if context.stopping.is_set() or not (found := _next(context, name)):
                return
            nudge, remote_id = found
            try:
                written = _field(board.read_profile(remote_id), label)
            except Exception as error:
                _note_failure(context, name, nudge, error)
                return
            _store(context, name, nudge, written)
    except Exception as error:
        log.error("%s: a profile could not be stored: %s", name, describe(error))


def _next(context: Context, name: str) -> tuple[Nudge, str] | None:
    with context.database.transaction() as session:
        nudge = session.scalars(_UNREAD, _keys(context, name)).first()
        if nudge is None or not sources.may_connect(context, session, sources.login_key(name)):
            return None
        is_down = sources.row_for(session, Source, sources.inbox_key(name)).failing_since is not None
        return None if is_down else (nudge, nudge.member.remote_id)


def _field(profile: Profile, label: str) -> str:
    wanted = tidy(label).casefold().rstrip(" :")
    values = (value for key, value in profile.fields.items() if tidy(key).casefold() == wanted)
    return tidy(next(values, ""))[:LONGEST_FIELD]


def _store(context: Context, name: str, nudge: Nudge, written: str) -> None:
    with context.database.transaction() as session:
        if contact := session.get(Contact, nudge.member_id):
            contact.last_read = written
        elif written:
            session.add(Contact(member_id=nudge.member_id, last_read=written))
        for waiting in session.scalars(_UNREAD.filter(Nudge.member_id == nudge.member_id), _keys(context, name)):
            waiting.status = "read"


def _note_failure(context: Context, name: str, failed: Nudge, error: Exception) -> None:
    with open_table(context, failed.game_id) as table:
        sources.note_refusal(context, table.session, sources.login_key(name), error)
        nudge = table.session.get_one(Nudge, failed.id)
        nudge.attempts += 1
        waiting = {nudge}
        if not isinstance(error, NotAllowed):
            # They all wait, or a slow board would cost its worker a time-out at every step.
            waiting.update(table.session.scalars(_UNREAD, _keys(context, name)))
            # Their tries count together, or a large table's reminders would go stale before the last was spent.
            if (tries := sum(each.attempts for each in waiting)) < sources.TRIES_BEFORE_GIVING_UP:
                for each in waiting:
                    each.retry_at = table.now + sources.backoff(tries, LONGEST_PAUSE)
                return
        for each in waiting:
            if each.status == "unread":
                # The field as it was last read will have to do.
                each.status = "read"
    with open_table(context, failed.game_id) as table:
        if table.first_time("profiles-unreadable"):
            log.warning("%s: a profile could not be read: %s", table.game.name, describe(error))
            table.tell(ProfilesUnreadable(describe(error)))


def _keys(context: Context, name: str) -> dict[str, object]:
    now = context.clock.now()
    return {"board": name, "now": now, "latest": now + LONGEST_PAUSE}
