"""Hands a command to the actions that messages and the console also call."""

import getpass
import sys
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

import click

from conteur.cli.common import open_game, say
from conteur.cli.terminal import is_yes
from conteur.phrases import Phrase, translate

if TYPE_CHECKING:
    from conteur.service.actions.request import Actor, Outcome


def actor() -> "Actor":
    from conteur.service.actions.request import Actor

    try:
        return Actor(getpass.getuser(), "command line")
    except (KeyError, OSError):
        # A user with no name, as in some containers.
        return Actor("operator", "command line")


def act(config: Path, game: str, verb: str, /, yes: bool = False, **arguments: object) -> None:
    from conteur.service.actions.perform import perform
    from conteur.service.actions.request import Request
    from conteur.service.actions.verbs import AFTER_THE_END

    def attempt(agreed: str | None) -> "Outcome":
        with open_game(config, game, verb in AFTER_THE_END) as table:
            return perform(table, Request(verb, arguments), actor(), agreed)

    ask_first(attempt, yes)


def typed_text(words: tuple[str, ...]) -> str:
    from conteur.files import decode

    return decode(sys.stdin.buffer.read()) if words == ("-",) else " ".join(words)


def ask_first(attempt: Callable[[str | None], "Outcome"], yes: bool, language: str = "en") -> None:
    """She is asked outside any transaction, so the daemon does not wait for her."""
    from conteur.service.actions.perform import WITHOUT_ASKING

    outcome = attempt(WITHOUT_ASKING if yes else None)
    while True:
        # The question stays out of a file that the answer is sent to.
        say("\n".join(translate(line, language) for line in outcome.lines), err=outcome.to_agree is not None)
        if outcome.to_agree is None:
            return
        question = translate(Phrase("{question} (yes/no)", question=Phrase("Go on?")), language)
        if not is_yes(click.prompt(question, "", prompt_suffix=" ", show_default=False, err=True)):
            raise click.Abort
        outcome = attempt(outcome.to_agree)
