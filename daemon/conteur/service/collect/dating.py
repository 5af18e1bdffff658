"""Narrows the times that a board shows only to the minute, or in words."""

from collections.abc import Mapping, Sequence
from datetime import datetime, timedelta
from typing import NamedTuple

from conteur.boards.board import Post

SECOND = timedelta(seconds=1)


class Window(NamedTuple):
    earliest: datetime
    latest: datetime

    def not_before(self, moment: datetime | None) -> "Window":
        """A later moment says nothing: a post that a moderator approves appears under its old time."""
        return Window(moment, self.latest) if moment and self.earliest < moment <= self.latest else self

    def not_after(self, moment: datetime) -> "Window":
        return Window(self.earliest, max(self.earliest, min(self.latest, moment)))


def windows(
    posts: Sequence[Post], ours: Mapping[str, Window], absent_at: Mapping[str, datetime], seen_by: datetime
) -> list[Window]:
    """When each post was sent, given their order and when they were looked for.

    `ours` has the posts that hold the game's own texts, with the times on record of the first and the last of these.
    A vote opens at such a time, so each other post must fall on the side of it on which the topic shows it.
    """
    found: list[Window] = []
    floor: datetime | None = None
    for post in posts:
        window = Window(post.sent_at, post.sent_at + post.leeway).not_before(floor).not_before(absent_at.get(post.id))
        floor = max(floor or window.earliest, ours[post.id].latest if post.id in ours else window.earliest)
        found.append(window)
    ceiling = seen_by
    for place, post in reversed(list(enumerate(posts))):
        window = found[place].not_after(ceiling)
        if post.leeway and ceiling == window.earliest - SECOND:
            window = Window(ceiling, ceiling)
        found[place] = window
        ceiling = min(ceiling, ours[post.id].earliest - SECOND if post.id in ours else window.latest)
    return found
