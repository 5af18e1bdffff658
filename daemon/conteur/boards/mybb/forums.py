"""Listing a forum's threads, and moving them to another."""

from collections.abc import Collection

from bs4 import Tag

from conteur.boards.board import BoardError, Listed
from conteur.boards.forms import select_form
from conteur.boards.http import Page
from conteur.boards.mybb.page import form_for, id_in, member_in, onward_link
from conteur.boards.mybb.session import denial, pages_of
from conteur.boards.web.pieces import blaming, require
from conteur.boards.web.session import Session
from conteur.phrases import Phrase

_ALL_DAYS = 9999


def lists_topics(page: Page) -> bool:
    """Even an empty forum offers to sort them. A category does not."""
    return page.soup.select_one("select[name=sortby]") is not None


def list_topics(session: Session, forum_id: str) -> list[Listed]:
    topics: dict[str, Listed] = {}
    # In the order in which they were started, a reply moves none to a page that has been read.
    for page in pages_of(session, "forumdisplay.php", fid=forum_id, datecut=_ALL_DAYS, sortby="started", order="asc"):
        if not lists_topics(page):
            closed = Phrase("Forum {forum} does not exist, is a category, or is closed to the account.", forum=forum_id)
            raise denial(session, closed)
        with blaming(page):
            rows = page.soup.select("tr.inline_row:has([id^=tid_]):not(:has(.movefolder, .trow_deleted))")
            topics |= {topic.id: topic for topic in map(_topic, rows)}
    return list(topics.values())


def move_topics(session: Session, forum_id: str, topic_ids: Collection[str], to_forum_id: str) -> None:
    if not topic_ids or forum_id == to_forum_id:
        return
    # MyBB would take a thread from wherever it is, and somebody may have put it there on purpose.
    for topic_id in [topic.id for topic in list_topics(session, forum_id) if topic.id in topic_ids]:
        tools = select_form(session.get("showthread.php", tid=topic_id), "form#moderator_options")
        form = None if tools is None else form_for(session.submit(tools, None, {"action": "move"}), "do_move")
        if form is None:
            raise denial(session, f"The account may not move topics out of forum {forum_id}.")
        if onward_link(session.submit(form, "submit", {"moveto": to_forum_id, "method": "move"})) is None:
            raise denial(session, f"Forum {to_forum_id} does not exist, or the account may not move topics to it.")


def _topic(row: Tag) -> Listed:
    link = require(row, "[id^=tid_] a", "a topic's title")
    topic_id = id_in(link.get("href"), "tid", "thread")
    if topic_id is None:
        raise BoardError("A link in the list of topics lacks the topic's id (tid=).")
    author = member_in(require(row, ".author", "a topic's author"))
    return Listed(topic_id, link.get_text(), author.id, row.select_one(".forumdisplay_sticky") is not None)
