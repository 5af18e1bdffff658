"""Getting in: writing the config, and trying it."""

from collections import Counter
from pathlib import Path
from typing import Any

import click

from conteur import clock
from conteur.cli.common import config_option, yes_option
from conteur.cli.terminal import errors_in_her_language, tell, worded
from conteur.phrases import Phrase

_PASSWORD_FILE = click.Path(path_type=Path, allow_dash=True)
_MARKS = {"ok": ("✓", "green"), "warning": ("!", "yellow"), "failure": ("✗", "red")}


@click.command()
@click.argument("topic_url", required=False)
@click.option("--username", metavar="NAME", help="The bot's account on the board.")
@click.option("--password-file", type=_PASSWORD_FILE, help="Holds that account's password; - reads a line of input.")
@click.option("--master", metavar="NAME", help="The game master's own account.")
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
@config_option
def check(topic_url: str | None, config: Path) -> None:
    """Try everything, post nothing, and say what to fix.

    It tries the topics of the games under way, and TOPIC_URL too. It exits with 1 if anything needs fixing.
    """
    from conteur.service.setup.check import check_everything

    outcomes: Counter[str] = Counter()
    for finding in check_everything(config, topic_url, clock.SystemClock()):
        mark, colour = _MARKS[finding.outcome]
        outcomes[finding.outcome] += 1
        click.echo(f"{click.style(mark, colour, bold=True)} {worded(finding.subject)} — {worded(finding.text)}")
    tell()
    if count := outcomes["failure"]:
        tell(
            Phrase("{count} thing to fix. Nothing was posted.|{count} things to fix. Nothing was posted.", count=count)
        )
        raise click.exceptions.Exit(1)
    tell(Phrase("Nothing to fix, and nothing was posted."))


COMMANDS: tuple[click.Command, ...] = (init, check)
