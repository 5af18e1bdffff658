"""One-time links to the console."""

from sqlalchemy.orm import Session

from conteur.service.context import Context


def new_link(context: Context, session: Session, board: str, name: str) -> str:
    """For the game master of that name on that board. A `UserError` says why there can be none."""
    raise NotImplementedError
