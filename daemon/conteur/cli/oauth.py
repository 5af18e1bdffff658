"""For oauth."""

import click

COMMANDS: tuple[click.Command, ...] = ()
