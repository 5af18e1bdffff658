"""The form that posts and private messages share, and the checks that they share."""

from collections.abc import Mapping
from html import escape

from conteur.phrases import Phrase
from conteur.practice.board import layout
from conteur.practice.board.records import Member
from conteur.practice.board.visits import Answer, Visit

MAX_SUBJECT = 120


def typed_text(visit: Visit) -> str:
    return visit.value("message").replace("\r\n", "\n").strip()


def problem(visit: Visit, member: Member, form_name: str, *, floods: bool = True) -> str | None:
    if not visit.has_valid_token(form_name):
        return layout.INVALID_FORM
    if not 0 < len(escape(typed_text(visit), quote=False).replace('"', "&quot;")) <= visit.forum.max_length:
        return f"A text has 1 to {visit.forum.max_length} characters."
    last = member.last_wrote_at
    if floods and last is not None and (visit.forum.now() - last).total_seconds() < visit.forum.flood_delay:
        return "You wrote a moment ago. Wait a little."
    return None


def take_ignored(visit: Visit) -> bool:
    """Whether this is the one submission to be dropped without a word."""
    ignored, visit.site.ignore_next_post = visit.site.ignore_next_post, False
    return ignored


def form(
    visit: Visit, action: str, fields: Mapping[str, str], subject: str, text: str, error: str | None, heading: str = ""
) -> Answer:
    subject = escape(visit.value("subject", subject))
    body = (
        (f"<h2>{heading}</h2>" if heading else "")
        + f'<form id="postform" method="post" action="{escape(action)}">'
        + (f'<div id="preview">{layout.content(visit, typed_text(visit))}</div>' if "preview" in visit.form else "")
        + (f'<p class="error">{error}</p>' if error else "")
        + f'<label>{visit.say(Phrase("Subject line"))} <input name="subject" value="{subject}"></label>'
        + (_tools(visit) if visit.login.is_person and visit.forum.red_button and "posting.php" in action else "")
        + f'<label for="message">{visit.say(Phrase("What you write"))}</label>'
        + f'<textarea id="message" name="message" autofocus>{escape(visit.value("message", text))}</textarea>'
        + layout.hidden(fields)
        + f'<input type="submit" name="post" value="{visit.say(Phrase("Send it"))}"> '
        + f'<input type="submit" name="preview" value="{visit.say(Phrase("Preview it"))}"></form>'
    )
    return layout.page(visit, visit.say(Phrase("What you write")), body)


def _tools(visit: Visit) -> str:
    hint = Phrase(
        "To vote, write a name in red: select it and press Red, or type {example}.", example="[color=red]Ana[/color]"
    )
    return (
        f'<div class="tools"><button type="button" id="red">{visit.say(Phrase("Red"))}</button>'
        f'<span>{visit.say(hint)}</span></div><script src="/board.js" defer></script>'
    )
