"""After a restore: finds on the board what was sent since the backup, catches up with it, and tells the game master."""

from collections.abc import Sequence
from datetime import datetime
from functools import cache

from sqlalchemy import bindparam, func, select

from conteur.boards.board import Board, Post, Posted, TopicUnavailable
from conteur.service.collect import sources
from conteur.service.context import ACTIVE, Context, describe, log
from conteur.service.deliver import outbox
from conteur.service.restoring import early, replay
from conteur.service.restoring.holding import FROM_BEFORE, answers_something_new, hold_on, surveyed_until
from conteur.service.restoring.notices import Restored
from conteur.service.restoring.resuming import lift_hold
from conteur.service.table import Table, open_table
from conteur.service.turns.absences import has_turns
from conteur.store.restores import Restore
from conteur.store.tables import Game, Incoming, Outgoing, SeenPost

_UNTOLD = select(Restore).join(Game).where(Game.board == bindparam("board"), Game.paused_at.is_not(None))
_UNTOLD = _UNTOLD.where(Restore.told_at.is_(None), Restore.resumed_at.is_(None))
MOST_LINKS = 10


class Surveyor:
    """A restore needs the daemon stopped, so one that has nothing left to do never looks again."""

    def __init__(self, context: Context, name: str, board: Board) -> None:
        self.context, self.name, self.board = context, name, board
        self._is_done = False
        self._failures, self._retry_at = 0, context.clock.now()
        self._own_posts: dict[int, list[Post]] = {}

    def step(self) -> None:
        if self._is_done or (self._failures and self.context.clock.now() < self._retry_at):
            return
        login = sources.login_key(self.name)
        with self.context.database.transaction() as session:
            restores = session.scalars(_UNTOLD, {"board": self.name}).all()
            self._is_done = not restores
            if self._is_done or not sources.may_connect(self.context, session, login):
                return
        for restore in restores:
            try:
                self._survey(restore)
            except Exception as error:
                self._failures += 1
                self._retry_at = self.context.clock.now() + sources.backoff(self._failures)
                log.warning("%s: a restored game could not be compared with it: %s", self.name, describe(error))
                with self.context.database.transaction() as session:
                    sources.note_refusal(self.context, session, login, error)

    def _survey(self, restore: Restore) -> None:
        """After each find the tick has its turn, since a post that is found may free votes that waited for it."""
        with open_table(self.context, restore.game_id) as table:
            game, entry = table.game, table.last_entry
            if game.mode != "live" or game.topic_id is None:
                _tell(table, [], [])
                return
            if not _has_read_everything(table, restore):
                return
            rows = [row for row in _unsent(table) if row.kind in ("post", "room", "message") and row.status != "draft"]
        # A running post is rewritten in place, so an earlier look says nothing of its present text.
        rows = [row for row in rows if row.checked_at is None or row.running_post]
        if [row for row in rows if not self.context.stopping.is_set() and self._look_for(game, row, restore)]:
            return
        own = self._posts_since(game, restore)
        known = self._sent_ids("post")
        strays = [post for post in own if post.id not in known]
        if self.context.stopping.is_set() or self._go_through_turn(game, restore, strays, entry):
            return
        if self._catch_up(game, restore, strays, entry):
            return
        with open_table(self.context, game.id) as table:
            if table.last_entry == entry and hold_on(table.game):
                _tell(table, [post for post in own if post.id in known and post.sent_at > restore.taken_at], strays)

    def _look_for(self, game: Game, sought: Outgoing, restore: Restore) -> bool:
        found = self._find(game, sought, sought.first_tried_at or restore.taken_at)
        with outbox.updating(self.context, sought.id) as (session, row):
            now = self.context.clock.now()
            if row.status not in outbox.UNSENT or row.text != sought.text:
                return False
            row.checked_at = now
            if found and found.visible:
                outbox.note_sent(session, row, found.id, found.sent_at, now)
                replay.apply_reports(Table(self.context, session, session.get_one(Game, game.id)))
                return True
            if found:
                # It waits for a moderator, which the courier knows how to follow.
                row.first_tried_at = row.first_tried_at or restore.taken_at
        return False

    def _find(self, game: Game, row: Outgoing, since: datetime) -> Posted | None:
        others = self._sent_ids(row.kind)
        if row.kind == "message":
            found = self.board.find_message(str(row.recipient), row.text, since, others)
            if not found and (shorter := early.as_written_while_closing(row)):
                found = self.board.find_message(str(row.recipient), shorter, since, others)
            return Posted(found, row.created_at) if found else None
        try:
            topic_id = self._topic_for(game, row)
            return self.board.find_reply(topic_id, row.text, since, others) if topic_id else None
        except TopicUnavailable:
            return None

    def _topic_for(self, game: Game, row: Outgoing) -> str | None:
        if row.kind == "post":
            return self.board.find_topic(row.recipient) if row.recipient else game.topic_id
        with open_table(self.context, game.id) as table:
            return next((room.topic_id for room in table.game.rooms if room.name == row.recipient), None)

    def _sent_ids(self, kind: str) -> set[str]:
        sent = select(Outgoing.remote_id).filter_by(board=self.name, kind=kind, status="sent")
        with self.context.database.transaction() as session:
            return set(filter(None, session.scalars(sent)))

    def _posts_since(self, game: Game, restore: Restore) -> list[Post]:
        if game.id not in self._own_posts:
            earlier = select(SeenPost.post_id).filter_by(game_id=game.id, room=None)
            earlier = earlier.where(SeenPost.sent_at < restore.taken_at).order_by(SeenPost.sent_at.desc())
            with self.context.database.transaction() as session:
                from_post = session.scalars(earlier).first()
            posts, me = self.board.read_topic(str(game.topic_id), from_post).posts, self.board.me()
            self._own_posts[game.id] = [
                post for post in posts if post.author.id == me.id and post.sent_at + post.leeway >= restore.taken_at
            ]
        return self._own_posts[game.id]

    def _go_through_turn(self, game: Game, restore: Restore, strays: Sequence[Post], entry: int) -> bool:
        """Lets the tick read up to each post that may have closed the turn early. False once it is at the deadline."""
        with open_table(self.context, game.id) as table:
            timer, reached = early.closable_timer(table), surveyed_until(self.context, restore)
            if timer is None or reached >= (cutoff := table.cutoff(timer)):
                return False
            times = {post.id: post.sent_at + post.leeway for post in strays if post.sent_at + post.leeway < timer.due}
            here = {post for post, moment in times.items() if moment == reached}
            steps = list(replay.either_side_of_edits(table, early.early_steps(table, timer, reached))) if here else []
        if step := self._early_close(game, restore, steps, here):
            self._take(game, step, entry)
        else:
            later = (moment for moment in times.values() if moment > reached)
            self.context.vitals.surveyed_until[game.id] = min(later, default=cutoff)
        return True

    def _early_close(
        self, game: Game, restore: Restore, steps: Sequence[replay.Step], post_ids: set[str]
    ) -> replay.Step | None:
        """Of the steps that give one of these posts, the count of the votes may tell at which minute she closed."""

        @cache
        def find(text: str, topic: str | None = None) -> str | None:
            found = self._find(game, Outgoing(kind="post", text=text, recipient=topic), restore.taken_at)
            return found.id if found else None

        fitting = []
        for step in steps:
            with open_table(self.context, game.id) as table:
                texts, counts = replay.preview(table, step), replay.running_posts_after(table, step)
            found = {find(row.text, row.recipient) for row in texts if row.kind == "post"}
            if None not in found and found & post_ids:
                if all(map(find, counts)):
                    return step
                fitting.append(step)
        return next(iter(fitting), None)

    def _take(self, game: Game, step: replay.Step, entry: int) -> None:
        with open_table(self.context, game.id) as table:
            if table.last_entry == entry and hold_on(table.game):
                replay.take(table, step)

    def _catch_up(self, game: Game, restore: Restore, strays: Sequence[Post], entry: int) -> bool:
        with open_table(self.context, game.id) as table:
            likely = replay.likely_steps(table, [post.sent_at + post.leeway for post in strays])
            steps = list(replay.either_side_of_edits(table, likely))
            previews = [(step, replay.preview(table, step)) for step in steps]
        for step, texts in previews:
            if self._was_told(game, texts, restore.taken_at):
                self._take(game, step, entry)
                return True
        return False

    def _was_told(self, game: Game, texts: Sequence[Outgoing], since: datetime) -> bool:
        """The deal is told only in private, and a part of a night perhaps to nobody."""
        if posts := [row for row in texts if row.kind == "post"]:
            return all(self._find(game, post, since) for post in posts)
        return not texts or any(self._find(game, row, since) for row in texts)


