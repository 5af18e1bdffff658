"""Failures that the database has yet to take. A refused login outlives a restart, lest its password be tried again."""

import threading
from contextlib import suppress

from pydantic import TypeAdapter

from conteur.boards.board import LoginRefused
from conteur.mail.mailbox import MailLoginRefused
from conteur.service.context import Context
from conteur.service.health.spare import read_spare, write_spare

SPARE = "refusals"
_CODEC = TypeAdapter(dict[str, tuple[str, str]])
_LOCK = threading.RLock()


def is_refusal(error: Exception | None) -> bool:
    return isinstance(error, LoginRefused | MailLoginRefused)


def failures(context: Context) -> dict[str, tuple[str, Exception]]:
    """By login: the source that failed, and how."""
    with _LOCK:
        if context.vitals.unrecorded is None:
            context.vitals.unrecorded = {}
            with suppress(ValueError):
                for login, (source, reason) in _CODEC.validate_json(read_spare(context.database.path, SPARE)).items():
                    context.vitals.unrecorded[login] = (source, LoginRefused(reason))
        return context.vitals.unrecorded


def keep(context: Context, login: str, source: str, error: Exception) -> None:
    with _LOCK:
        failures(context)[login] = (source, error)
        if is_refusal(error):
            write_refusals(context)


def forget(context: Context, login: str) -> None:
    with _LOCK:
        _, error = failures(context).pop(login, (None, None))
        if is_refusal(error):
            write_refusals(context)


def write_refusals(context: Context) -> None:
    """With none, it takes the room that one will need."""
    with _LOCK:
        refused = {key: (source, str(error)) for key, (source, error) in failures(context).items() if is_refusal(error)}
        write_spare(context.database.path, SPARE, _CODEC.dump_json(refused))
