"""Experience across games."""

import click

COMMANDS: tuple[click.Command, ...] = ()
