"""Lifts the hold on a restored game."""

from conteur.phrases import Phrase
from conteur.service.context import offline_board
from conteur.service.deliver.outbox import unsent_rows
from conteur.service.table import Table
from conteur.store.restores import Restore
from conteur.store.tables import Outgoing


def risks(table: Table, restore: Restore) -> list[Phrase]:
    """What she has to agree to, since it can't be ruled out that the table hears something twice."""
    if restore.told_at is None or table.game.mode != "live":
        reason = Phrase("{game} was restored, and has not been compared with the forum.", game=table.game.name)
    elif restore.strays:
        links = list(map(offline_board(table.context, table.game.board).post_url, restore.strays))
        reason = Phrase("The restored game knows nothing of these posts of mine: {links}.", links=links)
    else:
        return []
    return [reason, Phrase("A turn that was closed since the backup will be open again, and be announced again.")]


def lift_hold(table: Table, restore: Restore) -> None:
    restore.resumed_at, table.game.paused_at = table.now, None
    unchecked = unsent_rows(Outgoing.game_id == table.game.id, Outgoing.checked_at.is_(None))
    for row in table.session.scalars(unchecked):
        # The courier then looks for it before sending it.
        row.first_tried_at = row.first_tried_at or restore.taken_at
