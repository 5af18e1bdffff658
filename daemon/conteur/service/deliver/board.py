"""Sends posts, edits and messages at the board's pace, and each of them once."""

from datetime import datetime, timedelta
from functools import cache

from sqlalchemy import select
from sqlalchemy.orm import Session

from conteur.boards.board import Board, Flooded, Posted, Refused, TopicUnavailable, Unreachable
from conteur.service import notices
from conteur.service.collect.merging import whole_post
from conteur.service.collect.sources import login_key, may_connect
from conteur.service.context import Context
from conteur.service.deliver import flood, outbox
from conteur.service.table import Table
from conteur.store.tables import Outgoing

IN_FLIGHT = timedelta(seconds=4)
"""A private message that was already on its way when a post was queued has landed by then."""
CLOCK_SKEW = timedelta(days=1)
CLOCK_STEP = timedelta(hours=3)
"""Our clock may have been put back since a try, which would then seem to be later than it was."""


class BoardCourier:
    def __init__(self, context: Context, name: str, board: Board) -> None:
        self.context, self.name, self.board = context, name, board
        self.login = login_key(name)
        self._topics: dict[str, str] = {}
        self._unsent = outbox.unsent_rows(Outgoing.board == name, Outgoing.kind != "mail")

    @property
    def _pace(self) -> flood.Pace:
        return flood.Pace(self.context, self.name, self.board.abilities)

    def deliver(self) -> None:
        """Tries each row that is due at most once."""
        tried: set[int] = set()
        while not self.context.stopping.is_set() and (found := self._next(tried)):
            row, place = found
            tried.add(row.id)
            try:
                {"edit": self._edit, "message": self._message}.get(row.kind, self._post)(row, place)
            except Exception as error:
                if isinstance(error, Flooded) and error.retry_after:
                    self._wait_out(row, error, error.retry_after)
                    continue
                if isinstance(error, Flooded) or not isinstance(error, Refused | TopicUnavailable):
                    outbox.mark_failure(self.context, row.id, self.login, error)
                    return
                outbox.mark_refusal(self.context, row.id, error, final=isinstance(error, Unreachable))
                if row.kind == "edit":
                    self._post_anew_if_hopeless(row)

    def _wait_out(self, refused: Outgoing, error: Flooded, length: timedelta) -> None:
        self._pace.pause(refused.kind, length)
        outbox.mark_refusal(self.context, refused.id, error, final=False)
        with outbox.updating(self.context, refused.id) as (_, row):
            row.retry_at = self.context.clock.now() + min(length, outbox.LONGEST_WAIT)

    def _next(self, tried: set[int]) -> tuple[Outgoing, str] | None:
        """A row, and the topic, post or member that it goes to."""
        now, abilities = self.context.clock.now(), self.board.abilities
        delay = abilities.flood_delay if abilities.message_delay is None else None
        with self.context.database.transaction() as session:
            unsent = list(filter(outbox.is_for_courier, session.scalars(self._unsent)))
            if not unsent or not may_connect(self.context, session, self.login):
                return None
            # A pause after a failure holds no post back: it would show that a private message had been waiting.
            kinds = outbox.CHANNELS if outbox.may_send(self.context, session, self.login) else ("post",)
            allows = cache(lambda kind: self._pace.allows(session, kind, now))
            may_write = True
            for row in outbox.due_rows((row for row in unsent if row.kind in kinds), now):
                if row.kind == "post" and delay and row.first_tried_at is None:
                    # Where they share one flood clock, a post always waits one whole delay, in which no message
                    # goes, so that its time never shows whether somebody had just been written to.
                    may_write = may_write and not row.created_at <= now < row.created_at + delay + IN_FLIGHT
                ready = row.kind == "edit" or row.status == "held" or (may_write and allows(row.kind))
                if ready and row.id not in tried and (place := _place(session, row)):
                    return row, place
        return None

    def _post(self, row: Outgoing, topic: str) -> None:
        posted, topic_id = None, self._topic_at(row, topic) if row.kind == "post" and row.recipient else topic
        if row.first_tried_at:
            posted = self.board.find_reply(topic_id, row.text, row.first_tried_at - CLOCK_STEP, self._others(row))
        if posted is None:
            if not (tried := self._begin_try(row)):
                return
            row = tried
            posted = self.board.reply(topic_id, row.text)
            self._pace.note_write(row.kind)
        if not posted.visible:
            self._hold(row)
        else:
            outbox.mark_sent(self.context, row.id, self.login, posted.id, _visible_since(row, posted))

    def _topic_at(self, row: Outgoing, url: str) -> str:
        if url not in self._topics:
            try:
                self._topics[url] = self.board.find_topic(url)
            except TopicUnavailable:
                # It counts as a try, so that the game master comes to hear of a wrong link.
                outbox.begin_try(self.context, row.id)
                raise
        return self._topics[url]

    def _edit(self, row: Outgoing, post_id: str) -> None:
        if tried := outbox.begin_try(self.context, row.id):
            text = tried.text
            if self.board.abilities.merges_posts:
                with self.context.database.transaction() as session:
                    text = whole_post(session, self.name, post_id, edit=tried)
            self.board.edit(post_id, text)
            outbox.mark_sent(self.context, row.id, self.login, post_id, self.context.clock.now())

    def _message(self, row: Outgoing, member_id: str) -> None:
        message_id = None
        if row.first_tried_at:
            message_id = self.board.find_message(
                member_id, row.text, row.first_tried_at - CLOCK_STEP, self._others(row)
            )
        if message_id is None:
            if not (tried := self._begin_try(row)):
                return
            message_id = self.board.send_message(member_id, tried.subject, tried.text)
            self._pace.note_write(row.kind)
        outbox.mark_sent(self.context, row.id, self.login, message_id, self.context.clock.now())

    def _others(self, row: Outgoing) -> set[str]:
        """What was sent for other rows, which may read exactly the same."""
        others = select(Outgoing.remote_id).filter_by(board=self.name, status="sent")
        with self.context.database.transaction() as session:
            recent = others.where(Outgoing.kind == row.kind, Outgoing.sent_at > row.created_at - CLOCK_SKEW)
            return {remote_id for remote_id in session.scalars(recent) if remote_id}

    def _begin_try(self, row: Outgoing) -> Outgoing | None:
        if row.first_tried_at is None:
            self._pace.vary_if_repeated(row.id)
        return outbox.begin_try(self.context, row.id)

    def _hold(self, post: Outgoing) -> None:
        with outbox.updating(self.context, post.id) as (session, row):
            assert row.game
            table = Table(self.context, session, row.game)
            row.status, row.checked_at = "held", table.now
            row.retry_at = table.now + min(table.timing.poll, outbox.LONGEST_WAIT)
            if table.first_time(f"held:{row.id}"):
                table.tell(notices.AwaitingApproval())

    def _post_anew_if_hopeless(self, edit: Outgoing) -> None:
        """The post was deleted, or the board limits the time for editing."""
        with outbox.updating(self.context, edit.id) as (_, row):
            if row.attempts >= outbox.TRIES_BEFORE_REPORT:
                row.kind, row.first_tried_at = "post", None


def _place(session: Session, row: Outgoing) -> str | None:
    if row.game is None:
        return row.recipient
    if row.kind == "room":
        # It waits until whoever has left the room can no longer read it.
        rooms = (room for room in row.game.rooms if room.status == "open" and room.wanted == room.granted)
        return next((room.topic_id for room in rooms if room.name == row.recipient), None)
    if row.kind != "edit":
        return row.recipient or (row.game.topic_id if row.kind == "post" else None)
    return outbox.post_to_edit(session, row)


def _visible_since(row: Outgoing, posted: Posted) -> datetime:
    """An approved post keeps its old time, but nobody could read it when it was last found waiting."""
    return max(posted.sent_at, row.checked_at) if row.status == "held" and row.checked_at else posted.sent_at
