"""Finds in a topic the posts that the game master has pasted, so that she need not say so."""

import html
import re
from collections.abc import Sequence
from datetime import timedelta

from sqlalchemy import select

from conteur.boards.board import Post
from conteur.service.masters import masters_of
from conteur.service.modes.pasting import waiting_rows
from conteur.service.outbox import note_sent
from conteur.service.table import Table
from conteur.store.tables import Outgoing

CLOCK_SKEW = timedelta(minutes=5)
SHORTEST_RETOUCHED = 40
"""In words. Two shorter texts may differ by just a name or an hour, so these must be pasted as they are."""
LEAST_KEPT = 0.8
_TAG = re.compile(r"<[^<>]*>|\[/?[a-z]+(=[^\[\]]*)?\]")


def note_pasted_posts(table: Table, topic_id: str, posts: Sequence[Post], own_id: str) -> None:
    rows = [row for row in waiting_rows(table) if _topic_of(table, row) == topic_id]
    note_among(table, rows, posts, own_id)


def note_among(table: Table, rows: Sequence[Outgoing], posts: Sequence[Post], own_id: str) -> None:
    if not rows:
        return
    authors = {own_id, *(master.remote_id for master in masters_of(table.session, table.game))}
    sent = select(Outgoing.remote_id).filter_by(game_id=table.game.id, status="sent")
    taken = set(table.session.scalars(sent.where(Outgoing.kind.in_(("post", "room")))))
    for post in (post for post in posts if post.author.id in authors):
        for row in rows:
            if row.kind == "edit" and row.status == "pending" and _words(row.text) in _words(post.html):
                note_sent(table.session, row, post.id, table.now, table.now)
        if post.id not in taken:
            new = [row for row in rows if row.kind != "edit" and row.status == "pending"]
            for row in _held_in(post, [row for row in new if post.sent_at >= row.created_at - CLOCK_SKEW]):
                note_sent(table.session, row, post.id, post.sent_at, table.now)


def _topic_of(table: Table, row: Outgoing) -> str | None:
    if row.kind == "room":
        room = table.forum_of(str(row.recipient))
        return room.topic_id if room else None
    return table.game.topic_id if row.kind in ("post", "edit") and row.recipient is None else None


def _held_in(post: Post, rows: Sequence[Outgoing]) -> list[Outgoing]:
    """She may put several texts in one post, add words of her own, and retouch a long one."""
    left, found = _words(post.html), []
    for row in rows:
        if (words := _words(row.text)) in left:
            left = left.replace(words, " ", 1)
            found.append(row)
    shares = {row: _share_kept(_words(row.text), left) for row in rows if row not in found}
    best = max(shares, key=shares.__getitem__, default=None)
    return [*found, best] if best and shares[best] >= LEAST_KEPT else found


def _share_kept(words: str, within: str) -> float:
    each = words.split()
    if len(each) < SHORTEST_RETOUCHED:
        return 0
    runs = [f" {' '.join(each[start : start + 3])} " for start in range(len(each) - 2)]
    return sum(run in within for run in runs) / len(runs)


def _words(text: str) -> str:
    """The same for a text in the board's markup and for the page that shows it."""
    return " " + " ".join(re.findall(r"\w+", html.unescape(_TAG.sub(" ", text)).casefold())) + " "
