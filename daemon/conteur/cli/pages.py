"""A topic that is read with no account: from its link, or from pages that somebody saved from a browser."""

from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from typing import Self

from conteur import clock
from conteur.boards import engines
from conteur.boards.board import Abilities, Account, BoardError, FarEnough, Progress, PublicTopic
from conteur.boards.limits import MAX_DOWNLOAD_BYTES, MAX_PAGE_BYTES
from conteur.errors import UserError
from conteur.files import decode, read_bytes
from conteur.game.marker import Marker, parse_marker

_UNKNOWN = "Name its engine with --board, or describe it as a custom board in a config, and give --config."


@dataclass(frozen=True)
class Source:
    engine: str
    account: Account | None
    topic_url: str | None
    """None for saved pages."""

    @classmethod
    def of(cls, given: str | Path, board: str | None, config: Path | None) -> Self:
        """`given` is a link or a saved page. What `--board` and `--config` leave unsaid is found out from it."""
        url = given if isinstance(given, str) else None
        if config:
            return cls(*_described(config, board, given), url)
        if board:
            engines.engine_named(board.lower())
            return cls(board.lower(), None, url)
        if url is None:
            if engine := _engine_of(_content(Path(given))):
                return cls(engine, None, None)
            raise UserError(f"{given}: this is not a topic's page from an engine that Conteur knows. {_UNKNOWN}")
        try:
            site = engines.recognise(url, clock.SystemClock())
        except BoardError as error:
            raise UserError(str(error)) from None
        return cls(site.engine, Account(site.url), site.topic_url)

    @property
    def abilities(self) -> Abilities:
        return engines.engine_named(self.engine).defaults

    @property
    def marker(self) -> Marker:
        return parse_marker(self.abilities.marker)

    def public_topic(self, far_enough: FarEnough, progress: Progress) -> PublicTopic:
        try:
            return engines.read_public_topic(
                self.engine, self.topic_url or "", clock.SystemClock(), far_enough, progress, self.account
            )
        except BoardError as error:
            wait = f" Try again in {error.retry_after.total_seconds():.0f} seconds." if error.retry_after else ""
            raise UserError(f"{error}{wait}") from None

    def saved_topic(self, path: Path) -> PublicTopic:
        content = _content(path)
        saved_at = datetime.fromtimestamp(path.stat().st_mtime, UTC)
        try:
            return engines.read_saved_topic(self.engine, content, self.account, saved_at)
        except BoardError as error:
            raise UserError(f"{path}: {error}") from None


def _content(path: Path) -> bytes:
    page = read_bytes(path, most=MAX_DOWNLOAD_BYTES)
    # An editor may have saved it in another encoding. Converting a huge page would take several times its size.
    return decode(page).encode() if len(page) <= MAX_PAGE_BYTES else page


def _engine_of(page: bytes) -> str | None:
    """A skin may have lost its engine's signs and kept its posts."""
    if engine := engines.recognise_saved(page):
        return engine
    for engine in engines.ENGINES:
        with suppress(BoardError, UserError):
            engines.read_saved_page(engine, page)
            return engine
    return None


def _described(path: Path, name: str | None, given: str | Path) -> tuple[str, Account]:
    """No password is read."""
    from conteur.service.config import load_config

    config = load_config(path)
    if name is None and isinstance(given, str):
        name = config.board_of(given)
    elif name is None and len(config.boards) == 1:
        (name,) = config.boards
    if name is None or name not in config.boards:
        raise UserError(f"Say which board of {path} it is, with --board: {', '.join(config.boards)}.")
    return config.boards[name].engine, config.boards[name].account()
