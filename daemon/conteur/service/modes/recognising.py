"""Finds in a topic the posts that the game master has pasted, so that she need not say so."""

import html
import re
from collections import Counter
from collections.abc import Mapping, Sequence
from datetime import datetime, timedelta

from sqlalchemy import select

from conteur.boards.board import Post
from conteur.service.collect.merging import parts_of
from conteur.service.context import offline_board
from conteur.service.deliver.outbox import note_sent
from conteur.service.modes.pasting import waiting_rows
from conteur.service.people.masters import masters_of
from conteur.service.table import Table
from conteur.store.tables import Outgoing
from conteur.story.escaping import GAP
from conteur.story.markup import unmarked
from conteur.story.posted import read_back

CLOCK_SKEW = timedelta(minutes=5)
SHORTEST_RETOUCHED = 40
"""In words. Two shorter texts may differ by just a name or an hour, so these must be pasted as they are."""
LEAST_KEPT = 0.8
LONGEST_MERGE = timedelta(days=1)
_TAG = re.compile(r"<[^<>]*>")
_STYLE = re.compile(r"</?(?:a|b|strong|i|em|span)\b[^<>]*>")


def note_pasted_posts(table: Table, topic_id: str, posts: Sequence[Post], own_id: str) -> None:
    rows = [row for row in waiting_rows(table) if _topic_of(table, row) == topic_id]
    note_among(table, rows, posts, own_id)


def note_among(table: Table, rows: Sequence[Outgoing], posts: Sequence[Post], own_id: str) -> None:
    if not rows:
        return
    authors = {own_id, *(master.remote_id for master in masters_of(table.session, table.game))}
    sent = select(Outgoing.remote_id).filter_by(game_id=table.game.id, status="sent")
    taken = Counter(table.session.scalars(sent.where(Outgoing.kind.in_(("post", "room")))))
    abilities = offline_board(table.context, table.game.board).abilities
    texts = {row: _words(unmarked(read_back(row.text, abilities.markup).text)) for row in rows}
    for post in (post for post in posts if post.author.id in authors):
        for row in rows:
            if row.kind == "edit" and row.status == "pending" and texts[row] in _shown(post.html):
                note_sent(table.session, row, post.id, table.now, table.now)
        first, *appended = parts_of(post.html) if abilities.merges_posts and post.edit_marked else [post.html]
        if post.id not in taken:
            new = _new(texts, post.sent_at + post.leeway)
            for row in _held_in(_shown(first), new):
                at = max(post.sent_at, min(row.created_at, post.sent_at + post.leeway))
                note_sent(table.session, row, post.id, at, table.now)
        # What the board appended to her last post has no time of its own.
        for part in appended[max(taken[post.id] - 1, 0) :]:
            for row in _held_in(_shown(part), _new(texts, post.sent_at + LONGEST_MERGE)):
                note_sent(table.session, row, post.id, row.created_at, table.now, surely_by=table.now)


def _new(texts: Mapping[Outgoing, str], sent_by: datetime) -> dict[Outgoing, str]:
    waiting = (row for row in texts if row.kind != "edit" and row.status == "pending")
    return {row: texts[row] for row in waiting if sent_by >= row.created_at - CLOCK_SKEW}


def _topic_of(table: Table, row: Outgoing) -> str | None:
    if row.kind == "room":
        room = table.forum_of(str(row.recipient))
        return room.topic_id if room else None
    return table.game.topic_id if row.kind in ("post", "edit") and row.recipient is None else None


def _held_in(left: str, texts: Mapping[Outgoing, str]) -> list[Outgoing]:
    """She may put several texts in one post, add words of her own, and retouch a long one."""
    found = []
    for row, words in texts.items():
        if words in left:
            left = left.replace(words, " ", 1)
            found.append(row)
    shares = {row: _share_kept(words, left) for row, words in texts.items() if row not in found}
    best = max(shares, key=shares.__getitem__, default=None)
    return [*found, best] if best and shares[best] >= LEAST_KEPT else found


def _share_kept(words: str, within: str) -> float:
    each = words.split()
    if len(each) < SHORTEST_RETOUCHED:
        return 0
    runs = [f" {' '.join(each[start : start + 3])} " for start in range(len(each) - 2)]
    return sum(run in within for run in runs) / len(runs)


def _shown(body: str) -> str:
    return _words(html.unescape(_TAG.sub(" ", _STYLE.sub("", body))).replace(GAP, ""))


def _words(text: str) -> str:
    return " " + " ".join(re.findall(r"\w+", text.casefold())) + " "
