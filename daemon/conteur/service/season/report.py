"""Tells the game master how far the board shows the season."""

from sqlalchemy.orm import Session

from conteur.service.collect.sources import login_key
from conteur.service.context import Context, offline_board
from conteur.service.season import ledger
from conteur.store.season import PROFILES, RANKING, Publication, RankingPost
from conteur.store.tables import Login

WAITING = "waits for the daemon, which sends the games' own texts first."


def publication_notes(context: Context, session: Session, board: str) -> list[str]:
    ranking, profiles = (session.get(Publication, (board, kind)) for kind in (RANKING, PROFILES))
    if ranking is None or profiles is None:
        return []
    notes = [f"Ranking post: {_ranking(context, session, ranking)}"]
    if field := context.config.boards[board].xp_field:
        notes.append(f'Profile field "{field}": {_profiles(profiles, field)}')
    if (login := session.get(Login, login_key(board))) and login.refusal:
        notes.append("The board refused the login. Put that right, then run `conteur retry-login`.")
    return notes


def _ranking(context: Context, session: Session, row: Publication) -> str:
    link, post = context.config.boards[row.board].ranking_topic, session.get(RankingPost, row.board)
    if link is None and ledger.last_game_paid(session, row.board) is None:
        return f"none until a game pays XP, or you set ranking_topic under [boards.{row.board}]."
    if row.setting != link or row.due:
        return _delay(row, link)
    return offline_board(context, row.board).post_url(post.post_id) if post and post.post_id else "none yet."


def _profiles(row: Publication, field: str) -> str:
    if row.setting != field or row.due:
        return _delay(row, field)
    if row.error:
        return f"not allowed, so it is left until the totals next change. {row.error}"
    return "up to date."


def _delay(row: Publication, setting: str | None) -> str:
    return f"behind, and will be tried again. {row.error}" if row.error and row.setting == setting else WAITING
