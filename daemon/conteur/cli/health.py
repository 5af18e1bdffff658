"""What `conteur status --check` prints."""

from pathlib import Path

from conteur.cli.common import open_context, say, say_json
from conteur.errors import UserError

FAILING = 2
"""Nagios and its kin read 1 as a mere warning."""


def report_health(config: Path, as_json: bool) -> int:
    """Returns the exit code."""
    from conteur.service.health.check import check

    try:
        with open_context(config) as context:
            troubles = [str(trouble) for trouble in check(context)]
    except UserError as error:
        troubles = [" ".join(str(error).split())]
    if as_json:
        say_json({"ok": not troubles, "troubles": troubles})
    else:
        say(f"FAILING: {'; '.join(troubles)}" if troubles else "OK")
    return FAILING if troubles else 0
