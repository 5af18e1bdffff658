"""Starting a topic, replying to one, editing a post, and finding out whether a reply arrived."""

from datetime import datetime

from conteur.boards.board import BoardError, NotAllowed, Posted, Refused
from conteur.boards.http import Page, number_in
from conteur.boards.phpbb.editor import Editor, editor_in
from conteur.boards.phpbb.page import is_notice, onward_link
from conteur.boards.phpbb.rights import denial
from conteur.boards.phpbb.session import Session
from conteur.boards.phpbb.topics import Topics, check_available


class Posting:
    def __init__(self, session: Session, editor: Editor, topics: Topics) -> None:
        self._topics = topics
        self._session = session
        self._editor = editor

    def start_topic(self, forum_id: str, title: str, text: str) -> str:
        closed = f"Forum {forum_id} does not exist or is locked, or the account may not start topics in it."
        form = editor_in(self._session.get("posting.php", mode="post", f=forum_id))
        if form is None:
            raise denial(self._session, closed)
        answer = self._editor.send(form, text, title)
        topic_id = number_in(answer.location, "t")
        if topic_id is None and onward_link(answer) is None:
            raise denial(self._session, closed) if is_notice(answer) else self._editor.failure(answer, "topic")
        self._editor.accepted(answer)
        if topic_id is None:
            raise NotAllowed(
                f"The new topic waits for a moderator's approval. Let the account post in forum {forum_id} without it."
            )
        return topic_id

    def reply(self, topic_id: str, text: str) -> Posted:
        page = self._reply_page(topic_id)
        if is_notice(page):
            # A locked topic, a closed forum and a board under maintenance look alike here. The topic's page tells.
            self._topics.read_back(topic_id, lambda entry: True)
        check_available(page)
        answer = self._send(page, text, "reply")
        post_id = number_in(answer.location, "p")
        if post_id is None and onward_link(answer) is None:
            raise self._editor.failure(answer, "reply")
        self._editor.accepted(answer)
        if post_id is None:
            return Posted(None, answer.served_at, visible=False)
        return Posted(post_id, self._time_of(topic_id, post_id) or answer.served_at)

    def edit(self, post_id: str, text: str) -> None:
        answer = self._send(self._session.get("posting.php", mode="edit", p=post_id), text, "edit")
        if number_in(answer.location, "p") is None and onward_link(answer) is None:
            raise self._editor.failure(answer, "edit", floods=False)

    def preview(self, topic_id: str, text: str) -> str | None:
        return self._editor.preview(self._reply_page(topic_id), text)

    def _reply_page(self, topic_id: str) -> Page:
        return self._session.get("posting.php", mode="reply", t=topic_id)

    def _send(self, page: Page, text: str, what: str) -> Page:
        form = editor_in(page)
        if form is not None:
            return self._editor.send(form, text)
        if is_notice(page):
            raise Refused(f"The board does not allow the {what}: the topic is locked, or the post is closed or gone.")
        raise BoardError("The page lacks the editor (form#postform).")

    def _time_of(self, topic_id: str, post_id: str) -> datetime | None:
        try:
            reading = self._topics.read_back(topic_id, lambda entry: int(entry.post.id) <= int(post_id))
        except BoardError:
            # The post is there all the same, and an error now would have it sent again.
            return None
        return next((entry.post.sent_at for entry in reading.entries if entry.post.id == post_id), None)
