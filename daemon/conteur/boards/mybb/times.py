"""The time of a post to the second.

A page gives the minute at best, but a quotation holds the Unix time, and "multi-quote" hands over those of many posts
in one answer, even in a closed thread. Each post is asked for once.
"""

import re
from collections.abc import Sequence
from dataclasses import replace
from datetime import UTC, datetime, timedelta

from conteur.boards.board import Post
from conteur.boards.http import Page
from conteur.boards.mybb.page import variable
from conteur.boards.mybb.reader import check_dated
from conteur.boards.web.session import Session
from conteur.boards.web.topic_page import Entry

_STAMP = re.compile(r" pid='([0-9]{1,18})' dateline='([0-9]{1,10})'\]")
_SLACK = timedelta(seconds=5)


class Times:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._known: dict[str, tuple[datetime, timedelta]] = {}

    def dated(self, entries: Sequence[Entry], page: Page) -> list[Entry]:
        """A post whose time the board withholds keeps the one that it was first seen with, and its leeway."""
        new = [entry.post for entry in entries if entry.post.id not in self._known]
        stamps = self._stamps([post.id for post in new], page) if new else []
        for post in new:
            moments = {moment for post_id, moment in stamps if post_id == post.id}
            moment = moments.pop() if len(moments) == 1 else None
            if stamps and not (moment and _agrees(post, moment)):
                # A member can type what looks like the quotation of another post.
                moment = self.of(post.id, page)
            if moment is None:
                check_dated(post)
            self._known[post.id] = (post.sent_at, post.leeway) if moment is None else (moment, timedelta(0))
        return [replace(entry, post=self._with_time(entry.post)) for entry in entries]

    def of(self, post_id: str, page: Page) -> datetime | None:
        """Asked for alone, its true heading comes before anything that its author typed."""
        return next((moment for found, moment in self._stamps([post_id], page)[:1] if found == post_id), None)

    def _with_time(self, post: Post) -> Post:
        sent_at, leeway = self._known[post.id]
        return replace(post, sent_at=sent_at, leeway=leeway)

    def _stamps(self, post_ids: Sequence[str], page: Page) -> list[tuple[str, datetime]]:
        http = self._session.http
        cookie = {f"{variable(page, 'cookiePrefix') or ''}multiquote": "|".join(post_ids)}
        answer = http.get_data(http.url("xmlhttp.php", {"action": "get_multiquoted", "load_all": 1}), cookie)
        data = answer.json() if answer.content.lstrip().startswith(b"{") else None
        quotations = str(data.get("message", "")) if isinstance(data, dict) else ""
        return [(post_id, datetime.fromtimestamp(int(stamp), UTC)) for post_id, stamp in _STAMP.findall(quotations)]


def _agrees(post: Post, moment: datetime) -> bool:
    return post.sent_at - _SLACK <= moment <= post.sent_at + post.leeway + _SLACK
