"""The form in which posts and messages are written, and the board's ways of refusing it."""

from datetime import timedelta

from conteur.boards.board import Abilities, BoardError, Flooded, NotAllowed, Refused, UnexpectedPage
from conteur.boards.forms import Changes, Form, find_form
from conteur.boards.http import Page
from conteur.boards.smf.page import fatal_error
from conteur.boards.smf.session import SmfSession
from conteur.boards.web.body import bbcode_tags
from conteur.boards.web.body import shows as body_shows
from conteur.boards.web.pacing import check_length
from conteur.boards.web.session import has_captcha
from conteur.phrases import Phrase

ROUNDING = timedelta(seconds=1)
"""The board counts whole seconds, and wants more of them than its delay."""
_NEWCOMER = Phrase(
    "The board asks the account for a CAPTCHA, as it does of members with few posts (under 5, as a rule). "
    "Write a few posts with it, or have an administrator raise its count."
)
_TAGS = bbcode_tags("b", "i", "u", "s", "color", "red", "size", "url", "quote", "code", "nobbc", "list", "li")
_SUBJECT_LENGTH = 100
_SUBJECT_STORED = 250


def editor_in(page: Page) -> Form | None:
    """None where the board refuses to show it."""
    form = find_form(page, "postmodify")
    if form is None and fatal_error(page) is None:
        raise UnexpectedPage("The page lacks the editor (form#postmodify).", page.content)
    if has_captcha(page):
        raise NotAllowed(_NEWCOMER)
    return form


def send(session: SmfSession, abilities: Abilities, form: Form, text: str, changes: Changes) -> Page:
    """The answer is a redirect, or the form again."""
    check_length(text, abilities)
    # With `last_msg`, a reply is held up if somebody else has just posted. `ns` turns smileys off.
    answer = session.submit(form, "post", {"message": text, "last_msg": None, "goback": "1", "ns": "NS", **changes})
    if answer.location is None and (error := fatal_error(answer)):
        if error.code.endswith("_WaitTime_broken"):
            # Each refusal starts the wait again, so a shorter one would never get through.
            wait = max(timedelta(seconds=error.figure or 0) + ROUNDING, abilities.flood_delay)
            raise Flooded("The text came too soon after another from this address.", wait)
        if error.code in {"", "error_form_already_submitted"}:
            raise BoardError("The board answered with an error, and may have taken the text all the same.")
        raise Refused(f"The board refused the text ({error.code}).")
    return answer


def check_taken(answer: Page) -> None:
    if answer.location is not None:
        return
    if find_form(answer, "postmodify") is None:
        raise UnexpectedPage("The board's answer does not say whether it took the text.", answer.content)
    raise Refused("The board showed the form again: the text is too long for it, or the form timed out.")


def fitted(subject: str) -> str:
    """It is stored escaped, in a column that a few dozen emoji would overflow."""
    subject = " ".join(subject.split())[:_SUBJECT_LENGTH]
    while sum(9 if each in "&<>\"'" or ord(each) > 0xFFFF else 1 for each in subject) > _SUBJECT_STORED:
        subject = subject[:-1]
    return subject or "-"


def shows(html: str, text: str) -> bool:
    return body_shows(html, text, _TAGS) or body_shows(html, text.replace("[nobbc]", "").replace("[/nobbc]", ""), _TAGS)
