"""Finding members, and their profiles. They go by id, since anybody may change the name that he shows."""

import html
import re
from dataclasses import replace

from bs4 import Tag

from conteur.boards.board import Member, NotAllowed, Profile, Refused, UnexpectedPage
from conteur.boards.forms import Form, find_form, select_form
from conteur.boards.http import Page
from conteur.boards.smf.page import fatal_error, variable
from conteur.boards.smf.session import SmfSession
from conteur.boards.web.pieces import require
from conteur.boards.web.profiles import as_typed, label_of, plain, same_name
from conteur.phrases import Phrase

_SUGGESTED = re.compile(r'<item id="([0-9]{1,18})"><!\[CDATA\[(.*?)\]\]></item>')
_TEXT_FIELD = re.compile(r'<input type="text" name="(customfield\[[^"]+)"[^>]*? value="(.*?)"(?: required)?>\s*</dd>')
_TOKEN = re.compile(r"[0-9a-f]{32}")


def find_member(session: SmfSession, name: str) -> Member | None:
    if not name.strip():
        return None
    page = session.open(action="profile")
    token = {variable(page, "session_var") or "": variable(page, "session_id") or ""}
    # Signs are stored escaped, so a wildcard stands for them.
    search = re.sub(r"[\W_]+", "*", plain(name))
    answer = session.open(action="suggest", suggest_type="member", search=search, xml=1, **token)
    if not answer.is_data or b"<smf" not in answer.content or b"<error" in answer.content:
        raise UnexpectedPage("The board's answer is not a list of members (action=suggest).", answer.content)
    found = [Member(number, html.unescape(shown)) for number, shown in _SUGGESTED.findall(answer.content.decode())]
    return next((member for member in found if same_name(member.name, name)), None)


def read_profile(session: SmfSession, member_id: str) -> Profile:
    page = session.open(action="profile", area="summary", u=member_id)
    if error := fatal_error(page):
        raise NotAllowed(f"The member's account is gone, or the account may not view profiles ({error.code}).")
    details = require(page.soup, "#detailedinfo", "the profile")
    lists = details.select(":scope > dl.settings")
    # The first list is the board's own, and the last has dates that change. Between them are the added fields.
    rows = [(term, term.find_next_sibling("dd")) for each in lists[1:-1] for term in each.select(":scope > dt")]
    fields = {label_of(term): as_typed(value) for term, value in rows if value is not None}
    counts = (re.match(r"([0-9][0-9,.\s]*)\(", row.get_text().strip()) for row in details.select("dl:first-of-type dd"))
    return Profile(fields, next((int(re.sub(r"\D", "", count[1])) for count in counts if count), None))


def write_profile(session: SmfSession, member_id: str, field: str, value: str) -> None:
    form, control = field_form(session, member_id, field)
    name, longest = str(control["name"]), str(control.get("maxlength", ""))
    if longest.isdecimal() and 0 < int(longest) < len(value):
        raise Refused(f"The profile field {field!r} takes {longest} characters at most.")
    # The board empties an added field that is not sent, and leaves its own alone: avatar, signature and birthday.
    changes = {key: held for key, held in form.fields if key.startswith("customfield[") or key in {"u", "sa"}}
    changes |= {name: value, "save": "1"}
    answer = session.submit(_tokens_only(form), None, changes)
    # Once an hour it asks for the password first.
    if check := select_form(answer, "form:has(input[name=admin_pass])"):
        session.submit(_tokens_only(check), None, {**changes, "admin_pass": session.account.password})
    # It stores a zero as nothing.
    if (field_form(session, member_id, field)[0].value(name) or "0") != (value.strip() or "0"):
        raise Refused(f"The board refused the profile: the value does not suit {field!r}, or another field is invalid.")


def field_form(session: SmfSession, member_id: str, field: str) -> tuple[Form, Tag]:
    page = session.open(action="profile", area="forumprofile", u=member_id)
    form = find_form(page, "creator")
    # Added fields are shown with one right but stored only with a second, which also opens the page of layout settings.
    may_store = page.soup.select_one(f"a[href*='area=theme;u={member_id}']") is not None
    if form is None or form.value("u") != member_id or form.value("sa") != "forumprofile" or not may_store:
        raise NotAllowed(
            Phrase(
                "The account may not edit this profile. It needs the rights profile_forum_any and profile_extra_any."
            )
        )
    for control in page.soup.select("#creator dd :is(input[type=text], textarea)[name^='customfield[']"):
        term = control.find_previous("dt")
        if term is not None and label_of(term.find("strong") or term) == plain(field):
            return _uncut(form, page), control
    raise NotAllowed(
        Phrase("Profiles have no field for a text or a number that is labelled {field}.", field=repr(field))
    )


def _tokens_only(form: Form) -> Form:
    return replace(form, fields=[(key, held) for key, held in form.fields if _TOKEN.fullmatch(held)])


def _uncut(form: Form, page: Page) -> Form:
    """SMF writes these values unescaped, so a parser stops at a quotation mark, and saving would lose the rest."""
    whole = {name: value for name, value in _TEXT_FIELD.findall(page.content.decode(errors="replace")) if '"' in value}
    return replace(form, fields=[(name, whole.get(name, value)) for name, value in form.fields])
