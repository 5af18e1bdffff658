"""Experience across games."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

import click
from click.core import ParameterSource

from conteur.cli.common import config_option, json_option, open_context, say, say_json, yes_option
from conteur.errors import UserError

if TYPE_CHECKING:
    from conteur.service.context import Context
    from conteur.service.season.importing import Change

board_option = click.option("--board", metavar="NAME", help="As in [boards.NAME]. Needed if there are several.")


@click.group(invoke_without_command=True)
@board_option
@json_option
@config_option
def xp(board: str | None, as_json: bool, config: Path) -> None:
    """Show the ranking across games; import or export it."""
    from rich.cells import cell_len, set_cell_size

    from conteur.reading.words import tidy
    from conteur.service.season import ledger
    from conteur.service.season.report import publication_notes

    if click.get_current_context().invoked_subcommand:
        if as_json:
            raise click.UsageError("--json goes with `conteur xp` alone.")
        return
    with _open_board(config, board) as (context, board), context.database.transaction() as session:
        ranking, notes = ledger.ranking(session, board), publication_notes(context, session, board)
    if as_json:
        for rank, line in ranking:
            member = line.member.remote_id if line.member else None
            say_json({"rank": rank, "name": line.name, **line.totals._asdict(), "member_id": member})
    elif ranking:
        width = max(cell_len(name) for name in ["Member", *(line.name for _, line in ranking)])
        say(f"{'#':>4}  {'Member':<{width}} {'XP':>7} {'Wins':>5} {'Games':>6}")
        for rank, line in ranking:
            name, (points, won, played) = set_cell_size(tidy(line.name), width), line.totals
            say(f"{rank:>4}  {name} {points:>7} {won:>5} {played:>6}" + ("" if line.member else "  (not seen yet)"))
    else:
        say("Nobody has any XP yet. To bring in a season that began by hand: conteur xp import FILE")
    if notes:
        say("\n" + "\n".join(notes), err=as_json)


@xp.command("import")
@click.argument("file", type=click.Path(path_type=Path))
@click.option("--dry-run", is_flag=True, help="Show what would change, and change nothing.")
@board_option
@config_option
def import_totals(file: Path, dry_run: bool, board: str | None, config: Path) -> None:
    """Set the totals of the members in a CSV file.

    It needs a column of names and one of XP, and may have wins and games: Pseudo;XP;Victoires;Parties, or the same in
    Spanish or English. Members whom it does not list keep their totals.
    """
    from conteur.service.season.importing import set_totals
    from conteur.service.season.sheet import read_sheet

    sheet = read_sheet(file)
    with _open_board(config, board) as (context, board), context.database.transaction() as session:
        changes = set_totals(session, board, sheet, context.clock.now())
        if dry_run:
            session.rollback()
    for line in (*map(_described, changes), *sheet.notes):
        say(line)
    verb = "would change" if dry_run else "changed"
    say(f"{len(changes)} {verb}, {len(sheet.entries) - len(changes)} already right.")


@xp.command("export")
@click.argument("file", type=click.Path(dir_okay=False, allow_dash=True, path_type=Path), default="-")
@yes_option
@board_option
@config_option
def export_totals(file: Path, yes: bool, board: str | None, config: Path) -> None:
    """Write the totals as CSV, to FILE or standard output."""
    from conteur.service.season import ledger
    from conteur.service.season.ranking_text import language_of
    from conteur.service.season.sheet import write_sheet

    if file.suffix.lower() in (".xlsx", ".xls", ".ods"):
        raise UserError(f"The export is CSV, which spreadsheets open. Name it {file.with_suffix('.csv')}.")
    with _open_board(config, board) as (context, board), context.database.transaction() as session:
        lines = [line for _, line in ledger.ranking(session, board)]
        data = write_sheet(lines, language_of(context.config, session, board))
    if file == Path("-"):
        click.echo(data, nl=False)
        return
    try:
        if not yes and _holds_something_else(file, data):
            click.confirm(f"{file} exists, and is not an earlier export. Replace it?", abort=True)
        file.write_bytes(data)
    except OSError as error:
        raise UserError(f"{file}: {error.strerror}.") from None
    say(f"Wrote {len(lines)} member{'' if len(lines) == 1 else 's'} to {file}.")


@contextmanager
def _open_board(config: Path, board: str | None) -> Iterator[tuple["Context", str]]:
    """The options may also come before `import` or `export`."""
    here = click.get_current_context()
    if (above := here.parent) and above.command is xp:
        board = board or above.params["board"]
        if here.get_parameter_source("config") is not ParameterSource.COMMANDLINE:
            config = above.params["config"]
    with open_context(config) as context:
        names = list(context.config.boards)
        if board is None and len(names) > 1:
            raise UserError(f"Each board has its own XP. Give --board with one of: {', '.join(names)}.")
        if board is not None and board not in names:
            raise UserError(f"{config} has no [boards.{board}]. Give --board with one of: {', '.join(names)}.")
        yield context, board or names[0]


def _described(change: "Change") -> str:
    figures = zip(("XP", "wins", "games"), change.before, change.after, strict=True)
    moves = ", ".join(f"{label} {before} -> {after}" for label, before, after in figures if before != after)
    return f"{change.name}: {moves}" + (f" ({change.remark})" if change.remark else "")


def _holds_something_else(file: Path, export: bytes) -> bool:
    """Her own sheet may have columns that an export lacks."""
    if not file.is_file():
        return False
    with file.open("rb") as existing:
        return existing.readline(200) not in (b"", export.splitlines(keepends=True)[0])


COMMANDS: tuple[click.Command, ...] = (xp,)
