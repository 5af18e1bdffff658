"""Opens sign-ups: a game with no seats, whose topic is the sign-up topic."""

from conteur.boards.links import post_in
from conteur.errors import UserError
from conteur.phrases import Phrase
from conteur.service.context import Context
from conteur.service.starting.creation import NewGame, add_game
from conteur.store.signups import SignupTopic
from conteur.store.tables import Game

LARGEST_TABLE = 200


def open_signups(context: Context, plan: NewGame, size: int | None = None, from_post: str | None = None) -> Game:
    """The plan names no players. `from_post` is the number of the first post that counts, or a link to it."""
    if size is not None and not 2 <= size <= LARGEST_TABLE:
        raise UserError(Phrase("The size is the number of players, from 2 to {most}.", most=LARGEST_TABLE))
    first = None if from_post is None else post_in(from_post)
    if from_post is not None and first is None:
        raise UserError(Phrase("Give the link to the first post, or its number."))
    with context.database.transaction() as session:
        table = add_game(context, session, plan, "signups")
        if size:
            # Refuses a size that these rules can't deal.
            table.rules.new_game([str(seat) for seat in range(1, size + 1)], None, table.state.options, plan.seed)
        session.add(SignupTopic(game_id=table.game.id, size=size, from_post=first))
        return table.game
