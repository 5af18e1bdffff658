"""The form that posts and private messages share, and the flood clock that they share too."""

import html

from conteur.boards.board import Abilities, BoardError, Refused
from conteur.boards.forms import Changes, Form, find_form
from conteur.boards.http import Page
from conteur.boards.phpbb.page import is_notice
from conteur.boards.phpbb.session import Session
from conteur.boards.phpbb.topic_page import take_body
from conteur.boards.web.pacing import FloodClock, check_length

MAX_SUBJECT = 120
MAX_STORED_SUBJECT = 255


class Editor:
    def __init__(self, session: Session, abilities: Abilities) -> None:
        self._session = session
        self._abilities = abilities
        self._flood = FloodClock(abilities.flood_delay)

    def send(self, form: Form, text: str, subject: str | None = None) -> Page:
        check_length(text, self._abilities)
        return self._session.submit(form, "post", _changes(form, text, subject))

    def preview(self, page: Page, text: str) -> str | None:
        """The body that this text would have, after the board's word censor. None if `page` has no editor."""
        form = editor_in(page)
        if form is None:
            return None
        answer = self._session.submit(form, "preview", _changes(form, text, None))
        content = answer.soup.select_one("#preview div.content")
        return None if content is None else take_body(content)

    def accepted(self, answer: Page) -> None:
        """Restarts the flood clock."""
        self._flood.restart(answer)

    def failure(self, answer: Page, what: str, *, floods: bool = True) -> BoardError:
        """Why an answer is not a success. The board's own words are left out, as they may repeat the text."""
        if is_notice(answer):
            return Refused(f"The board does not allow the {what}: a lock, a time limit or a missing permission.")
        if editor_in(answer) is None:
            return BoardError(f"The board's answer does not say whether it took the {what}.")
        if answer.soup.select_one("form#postform .error") is None:
            return Refused(f"The board showed the form again and gave no reason. It did not take the {what}.")
        # Errors differ only in their words, so flood is told by the time.
        if floods and (flooded := self._flood.too_soon(answer, what)):
            return flooded
        return Refused(f"The board refused the {what}. Its flood delay or length limit may differ from the settings.")


def editor_in(page: Page) -> Form | None:
    return find_form(page, "postform")


def cut_subject(subject: str) -> str:
    """phpBB cuts a long subject itself, but fails with a database error when that subject holds an emoji."""
    subject = " ".join(subject.split())[:MAX_SUBJECT]
    while sum(map(_stored_length, subject)) > MAX_STORED_SUBJECT:
        subject = subject[:-1]
    return subject.rstrip() or "-"


def measure(text: str) -> int:
    return len(_escaped(text))


def _stored_length(character: str) -> int:
    return len(f"&#{ord(character)};" if ord(character) > 0xFFFF else _escaped(character))


def _escaped(text: str) -> str:
    """What phpBB measures: it counts `&` as the five characters of `&amp;`."""
    return html.escape(text, quote=False).replace('"', "&quot;")


def _changes(form: Form, text: str, subject: str | None) -> Changes:
    return {
        "message": text,
        "subject": cut_subject((form.value("subject") or "") if subject is None else subject),
        "disable_bbcode": None,
        "disable_smilies": "on",
        "disable_magic_url": "on",
        # Otherwise a reply is silently dropped whenever somebody else has posted since the form was served.
        "topic_cur_post_id": "0",
    }
