"""Listing a forum's topics, and moving them to another."""

from collections.abc import Collection, Iterator

from bs4 import Tag

from conteur.boards.board import BoardError, Listed, NotAllowed
from conteur.boards.forms import find_form
from conteur.boards.http import Page, number_in
from conteur.boards.phpbb.page import author_in, next_start, onward_link
from conteur.boards.phpbb.rights import denial
from conteur.boards.phpbb.session import Session
from conteur.boards.web.pieces import require
from conteur.phrases import Phrase

# Their ids travel in the address, whose length servers limit.
MOVED_AT_ONCE = 25


def list_topics(session: Session, forum_id: str) -> list[Listed]:
    pages = [_fetch(session, forum_id, start := 0)]
    while (following := next_start(pages[-1], start)) is not None:
        pages.append(_fetch(session, forum_id, start := following))
    if len(pages) > 1:
        # A topic that got a reply meanwhile has jumped to the first page.
        pages.append(_fetch(session, forum_id, 0))
    return list({topic.id: topic for page in pages for topic in _topics(page)}.values())


def move_topics(session: Session, forum_id: str, topic_ids: Collection[str], to_forum_id: str) -> None:
    if not topic_ids or forum_id == to_forum_id:
        return
    # phpBB would take a topic from wherever it is, and somebody may have put it there on purpose.
    present = _still_in(session, forum_id, topic_ids)
    for start in range(0, len(present), MOVED_AT_ONCE):
        _move(session, forum_id, present[start : start + MOVED_AT_ONCE], to_forum_id)
    if present and _still_in(session, forum_id, present):
        raise BoardError(f"The board said that it moved the topics, but forum {forum_id} still lists some.")


def _still_in(session: Session, forum_id: str, topic_ids: Collection[str]) -> list[str]:
    return [topic.id for topic in list_topics(session, forum_id) if topic.id in topic_ids]


def _move(session: Session, forum_id: str, topic_ids: list[str], to_forum_id: str) -> None:
    # Not the topic's own "move" link, which gives a blank page to a moderator who lacks this one right.
    marks = {f"topic_id_list[{index}]": topic_id for index, topic_id in enumerate(topic_ids)}
    question = find_form(session.get("mcp.php", i="main", mode="front", action="move", **marks), "confirm")
    if question is None:
        raise denial(session, f"The account may not move topics out of forum {forum_id}.")
    answer = session.submit(question, "confirm", {"to_forum_id": to_forum_id, "move_leave_shadow": None})
    if answer.soup.select_one("form#confirm select[name=to_forum_id]"):
        raise denial(session, f"Forum {to_forum_id} does not exist, or the account may not start topics in it.")
    if onward_link(answer) is None:
        raise BoardError("The board's answer does not say whether it moved the topics.")


def _fetch(session: Session, forum_id: str, start: int) -> Page:
    # All topics, latest reply first: left unsaid, each of the three comes from the account's preferences.
    page = session.get("viewforum.php", f=forum_id, st=0, sk="t", sd="d", start=start)
    # Even an empty forum has its count of topics. A category has none, nor has a forum that shows only its name.
    if page.soup.select_one(".action-bar .pagination") is None:
        raise denial(
            session, Phrase("Forum {forum} does not exist, is a category, or is closed to the account.", forum=forum_id)
        )
    return page


def _topics(page: Page) -> Iterator[Listed]:
    for row in page.soup.select("ul.topics > li.row:not(.global-announce)"):
        # A stub, or a deleted topic, which a moderator still sees.
        if row.select_one("dl.topic_moved, .fa-recycle") is None:
            yield _topic(row)


def _topic(row: Tag) -> Listed:
    link = row.select_one("a.topictitle")
    if link is None:
        raise NotAllowed("The account may see the titles of the forum's topics, but may not read them.")
    topic_id = number_in(link.get("href"), "t")
    if topic_id is None:
        raise BoardError("A link in the list of topics lacks the topic's id (t=).")
    author = author_in(require(row, ".topic-poster", "a topic's author"))
    pinned = not {"sticky", "announce"}.isdisjoint(row.get_attribute_list("class"))
    return Listed(topic_id, link.get_text(), author.id, pinned)
