"""Telling a missing right from a board that is closed for a while."""

from conteur.boards.board import BoardError, NotAllowed
from conteur.boards.phpbb.page import is_notice
from conteur.boards.phpbb.session import Session
from conteur.phrases import Phrase


def denial(session: Session, reason: str | Phrase) -> BoardError:
    """Both look like any other notice, but a board under maintenance shows one on its front page too."""
    if is_notice(session.get("index.php")):
        return BoardError("The board shows a notice in place of its pages. It may be closed for maintenance.")
    return NotAllowed(reason)
