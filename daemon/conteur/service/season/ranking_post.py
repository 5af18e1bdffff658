"""One ranking post, edited as the totals change, and never posted twice."""

from collections.abc import Iterator
from contextlib import contextmanager

from sqlalchemy.orm import Session

from conteur.boards.board import Board, Flooded, Posted, Refused, TopicUnavailable
from conteur.errors import UserError
from conteur.service.collect.merging import whole_post
from conteur.service.collect.sources import backoff, login_key
from conteur.service.context import Context, log
from conteur.service.deliver import flood
from conteur.service.deliver.board import CLOCK_STEP
from conteur.service.season import ledger
from conteur.service.season.ranking_text import language_of, ranking_text
from conteur.store.season import RANKING, Publication, RankingPost

EDITS_BEFORE_POSTING_ANEW = 3
"""A board that refuses an edit once may take it a minute later."""


def update_ranking(context: Context, name: str, board: Board) -> None:
    _Ranking(context, name, board).update()


class _Ranking:
    def __init__(self, context: Context, name: str, board: Board) -> None:
        self.context, self.name, self.board = context, name, board
        self.link = context.config.boards[name].ranking_topic
        self.login, self.delay = login_key(name), board.abilities.flood_delay

    def update(self) -> None:
        with self.context.database.transaction() as session:
            # An edit is exempt from the flood delay, but one that is refused turns into a post.
            if not flood.may_write(session, self.login, self.delay, self.context.clock.now()):
                return
            post = session.get(RankingPost, self.name)
        topic_id = self._configured_topic(post)
        post, text = self._plan(topic_id)
        if post and post.tried_at and post.tried_text:
            old_posts = [post.post_id] if post.post_id else []
            since = post.tried_at - CLOCK_STEP
            self._note_outcome(self.board.find_reply(post.topic_id, post.tried_text, since, old_posts))
            post, text = self._plan(topic_id)
        if post:
            if not self._edited(post, text):
                self._post(post.topic_id, text)
            self._plan(topic_id)

    def _configured_topic(self, post: RankingPost | None) -> str | None:
        if self.link is None:
            return None
        return post.topic_id if post and post.topic_link == self.link else self.board.find_topic(self.link)

    def _plan(self, topic_id: str | None) -> tuple[RankingPost | None, str]:
        """The post and what it should say. If there is nothing to do, it notes that, and gives no post."""
        with self.context.database.transaction() as session:
            if topic_id is None and (game := ledger.last_game_paid(session, self.name)) and game.mode == "live":
                topic_id = game.topic_id
            ranking = ledger.ranking(session, self.name)
            text = ranking_text(ranking, language_of(self.context.config, session, self.name), self.board.abilities)
            post = self._post_in(session, topic_id) if topic_id else None
            if post and (post.tried_at or (post.text != text and (ranking or post.post_id))):
                return post, text
            session.get_one(Publication, (self.name, RANKING)).settle()
            return None, text

    def _post_in(self, session: Session, topic_id: str) -> RankingPost:
        """A post in another topic is left as it stands."""
        post = session.get(RankingPost, self.name) or RankingPost(board=self.name)
        if post.topic_id != topic_id:
            post.topic_id, post.refused_edits = topic_id, 0
            post.post_id = post.text = post.tried_at = post.tried_text = None
        post.topic_link = self.link
        session.add(post)
        return post

    def _edited(self, post: RankingPost, text: str) -> bool:
        """False if there is no post, or it is gone or past the board's time limit for editing."""
        if post.post_id is None:
            return False
        with self._updating() as (session, row):
            row.text = None
            merges = self.board.abilities.merges_posts
            whole = whole_post(session, self.name, post.post_id, ranking=text) if merges else text
        try:
            self.board.edit(post.post_id, whole)
        except (Refused, TopicUnavailable) as error:
            if isinstance(error, Flooded):
                raise
            with self._updating() as (_, row):
                row.refused_edits += 1
            if row.refused_edits < EDITS_BEFORE_POSTING_ANEW:
                raise
            return False
        with self._updating() as (_, row):
            row.text, row.refused_edits = text, 0
        return True

    def _post(self, topic_id: str, text: str) -> None:
        with self._updating() as (session, row):
            row.tried_at, row.tried_text = self.context.clock.now(), text
            # After a crash, the board has time to store the post before it is looked for.
            session.get_one(Publication, (self.name, RANKING)).retry_at = row.tried_at + backoff(1)
        try:
            posted = self.board.reply(topic_id, text)
        finally:
            # A post whose answer was lost restarts the board's flood clock too.
            flood.restart_clock(self.context, self.login, self.delay)
        self._note_outcome(posted)

    def _note_outcome(self, posted: Posted | None) -> None:
        if posted and not posted.visible:
            raise UserError("The post waits for a moderator's approval.")
        with self._updating() as (_, row):
            if posted:
                row.post_id, row.text, row.refused_edits = posted.id, row.tried_text, 0
                log.info("%s: posted the ranking", self.name)
            row.tried_at = row.tried_text = None

    @contextmanager
    def _updating(self) -> Iterator[tuple[Session, RankingPost]]:
        with self.context.database.transaction() as session:
            yield session, session.get_one(RankingPost, self.name)
