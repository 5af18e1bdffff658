"""The body of a post or message, less whatever changes while its text does not."""

import re
import unicodedata

from bs4 import BeautifulSoup, Comment, Tag

# A quote's heading holds the reader's language, date format and session id; an attachment, its count of views.
_CHANGING = "cite, div.inline-attachment, script, style"
_KEPT_ATTRIBUTES = {"class", "color", "hidden", "href", "size", "src", "style"}
_SESSION_ID = re.compile(r"(?<=[?&])sid=\w*&|[?&]sid=\w*(?=#|$)")

_TAG = re.compile(r"""\[/?(?:b|i|u|url|quote|color|size|code|list|\*)(?:=(?:"[^"]*")?[^\]]*)?\]""", re.IGNORECASE)
_UNSEEN = re.compile(r"[\s\u200b\ufe0f]")


def take_body(content: Tag) -> str:
    """Takes the body out of its page, so that nothing a member wrote can pass for a part of the page."""
    content.extract()
    for changing in content.select(_CHANGING):
        changing.extract()
    for box in content.select("div.codebox"):
        code = box.find("pre") or box.find("code")
        if code is not None:
            box.replace_with(code)
    for node in list(content.descendants):
        if isinstance(node, Comment):
            node.extract()
        elif isinstance(node, Tag):
            _keep_stable_attributes(node)
    return content.decode_contents()


def shows(html: str, bbcode: str) -> bool:
    """Whether a body has the words of this source."""
    soup = BeautifulSoup(f"<div>{html}</div>", "lxml")
    for picture in soup.select("img[alt]"):
        picture.replace_with(str(picture["alt"]))
    return _words(soup.get_text()) == _words(bbcode)


def _words(text: str) -> str:
    # Tags go from both sides, since the board leaves those it does not accept as text.
    return unicodedata.normalize("NFC", _UNSEEN.sub("", _TAG.sub("", text)))


def _keep_stable_attributes(tag: Tag) -> None:
    # A smiley's `alt` is what was typed. Any other picture's is the word "image" in the reader's language.
    is_smiley = tag.name == "img" and not {"smilies", "emoji"}.isdisjoint(tag.get_attribute_list("class"))
    kept = {"alt", "class"} if is_smiley else _KEPT_ATTRIBUTES
    tag.attrs = {name: value for name, value in tag.attrs.items() if name in kept}
    for name in {"href", "src"} & tag.attrs.keys():
        tag[name] = _SESSION_ID.sub("", str(tag[name]))
