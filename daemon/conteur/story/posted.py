"""Reads back a text that was written for a board, to show it or to find it in a topic."""

import re

from conteur.story import markup
from conteur.story.escaping import GAP
from conteur.story.markup import Draft

_STYLES = {"b": markup.bold, "i": markup.italic, "quote": markup.quote, "**": markup.bold, "*": markup.italic}
_TAGS = re.compile(r"\[nobbc](?P<text>.)\[/nobbc]|\[/?(?P<style>b|i|quote)]|\[/?(?:url|code)(?:=[^]]*)?]")
_MARKDOWN = re.compile(r"\\(?P<text>.)|<(?P<address>[^>]*)>|(?P<style>\*\*?)|]\([^)]*\)|\[|^(?:> ?)+|  $", re.MULTILINE)


def read_back(written: str, written_in: str) -> Draft:
    """Links keep only their labels."""
    written = markup.inert(written)
    opened: list[str] = []
    texts, end = [""], 0
    for found in (_MARKDOWN if written_in == "markdown" else _TAGS).finditer(written):
        texts[-1] += written[end : found.start()] + (found["text"] or found.groupdict().get("address") or "")
        end, style = found.end(), found["style"]
        if style and opened[-1:] == [style]:
            inner = texts.pop()
            texts[-1] += _STYLES[opened.pop()](inner)
        elif style:
            opened.append(style)
            texts.append("")
    return Draft(("".join(texts) + written[end:]).replace(GAP, ""))
