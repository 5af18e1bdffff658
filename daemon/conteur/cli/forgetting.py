"""For forgetting."""

import click

COMMANDS: tuple[click.Command, ...] = ()
