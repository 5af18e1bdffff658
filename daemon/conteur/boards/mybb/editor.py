"""The form in which posts and messages are written, and what it means when it comes back."""

import re
from datetime import timedelta

from conteur.boards.board import Abilities, BoardError, Flooded, NotAllowed, Refused, UnexpectedPage
from conteur.boards.forms import Changes, Form, select_form
from conteur.boards.http import Page
from conteur.boards.mybb.page import errors_in, notice_in
from conteur.boards.web.pacing import FloodClock
from conteur.boards.web.session import Session, has_captcha
from conteur.boards.web.skin import first
from conteur.boards.web.topic_page import TopicReader

LONGEST_SUBJECT = 85

# No board is thought to ask for more characters than this.
_LONGEST_MINIMUM = 30


def editor_in(page: Page) -> Form | None:
    """None where the board shows a notice instead."""
    if notice_in(page) is not None:
        return None
    form = select_form(page, "form[name=input]")
    if form is None:
        raise UnexpectedPage("The page lacks the editor (form[name=input]).", page.content)
    if has_captcha(page):
        raise NotAllowed("The board asks the account for a CAPTCHA when it writes.")
    return form


def subject_of(text: str) -> str:
    return " ".join(text.split())[:LONGEST_SUBJECT].rstrip() or "…"


def check_size(text: str, abilities: Abilities) -> None:
    if not 0 < abilities.measure(text.strip()) <= abilities.max_length:
        raise Refused(f"The board takes texts of 1 to {abilities.max_length} bytes.")


def preview(session: Session, reader: TopicReader, form: Form, button: str, changes: Changes) -> str | None:
    body = first(session.submit(form, button, changes).soup, reader.skin.body)
    return None if body is None else reader.body(body)


def failure(answer: Page, what: str, text: str, flood: FloodClock | None) -> BoardError:
    errors = errors_in(answer)
    if not errors:
        if notice_in(answer) is None:
            return UnexpectedPage(f"The board's answer does not say whether it took the {what}.", answer.content)
        return Refused(f"The board did not take the {what}: it has had the same one lately, or the right is gone.")
    if flood is not None:
        # In any language, "wait N seconds" and "write at least N characters" are the errors that hold one number.
        numbers = [int(number) for number in re.findall(r"[0-9]{1,9}", " ".join(errors))]
        too_short = len(text.strip()) < min([*numbers, _LONGEST_MINIMUM])
        if len(errors) == len(numbers) == 1 and not too_short:
            return Flooded(f"The {what} came too soon after the last one.", timedelta(seconds=numbers[0]))
        if too_soon := flood.too_soon(answer, what):
            return too_soon
    return Refused(f"The board refused the {what}. It may be too short or too long, or have too many pictures.")
