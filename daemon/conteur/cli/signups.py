"""From sign-ups to the deal."""

import click

COMMANDS: tuple[click.Command, ...] = ()
