"""For backups."""

import click

COMMANDS: tuple[click.Command, ...] = ()
