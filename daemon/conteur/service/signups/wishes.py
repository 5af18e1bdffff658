"""What each member wants, from all that he has posted and all that the game master has decided."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import datetime
from itertools import takewhile

from sqlalchemy import bindparam, select
from sqlalchemy.orm import Session

from conteur.service.table import Table
from conteur.store.signups import Wish

_OF_GAME = select(Wish).filter_by(game_id=bindparam("game")).order_by(Wish.said_at, Wish.id)


def all_wishes(session: Session, game_id: int) -> Sequence[Wish]:
    return session.scalars(_OF_GAME, {"game": game_id}).all()


def standing_wishes(session: Session, game_id: int) -> dict[int, Wish]:
    """By member id, the earliest first."""
    histories: dict[int, list[Wish]] = defaultdict(list)
    for wish in all_wishes(session, game_id):
        if wish.kind:
            histories[wish.member_id].append(wish)
    standing = sorted(map(_standing, histories.values()), key=lambda wish: (wish.said_at, wish.id))
    return {wish.member_id: wish for wish in standing}


def _standing(history: list[Wish]) -> Wish:
    """His last word. Saying it twice does not cost him his place, and nor does deleting one of the two."""
    said = [wish for wish in history if wish.kind != "erased"] or history
    if said[-1].kind != "join":
        return said[-1]
    return list(takewhile(lambda wish: wish.kind == "join", reversed(said)))[-1]


def signed_up_at(table: Table, name: str) -> datetime | None:
    """When the member of that name joined this game's waiting list, if he is on it."""
    wishes = standing_wishes(table.session, table.game.id).values() if table.game.stage == "signups" else ()
    his = (wish for wish in wishes if wish.kind == "join" and wish.member.name.casefold() == name.casefold())
    return next((wish.said_at for wish in his), None)


def note_decision(table: Table, member_id: int, kind: str) -> None:
    """Hers overrules what he is known to have said, and yields to whatever he says next."""
    standing = standing_wishes(table.session, table.game.id).get(member_id)
    if standing and standing.kind == kind:
        return
    times = [wish.said_at for wish in all_wishes(table.session, table.game.id) if wish.member_id == member_id]
    said_at = max(times, default=table.now.replace(microsecond=0))
    table.session.add(Wish(game_id=table.game.id, member_id=member_id, kind=kind, said_at=said_at))
