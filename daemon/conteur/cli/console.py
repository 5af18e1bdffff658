"""For console."""

import click

COMMANDS: tuple[click.Command, ...] = ()
