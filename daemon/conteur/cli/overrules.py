"""For overrules."""

import click

COMMANDS: tuple[click.Command, ...] = ()
