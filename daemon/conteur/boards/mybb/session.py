"""Logging in to a MyBB, and walking its lists."""

import re
from collections.abc import Iterator
from itertools import count

from conteur.boards.board import BoardError, LoginRefused, Member, NotAllowed, UnexpectedPage
from conteur.boards.forms import select_form
from conteur.boards.http import Page
from conteur.boards.mybb.page import member_in, notice_in, onward_link
from conteur.boards.web.pieces import require
from conteur.boards.web.session import CAPTCHA, FORGOTTEN, WRONG_PASSWORD, Session, has_captcha
from conteur.phrases import Phrase

MAX_PAGES = 500

_LOGOUT = re.compile(r"member\.php\?action=logout")
_WAYS_IN = "a[href*='action=login'], input[name=action][value=do_login]"


class MyBBSession(Session):
    def log_in(self) -> Member:
        page = self.http.get(self.http.url("member.php", {"action": "login"}))
        form = select_form(page, "form:has(input[value=do_login]):has(input[name=username])")
        if form is None:
            raise UnexpectedPage("The page lacks the login form (input[value=do_login]).", page.content)
        if has_captcha(page):
            raise LoginRefused(CAPTCHA)
        answer = self.send(form, None, {"username": self.account.username, "password": self.account.password})
        if onward_link(answer) is None:
            raise LoginRefused(CAPTCHA if has_captcha(answer) else WRONG_PASSWORD)
        # The answer itself is the same for everybody.
        home = self.http.get(self.http.url("index.php"))
        if not self.is_logged_in(home):
            raise BoardError(FORGOTTEN)
        return member_in(require(home.soup, ".welcome a:is([href*='uid='], [href*='user-'])", "the account's name"))

    def is_logged_in(self, page: Page) -> bool:
        logout = page.soup.find("a", href=_LOGOUT)
        # Anybody can put such a link in a post, but the board's own comes first.
        if (logout is not None and logout.find_parent("div", class_="post") is None) or onward_link(page):
            return True
        if page.soup.select_one(_WAYS_IN) is None:
            raise UnexpectedPage("The page lacks a link to log in or out (action=logout).", page.content)
        return False


def check_open(session: Session) -> None:
    """A board under maintenance shows the same notice as for a missing right, but on its front page too."""
    if notice_in(session.get("index.php")) is not None:
        raise BoardError("The board shows a notice in place of its pages. It is closed, or the account is banned.")


def denial(session: Session, reason: str | Phrase) -> NotAllowed:
    check_open(session)
    return NotAllowed(reason)


def pages_of(session: Session, path: str, /, **query: str | int) -> Iterator[Page]:
    """Each page of a list, fetched when it is wanted."""
    for number in count(1):
        page = session.get(path, **query, page=number)
        yield page
        if page.soup.select_one("a.pagination_next") is None:
            return
        if number == MAX_PAGES:
            raise BoardError("The board's list has no end.")
