"""Looking a member up, reading his profile, and setting one of its fields through the moderators' panel."""

import re
import unicodedata
from dataclasses import replace

from conteur.boards.board import Member, NotAllowed, Profile, Refused, UnexpectedPage
from conteur.boards.forms import Changes, Form
from conteur.boards.http import Page
from conteur.boards.mybb.page import errors_in, form_for, notice_in, onward_link
from conteur.boards.mybb.session import check_open, denial
from conteur.boards.web.pieces import require
from conteur.boards.web.profiles import as_typed, label_of, plain, same_name
from conteur.boards.web.session import Session
from conteur.phrases import Phrase

SHORTEST_QUERY = 2

_TYPED_IN = "input[type=text][name^=profile_fields], textarea[name^=profile_fields]"
# Sent back, a length would start a sanction of his anew.
_SANCTIONS_AS_THEY_ARE: Changes = dict.fromkeys(
    f"{sanction}_{part}" for sanction in ("action", "modpost", "suspost") for part in ("time", "period")
)


def find_member(session: Session, name: str) -> Member | None:
    if len(name.strip()) < SHORTEST_QUERY:
        return None
    # The search is by first letters and in order, so a whole name comes before the longer ones.
    page = session.get("xmlhttp.php", action="get_users", query=unicodedata.normalize("NFC", name.strip()))
    try:
        found = [Member(str(row["uid"]), str(row["text"])) for row in page.json()]
    except (KeyError, TypeError):
        raise UnexpectedPage("The board's answer lacks the list of members (uid, text).", page.content) from None
    return next((each for each in found if same_name(each.name, name)), None)


def name_of(session: Session, member_id: str) -> str | None:
    """None if his account is gone."""
    page = _profile(session, member_id)
    return None if page is None else require(page.soup, "fieldset .largetext", "the member's name").get_text().strip()


def takes_messages(session: Session, member_id: str) -> bool:
    page = _profile(session, member_id)
    return page is not None and bool(page.soup.select(f"td > a[href$='private.php?action=send&uid={member_id}']"))


def read_profile(session: Session, member_id: str) -> Profile:
    page = _profile(session, member_id)
    if page is None:
        raise NotAllowed("The member's account is gone.")
    require(page.soup, "fieldset .largetext", "the member's name")
    fields, counts = {}, []
    for label in page.soup.select("table.tborder td:first-child:has(> strong):has(+ td)"):
        value = label.find_next_sibling("td") or label
        # The board's own fields, and his web site. The other rows are statistics.
        if "scaleimages" in value.get_attribute_list("class") or value.select_one(":scope > a[target=_blank]"):
            fields[label_of(label)] = as_typed(value)
        elif count := re.match(r"([0-9][0-9.,'\s]{0,12})\(", value.get_text().strip()):
            counts.append(int(re.sub(r"\D", "", count[1])))
    return Profile(fields, counts[0] if counts else None)


def write_profile(session: Session, member_id: str, field: str, value: str) -> None:
    form, name = field_form(session, member_id, field)
    answer = session.submit(form, None, {**_SANCTIONS_AS_THEY_ARE, name: value})
    if onward_link(answer) is not None:
        return
    if errors_in(answer) or notice_in(answer) is not None:
        raise Refused(f"The board refused the profile: the value does not suit {field!r}, or another field is invalid.")
    raise UnexpectedPage("The board's answer does not say whether it changed the profile.", answer.content)


def field_form(session: Session, member_id: str, field: str) -> tuple[Form, str]:
    """The form that edits his profile, and the field's name in it."""
    page = session.get("modcp.php", action="editprofile", uid=member_id)
    form = form_for(page, "do_editprofile")
    if form is None:
        raise denial(
            session, Phrase("The account may not edit this profile: it needs that right in the moderators' panel.")
        )
    # A list from which he has chosen nothing would be sent with its first choice.
    unchosen = {str(each["name"]) for each in page.soup.select("select[name^=profile_fields]:not(:has([selected]))")}
    form = replace(form, fields=[(name, value) for name, value in form.fields if name not in unchosen])
    for control in page.soup.select(_TYPED_IN):
        heading = (control.find_parent("tr") or control).find_previous_sibling("tr")
        label = heading.find("span") if heading else None
        if label is not None and label_of(label) == plain(field):
            return form, str(control["name"])
    raise NotAllowed(
        Phrase("Profiles have no field for a text or a number that is labelled {field}.", field=repr(field))
    )


def _profile(session: Session, member_id: str) -> Page | None:
    page = session.get("member.php", action="profile", uid=member_id)
    notice = notice_in(page)
    if notice is None:
        return page
    check_open(session)
    # Only a missing right comes with a list of its possible reasons.
    if notice.find("ol") is not None:
        raise NotAllowed("The account may not view profiles.")
    return None
