"""Finding a text in a post, which may be several of its author's posts in a row with a rule between them."""

import re
import unicodedata
from collections.abc import Callable, Collection, Iterator, Sequence
from datetime import datetime, timedelta

from conteur.boards.board import Member, Posted
from conteur.boards.mybb.reader import EditedEntry
from conteur.boards.web.body import bbcode_tags, text_of
from conteur.boards.web.proof import CLOCK_TOLERANCE, is_older
from conteur.boards.web.topic_page import Entry

SHIPPED_MERGE_TIME = timedelta(minutes=60)

_TAGS = bbcode_tags("b", "i", "u", "s", "url", "quote", "color", "size", "font", "align", "code", "list", "*", "hr")
_RULE = re.compile(r"<hr\b[^>]*>")
_UNSEEN = re.compile(r"[\s\u200b\ufe0f]")
# A doubled space may be all that tells a text from the one before it.
_WIDE_GAP = re.compile(r"(?<=\S)[ \xa0]{2,}(?=\S)")


def shows(html: str, text: str) -> bool:
    return _words(text_of(html)) == _words(text)


def find_reply(
    entries: Sequence[Entry],
    me: Member,
    text: str,
    tried_at: datetime,
    exclude: Collection[str],
    preview: Callable[[], str | None],
) -> Posted | None:
    """`preview` gives the text's body after the board's word censor, and is asked only if the text is not found."""
    standing = [entry for entry in entries if not entry.deleted]
    older = [entry for entry in standing if is_older(entry.post, tried_at)]
    # Of the posts from before the try, only the thread's last could have been added to.
    recent = [entry for entry in older[-1:] if _may_have_grown(entry, tried_at)] + standing[len(older) :]
    own = [entry for entry in recent if entry.post.author.id == me.id]

    def showing(words: str) -> Iterator[Posted]:
        for entry in own:
            starts, post = _places(entry.post.html, words), entry.post
            if 0 in starts and post.id not in exclude and entry not in older:
                yield Posted(None if entry.held else post.id, post.sent_at, visible=not entry.held)
            elif starts - {0}:
                yield Posted(post.id, max(post.sent_at, tried_at))

    found = list(showing(_words(text)))
    if own and not found:
        found = list(showing(_words(text_of(preview() or ""))))
    return min(found, key=lambda posted: abs(posted.sent_at - tried_at), default=None)


def _may_have_grown(entry: Entry, tried_at: datetime) -> bool:
    edited_by = entry.edited_by if isinstance(entry, EditedEntry) else None
    return (edited_by or entry.post.sent_at + entry.post.leeway + SHIPPED_MERGE_TIME) >= tried_at - CLOCK_TOLERANCE


def _places(html: str, words: str) -> set[int]:
    """At which of a post's parts these words begin. They may span several, as a text can have rules of its own."""
    parts = [_words(text_of(part)) for part in _RULE.split(html)]
    spans = ((start, end) for start in range(len(parts)) for end in range(start + 1, len(parts) + 1))
    return {start for start, end in spans if words and "".join(parts[start:end]) == words}


def _words(text: str) -> str:
    # Tags go from both sides, since the board leaves those it does not accept as text.
    gaps_kept = _WIDE_GAP.sub(lambda gap: "␣" * len(gap[0]), _TAGS.sub("", text))
    return unicodedata.normalize("NFC", _UNSEEN.sub("", gaps_kept))
