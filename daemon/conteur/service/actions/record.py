"""The log of who did what."""

from conteur.service.actions.request import Actor, Request
from conteur.service.table import Table
from conteur.store.masters import Act


def record_act(table: Table, request: Request, by: Actor, after: int) -> None:
    """`after` is the journal's last entry before she acted."""
    act = Act(
        game_id=table.game.id,
        at=table.now,
        who=by.name,
        door=by.door,
        verb=request.verb,
        arguments=dict(request.arguments),
        after_entry=after,
        last_entry=table.last_entry,
    )
    table.session.add(act)
    table.session.flush()
