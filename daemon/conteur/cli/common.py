"""What several commands share."""

import json
import re
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING

import click

from conteur.errors import UserError

if TYPE_CHECKING:
    from conteur.service.context import Context
    from conteur.service.table import Table

LOCAL_CONFIG = Path("conteur.toml")
SYSTEM_CONFIG = Path("/etc/conteur/conteur.toml")


def _default_config() -> Path:
    try:
        return SYSTEM_CONFIG if SYSTEM_CONFIG.exists() and not LOCAL_CONFIG.exists() else LOCAL_CONFIG
    except PermissionError:
        # As under `sudo -u conteur`, from a folder that this user can't enter.
        return SYSTEM_CONFIG


config_option = click.option(
    "--config",
    type=click.Path(path_type=Path),
    envvar="CONTEUR_CONFIG",
    default=_default_config,
    help=f"Default: $CONTEUR_CONFIG, ./{LOCAL_CONFIG}, then {SYSTEM_CONFIG}.",
)
vocabulary_option = click.option(
    "--vocabulary", type=click.Path(exists=True, file_okay=False, path_type=Path), help="A folder of your own words."
)
json_option = click.option("--json", "as_json", is_flag=True, help="Print one line of JSON for each result.")
board_option = click.option(
    "--board", metavar="NAME", help="The forum engine, if it is not recognised. With --config, a board's name in it."
)
described_option = click.option(
    "--config", type=click.Path(path_type=Path), help="For a custom board or skin: the config that describes it."
)


def _marker(_context: click.Context, _option: click.Parameter, written: str | None) -> object:
    from conteur.game.marker import parse_marker

    try:
        return None if written is None else parse_marker(written)
    except ValueError as error:
        raise click.BadParameter(str(error)) from None


marker_option = click.option(
    "--marker",
    callback=_marker,
    help='What makes a vote: a colour, bold, or "##vote". Default: red, or bold on an engine without colours.',
)
yes_option = click.option("--yes", is_flag=True, help="Don't ask first.")


@contextmanager
def open_context(path: Path) -> Iterator["Context"]:
    from sqlalchemy.exc import DBAPIError

    from conteur.clock import SystemClock
    from conteur.service.config import load_config
    from conteur.service.context import Context
    from conteur.service.process.afresh import open_database

    config = load_config(path)
    try:
        database = open_database(config.database)
    except UserError as error:
        raise UserError(f"{path}: database: {error}") from None
    try:
        yield Context(config, database, SystemClock())
    except DBAPIError as error:
        raise database.explain(error) from None
    finally:
        database.close()


@contextmanager
def open_game(path: Path, name: str, even_if_over: bool = False) -> Iterator["Table"]:
    from conteur.service.actions.finding import table_named

    with open_context(path) as context, table_named(context, name, even_if_over) as table:
        yield table


def harmless(text: str) -> str:
    """A player's text can't send commands to the terminal."""
    return re.sub(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]", "", text)


def say(text: str = "", err: bool = False) -> None:
    click.echo(harmless(text), err=err)


def say_json(value: object) -> None:
    click.echo(json.dumps(value, default=datetime.isoformat))


def when(moment: datetime) -> str:
    return f"{moment:%a %d %b %Y, %H:%M %Z}"
