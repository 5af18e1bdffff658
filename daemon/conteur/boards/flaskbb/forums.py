"""A forum's topics: listing and moving them."""

import re
from collections.abc import Collection
from itertools import count
from urllib.parse import unquote, urljoin

from bs4 import Tag

from conteur.boards.board import BoardError, Listed, NotAllowed
from conteur.boards.flaskbb.session import FlaskSession, member_named
from conteur.boards.http import Page
from conteur.boards.web.pieces import require
from conteur.phrases import Phrase


def topic_in(url: str) -> str | None:
    """Also from the login form's address, which says where it will lead."""
    found = re.search(r"/topic/([0-9]{1,18})(?![^-/?#&])", unquote(url))
    return str(int(found[1])) if found else None


def is_forum(page: Page) -> bool:
    return page.soup.select_one(".forum-view .forum-body") is not None and "/forum/" in page.url


def list_topics(session: FlaskSession, forum_id: str) -> list[Listed]:
    topics: dict[str, Listed] = {}
    for number in count(1):
        page = session.get(f"forum/{forum_id}", page=number)
        if not is_forum(page):
            raise NotAllowed(
                Phrase("Forum {forum} does not exist, is a category, or is closed to the account.", forum=forum_id)
            )
        listed = [_listed(session, page, row) for row in page.soup.select(".forum-row:has(.topic-name)")]
        topics |= {topic.id: topic for topic in listed}
        if page.soup.select_one(".pagination li.active + li") is None:
            break
    return list(topics.values())


def move_topics(session: FlaskSession, forum_id: str, topic_ids: Collection[str], to_forum_id: str) -> None:
    def still_there() -> list[str]:
        return [topic.id for topic in list_topics(session, forum_id) if topic.id in topic_ids]

    if not (moving := still_there()):
        return
    page = session.get(f"forum/{forum_id}/edit")
    form = session.form_at(page, "/edit", "forum")
    if form and to_forum_id in [option.get("value") for option in page.soup.select("select[name=forum] option")]:
        session.submit(form, "move", {"rowid": moving, "forum": to_forum_id})
        moving = still_there()
    if moving:
        raise NotAllowed(Phrase("To move topics, the account must be a moderator of both forums."))


def _listed(session: FlaskSession, page: Page, row: Tag) -> Listed:
    link = require(row, ".topic-name a", "a topic's title")
    address = urljoin(page.url, str(link.get("href")))
    # A topic that is partly read links to its first unread post.
    topic_id = topic_in(address) or topic_in(session.fetch(address).url)
    if topic_id is None:
        raise BoardError("A topic's link lacks its number.")
    author = row.select_one(".topic-info .topic-author a")
    pinned = row.select_one(".topic-starred-read, .topic-starred-unread") is not None
    return Listed(topic_id, link.get_text(), member_named(author.get_text()).id if author else "", pinned)
