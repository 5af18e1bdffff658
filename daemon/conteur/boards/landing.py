"""Follows a pasted link, as a guest, to the page that it ends on."""

import re
from urllib.parse import urljoin, urlsplit

from conteur.boards.board import BoardError
from conteur.boards.http import MAX_REDIRECTS, Http, Page
from conteur.clock import Clock
from conteur.errors import UserError
from conteur.phrases import Phrase

_LINK = re.compile(r"(?i)https?://(?:[\w-]+(?:\.[\w-]+)*\.?|\[[\da-f:]+\])(?::\d{1,5})?(?:[/?#]\S*)?")


def landing_page(written: str, clock: Clock) -> Page:
    url = written.strip().strip("\"'<>").replace("&amp;", "&")
    url = url if "://" in url else f"https://{url}"
    if not _LINK.fullmatch(url):
        raise UserError(Phrase("That is not a link. Open the topic in your browser, and copy its address whole."))
    for _ in range(MAX_REDIRECTS + 1):
        page = Http(urljoin(url, "/"), clock).peek(url)
        if page.location is None:
            return page
        check_same_site(url, page.location)
        url = page.location
    raise BoardError(Phrase("The board redirects in a circle."))


def check_same_site(given: str, reached: str) -> None:
    """A password will be sent there, so it may only have gained https, or gained or lost www."""
    before, after = urlsplit(given), urlsplit(reached)
    same_host = before.netloc.lower().removeprefix("www.") == after.netloc.lower().removeprefix("www.")
    if not same_host or after.scheme not in (before.scheme, "https"):
        raise UserError(
            Phrase(
                "That link leads on to {site}. If your board is there, give a link that starts with that address.",
                site=f"{after.scheme}://{after.netloc}",
            )
        )
