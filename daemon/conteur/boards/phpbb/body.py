"""The body of a post or message, less whatever changes while its text does not."""

import re
import unicodedata

from bs4 import BeautifulSoup, Comment, Tag

_KEPT_ATTRIBUTES = {"class", "color", "hidden", "href", "size", "src", "style"}
_SESSION_ID = re.compile(r"(?<=[?&])sid=\w*&|[?&]sid=\w*(?=#|$)")

_TAG = re.compile(r"""\[/?(?:b|i|u|url|quote|color|size|code|list|\*)(?:=(?:"[^"]*")?[^\]]*)?\]""", re.IGNORECASE)
_UNSEEN = re.compile(r"[\s\u200b\ufe0f]")


def take_body(content: Tag) -> str:
    """Takes the body out of its page, so that nothing a member wrote can pass for a part of the page."""
    content.extract()
    # One pass, with no CSS selector: on a body of thousands of tags, those take most of the time.
    for node in list(content.descendants):
        if isinstance(node, Comment) or (isinstance(node, Tag) and _is_changing(node)):
            node.extract()
        elif isinstance(node, Tag):
            _keep_stable_attributes(node)
            if _is_box(node, "codebox") and (code := node.find("pre") or node.find("code")) is not None:
                node.replace_with(code)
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


def _is_changing(tag: Tag) -> bool:
    # A quote's heading holds the reader's language, date format and session id; an attachment, its count of views.
    return tag.name in ("cite", "script", "style") or _is_box(tag, "inline-attachment")


def _is_box(tag: Tag, name: str) -> bool:
    return tag.name == "div" and name in tag.get_attribute_list("class")


def _keep_stable_attributes(tag: Tag) -> None:
    # A smiley's `alt` is what was typed. Any other picture's is the word "image" in the reader's language.
    is_smiley = tag.name == "img" and not {"smilies", "emoji"}.isdisjoint(tag.get_attribute_list("class"))
    kept = {"alt", "class"} if is_smiley else _KEPT_ATTRIBUTES
    tag.attrs = {name: value for name, value in tag.attrs.items() if name in kept}
    for name in {"href", "src"} & tag.attrs.keys():
        tag[name] = _SESSION_ID.sub("", str(tag[name]))
