"""What every step of the service works with."""

import logging
import threading
import traceback
from dataclasses import dataclass, field
from pathlib import Path

from sqlalchemy import select

from conteur.boards.board import Board, BoardError
from conteur.boards.engines import open_board
from conteur.clock import Clock
from conteur.errors import UserError
from conteur.mail.mailbox import MailError
from conteur.reading.mail import UnreadableMail
from conteur.service.config import Config
from conteur.service.health.vitals import Vitals
from conteur.store.database import Database
from conteur.store.tables import Game

log = logging.getLogger("conteur")

ACTIVE = ("signups", "preparing", "greeting", "playing")
ACTIVE_GAMES = select(Game).where(Game.stage.in_(ACTIVE))
"""What runs at every tick is built once, here and elsewhere: building a statement costs more than running it."""


@dataclass(frozen=True)
class Context:
    config: Config
    database: Database
    clock: Clock
    stopping: threading.Event = field(default_factory=threading.Event)
    vitals: Vitals = field(default_factory=Vitals)


def describe(error: Exception) -> str:
    """For logs and status. An unexpected error's own words could hold a secret, so only its place is given."""
    if isinstance(error, BoardError | MailError | UnreadableMail | UserError):
        return str(error)
    # The innermost frame could be a role's own file, whose name says who wrote.
    frames = [frame for frame in traceback.extract_tb(error.__traceback__) if "service" in Path(frame.filename).parts]
    place = f" under {Path(frames[-1].filename).name}:{frames[-1].lineno}" if frames else ""
    original = getattr(error, "orig", None)
    cause = getattr(original, "sqlite_errorname", None) or getattr(original, "sqlstate", None)
    return f"{type(error).__name__}{place}" + (f" ({cause})" if cause else "")


def offline_board(context: Context, name: str) -> Board:
    """For its markup, limits and links. It makes no request, so the command line needs no password."""
    board = context.config.boards[name]
    return open_board(board.engine, board.account(), context.clock)
