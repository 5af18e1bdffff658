"""The log of who did what."""

from contextlib import suppress
from typing import Any

from conteur.errors import UserError
from conteur.service.actions.finding import find_player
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
        arguments=_with_real_names(table, request),
        after_entry=after,
        last_entry=table.last_entry,
    )
    table.session.add(act)
    table.session.flush()


def _with_real_names(table: Table, request: Request) -> dict[str, Any]:
    """She may have typed "diego", or a nickname. One that she has just had forgotten stays as typed."""
    arguments = dict(request.arguments)
    for key in arguments.keys() & {"player", "target"}:
        with suppress(UserError):
            arguments[key] = find_player(table, str(arguments[key])).name
    return arguments
