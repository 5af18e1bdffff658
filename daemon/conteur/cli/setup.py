"""Getting in: writing the config, and trying it."""

from pathlib import Path
from typing import Any

import click

from conteur import clock
from conteur.cli.common import config_option, yes_option
from conteur.cli.terminal import errors_in_her_language

_PASSWORD_FILE = click.Path(path_type=Path, allow_dash=True)


@click.command()
@click.argument("topic_url", required=False)
@click.option("--username", metavar="NAME", help="The bot's account on the board.")
@click.option("--password-file", type=_PASSWORD_FILE, help="Holds that account's password; - reads a line of input.")
@click.option("--guest", is_flag=True, help="No account: only read the board, for shadow and paste games.")
@click.option("--master", metavar="NAME", help="The game master's own account.")
@click.option("--language", type=click.Choice(["en", "es", "fr"]), help="That of the board's games.")
@click.option("--mail", metavar="ADDRESS", help="The bot's mailbox, if players may send orders by mail.")
@click.option("--imap", metavar="HOST[:PORT]", help="Its incoming server.")
@click.option("--smtp", metavar="HOST[:PORT]", help="Its outgoing server.")
@click.option("--mail-password-file", type=_PASSWORD_FILE, help="Holds the mailbox's password.")
@yes_option
@config_option
def init(config: Path, **flags: Any) -> None:
    """Set up a board, from a link to one of its topics.

    It asks for whatever the options leave out, tries the login once, and writes the config or adds to it.
    """
    from conteur.cli.interview import Flags, Interview

    if not flags["mail"] and any(flags[name] for name in ("imap", "smtp", "mail_password_file")):
        raise click.UsageError("--imap, --smtp and --mail-password-file go with --mail.")
    with errors_in_her_language():
        Interview(config, Flags(**flags), clock.SystemClock()).run()


@click.command()
@click.argument("topic_url", required=False)
@click.option("--write-test", metavar="TOPIC_URL", help="Post and edit a reply there, and message the game master.")
@click.option(
    "--save-pages",
    type=click.Path(file_okay=False, path_type=Path),
    metavar="FOLDER",
    help="Save each page that does not look as expected, scrubbed, for a bug report.",
)
@yes_option
@config_option
def check(topic_url: str | None, write_test: str | None, save_pages: Path | None, yes: bool, config: Path) -> None:
    """Try everything, and say what to fix.

    It tries the topics of the games under way, and TOPIC_URL too. It posts nothing unless you agree to a write test,
    and exits with 1 if anything needs fixing.
    """
    from conteur.cli.checkup import Checkup

    with errors_in_her_language():
        passed = Checkup(config, save_pages, clock.SystemClock()).run(topic_url, write_test, yes)
    if not passed:
        raise click.exceptions.Exit(1)


COMMANDS: tuple[click.Command, ...] = (init, check)
