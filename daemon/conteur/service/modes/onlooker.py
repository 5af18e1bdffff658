"""The board as a shadow or paste game reads it: perhaps as a guest, who has no account and no member search."""

from contextlib import suppress
from dataclasses import replace
from typing import Any, cast

from conteur.boards.board import Board, Member, NotAllowed, Topic
from conteur.service.context import Context
from conteur.service.modes import identities
from conteur.service.modes.recognising import note_pasted_posts
from conteur.service.table import open_table
from conteur.store.tables import Game

GUEST = Member("guest:", "")


def board_for(context: Context, board: Board, game: Game) -> Board:
    return board if game.mode == "live" else cast("Board", _Onlooker(context, board, game))


class _Onlooker:
    def __init__(self, context: Context, board: Board, game: Game) -> None:
        self._context, self._board, self._game = context, board, game

    def __getattr__(self, name: str) -> Any:
        return getattr(self._board, name)

    def me(self) -> Member:
        with suppress(NotAllowed):
            return self._board.me()
        return GUEST

    def find_member(self, name: str) -> Member | None:
        with suppress(NotAllowed):
            return self._board.find_member(name)
        with self._context.database.transaction() as session:
            return identities.by_name(session, self._game.board, name)

    def read_topic(self, topic_id: str, from_post: str | None = None) -> Topic:
        """Before the posts are stored, it learns who their authors are, and which of them she pasted."""
        topic, own_id = self._board.read_topic(topic_id, from_post), self.me().id
        seen = [*self._searched(), *(post.author for post in topic.posts)]
        with self._context.database.transaction() as session:
            identities.identify(session, self._game.board, seen)
        if self._game.mode == "shadow":
            # She locks and unlocks her own game's topic as she pleases.
            return replace(topic, locked=False)
        with open_table(self._context, self._game.id) as table:
            note_pasted_posts(table, topic_id, topic.posts, own_id)
        return topic

    def _searched(self) -> list[Member]:
        """The bot may have been given an account since they were named."""
        with self._context.database.transaction() as session:
            names = [member.name for member in identities.provisional_members(session, self._game.board)]
        with suppress(NotAllowed):
            return [found for name in names if (found := self._board.find_member(name))]
        return []
