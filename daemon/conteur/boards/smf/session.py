"""Logging in to SMF."""

from datetime import timedelta

from conteur.boards.board import BoardError, LoginRefused, Member, UnexpectedPage
from conteur.boards.forms import select_form
from conteur.boards.http import Page
from conteur.boards.smf.page import fatal_error, variable
from conteur.boards.web.pieces import own_text, require
from conteur.boards.web.session import CAPTCHA, FORGOTTEN, WRONG_PASSWORD, Session, has_captcha
from conteur.phrases import Phrase

# The board takes one login from an address every two seconds, counted in whole seconds.
_BETWEEN_LOGINS = timedelta(seconds=3)
_LONGEST_LOGIN = "3153600"


class SmfSession(Session):
    def url(self, **query: str | int) -> str:
        return self.http.url("index.php", query, ";")

    def open(self, **query: str | int) -> Page:
        return self.fetch(self.url(**query))

    def is_logged_in(self, page: Page) -> bool:
        return _reader_id(page) != "0"

    def log_in(self) -> Member:
        answer = self._send_password()
        if _came_too_soon(answer):
            self.clock.sleep(_BETWEEN_LOGINS.total_seconds())
            answer = self._send_password()
        if _came_too_soon(answer):
            raise BoardError("The board takes no login just now: another came from this address.", _BETWEEN_LOGINS)
        if answer.location is None or "action=reminder" in answer.location:
            raise _refusal(answer)
        page = self.http.get(answer.location)
        if not self.is_logged_in(page):
            raise _refusal(page) if fatal_error(page) else BoardError(FORGOTTEN)
        profile = self.http.get(self.url(action="profile"))
        return Member(_reader_id(page), shown_name(profile))

    def _send_password(self) -> Page:
        page = self.http.get(self.url(action="login"))
        _reader_id(page)
        form = select_form(page, "form#frmLogin")
        if form is None:
            raise UnexpectedPage("The page lacks the login form (form#frmLogin). Check the board's URL.", page.content)
        if has_captcha(page):
            raise LoginRefused(CAPTCHA)
        account = self.account
        return self.send(
            form, None, {"user": account.username, "passwrd": account.password, "cookielength": _LONGEST_LOGIN}
        )


def shown_name(profile: Page) -> str:
    return own_text(require(profile.soup, "#basicinfo .username h4", "the member's name")).strip()


def _reader_id(page: Page) -> str:
    if page.soup.select_one("#maintenance_mode"):
        raise BoardError(Phrase("The board shows a notice in place of the topic. It may be closed for maintenance."))
    member_id = variable(page, "member_id")
    if member_id is None:
        raise UnexpectedPage("The page does not say who is logged in (smf_member_id).", page.content)
    return member_id


def _came_too_soon(answer: Page) -> bool:
    error = fatal_error(answer)
    return error is not None and error.code == "login_WaitTime_broken"


def _refusal(answer: Page) -> BoardError:
    error = fatal_error(answer)
    if error is None:
        return LoginRefused(WRONG_PASSWORD)
    if error.code in {"session_timeout", "session_verify_fail", "token_verify_fail", "verify_url_fail"}:
        return BoardError(Phrase("The board took the login form for invalid. Check its URL and its cookie settings."))
    return LoginRefused(
        Phrase("The board refused the login. Log in with a browser to see why; the account may be inactive.")
    )
