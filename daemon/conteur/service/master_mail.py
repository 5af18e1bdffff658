"""A game master's mail address."""

from sqlalchemy.orm import Session

from conteur.service.context import Context
from conteur.store.tables import Game, Member
from conteur.story.markup import Draft


def mail_copy(context: Context, session: Session, game: Game, master: Member, label: str, draft: Draft) -> None:
    """Queues a copy of what she is told by message, if she has confirmed an address."""
