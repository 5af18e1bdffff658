"""Logging in, and keeping to a pace that a shared host will not mind."""

from collections.abc import Iterator
from datetime import datetime, timedelta
from re import Pattern
from urllib.parse import urljoin

from conteur.boards.board import BoardError, LoginRefused, Member, UnexpectedPage
from conteur.boards.forms import Form, select_form
from conteur.boards.forumotion.page import reader_of
from conteur.boards.http import Page
from conteur.boards.web.session import CAPTCHA, WRONG_PASSWORD, Session, has_captcha

PAUSE = timedelta(seconds=0.5)
MAX_PAGES = 200


class ForumotionSession(Session):
    charset = "utf-8"
    _last_request: datetime | None = None

    def log_in(self) -> Member:
        page = self.http.get(self.http.url("login"))
        self.charset = page.charset
        if has_captcha(page):
            raise LoginRefused(CAPTCHA)
        form = select_form(page, "form[action*='login']:has(input[name=password])")
        if form is None:
            raise UnexpectedPage("The page lacks the form to log in (input[name=password]).", page.content)
        account = self.account
        answer = self.send(
            form, "login", {"username": account.username, "password": account.password, "autologin": "on"}
        )
        if member := reader_of(self.http.get(self.http.base_url)):
            return member
        raise LoginRefused(CAPTCHA if answer.location is None and has_captcha(answer) else WRONG_PASSWORD)

    def is_logged_in(self, page: Page) -> bool:
        return reader_of(page) is not None

    def before_sending(self, form: Form) -> None:
        self._pause()

    def fetch(self, url: str) -> Page:
        self._pause()
        return super().fetch(url)

    def all_pages(self, page: Page, links: Pattern[str]) -> Iterator[Page]:
        """This page of a list and those after it. `links` matches their addresses, and captures the offset."""
        offset = 0
        for _ in range(MAX_PAGES):
            found = (links.search(str(link["href"])) for link in page.soup.select("a[href]"))
            later = sorted((int(each[1]), each.string) for each in found if each and int(each[1]) > offset)
            yield page
            if not later:
                return
            offset, address = later[0]
            page = self.fetch(urljoin(page.url, address))
        raise BoardError(f"The list goes on for more than {MAX_PAGES} pages.")

    def _pause(self) -> None:
        if self._last_request and (wait := self._last_request + PAUSE - self.clock.now()) > timedelta(0):
            self.clock.sleep(min(wait, PAUSE).total_seconds())
        self._last_request = self.clock.now()
