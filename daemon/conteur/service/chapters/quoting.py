"""Which posts the story may quote: those that anybody can read in the topic, by somebody who still has a seat."""

from sqlalchemy import select
from sqlalchemy.orm import Session

from conteur.game.marker import parse_marker
from conteur.game.ruleset import State
from conteur.reading.arguments import argument_of
from conteur.reading.vocabulary import LANGUAGES, load_vocabulary
from conteur.service.context import ACTIVE, Context
from conteur.service.people.rosters import roster_of
from conteur.store.tables import Game, Holder, Mark, Member, Outgoing, SeenPost


def argument_in(context: Context, session: Session, game: Game, state: State, post_id: str) -> str:
    post = session.get(SeenPost, (game.id, post_id))
    if post is None or post.gone or post.room is not None or not _may_be_quoted(session, game, post.member_id):
        return ""
    own_words = context.config.vocabulary
    vocabularies = [load_vocabulary(language, game.rules, own_words) for language in LANGUAGES]
    line = argument_of(post.html, roster_of(session, game, own_words), vocabularies, parse_marker(state.options.marker))
    return "" if not line or _was_told(session, game, line) else line


def stop_quoting(session: Session, member: Member) -> int:
    """In the games that he has sat in, since an undo may reopen one. It counts the running ones that it changes."""
    his = select(Game).join(Holder).where(Holder.member_id == member.id)
    games = [game for game in session.scalars(his).all() if _may_be_quoted(session, game, member.id)]
    session.add_all(Mark(game_id=game.id, key=_unquoted(member.id)) for game in games)
    return sum(game.stage in ACTIVE for game in games)


def _may_be_quoted(session: Session, game: Game, member_id: int) -> bool:
    """The story knows seats, and would put a replaced player's words in the newcomer's mouth."""
    is_seated = any(holder.member_id == member_id for holder in game.seats)
    return is_seated and session.get(Mark, (game.id, _unquoted(member_id))) is None


def _was_told(session: Session, game: Game, line: str) -> bool:
    """Players echo each other, and the story too. A theme may have left out the final stop."""
    posts = select(Outgoing.id).filter_by(game_id=game.id, kind="post").where(Outgoing.status != "dropped")
    return session.scalars(posts.where(Outgoing.text.contains(line.rstrip(" .!?…")))).first() is not None


def _unquoted(member_id: int) -> str:
    return f"unquoted {member_id}"
