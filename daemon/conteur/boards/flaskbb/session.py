"""Logging in, with as few requests to /auth/ as can be: one address may make 20 in a quarter of an hour."""

from datetime import timedelta
from urllib.parse import urlsplit

from conteur.boards.board import Account, BoardError, LoginRefused, Member, Refused, UnexpectedPage
from conteur.boards.forms import Changes, Form, select_form
from conteur.boards.http import MAX_REDIRECTS, Http, Page
from conteur.boards.web.pieces import require
from conteur.boards.web.session import CAPTCHA, FORGOTTEN, WRONG_PASSWORD, Session, has_captcha
from conteur.clock import Clock
from conteur.phrases import Phrase

LOGIN_WINDOW = timedelta(minutes=15)
NAVIGATION = "nav.flaskbb-navbar"
_OWN_NAME = ".btn-group > a[href*='/user/']"
_LOGIN_FORM = "form:has(input[name=login]):has(input[name=password])"
# All that tells of a topic, post or forum that does not exist: the status is 200, and the page has no layout.
_NOTHING_THERE = b"<p>Could not load forum data</p>"


class _Http(Http):
    def get(self, url: str) -> Page:
        """A redirect to the login form is handed back unfollowed."""
        for _ in range(MAX_REDIRECTS + 1):
            page = self.peek(url)
            if page.location is None or _leads_to_login(page):
                return page
            url = page.location
        raise BoardError(Phrase("The board redirects in a circle."))

    def peek(self, url: str) -> Page:
        try:
            return super().peek(url)
        except UnexpectedPage as error:
            if not error.page.rstrip().endswith(_NOTHING_THERE):
                raise
        now = self._clock.now() + self.skew
        return Page(url, 404, b"", now, now)


class FlaskSession(Session):
    def __init__(self, account: Account, clock: Clock) -> None:
        super().__init__(account, clock)
        self.http = _Http(account.url, clock)

    def log_in(self) -> Member:
        answer = self._send_password()
        if answer.location is None:
            if select_form(answer, _LOGIN_FORM) is None:
                raise UnexpectedPage(f"The page lacks the login form ({_LOGIN_FORM}).", answer.content)
            raise LoginRefused(CAPTCHA if has_captcha(answer) else WRONG_PASSWORD)
        page = self.http.get(answer.location)
        if not self.is_logged_in(page):
            raise BoardError(FORGOTTEN)
        return member_named(require(page.soup, f"{NAVIGATION} {_OWN_NAME}", "the account's name").get_text())

    def is_logged_in(self, page: Page) -> bool:
        if page.location is not None:
            return False
        if page.status == 404 and not page.content:
            return True
        return require(page.soup, NAVIGATION, "the board's menu").select_one(_OWN_NAME) is not None

    def form_at(self, page: Page, ending: str, field: str) -> Form | None:
        """None if the board refused, which it does by redirecting. The page it leads to may have a form too."""
        if page.status != 200 or not urlsplit(page.url).path.endswith(ending):
            return None
        selector = f"form:has([name={field}])"
        if (form := select_form(page, selector)) is None:
            raise UnexpectedPage(f"The page lacks its form ({selector}).", page.content)
        return form

    def submit(self, form: Form, button: str | None, changes: Changes) -> Page:
        answer = super().submit(form, button, changes)
        if _leads_to_login(answer):
            raise Refused("The login lapsed while a form was open, and the board did not take it.")
        return answer

    def _send_password(self) -> Page:
        try:
            page = self.http.get(self.http.url("auth/login"))
            if has_captcha(page):
                raise LoginRefused(CAPTCHA)
            if (form := select_form(page, _LOGIN_FORM)) is None:
                raise UnexpectedPage(f"The page lacks the login form ({_LOGIN_FORM}).", page.content)
            return self.send(form, "submit", {"login": self.account.username, "password": self.account.password})
        except BoardError as error:
            if type(error) is not BoardError or error.retry_after:
                raise
        # Past the limit the board answers 500, as it would if it were down. Its front page tells which it is.
        self.http.get(self.http.base_url)
        raise BoardError(Phrase("The board takes no more logins from this address for now."), LOGIN_WINDOW)


def member_named(shown: str) -> Member:
    """Pages give no member's number, and every form takes his name."""
    return Member(shown.strip(), shown.strip())


def _leads_to_login(page: Page) -> bool:
    return page.location is not None and urlsplit(page.location).path.endswith("/auth/login")
