"""A player who wrote to the bot before he could know that it had stood back has not written in vain."""

from datetime import UTC, datetime

from sqlalchemy import select
from sqlalchemy.orm import Session

from conteur.service.collect import sources
from conteur.service.deliver import outbox
from conteur.service.modes.notices import WriteToMaster
from conteur.service.table import Table
from conteur.store.tables import Game, Mark, Outgoing, Source

_LEFT_LIVE = "left live:"
_NEVER, _FOR_NOW = datetime.min.replace(tzinfo=UTC), datetime.max.replace(tzinfo=UTC)


def note_leaving_live(table: Table) -> None:
    table.first_time(_LEFT_LIVE + (table.now + sources.clock_lead(table.session, table.game)).isoformat())


def heeded_until(session: Session, game: Game) -> datetime:
    """What was sent to the bot by then counts for this game."""
    if game.mode == "live":
        return _FOR_NOW
    keys = session.scalars(select(Mark.key).filter_by(game_id=game.id).where(Mark.key.startswith(_LEFT_LIVE)))
    moments = [datetime.fromisoformat(key.removeprefix(_LEFT_LIVE)) for key in keys]
    for notice in session.scalars(select(Outgoing).filter_by(game_id=game.id, label=WriteToMaster.__name__)):
        if notice.status in outbox.UNSENT:
            return _FOR_NOW
        moments += [notice.sent_at] if notice.sent_at else []
    return max(moments, default=_NEVER)


def may_have_unread(session: Session, game: Game) -> bool:
    """No turn waits for them: she may have taken the game back because the inbox can't be read."""
    read_at = sources.row_for(session, Source, sources.inbox_key(game.board)).read_at
    return read_at is not None and read_at <= heeded_until(session, game)
