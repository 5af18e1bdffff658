"""Starting a thread, replying to one, and editing a post."""

from contextlib import suppress

from conteur.boards.board import Abilities, BoardError, NotAllowed, Posted, Refused
from conteur.boards.forms import Changes, Form
from conteur.boards.http import Page
from conteur.boards.mybb import editor
from conteur.boards.mybb.page import id_in, onward_link
from conteur.boards.mybb.session import check_open, denial
from conteur.boards.mybb.times import Times
from conteur.boards.web.pacing import FloodClock
from conteur.boards.web.session import Session
from conteur.boards.web.topic_page import TopicReader

_PLAIN: Changes = {"postoptions[disablesmilies]": "1", "postoptions[signature]": None}


class Posting:
    def __init__(self, session: Session, abilities: Abilities, times: Times) -> None:
        self._session = session
        self._abilities = abilities
        self._times = times
        self._flood = FloodClock(abilities.flood_delay)

    def reply_page(self, topic_id: str) -> Page:
        return self._session.get("newreply.php", tid=topic_id)

    def topic_form(self, forum_id: str) -> Form | None:
        return editor.editor_in(self._session.get("newthread.php", fid=forum_id))

    def start_topic(self, forum_id: str, title: str, text: str) -> str:
        form = self.topic_form(forum_id)
        if form is None:
            closed = f"Forum {forum_id} does not exist or is locked, or the account may not start topics in it."
            raise denial(self._session, closed)
        answer = self._send(form, text, "topic", self._flood, subject=editor.subject_of(title))
        topic_id = id_in(onward_link(answer), "tid", "thread")
        if topic_id is None:
            raise NotAllowed(
                f"The new topic waits for a moderator's approval. Let the account post in forum {forum_id} without it."
            )
        return topic_id

    def reply(self, page: Page, form: Form, text: str) -> Posted:
        answer = self._send(form, text, "reply", self._flood)
        post_id = id_in(onward_link(answer), "pid", "post")
        if post_id is None:
            return Posted(None, answer.served_at, visible=False)
        # The post is there all the same, and an error now would have it sent again.
        with suppress(BoardError):
            # One that is older than the form is the post that this text was merged into.
            if (sent_at := self._times.of(post_id, page)) and sent_at >= page.as_of:
                return Posted(post_id, sent_at)
        return Posted(post_id, answer.served_at)

    def edit(self, post_id: str, text: str) -> None:
        form = editor.editor_in(self._session.get("editpost.php", pid=post_id))
        if form is None:
            check_open(self._session)
            raise Refused("The board does not allow the edit: the topic is locked, or the post is too old or gone.")
        self._send(form, text, "edit", None)

    def preview(self, reader: TopicReader, topic_id: str, text: str) -> str | None:
        form = editor.editor_in(self.reply_page(topic_id))
        if form is None:
            return None
        return editor.preview(self._session, reader, form, "previewpost", {**_PLAIN, "message": text})

    def _send(self, form: Form, text: str, what: str, flood: FloodClock | None, **fields: str) -> Page:
        editor.check_size(text, self._abilities)
        answer = self._session.submit(form, "submit", {**_PLAIN, "message": text, **fields})
        if onward_link(answer) is None:
            raise editor.failure(answer, what, text, flood)
        if flood is not None:
            flood.restart(answer)
        return answer
