"""For the operator: a copy of everything, and the way back to it."""

from pathlib import Path

import click

from conteur.cli.common import config_option, open_context, say, when, yes_option
from conteur.errors import UserError


@click.command()
@click.argument("target", required=False)
@click.option("--keep", type=click.IntRange(min=1), metavar="N", help="In a folder, delete all but the last N.")
@config_option
def backup(target: str | None, keep: int | None, config: Path) -> None:
    """Copy the database, even while games are being played.

    TARGET is a new file, or a folder in which the copy gets a dated name. Default: the folder `backups` beside the
    database or, with PostgreSQL, in $STATE_DIRECTORY. A backup holds every role.
    """
    from conteur.service.config import load_config
    from conteur.store import backups

    place = load_config(config).database
    # Empty backups would push the good ones out.
    if isinstance(place, Path) and not place.exists():
        raise UserError(f"{config}: database: there is no such file yet, and so nothing to back up.")
    file = None if not target or target.endswith("/") or Path(target).is_dir() else Path(target)
    if file and keep:
        raise UserError(f"--keep needs a folder. To make one, write {target}/")
    if file and file.exists():
        raise UserError(f"{file} exists already. Name a new file, or a folder.")
    with open_context(config) as context:
        engine = context.database.engine
        file = file or backups.dated_file(Path(target) if target else backups.default_folder(engine.url))
        backups.write_backup(engine, file)
    say(f"Backed up to {file}")
    for old in backups.prune(file, keep) if keep else ():
        say(f"Deleted {old.name}")


@click.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@yes_option
@config_option
def restore(file: Path, yes: bool, config: Path) -> None:
    """Go back to a backup, with its games paused.

    Stop the daemon first. A copy of the present database is kept.
    """
    from conteur.clock import SystemClock
    from conteur.service.config import load_config
    from conteur.service.restoring.staging import staged

    with staged(load_config(config), file) as ready:
        state = f"as it was on {when(ready.taken_at)}" if ready.taken_at else "from before any game"
        say(f"{file} holds the database {state}. Games under way: {', '.join(ready.games) or 'none'}.", err=True)
        say("Games created since then, and what game masters have decided, will be lost.", err=True)
        if not yes:
            click.confirm("Replace the database with it?", abort=True, err=True)
        kept = ready.put_in_place(SystemClock())
    say("Restored." + (f" What it replaces is kept in {kept}" if kept else ""))
    say("Console links and sessions no longer work. Repeat any `conteur forget` that was run since the backup.")
    if ready.games:
        say("The games are paused, and nothing goes to their players. Start the daemon: it compares each game with the")
        say("board and writes to its game master. Then she, or `conteur resume GAME`, lets it go on.")


COMMANDS: tuple[click.Command, ...] = (backup, restore)
