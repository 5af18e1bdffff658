"""Where each of the six stock themes puts the pieces of a post and of a private message."""

from typing import NamedTuple

from bs4 import Tag

from conteur.boards.web.skin import Skin, first

# A quote is the same box, and holds code only within a box of its own.
_CODE = "dl.codebox:has(code):not(:has(dl))"


class MessageSkin(NamedTuple):
    author: str
    date: str
    subject: str
    body: str


class Theme(NamedTuple):
    sign: str
    skin: Skin
    message: MessageSkin


def _skin(body: str, author: str, date: str, post: str = ".post") -> Skin:
    return Skin(
        post=post,
        body=body,
        author=author,
        date=date,
        quote=f"dl.codebox:not(.spoiler, .hidecode, {_CODE})",
        code=_CODE,
        signature=".signature_div, .post-signature",
        # The headings are in the reader's language, and hidden text shows only to those who have replied.
        ignore="dl.codebox > dt, dl.spoiler > dt, .hidecode, .attachbox",
        locked="a[href*='mode=reply'] img:is([class*=locked], [id*=locked], [src*=locked])",
        pages="a[href]",
        next_page="",
    )


def _cell(row: int) -> str:
    return f"tr:nth-child({row} of :has(> td.row2)) > td:nth-child(2)"


_PHPBB3 = Theme(
    "#phpbb",
    _skin(".content > div", ".postprofile dt strong", ".author"),
    MessageSkin(".postprofile dt", ".author", ".postbody .h3", ".content"),
)
THEMES = (
    _PHPBB3,
    Theme(
        ".bodylinewidth",
        _skin(".postbody > div", ".name", ".postdetails:not(.poster-profile)", "tr.post"),
        MessageSkin(_cell(1), _cell(3), _cell(4), ".postbody"),
    ),
    Theme(
        "div.pun",
        _skin(".entry-content > div > div", ".username", ".posthead h2"),
        MessageSkin(".username", ".posthead h2", ".posthead h2", ".entry-content"),
    ),
    Theme(
        "#ipbwrapper",
        _skin(".post-entry > div", ".postprofile-details dt", ".author"),
        MessageSkin(".postprofile-head", ".postbody-head h3", ".postbody-head h3", ".post-entry"),
    ),
    Theme(
        "#modernbb",
        _skin(".content > div", ".postprofile-name", ".topic-date"),
        MessageSkin(".postprofile-name", ".author", ".postbody .h3", ".content"),
    ),
    Theme(
        "#dimmer",
        _skin(".post-content", ".post-author-name", ".post-date", ".post-wrap"),
        MessageSkin(".block-post-footer-details", ".block-post-footer-details", "h2", ".content"),
    ),
)


def theme_of(soup: Tag) -> Theme:
    """By its sign, or by its posts where a rewritten template has lost that."""
    # The first on the page, since a later one could be in what a member wrote.
    if sign := soup.select_one(", ".join(theme.sign for theme in THEMES)):
        return next(theme for theme in THEMES if sign.css.match(theme.sign))
    for theme in THEMES:
        skin = theme.skin
        if all(first(soup, f"{skin.post} {piece}") for piece in (skin.body, skin.author, skin.date)):
            return theme
    return _PHPBB3
