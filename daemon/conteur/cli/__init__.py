"""The command line. Each command imports what it needs, so that `--help` is quick."""

import os
import re
import sys
from io import TextIOWrapper

import click

from conteur.cli import (
    backups,
    challenges,
    console,
    demo,
    forgetting,
    games,
    looking,
    master,
    oauth,
    overrules,
    read,
    replay,
    run,
    season,
    setup,
    signups,
    story,
    takeover,
    tally,
    texts,
)
from conteur.cli.common import harmless
from conteur.errors import UserError
from conteur.game.values import RuleError

_UNDECODED = re.compile("[\udc80-\udcff]")
SECTIONS: dict[str, tuple[click.Command, ...]] = {
    "Trying it": (demo.demo, tally.tally, replay.replay, read.read),
    "Setting up": (*setup.COMMANDS, run.example_config, run.run, *console.COMMANDS, run.retry_login),
    "Starting a game": (games.new, *signups.COMMANDS, *takeover.COMMANDS),
    "Following it": (games.status, master.questions, master.answer, *looking.COMMANDS, master.unread),
    "Overruling": (
        *(master.deadline, master.close, master.pardon, master.nickname, master.replace, master.remove, master.clue),
        *overrules.COMMANDS,
        games.cancel,
    ),
    "Chapters, shadow mode and paste mode": (*texts.COMMANDS, story.story),
    "Challenges": challenges.COMMANDS,
    "The season": season.COMMANDS,
    "Looking after it": (*backups.COMMANDS, *forgetting.COMMANDS, *oauth.COMMANDS),
}


class _Commands(click.Group):
    def invoke(self, ctx: click.Context) -> object:
        try:
            return super().invoke(ctx)
        except (UserError, RuleError) as error:
            raise click.ClickException(harmless(str(error))) from None

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        widest = max(map(len, self.commands))
        for title, commands in SECTIONS.items():
            with formatter.section(title):
                room = 2 * formatter.width
                formatter.write_dl([(f"{each.name:{widest}}", each.get_short_help_str(room)) for each in commands])


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="conteur")
def conteur() -> None:
    """Runs Mafia games on the forum and mailbox that a community already has. Start with `conteur demo`."""


for commands in SECTIONS.values():
    for command in commands:
        conteur.add_command(command)


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, TextIOWrapper):
            # A pipe gets UTF-8 whatever the locale; a terminal shows what it can.
            stream.reconfigure(encoding=stream.encoding if stream.isatty() else "utf-8", errors="replace")
    conteur([_as_typed(argument) for argument in sys.argv[1:]])


def _as_typed(argument: str) -> str:
    """Under an ASCII locale, "Begoña" arrives as bytes that Python could not decode. A file's name must stay so."""
    if os.path.exists(argument):  # noqa: PTH110 (it raises nothing)
        return argument
    return os.fsencode(argument).decode("utf-8", "surrogateescape") if _UNDECODED.search(argument) else argument
