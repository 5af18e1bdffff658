"""Who runs which game."""

from collections.abc import Sequence

from sqlalchemy import or_, select
from sqlalchemy.orm import Session

from conteur.phrases import Phrase
from conteur.service.config import Config
from conteur.store.masters import CoMaster
from conteur.store.tables import Game, Member


def masters_of(session: Session, game: Game) -> list[Member]:
    """Those whom the board has found, the one who leads first."""
    others = select(Member).join(CoMaster).where(CoMaster.game_id == game.id).order_by(CoMaster.id)
    return [*filter(None, [game.master]), *session.scalars(others)]


def a_master_plays(session: Session, game: Game) -> bool:
    seated = {holder.name.casefold() for holder in game.seats}
    return any(master.name.casefold() in seated for master in masters_of(session, game))


def games_run_by(session: Session, member_id: int) -> Sequence[Game]:
    """Finished ones too, oldest first."""
    shared = select(CoMaster.game_id).filter_by(member_id=member_id)
    return session.scalars(
        select(Game).where(or_(Game.master_id == member_id, Game.id.in_(shared))).order_by(Game.id)
    ).all()


def may_create_games(config: Config, board: str, name: str) -> bool:
    return name.casefold() in (host.casefold() for host in config.boards[board].hosts)


def secrets_warning(session: Session, game: Game) -> list[Phrase]:
    """For each game master who has a seat, or is about to."""
    shared = session.scalars(select(CoMaster).filter_by(game_id=game.id))
    names = [game.master_name, *(each.member.name if each.member else each.name for each in shared)]
    masters = {name.casefold() for name in (*names, *(master.name for master in masters_of(session, game)))}
    players = (holder.wanted or holder.name for holder in game.seats)
    return [
        Phrase("{name} would both play and run this game, and running it shows her its secrets.", name=name)
        for name in players
        if name.casefold() in masters
    ]
