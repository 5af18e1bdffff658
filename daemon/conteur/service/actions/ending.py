"""Stopping a game before its rules do."""

from conteur.phrases import Phrase
from conteur.service.actions.request import Report
from conteur.service.outbox import drop_unsent
from conteur.service.table import BY_MASTER, Table
from conteur.store.tables import Outgoing


def end_game(table: Table, winner: str | None = None) -> Report:
    """With an epilogue. `winner` is one of the rules' sides; by default there is none."""
    raise NotImplementedError


def cancel_game(table: Table) -> Report:
    game = table.game
    game.stage, game.next_due = "cancelled", None
    table.withdraw_questions()
    drop_unsent(table.session, Outgoing.game_id == game.id)
    table.record(table.state, {"type": "Cancel"}, [], BY_MASTER)
    return Report(
        [Phrase("{game} is cancelled.", game=game.name)],
        [Phrase("{game} can't be resumed, and the players are not told.", game=game.name)],
    )
