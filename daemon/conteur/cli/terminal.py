"""Talking with somebody who may never have used a terminal: in her language, one question at a time."""

import locale
import os
import re
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TypeVar

import click

from conteur.cli.common import harmless, say
from conteur.errors import UserError
from conteur.phrases import LANGUAGES, Phrase, translate

T = TypeVar("T")
_YES = ("y", "yes", "o", "oui", "s", "si", "sí")
_SPELT_OUT = {"french": "fr", "spanish": "es"}
"""Windows sets no variable, and names a locale "French_France"."""


def user_language() -> str:
    names = (os.environ.get(variable) for variable in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"))
    name = (next(filter(None, names), None) or locale.getlocale()[0] or "").lower()
    codes = (_SPELT_OUT.get(code, code) for code in re.findall(r"(?:^|:)([a-z]+)", name))
    return next((code for code in codes if code in LANGUAGES), "en")


def has_terminal() -> bool:
    return sys.stdin is not None and sys.stdin.isatty()


def worded(said: object, language: str | None = None) -> str:
    return harmless(translate(said, language or user_language()))


def tell(said: object = "", err: bool = False, language: str | None = None) -> None:
    say(worded(said, language), err=err)


@contextmanager
def errors_in_her_language() -> Iterator[None]:
    from conteur.boards.board import BoardError

    try:
        yield
    except (UserError, BoardError) as error:
        tell(error, err=True)
        raise click.exceptions.Exit(1) from None


def ask(question: Phrase, read: Callable[[str], T], default: str | None = None, hidden: bool = False) -> T:
    """Until `read` takes the answer."""
    while True:
        typed = click.prompt(worded(question), default, hidden, prompt_suffix=" ", show_default=bool(default))
        try:
            return read(typed)
        except UserError as error:
            tell(error, err=True)


def agrees(question: Phrase) -> bool:
    return ask(Phrase("{question} (yes/no)", question=question), is_yes, "")


def confirms(question: Phrase) -> bool:
    """For what `--yes` would agree to."""
    if not has_terminal():
        raise UserError(Phrase("{question} If so, add --yes.", question=question))
    return agrees(question)


def is_yes(typed: str) -> bool:
    return typed.strip().lower() in _YES
