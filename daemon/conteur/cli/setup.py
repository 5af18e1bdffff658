"""For setup."""

import click

COMMANDS: tuple[click.Command, ...] = ()
