"""Yellow cards, and the absences that cost none."""

from conteur.game.commands import Pardon
from conteur.service.actions.finding import find_player
from conteur.service.actions.request import Report, done
from conteur.service.table import BY_MASTER, Table


def pardon(table: Table, player: str, kind: str | None = None) -> Report:
    holder = find_player(table, player)
    table.apply(Pardon(holder.seat, kind), BY_MASTER)
    return done("The card is taken back, and {player} will be told.", player=holder.name)


def give_card(table: Table, player: str, kind: str | None = None) -> Report:
    """`kind` is inaction or abstention; by default, that of the open turn."""
    raise NotImplementedError


def excuse(table: Table, player: str | None = None, until: str = "", since: str = "", cancel: bool = False) -> Report:
    """No card and no reminder on those dates; with none, in the open turn. With no player, the table skips them."""
    raise NotImplementedError
