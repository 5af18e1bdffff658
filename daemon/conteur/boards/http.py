"""Polite HTTP to one board, for every engine.

No error raised here quotes a URL or chains the library's exception: both may hold a session id or a member's id.
"""

import math
import re
import threading
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from email.utils import parsedate_to_datetime
from functools import cached_property, lru_cache
from urllib.parse import parse_qs, urlencode, urljoin, urlsplit

import requests
from bs4 import BeautifulSoup

from conteur.boards.board import BoardError
from conteur.boards.limits import check_download, within_limits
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
_PAGES = {200, 403, 404}
_LOOPBACK = {"127.0.0.1", "::1", "localhost"}


@dataclass(frozen=True, repr=False)
class Page:
    url: str
    status: int
    content: bytes
    served_at: datetime
    """By the board's clock."""
    as_of: datetime
    """By the board's clock, a moment before it began to build the page."""
    location: str | None = None
    """Where a redirect leads."""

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
        self._lock = threading.Lock()
        self._session = _Session()
        self._session.headers["User-Agent"] = USER_AGENT
        # A proxy named in the environment would reach its own loopback, not ours.
        self._session.trust_env = urlsplit(self.base_url).hostname not in _LOOPBACK

    def url(self, path: str, query: Mapping[str, str | int]) -> str:
        return f"{self.base_url}{path}?{urlencode(query, errors='replace')}"

    def get(self, url: str) -> Page:
        for _ in range(MAX_REDIRECTS + 1):
            page = self._request("GET", url)
            if page.location is None:
                return page
            url = page.location
        raise BoardError(Phrase("The board redirects in a circle."))

    def peek(self, url: str) -> Page:
        """A redirect is handed back unfollowed."""
        return self._request("GET", url)

    def post(self, url: str, fields: Sequence[tuple[str, str]]) -> Page:
        """A redirect is handed back unfollowed: it is the board's answer, and what comes after it may fail."""
        return self._request("POST", url, urlencode(fields, errors="replace"))

    def forget_cookies(self) -> None:
        self._session.cookies.clear()

    def _request(self, method: str, url: str, body: str | None = None) -> Page:
        headers = {} if body is None else {"Content-Type": "application/x-www-form-urlencoded"}
        try:
            self._check_address(url)
            with self._lock:
                started = self._clock.now()
                with self._session.request(
                    method, url, data=body, headers=headers, stream=True, timeout=(CONNECT_SECONDS, READ_SECONDS)
                ) as response:
                    return self._read(response, url, started)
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

    def _read(self, response: requests.Response, url: str, started: datetime) -> Page:
        answered = self._clock.now()
        status = response.status_code
        served_at = _http_date(response.headers.get("Date", ""))
        redirected = status in _REDIRECTS and "Location" in response.headers
        if status not in _PAGES and not redirected:
            wait = _retry_after(response.headers.get("Retry-After", ""), served_at or answered)
            raise BoardError(Phrase("The board answered with HTTP {status}.", status=status), wait)
        if served_at is None:
            raise BoardError("The board's answer has no Date header, so its clock is unknown.")
        self.skew = served_at - answered
        # The header is stamped after the page is built, and a post may have come in between.
        as_of = served_at - timedelta(seconds=max(0, math.ceil((answered - started).total_seconds())))
        content = self._download(response, answered)
        if redirected:
            return Page(url, status, content, served_at, as_of, urljoin(url, response.headers["Location"]))
        if not is_whole(content):
            raise BoardError(f"The board's page is cut short: it lacks </html> (HTTP {status}).")
        return Page(url, status, content, served_at, as_of)

    def _download(self, response: requests.Response, started: datetime) -> bytes:
        content = bytearray()
        for chunk in response.iter_content(8192):
            content += chunk
            check_download(len(content))
            if self._clock.now() - started > LONGEST_DOWNLOAD:
                raise BoardError("The board's page came too slowly.")
        return within_limits(content)


class _Session(requests.Session):
    def get_redirect_target(self, resp: requests.Response) -> None:
        """Leaves redirects to `Http`, which checks where they lead."""


def parse_html(content: bytes) -> BeautifulSoup:
    return BeautifulSoup(content.decode("utf-8", errors="replace"), "lxml")


def is_whole(content: bytes) -> bool:
    """Parsers close what was left open, so half a page would pass for a page with fewer posts."""
    return b"</html>" in content.lower()


def number_in(url: object, name: str) -> str | None:
    """The value of a numeric parameter of a link."""
    query = str(url).partition("#")[0].partition("?")[2]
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
