"""For takeover."""

import click

COMMANDS: tuple[click.Command, ...] = ()
