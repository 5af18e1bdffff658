"""Topic pages that somebody saved from a browser."""

from pathlib import Path

from conteur.boards.board import BoardError, PublicTopic
from conteur.boards.engines import read_saved_topic
from conteur.boards.limits import MAX_DOWNLOAD_BYTES, MAX_PAGE_BYTES
from conteur.errors import UserError
from conteur.files import decode, read_bytes


def saved_topic(path: Path, engine: str) -> PublicTopic:
    page = read_bytes(path, most=MAX_DOWNLOAD_BYTES)
    # An editor may have saved it in another encoding. Converting a huge page would take several times its size.
    if len(page) <= MAX_PAGE_BYTES:
        page = decode(page).encode()
    try:
        return read_saved_topic(engine, page)
    except BoardError as error:
        raise UserError(f"{path}: {error}") from None
