"""The post that opened the turn in which a game is taken over."""

from sqlalchemy import delete

from conteur.boards.links import post_in
from conteur.service.table import Table
from conteur.store.tables import Mark
from conteur.store.takeovers import Takeover

NOT_FOUND = "no starting post"


def correct_first_post(table: Table, link: str) -> str | None:
    """The post that the link names, if the take-over was held up for want of one."""
    taken, post = table.session.get(Takeover, table.game.id), post_in(link)
    if not (taken and post and table.game.stage == "preparing" and table.session.get(Mark, (taken.game_id, NOT_FOUND))):
        return None
    taken.from_post = post
    table.session.execute(delete(Mark).filter_by(game_id=taken.game_id, key=NOT_FOUND))
    return post
