"""Refuses a text that is too long to be matched, rather than reading a part of it."""

from conteur.errors import UserError
from conteur.reading.words import LONGEST_MESSAGE


def check_length(text: str) -> None:
    if len(text) > LONGEST_MESSAGE:
        raise UserError(f"The text has {len(text):,} characters, and at most {LONGEST_MESSAGE:,} are read.")
