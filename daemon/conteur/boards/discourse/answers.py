"""What Discourse says of a topic, in JSON."""

import json
from datetime import UTC, datetime

from pydantic import AwareDatetime, BaseModel, Field, ValidationError

from conteur.boards.board import Member, Post, UnexpectedPage
from conteur.boards.limits import MAX_POST_BYTES, MAX_POST_TAGS
from conteur.boards.tree import parse_html
from conteur.boards.web.body import take_body
from conteur.boards.web.skin import Skin
from conteur.boards.web.topic_page import Entry
from conteur.oversize import LEFT_OUT

NUMBERS_PER_TOPIC = 10**6
"""A post's id here is its topic's followed by its own number, as those two are all that a link to it holds."""
SKIN = Skin(
    post="",
    body="",
    author="",
    date="",
    quote="aside.quote",
    # Previews, pictures and polls are rewritten after the post is made.
    ignore="aside.quote > .title, .onebox, .lightbox-wrapper, img:not(.emoji), .poll",
)
_SAID_TO_ALL = (1, 2)
"""An ordinary post, and one in the staff's colour. The other types are small actions and whispers."""
_TYPE_STYLES = {"bbcode-b": "strong", "bbcode-i": "em", "bbcode-u": "u", "bbcode-s": "s"}


class Row(BaseModel):
    id: int
    topic_id: int
    post_number: int = Field(ge=1, lt=NUMBERS_PER_TOPIC)
    post_type: int
    created_at: AwareDatetime
    cooked: str
    username: str | None
    """None once the member is deleted."""
    user_id: int | None = None
    version: int = 1
    hidden: bool = False
    user_deleted: bool = False
    deleted_at: str | None = None

    def entry(self, skin: Skin) -> Entry:
        is_gone = self.hidden or self.user_deleted or bool(self.deleted_at) or self.post_type not in _SAID_TO_ALL
        name = self.username or "?"
        sent_at: datetime = self.created_at.astimezone(UTC).replace(microsecond=0)
        post_id = str(self.topic_id * NUMBERS_PER_TOPIC + self.post_number)
        html = "" if is_gone else _body(self.cooked, skin)
        return Entry(
            Post(post_id, Member(str(self.user_id or name), name), sent_at, html, self.version > 1), deleted=is_gone
        )


class Stream(BaseModel):
    posts: list[Row]
    stream: list[int] | None = None
    """The id of each of the topic's posts, unless it has 10,000 or more."""


class Answer(BaseModel):
    post_stream: Stream
    closed: bool = False
    archived: bool = False
    posts_count: int | None = None


def read_answer(content: bytes) -> Answer:
    try:
        return Answer.model_validate_json(content)
    except ValidationError as error:
        place = ".".join(part for part in error.errors()[0]["loc"] if isinstance(part, str))
        problem = f"lacks a valid {place}" if place else "is not a topic in JSON, or is cut short"
        raise UnexpectedPage(f"The board's answer {problem}.", content) from None


def preloaded_topic(page: bytes) -> bytes:
    """The answer that a browser is handed inside a topic's HTML page."""
    holder = parse_html(page).find(id="data-preloaded")
    try:
        answers = json.loads(str(holder.get("data-preloaded") or holder.string) if holder else "")
        return str(next(text for key, text in answers.items() if key.removeprefix("topic_").isdecimal())).encode()
    except (ValueError, AttributeError, StopIteration, RecursionError):
        raise UnexpectedPage(
            "The page lacks its topic (#data-preloaded). Add .json to the topic's address, and save that.", page
        ) from None


def _body(cooked: str, skin: Skin) -> str:
    if len(cooked) > MAX_POST_BYTES or cooked.count("<") > 2 * MAX_POST_TAGS:
        return LEFT_OUT
    soup = parse_html(f"<html><body>{cooked}</body></html>".encode(errors="replace"))
    for span in soup.find_all("span", class_=list(_TYPE_STYLES)):
        span.name = next(_TYPE_STYLES[each] for each in span.get_attribute_list("class") if each in _TYPE_STYLES)
    return take_body(soup.body or soup, skin)
