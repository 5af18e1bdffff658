"""Opens sign-ups: a game with no seats, whose topic is the sign-up topic."""

import re

from conteur.errors import UserError
from conteur.phrases import Phrase
from conteur.service.context import Context
from conteur.service.creation import NewGame, add_game
from conteur.store.signups import SignupTopic
from conteur.store.tables import Game

LARGEST_TABLE = 200


def open_signups(context: Context, plan: NewGame, size: int | None = None, from_post: str | None = None) -> Game:
    """The plan names no players. `from_post` is the number of the first post that counts, or a link to it."""
    if size is not None and not 2 <= size <= LARGEST_TABLE:
        raise UserError(Phrase("The size is the number of players, from 2 to {most}.", most=LARGEST_TABLE))
    first = None if from_post is None else _post_number(from_post)
    with context.database.transaction() as session:
        table = add_game(context, session, plan, "signups")
        if size:
            # Refuses a size that these rules can't deal.
            table.rules.new_game([str(seat) for seat in range(1, size + 1)], None, table.state.options, plan.seed)
        session.add(SignupTopic(game_id=table.game.id, size=size, from_post=first))
        return table.game


def _post_number(written: str) -> str:
    numbers = re.findall(r"(?:^#?p?|[?&;]p=|#p)([0-9]{1,18})(?=$|[&#])", written.strip())
    if not numbers:
        raise UserError(Phrase("Give the link to the first post, or its number: 345 in viewtopic.php?p=345."))
    return str(int(numbers[-1]))
