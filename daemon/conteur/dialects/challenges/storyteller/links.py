"""Finds a topic's link in a line, as a board shows it: whole, without its host, or with its middle cut out."""

import re
from collections.abc import Callable

from conteur.dialects.challenges.storyteller.events import BadLine

_LINK = re.compile(
    r"(?<![\w/.-])(?P<head>(?:https?://|www\.|[\w./-]+\.php\?)\S*?)(?P<cut>(?: ?(?:\.\.\.|…) ?)[\w/?&=#]\S*)?(?!\S)",
    re.IGNORECASE,
)
_HOST = re.compile(r"[\w-]+(\.[\w-]+)+/")


def starts_with_link(text: str) -> bool:
    return _LINK.match(text.lstrip("(<[ ")) is not None


def take_link(text: str, topic_link: Callable[[str], str | None]) -> tuple[str, str | None]:
    """The text without its link, and the link's usual form."""
    found = _LINK.search(text)
    if found is None:
        return text, None
    written = found["head"].rstrip(".,;:!?)>]»")
    if found["cut"]:
        # The cut may fall inside the topic's number, so only what ends before it can be trusted.
        written = re.sub(r"[^&#]*$", "", found["head"])
    link = topic_link(f"https://{written}" if _HOST.match(written) else written) if written else None
    if link is None:
        raise BadLine("short_link" if found["cut"] else "bad_link")
    return f"{text[: found.start()].rstrip('(<[ ')} {text[found.end() :]}", link
