"""Topic pages that somebody saved from a browser."""

from pathlib import Path

from conteur.boards.board import BoardError, PublicTopic
from conteur.boards.engines import read_saved_topic
from conteur.boards.http import MAX_PAGE_BYTES
from conteur.errors import UserError
from conteur.files import decode, read_bytes


def saved_topic(path: Path, engine: str) -> PublicTopic:
    try:
        return read_saved_topic(engine, decode(read_bytes(path, most=MAX_PAGE_BYTES)).encode())
    except BoardError as error:
        raise UserError(f"{path}: {error}") from None
