"""Sharing a game with other game masters, or handing it over."""

from conteur.errors import UserError
from conteur.phrases import Phrase
from conteur.service.actions.request import Report
from conteur.service.overrule_notices import MasterAdded
from conteur.service.people.co_masters import co_masters_of, dismiss, give_lead
from conteur.service.people.masters import secrets_warning
from conteur.service.starting.creation import member_name
from conteur.service.table import Table
from conteur.store.masters import CoMaster


def add_master(table: Table, name: str, lead: bool = False) -> Report:
    """The one who leads is named in the story, and plays the storyteller."""
    game, name = table.game, member_name(name)
    if name.casefold() == table.context.config.boards[game.board].username.casefold():
        raise UserError(Phrase("{name} is the bot's own account, and can't run a game.", name=name))
    row = _named(table, name)
    if _is_lead(table, name) or (row and not lead):
        raise UserError(Phrase("{name} already runs {game}.", name=name, game=game.name))
    if row and row.member and game.master:
        give_lead(table, row)
        table.tell(MasterAdded(game.master_name, True, ()))
        return Report([Phrase("{name} now leads {game}.", name=game.master_name, game=game.name)])
    known = set(map(str, secrets_warning(table.session, table.game)))
    if lead and game.master is None:
        # The first name was never found, and may have been mistyped.
        game.master_name = name
    else:
        for other in co_masters_of(table) if lead else ():
            other.leads_once_found = False
        row = row or CoMaster(game_id=game.id, name=name)
        row.leads_once_found = lead
        table.session.add(row)
    names = {"name": name, "game": game.name}
    added = Phrase("{name} will run {game} too, once the daemon has found that member.", **names)
    handed_over = Phrase("{name} will lead {game} once the daemon has found that member.", **names)
    sees = Phrase("{name} will be able to see every role and order in {game}, and to overrule anything.", **names)
    plays = [line for line in secrets_warning(table.session, table.game) if str(line) not in known]
    return Report([handed_over if lead else added], [sees, *plays])


def remove_master(table: Table, name: str) -> Report:
    """Never the last one."""
    game, name, rows = table.game, member_name(name), co_masters_of(table)
    row, succession = _named(table, name), []
    if _is_lead(table, name):
        row = next((row for row in rows if row.member and game.master), None)
        if row is None:
            raise UserError(Phrase("Nobody else runs {game} yet. Add another game master first.", game=game.name))
        give_lead(table, row)
        succession = [Phrase("{name} now leads {game}.", name=game.master_name, game=game.name)]
    if row is None:
        choices = [game.master_name, *map(_name_of, rows)]
        raise UserError(
            Phrase("{name} does not run {game}. Did you mean: {choices}?", name=name, game=game.name, choices=choices)
        )
    names = {"name": _name_of(row), "game": game.name}
    loses = Phrase("{name} loses all access to {game}. Only another game master can give it back.", **names)
    warning = [loses, *succession] if row.member else []
    dismiss(table, row)
    return Report([Phrase("{name} no longer runs {game}.", **names), *succession], warning)


def _is_lead(table: Table, name: str) -> bool:
    game = table.game
    return name.casefold() in (game.master_name.casefold(), game.master and game.master.name.casefold())


def _named(table: Table, name: str) -> CoMaster | None:
    return next((row for row in co_masters_of(table) if _name_of(row).casefold() == name.casefold()), None)


def _name_of(row: CoMaster) -> str:
    return row.member.name if row.member else row.name
