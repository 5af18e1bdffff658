"""Polite HTTP to one board, for every engine.

No error raised here quotes a URL or chains the library's exception: both may hold a session id or a member's id.
"""

import json
import math
import re
import threading
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from email.utils import parsedate_to_datetime
from functools import cached_property, lru_cache
from typing import Any
from urllib.parse import parse_qs, urlencode, urljoin, urlsplit

import requests
from bs4 import BeautifulSoup

from conteur.boards.board import BoardError, UnexpectedPage
from conteur.boards.challenges import check_for_challenge
from conteur.boards.charsets import charset_of, to_utf8
from conteur.boards.limits import check_data, check_download, within_limits
from conteur.boards.tree import parse_html
from conteur.clock import Clock
from conteur.phrases import Phrase

# Boards tie a login to this header, so it carries no version: an upgrade would look like a stolen cookie.
USER_AGENT = "Conteur (a game master's helper for forum games)"
CONNECT_SECONDS = 10
READ_SECONDS = 30
LONGEST_DOWNLOAD = timedelta(seconds=60)
LONGEST_RETRY_AFTER = timedelta(days=1)
MAX_REDIRECTS = 5

_REDIRECTS = {301, 302, 303, 307, 308}
# An engine explains these with a page of its own, which the adapter reads.
_PAGES = {200, 400, 403, 404, 410}
_LOOPBACK = {"127.0.0.1", "::1", "localhost"}
_FORM = "application/x-www-form-urlencoded"
_DATA = re.compile(r"(?i)(?:application|text)/(?:(?:atom|rss)\+)?(?:json|xml)\b")
# Of an error's answer, enough to tell a challenge by.
_GLIMPSE = 200_000
# By origin: several accounts, and a guest, may be at one board.
_LOCKS: dict[tuple[str, str | None, int], threading.Lock] = {}


@dataclass(frozen=True, repr=False)
class Page:
    url: str
    status: int
    content: bytes
    """In UTF-8, whatever it was served in."""
    served_at: datetime
    """By the board's clock."""
    as_of: datetime
    """By the board's clock, a moment before it began to build the page."""
    location: str | None = None
    """Where a redirect leads."""
    charset: str = "utf-8"
    """What it was served in, and so what its forms are sent in."""
    is_data: bool = False
    """JSON or XML, which says nothing of who is logged in."""

    def json(self) -> Any:
        try:
            return json.loads(self.content)
        except (ValueError, RecursionError):
            raise UnexpectedPage("The board's answer is not JSON, or is cut short.", self.content) from None

    @cached_property
    def soup(self) -> BeautifulSoup:
        return parse_html(self.content)


