"""Being logged in: every page that leaves here was served to the account, never to a guest."""

from datetime import datetime, timedelta

from bs4 import Tag

from conteur.boards.board import Account, BoardError, LoginRefused, Member, NotAllowed, Refused
from conteur.boards.forms import Changes, Form, find_form
from conteur.boards.http import Http, Page
from conteur.boards.phpbb.page import is_for_a_guest, is_logged_in, is_notice, reader_of
from conteur.clock import Clock
from conteur.phrases import Phrase

# phpBB refuses a form that comes back within the second in which it was served.
FORM_WAIT_SECONDS = 2
# The board's clock is measured at each answer. This covers the error, and our own being corrected after a restart.
CLOCK_TOLERANCE = timedelta(seconds=60)
_CAPTCHA = "[name=confirm_code], [name=confirm_id], [name=qa_answer], .g-recaptcha, #login fieldset.fields2"


class Session:
    def __init__(self, account: Account, clock: Clock) -> None:
        self.http = Http(account.url, clock)
        self._account = account
        self._clock = clock
        self._member: Member | None = None
        self._refusal: Phrase | None = None
        self._panel_refused = False

    def member(self) -> Member:
        return self._member or self._log_in()

    def forget_refusal(self) -> None:
        self._refusal = None
        self._panel_refused = False

    def board_time(self, moment: datetime) -> datetime:
        return moment + self.http.skew

    def get(self, path: str, **query: str | int) -> Page:
        url = self.http.url(path, query)
        if self._member is not None:
            page = self.http.get(url)
            if self._still_logged_in(page):
                return page
        self._log_in()
        page = self.http.get(url)
        if not self._still_logged_in(page):
            raise BoardError(
                Phrase("The board forgot the login at once. Check that its URL matches its cookie settings.")
            )
        return page

    def follow(self, url: str) -> Page:
        """For a link that carries the session's id, which another login would make useless."""
        page = self.http.get(url)
        if not self._still_logged_in(page):
            raise BoardError("The login lapsed between two pages.")
        return page

    def log_in_to_panel(self, form: Form) -> None:
        """A refusal here is no `LoginRefused`: the ordinary login still holds, and the games can go on with it."""
        if not self._panel_refused:
            password = {f"password_{form.value('credential')}": self._account.password}
            self._panel_refused = self.submit(form, "login", password).location is None
        if self._panel_refused:
            raise NotAllowed(
                Phrase(
                    "The administration panel refused the account's password, or asks for a CAPTCHA. "
                    "Check the password, log in once with a browser, and restart."
                )
            )

    def submit(self, form: Form, button: str, changes: Changes) -> Page:
        answer = self._send(form, button, changes)
        if answer.location is None and not self._still_logged_in(answer):
            raise Refused("The login lapsed while a form was open, and the board did not take it.")
        return answer

    def _send(self, form: Form, button: str, changes: Changes) -> Page:
        if form.value("creation_time") is not None:
            self._clock.sleep(FORM_WAIT_SECONDS)
        return self.http.post(form.action, form.filled(button, changes))

    def _still_logged_in(self, page: Page) -> bool:
        if is_logged_in(page):
            return True
        if not is_for_a_guest(page):
            raise BoardError(f"The page has no link to log in or out, as phpBB's pages do (HTTP {page.status}).")
        self._member = None
        return False

    def _log_in(self) -> Member:
        if self._refusal is not None:
            raise LoginRefused(self._refusal)
        self.http.forget_cookies()
        form = find_form(self.http.get(self.http.url("ucp.php", {"mode": "login"})), "login")
        if form is None:
            raise BoardError(Phrase("The board's ucp.php shows no login form (form#login). Check the board's URL."))
        answer = self._send(form, "login", {"username": self._account.username, "password": self._account.password})
        if answer.location is None:
            self._refusal = self._why_refused(answer)
            if self._refusal is None:
                raise BoardError(
                    Phrase("The board took the login form for invalid. Check its URL and its cookie settings.")
                )
            raise LoginRefused(self._refusal)
        home = self.http.get(self.http.url("index.php", {}))
        if not is_logged_in(home):
            raise BoardError(
                Phrase("The board forgot the login at once. Check that its URL matches its cookie settings.")
            )
        self._member = reader_of(home)
        self._panel_refused = False
        return self._member

    def _why_refused(self, answer: Page) -> Phrase | None:
        """None when the board did not get as far as the password, so that another try costs the account nothing."""
        if answer.soup.select_one(_CAPTCHA):
            return Phrase("The board asks for a CAPTCHA. Check the password, and log in once with a browser.")
        error = _login_error(answer)
        if error is None:
            return Phrase("The board turned the account away. Is it banned?") if is_notice(answer) else None
        # Only these two errors link to the administrator, in every language.
        if error.find("a"):
            return Phrase("The board refused the account's name or password.")
        if error.get_text() == self._words_for_an_invalid_form(answer):
            return None
        return Phrase("The board refused the login. Log in with a browser to see why; the account may be inactive.")

    def _words_for_an_invalid_form(self, page: Page) -> str | None:
        """Learnt from a form that has no token and names no account."""
        form = find_form(page, "login")
        if form is None:
            return None
        fields = form.filled("login", {"form_token": None, "username": "", "password": "-"})
        error = _login_error(self.http.post(form.action, fields))
        return None if error is None else error.get_text()


def _login_error(page: Page) -> Tag | None:
    return page.soup.select_one("form#login .error")
