"""Reading the fields of a profile, and setting one through the administration panel."""

import re
from urllib.parse import urljoin

from bs4 import Tag

from conteur.boards.board import BoardError, NotAllowed, Profile, Refused
from conteur.boards.forms import Changes, find_form
from conteur.boards.http import Page
from conteur.boards.phpbb.members import profile_of
from conteur.boards.phpbb.session import Session
from conteur.boards.web.pieces import own_text, require
from conteur.boards.web.profiles import as_typed, label_of, plain
from conteur.phrases import Phrase

# His groups, and the board's own ways to write to him: they hold a session id, or an address that he may have hidden.
_NOT_A_FIELD = "select, a[href^='.'], .column1 dd:first-of-type a[href^='mailto:']:not(:-soup-contains('@'))"
_TYPED_IN = "input[type=text], input[type=number], input[type=url], textarea"


def read_profile(session: Session, member_id: str) -> Profile:
    profile = require(_page(session, member_id).soup, "#viewprofile", "the profile")
    fields = {}
    # The first row is his name.
    for term in profile.select(".profile-details > dt, .column1 .details > dt")[1:]:
        value = term.find_next_sibling("dd")
        if label_of(term) and value is not None and value.select_one(_NOT_A_FIELD) is None:
            fields[label_of(term)] = as_typed(value)
    return Profile(fields, _post_count(profile))


def write_profile(session: Session, member_id: str, field: str, value: str) -> None:
    page = _panel_page(session, member_id)
    form = find_form(page, "user_profile")
    if form is None:
        raise NotAllowed("The administration panel does not let the account edit this profile. Is it a founder's?")
    control = _control(page, field)
    if control.get("type") == "number" and not re.fullmatch(r"(-?[0-9]+)?", value):
        # phpBB would store 0.
        raise Refused(f"The profile field {field!r} takes a whole number.")
    for birthday in _ways_to_keep_the_birthday(page):
        answer = session.submit(form, "update", {**birthday, str(control["name"]): value})
        if answer.soup.select_one(".successbox"):
            return
        if find_form(answer, "user_profile") is None:
            raise BoardError("The board's answer does not say whether it changed the profile.")
    raise Refused(f"The board refused the profile: the value does not suit {field!r}, or another field is invalid.")


def check_field(session: Session, member_id: str, field: str) -> None:
    """Goes as far as the form that `write_profile` would send."""
    _control(_panel_page(session, member_id), field)


def _page(session: Session, member_id: str) -> Page:
    page = profile_of(session, member_id)
    if page is None:
        raise NotAllowed("The member's account is gone or inactive.")
    return page


def _post_count(profile: Tag) -> int | None:
    """Of the statistics, the only one that begins with a bare number."""
    counts = (re.match(r"\s*([0-9]{1,12})\s*(?:[|(]|$)", own_text(row)) for row in profile.select(".column2 dd"))
    return next((int(count[1]) for count in counts if count), None)


def _panel_page(session: Session, member_id: str) -> Page:
    page = session.follow(_panel_link(session, member_id))
    login = find_form(page, "login")
    if login is None:
        return page
    session.log_in_to_panel(login)
    # That changed the session id, which the link carries.
    page = session.follow(_panel_link(session, member_id))
    if find_form(page, "login"):
        raise BoardError("The administration panel forgot the login at once.")
    return page


def _panel_link(session: Session, member_id: str) -> str:
    """Only those who may manage users have it. Anybody else's visit to the panel is logged as a failed login."""
    page = _page(session, member_id)
    link = require(page.soup, "#viewprofile .profile-details dd", "the member's name").select_one("a[href*='i=users']")
    if link is None:
        raise NotAllowed(
            Phrase("The account may not edit profiles: it lacks the administrator's right to manage users.")
        )
    return urljoin(page.url, str(link["href"]).replace("mode=overview", "mode=profile"))


def _control(page: Page, field: str) -> Tag:
    for row in page.soup.select("form#user_profile dl"):
        label, control = row.select_one("dt label"), row.select_one(_TYPED_IN)
        if label is not None and control is not None and label_of(label) == plain(field):
            return control
    raise NotAllowed(
        Phrase("Profiles have no field for a text or a number that is labelled {field}.", field=repr(field))
    )


def _ways_to_keep_the_birthday(page: Page) -> list[Changes]:
    """The form offers only the last hundred years. An older one is kept if none is sent, but a blank one is refused."""
    day, year = (page.soup.select_one(f"[name=bday_{part}] [selected]:not([value='0'])") for part in ("day", "year"))
    return [{"bday_year": None}, {}] if day is not None and year is None else [{}]