class Http:
    """One request at a time, to one host, and none of them twice: the caller knows which are safe to repeat."""

    def __init__(self, url: str, clock: Clock) -> None:
        self.base_url = _folder_of(url)
        self.skew = timedelta(0)
        """How far the board's clock is ahead of ours, as of its last answer."""
        self._clock = clock
        self._not_before: datetime | None = None
        self._session = _Session()
        self._session.headers["User-Agent"] = USER_AGENT
        # A proxy named in the environment would reach its own loopback, not ours.
        self._session.trust_env = urlsplit(self.base_url).hostname not in _LOOPBACK

    def url(self, path: str, query: Mapping[str, str | int] | None = None, separator: str = "&") -> str:
        written = urlencode(query or {}, errors="replace").replace("&", separator)
        return f"{self.base_url}{path}?{written}" if written else f"{self.base_url}{path}"

    def get(self, url: str) -> Page:
        for _ in range(MAX_REDIRECTS + 1):
            page = self._request("GET", url)
            if page.location is None:
                return page
            url = page.location
        raise BoardError(Phrase("The board redirects in a circle."))

    def get_data(self, url: str, cookies: Mapping[str, str] | None = None) -> Page:
        """For JSON or XML that may be mislabelled or empty. `cookies` go with this request only."""
        return self._request("GET", url, is_data=True, cookies=dict(cookies or {}))

    def peek(self, url: str) -> Page:
        """A redirect is handed back unfollowed."""
        return self._request("GET", url)

    def post(self, url: str, fields: Sequence[tuple[str, str]], charset: str = "utf-8") -> Page:
        """A redirect is handed back unfollowed: it is the board's answer, and what comes after it may fail."""
        # As a browser does, it writes `&#N;` for what an old charset lacks.
        errors = "replace" if charset == "utf-8" else "xmlcharrefreplace"
        return self._request("POST", url, urlencode(fields, encoding=charset, errors=errors))

    def cookie_names(self) -> list[str]:
        return [cookie.name for cookie in self._session.cookies]

    def forget_cookies(self) -> None:
        self._session.cookies.clear()

    def _request(
        self,
        method: str,
        url: str,
        body: str | None = None,
        *,
        is_data: bool = False,
        cookies: dict[str, str] | None = None,
    ) -> Page:
        # Some engines take a form without a Referer for a forgery.
        headers = {} if body is None else {"Content-Type": _FORM, "Referer": self.base_url}
        try:
            self._check_address(url)
            with _LOCKS.setdefault(_origin(self.base_url), threading.Lock()):
                started = self._clock.now()
                if self._not_before is not None and started < self._not_before:
                    raise BoardError(
                        Phrase("The board asked to be left alone for a while."), self._not_before - started
                    )
                with self._session.request(
                    method,
                    url,
                    data=body,
                    headers=headers,
                    cookies=cookies,
                    stream=True,
                    timeout=(CONNECT_SECONDS, READ_SECONDS),
                ) as response:
                    return self._read(response, url, started, is_data)
        except requests.exceptions.SSLError:
            problem = Phrase("The board's certificate or encryption failed the check.")
        except requests.Timeout:
            problem = Phrase("The board did not answer in time.")
        except (requests.RequestException, ValueError) as error:
            problem = Phrase(
                "The board could not be reached, or its answer broke off ({cause}).", cause=type(error).__name__
            )
        raise BoardError(problem)

    def _check_address(self, url: str) -> None:
        if _origin(url) != _origin(self.base_url):
            raise BoardError(
                Phrase(
                    "The board points to another address, which gets no password or cookie. "
                    "Check the board's URL: http or https, with or without www."
                )
            )

    def _read(self, response: requests.Response, url: str, started: datetime, is_data: bool) -> Page:
        answered = self._clock.now()
        status = response.status_code
        served_at = _http_date(response.headers.get("Date", ""))
        redirected = status in _REDIRECTS and "Location" in response.headers
        wait = _retry_after(response.headers.get("Retry-After", ""), served_at or answered)
        if wait and status >= 400:
            self._not_before = answered + wait
        if (status not in _PAGES and not redirected) or (wait and status >= 400):
            check_for_challenge(response.headers, _glimpse(response))
            raise BoardError(Phrase("The board answered with HTTP {status}.", status=status), wait)
        content = self._download(response, answered)
        kind = response.headers.get("Content-Type", "")
        labelled = _DATA.match(kind) is not None
        check_for_challenge(response.headers, b"" if labelled else bytes(content[:_GLIMPSE]))
        if served_at is None:
            raise BoardError("The board's answer has no Date header, so its clock is unknown.")
        self.skew = served_at - answered
        # The header is stamped after the page is built, and a post may have come in between.
        as_of = served_at - timedelta(seconds=max(0, math.ceil((answered - started).total_seconds())))
        if redirected:
            return Page(url, status, b"", served_at, as_of, urljoin(url, response.headers["Location"]))
        if is_data or labelled:
            check_data(len(content))
            return Page(url, status, to_utf8(content, charset_of(kind, b"")), served_at, as_of, is_data=True)
        charset = charset_of(kind, content)
        html = self._within_limits(content if charset == "utf-8" else to_utf8(content, charset))
        if not is_whole(html):
            raise UnexpectedPage(f"The board's page is cut short: it lacks </html> (HTTP {status}).", html)
        return Page(url, status, html, served_at, as_of, charset=charset)

    def _within_limits(self, content: bytes | bytearray) -> bytes:
        return within_limits(content)

    def _download(self, response: requests.Response, started: datetime) -> bytearray:
        content = bytearray()
        for chunk in response.iter_content(8192):
            content += chunk
            check_download(len(content))
            if self._clock.now() - started > LONGEST_DOWNLOAD:
                raise BoardError("The board's page came too slowly.")
        return content


class _Session(requests.Session):
    def get_redirect_target(self, resp: requests.Response) -> None:
        """Leaves redirects to `Http`, which checks where they lead."""


def _glimpse(response: requests.Response) -> bytes:
    try:
        return bytes(next(response.iter_content(_GLIMPSE), b""))
    except requests.RequestException:
        return b""


def is_whole(content: bytes) -> bool:
    """Parsers close what was left open, so half a page would pass for a page with fewer posts."""
    return b"</html>" in content.lower()


def number_in(url: object, name: str) -> str | None:
    """The value of a numeric parameter of a link."""
    query = str(url).partition("#")[0].partition("?")[2].replace(";", "&")
    value = parse_qs(query).get(name, [""])[-1]
    return value if re.fullmatch(r"[0-9]{1,18}", value) else None


def _folder_of(url: str) -> str:
    parts = urlsplit(url)
    folder = parts.path.rpartition("/")[0] if parts.path.endswith(".php") else parts.path.rstrip("/")
    return f"{parts.scheme}://{parts.netloc}{folder}/"


@lru_cache(maxsize=64)
def _origin(url: str) -> tuple[str, str | None, int]:
    # Judged as it will be sent: parsers disagree about the host of an odd URL.
    parts = urlsplit(requests.Request("GET", url).prepare().url or "")
    return parts.scheme, parts.hostname, parts.port or (443 if parts.scheme == "https" else 80)


def _http_date(text: str) -> datetime | None:
    try:
        moment = parsedate_to_datetime(text)
    except (ValueError, OverflowError):
        return None
    return moment.astimezone(UTC) if moment.tzinfo else moment.replace(tzinfo=UTC)


def _retry_after(text: str, now: datetime) -> timedelta | None:
    if text.strip().isdecimal():
        return timedelta(seconds=min(int(text), LONGEST_RETRY_AFTER.total_seconds()))
    moment = _http_date(text)
    return None if moment is None else max(timedelta(0), min(moment - now, LONGEST_RETRY_AFTER))
