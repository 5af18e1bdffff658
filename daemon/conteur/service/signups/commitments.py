"""One game at a time for each member of a board, wherever the rules of either game ask for it."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime

from sqlalchemy.orm import Session

from conteur.errors import UserError
from conteur.phrases import Phrase
from conteur.rules import find_rules
from conteur.service.context import ACTIVE_GAMES
from conteur.service.signups.wishes import standing_wishes
from conteur.store.tables import Game, Member


@dataclass(frozen=True)
class _Commitment:
    game: Game
    member_id: int | None
    """None until the board has found the member that the game master named."""
    name: str
    signed_up_at: datetime | None = None
    """Set while he is only on the waiting list."""


class Commitments:
    """Those that stand in the way of one game."""

    def __init__(self, session: Session, game: Game) -> None:
        self._game = game
        others = [other for other in session.scalars(ACTIVE_GAMES) if other is not game and other.board == game.board]
        others = [other for other in others if "shadow" not in (game.mode, other.mode)]
        rivals = [other for other in others if _is_exclusive(game) or _is_exclusive(other)]
        found = [commitment for rival in rivals for commitment in _commitments_to(session, rival)]
        self._all = sorted(found, key=lambda commitment: commitment.signed_up_at is not None)

    def busy_in(self, member: Member, signed_up_at: datetime | None = None) -> str | None:
        """The name of the game that holds him. Of two waiting lists, the one that he joined first does."""
        for each in self._all:
            is_his = each.member_id == member.id if each.member_id else each.name.casefold() == member.name.casefold()
            if is_his and not self._yields(each, signed_up_at):
                return each.game.name
        return None

    def check_free(self, name: str, signed_up_at: datetime | None = None) -> None:
        for each in self._all:
            if each.name.casefold() != name.casefold() or self._yields(each, signed_up_at):
                continue
            names = {"player": each.name, "game": each.game.name}
            if each.game.stage == "playing":
                place = Phrase("{player} is in {game} until it ends.", **names)
            elif each.signed_up_at:
                place = Phrase("{player} is on the waiting list of {game}, until dropped from it.", **names)
            else:
                place = Phrase("{player} is enrolled in {game}, until dropped from it.", **names)
            raise UserError(Phrase("{place} A member may be in only one game at a time.", place=place))

    def _yields(self, other: _Commitment, signed_up_at: datetime | None) -> bool:
        if other.signed_up_at is None or signed_up_at is None:
            return False
        return (signed_up_at, self._game.id) < (other.signed_up_at, other.game.id)


def _is_exclusive(game: Game) -> bool:
    return find_rules(game.rules).one_game_at_a_time


def _commitments_to(session: Session, game: Game) -> Iterable[_Commitment]:
    for holder in game.seats:
        if holder.member:
            yield _Commitment(game, holder.member.id, holder.member.name)
        if holder.wanted and not holder.problem:
            yield _Commitment(game, None, holder.wanted)
    if game.stage == "signups":
        for wish in standing_wishes(session, game.id).values():
            if wish.kind == "join":
                yield _Commitment(game, wish.member_id, wish.member.name, wish.said_at)
