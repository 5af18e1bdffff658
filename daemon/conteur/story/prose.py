"""A story as the game master types it. It may be bold, italic or quoted; all else stays text, colours included."""

import re

from conteur.story import markup
from conteur.story.markup import Draft

_STYLES = {"b": markup.bold, "i": markup.italic, "quote": markup.quote}
_TAG = re.compile(r"\[(/?)(b|i|quote)]", re.IGNORECASE)
# A private message or a mail can't carry tags, but it can carry stars.
_STARRED = {
    tag: re.compile(rf"(?<![\w*]){stars}([^\s*](?:[^*\n]*[^\s*])?){stars}(?![\w*])")
    for tag, stars in (("b", r"\*\*"), ("i", r"\*"))
}


def from_typed(typed: str) -> Draft:
    """A tag that is never closed, or closes nothing, is shown as it was typed."""
    text = markup.inert(typed).strip()
    for tag, starred in _STARRED.items():
        text = starred.sub(rf"[{tag}]\1[/{tag}]", text)
    opened: list[str] = []
    texts, end = [""], 0
    for found in _TAG.finditer(text):
        closes, tag = found[1], found[2].lower()
        texts[-1] += text[end : found.start()]
        end = found.end()
        if not closes and tag not in opened:
            opened.append(tag)
            texts.append("")
        elif closes and opened[-1:] == [tag]:
            inner = texts.pop()
            texts[-1] += _STYLES[opened.pop()](inner)
        else:
            texts[-1] += found[0]
    unclosed = "".join(f"[{tag}]{inner}" for tag, inner in zip(opened, texts[1:], strict=True))
    # `to_typed` put these in, and the channel will again.
    return Draft((texts[0] + unclosed + text[end:]).replace("[\u200b", "["))


def to_typed(draft: Draft) -> str:
    return markup.write(draft, "bbcode")
