"""The way into the web console."""

from datetime import timedelta
from pathlib import Path

import click

from conteur.cli.common import config_option, open_context, say
from conteur.errors import UserError


@click.command()
@click.argument("master", required=False)
@click.option("--sign-out", is_flag=True, help="End her sessions on every device instead.")
@config_option
def console(master: str | None, sign_out: bool, config: Path) -> None:
    """Print a one-time link to the web console.

    MASTER is the game master's name on the board. It may be left out if there is only one.
    """
    from conteur.service.people import console_links as links
    from conteur.service.process.daemon import is_running

    with open_context(config) as context:
        with context.database.transaction() as session:
            boards = context.config.boards
            known = [(board, name) for board in boards for name in links.master_names(context, session, board)]
            for board, name in _chosen(known, master):
                if sign_out:
                    links.end_sessions(session, board, name, links.member_named(session, board, name))
                    say(f"{name} is signed out of the console everywhere.")
                    continue
                link, minutes = links.new_link(context, session, board, name), links.LINK_LIFE // timedelta(minutes=1)
                say(f"For {name}, on {board}. It works once, within {minutes} minutes:", err=True)
                say(link)
        if not sign_out and not is_running(context):
            say("The daemon serves the console, and is not running. Start `conteur run`, or its service.", err=True)


def _chosen(known: list[tuple[str, str]], master: str | None) -> list[tuple[str, str]]:
    """She has a link for each board on which she runs games."""
    names = sorted({name for _, name in known})
    if not names:
        raise UserError("There is no game master yet. Set game_master under the board's heading in the config.")
    if master is None and len(names) > 1:
        raise UserError(f"For whom? Give one of: {', '.join(names)}.")
    chosen = [(board, name) for board, name in known if master is None or name.casefold() == master.strip().casefold()]
    if not chosen:
        raise UserError(f"{master} runs no game here. Game masters: {', '.join(names)}.")
    return chosen


COMMANDS: tuple[click.Command, ...] = (console,)
