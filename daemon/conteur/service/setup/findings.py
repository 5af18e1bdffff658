"""What a check reports."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from conteur.boards.board import BoardError, LoginRefused, UnexpectedPage
from conteur.errors import UserError
from conteur.phrases import Phrase


@dataclass(frozen=True)
class Finding:
    outcome: Literal["ok", "warning", "failure"]
    subject: Phrase
    text: Phrase | Exception

    @property
    def odd_page(self) -> bytes | None:
        """The page that did not look as expected, if that is what was found."""
        causes = self.text.values.values() if isinstance(self.text, Phrase) else [self.text]
        return next((cause.page for cause in causes if isinstance(cause, UnexpectedPage)), None)


def ok(subject: Phrase, text: Phrase) -> Finding:
    return Finding("ok", subject, text)


def warning(subject: Phrase, text: Phrase) -> Finding:
    return Finding("warning", subject, text)


def failure(subject: Phrase, text: Phrase | Exception) -> Finding:
    return Finding("failure", subject, text)


def attempt(subject: Phrase, findings: Iterator[Finding]) -> Iterator[Finding]:
    """One failure stops no other check, unless it is the password's."""
    try:
        yield from findings
    except LoginRefused:
        raise
    except (BoardError, UserError) as error:
        yield failure(subject, error)
