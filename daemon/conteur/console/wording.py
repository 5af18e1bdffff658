"""What the pages call to put things into her language."""

import secrets
from collections.abc import Callable
from datetime import datetime, timedelta
from typing import Any
from urllib.parse import quote, urlencode

from babel.dates import format_datetime
from flask import g, request
from markupsafe import Markup

from conteur.console.visit import context, language, say
from conteur.phrases import Phrase
from conteur.service.narrate.wording import card_title
from conteur.story import markup
from conteur.story.choices import choice_word
from conteur.story.posted import read_back

LANGUAGE_NAMES = {"fr": "Français", "es": "Español", "en": "English"}


def _sentence(text: str, /, **values: object) -> str:
    return say(Phrase(text, **values))


def _moment(moment: datetime, pattern: str = "EEE d MMM, HH:mm") -> str:
    return format_datetime(moment, pattern, locale=language())


def _time_left(due: datetime) -> str:
    hours, minutes = divmod(max(0, (due - context().clock.now()) // timedelta(minutes=1)), 60)
    days, hours = divmod(hours, 24)
    if days:
        return say(Phrase("{days} d {hours} h", days=days, hours=hours))
    return f"{hours} h {minutes:02} min" if hours else f"{minutes} min"


def _capital(said: object) -> str:
    text = said if isinstance(said, str) else say(said)
    return text[:1].upper() + text[1:]


def _this_page() -> str:
    """Without `reveal`: coming back to a page does not ask for its secrets again."""
    return quote(request.path)


def _this_address() -> str:
    """A form that names none would keep the page's fragment, which stops the browser from moving to its error."""
    return f"{request.script_root}{_this_page()}?{urlencode(request.args)}".rstrip("?")


FILTERS: dict[str, Callable[..., Any]] = {
    "say": say,
    "capital": _capital,
    "moment": _moment,
    "time_left": _time_left,
    "titled": str.title,
    "choice": lambda name: choice_word(name, language()),
    "card": card_title,
    "as_posted": read_back,
    # `write` escapes all but the narrator's own marks.
    "story": lambda draft: Markup(markup.write(draft, "html")),
}
GLOBALS: dict[str, Any] = {
    "_": _sentence,
    "language": language,
    "languages": LANGUAGE_NAMES,
    "this_page": _this_page,
    "this_address": _this_address,
    "page_token": lambda: g.setdefault("page_token", secrets.token_hex(8)),
}
