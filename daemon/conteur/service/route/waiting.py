"""When something that came in must wait before it is read."""

from datetime import datetime

from conteur.service.restoring.holding import hold_on, surveyed_until
from conteur.service.table import Table
from conteur.service.turns.absences import has_turns
from conteur.store.tables import Incoming

IN_PRIVATE = Incoming.kind.in_(("message", "mail", "unreadable")) | Incoming.room.is_not(None)
IN_PUBLIC = Incoming.kind.in_(("post", "edit")) & Incoming.room.is_(None)


def must_wait(table: Table, channel: str, sent_at: datetime) -> bool:
    """`channel` is "posts" or "messages"."""
    restore = hold_on(table.game)
    # The turn may have been closed early after the backup, and this belong to the next one.
    if restore and restore.told_at is None and has_turns(table) and sent_at > surveyed_until(table.context, restore):
        return True
    for timer in table.state.timers.values():
        # Until a chapter's fate is known, nobody can tell whether this came before it or after.
        if timer.awaits and timer.closes == "posts":
            return True
        # The deadline may yet move, and this would then be in time.
        if timer.running and timer.closes == channel and sent_at > table.cutoff(timer) and not table.game.paused_at:
            return True
        # The turn may have closed on time after the backup, and this belong to the next one.
        if restore and timer.running and sent_at > table.cutoff(timer):
            return True
    return False
