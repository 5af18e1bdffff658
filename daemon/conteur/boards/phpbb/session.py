"""Being logged in: every page that leaves here was served to the account, never to a guest."""

from bs4 import Tag

from conteur.boards.board import Account, BoardError, LoginRefused, Member, NotAllowed, UnexpectedPage
from conteur.boards.forms import Form, find_form
from conteur.boards.http import Page
from conteur.boards.phpbb.page import is_for_a_guest, is_logged_in, is_notice, reader_of
from conteur.boards.web import session
from conteur.clock import Clock
from conteur.phrases import Phrase

# phpBB refuses a form that comes back within the second in which it was served.
FORM_WAIT_SECONDS = 2
_CAPTCHA = "[name=confirm_code], [name=confirm_id], [name=qa_answer], .g-recaptcha, #login fieldset.fields2"


class Session(session.Session):
    def __init__(self, account: Account, clock: Clock) -> None:
        super().__init__(account, clock)
        self._panel_refused = False

    def forget_refusal(self) -> None:
        super().forget_refusal()
        self._panel_refused = False

    def log_in_to_panel(self, form: Form) -> None:
        """A refusal here is no `LoginRefused`: the ordinary login still holds, and the games can go on with it."""
        if not self._panel_refused:
            password = {f"password_{form.value('credential')}": self.account.password}
            self._panel_refused = self.submit(form, "login", password).location is None
        if self._panel_refused:
            raise NotAllowed(
                Phrase(
                    "The administration panel refused the account's password, or asks for a CAPTCHA. "
                    "Check the password, log in once with a browser, and restart."
                )
            )

    def before_sending(self, form: Form) -> None:
        if form.value("creation_time") is not None:
            self.clock.sleep(FORM_WAIT_SECONDS)

    def is_logged_in(self, page: Page) -> bool:
        if is_logged_in(page):
            return True
        if not is_for_a_guest(page):
            problem = f"The page has no link to log in or out, as phpBB's pages do (HTTP {page.status})."
            raise UnexpectedPage(problem, page.content)
        return False

    def log_in(self) -> Member:
        page = self.http.get(self.http.url("ucp.php", {"mode": "login"}))
        form = find_form(page, "login")
        if form is None:
            problem = Phrase("The board's ucp.php shows no login form (form#login). Check the board's URL.")
            raise UnexpectedPage(problem, page.content)
        answer = self.send(form, "login", {"username": self.account.username, "password": self.account.password})
        if answer.location is None:
            if refusal := self._why_refused(answer):
                raise LoginRefused(refusal)
            raise BoardError(
                Phrase("The board took the login form for invalid. Check its URL and its cookie settings.")
            )
        home = self.http.get(self.http.url("index.php"))
        if not is_logged_in(home):
            raise BoardError(session.FORGOTTEN)
        self._panel_refused = False
        return reader_of(home)

    def _why_refused(self, answer: Page) -> Phrase | None:
        """None when the board did not get as far as the password, so that another try costs the account nothing."""
        if answer.soup.select_one(_CAPTCHA):
            return session.CAPTCHA
        error = _login_error(answer)
        if error is None:
            return Phrase("The board turned the account away. Is it banned?") if is_notice(answer) else None
        # Only these two errors link to the administrator, in every language.
        if error.find("a"):
            return session.WRONG_PASSWORD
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
