"""Some boards append a member's post to his last one, below a rule, if nobody has posted in between."""

import re

from sqlalchemy import select
from sqlalchemy.orm import Session

from conteur.store.season import RankingPost
from conteur.store.tables import Outgoing

RULE = "\n[hr]\n"
_TAG = re.compile(r"<hr\b[^>]*>|<(/?)(?:blockquote|pre|details|span|font|strong|b|em|i|s)\b[^>]*>")
_BLANK = re.compile(r"\s+|<br ?/?>")


def parts_of(html: str) -> list[str]:
    """A rule inside a quote or a style is its author's own."""
    parts, start, depth = [], 0, 0
    for tag in _TAG.finditer(html):
        if tag[1] is not None:
            depth += -1 if tag[1] else 1
        elif depth == 0:
            parts.append(html[start : tag.start()])
            start = tag.end()
    return [*parts, html[start:]]


def split_off(html: str, previous: str) -> tuple[str, list[str]]:
    """What has become of the previous text, and what has been appended to it."""
    parts, known = parts_of(html), parts_of(previous)
    if len(parts) <= len(known):
        return html, []
    head = "<hr>".join(parts[: len(known)])
    is_intact = _BLANK.sub("", head) == _BLANK.sub("", "<hr>".join(known))
    return previous if is_intact else head, parts[len(known) :]


def whole_post(session: Session, board: str, post_id: str, edit: Outgoing | None = None, ranking: str = "") -> str:
    """All the bot's texts that share a post, with one of them rewritten: an edit replaces the whole."""
    rows = select(Outgoing).filter_by(board=board, remote_id=post_id, status="sent")
    sent = session.scalars(rows.where(Outgoing.kind.in_(("post", "edit"))).order_by(Outgoing.sent_at, Outgoing.id))
    pieces: list[Outgoing] = []
    for row in [*sent, *filter(None, [edit])]:
        same = [n for n, each in enumerate(pieces) if (each.label, each.running_post) == (row.label, row.running_post)]
        if row.kind == "edit" and same:
            pieces[same[-1]] = row
        else:
            pieces.append(row)
    if not ranking and (posted := session.get(RankingPost, board)) and posted.post_id == post_id:
        ranking = posted.text or ""
    return RULE.join(filter(None, [*(row.text for row in pieces), ranking]))
