"""Forums, which SMF calls boards: listing their topics, and moving some away."""

from collections.abc import Collection

from conteur.boards.board import BoardError, Listed, NotAllowed, UnexpectedPage
from conteur.boards.forms import select_form
from conteur.boards.http import Page
from conteur.boards.smf.page import fatal_error, id_in, members_in, next_start
from conteur.boards.smf.session import SmfSession
from conteur.boards.web.pieces import require
from conteur.phrases import Phrase


def is_open(page: Page) -> bool:
    """A guest who may not read the forum gets the login form."""
    return fatal_error(page) is None and page.soup.select_one("#main_content_section form#frmLogin") is None


def list_topics(session: SmfSession, forum_id: str) -> list[Listed]:
    topics: dict[str, Listed] = {}
    start: int | None = 0
    while start is not None:
        page = session.open(board=f"{forum_id}.{start}")
        if not is_open(page):
            raise NotAllowed(
                Phrase("Forum {forum} does not exist, is a category, or is closed to the account.", forum=forum_id)
            )
        rows = page.soup.select("#topic_container > div")
        if not rows and page.soup.select_one("#messageindex") is None:
            raise UnexpectedPage("The page lacks the list of topics (#messageindex).", page.content)
        for row in rows:
            if row.select_one(".icons .main_icons.move") is None:
                link = require(row, ".message_index_title span[id^=msg_] a", "a topic's title")
                topic_id, starters = str(id_in(link.get("href"), "topic")), members_in(row, ".info")
                pinned = "sticky" in row.get_attribute_list("class")
                topics[topic_id] = Listed(topic_id, link.get_text(), starters[0].id if starters else "", pinned)
        start = next_start(page, start)
    return list(topics.values())


def move_topics(session: SmfSession, forum_id: str, topic_ids: Collection[str], to_forum_id: str) -> None:
    for topic in list_topics(session, forum_id):
        if topic.id not in topic_ids:
            continue
        page = session.open(action="movetopic", current_board=forum_id, topic=f"{topic.id}.0")
        form = select_form(page, "form[action*='action=movetopic2']")
        if form is None or to_forum_id not in {each.get("value") for each in page.soup.select("[name=toboard] option")}:
            raise NotAllowed(f"The account may not move topics from forum {forum_id} to forum {to_forum_id}.")
        if session.submit(form, None, {"toboard": to_forum_id, "postRedirect": None}).location is None:
            raise BoardError(f"The board did not move a topic out of forum {forum_id}.")