def _unsent(table: Table) -> Sequence[Outgoing]:
    return table.session.scalars(outbox.unsent_rows(Outgoing.game_id == table.game.id)).all()


def _has_read_everything(table: Table, restore: Restore) -> bool:
    """And handled it, but for what waits for a turn to close or for a post to be visible."""
    session, game = table.session, table.game
    awaited = sources.sources_of(session, table.context.config, game) if game.stage in ACTIVE else []
    if any(source.failing_since or not source.tried_at or source.tried_at < restore.restored_at for source in awaited):
        return False
    pending = session.scalars(select(Incoming).filter_by(status="pending")).all()
    own = [item for item in pending if item.game_id in (None, game.id)]
    if any(item.kind == "report" for item in own):
        return False
    timers = table.state.timers.values() if game.stage == "playing" else ()
    if any(timer.awaits for timer in timers):
        return True
    cutoff = min((table.cutoff(timer) for timer in timers if timer.running), default=table.now)
    if game.stage == "playing" and has_turns(table):
        cutoff = min(cutoff, surveyed_until(table.context, restore))
    return not any(item.sent_at <= min(cutoff, restore.restored_at) for item in own)


def _tell(table: Table, recognised: Sequence[Post], strays: Sequence[Post]) -> None:
    session, game = table.session, table.game
    restore = session.get_one(Restore, game.id)
    for row in _unsent(table):
        # Whether a mail went can't be checked, and one that was written anew has another Message-ID.
        if row.kind == "mail" and row.created_at > restore.taken_at and not answers_something_new(row, restore):
            row.status = "dropped"
    restore.told_at, restore.strays = table.now, [post.id for post in strays]
    posts = select(func.count()).where(SeenPost.game_id == game.id, SeenPost.room.is_(None))
    commands = select(func.count()).where(Incoming.outcome == FROM_BEFORE, Incoming.member_id == game.master_id)
    news = Restored(
        restore.taken_at,
        is_compared=game.mode == "live" and game.topic_id is not None,
        new_posts=session.scalars(posts.where(SeenPost.sent_at > restore.taken_at)).one(),
        recognised=tuple(post.id for post in recognised[-MOST_LINKS:]),
        strays=tuple(restore.strays[:MOST_LINKS]),
        unsent=sum(row.kind != "edit" for row in _unsent(table)),
        ignored_commands=session.scalars(commands.where(Incoming.seen_at >= restore.restored_at)).one(),
        is_over=game.stage not in ACTIVE,
    )
    table.tell(news)
    log.info("%s: restored; %d of the bot's posts since the backup are not accounted for", game.name, len(strays))
    if news.is_over:
        lift_hold(table, restore)
