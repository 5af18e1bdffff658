"""Profiles. A field is changed as the profile's own page does it, so the administration panel is never entered."""

import json
import re
from contextlib import suppress

from bs4 import Tag

from conteur.boards.board import NotAllowed, Profile, Refused, UnexpectedPage
from conteur.boards.forumotion.page import token_of
from conteur.boards.forumotion.reading import Reading
from conteur.boards.http import Page
from conteur.boards.web.profiles import as_typed, label_of
from conteur.phrases import Phrase

MAX_VALUE = 255
_POST_COUNT = "field_id-6"


class Profiles(Reading):
    def read_profile(self, member_id: str) -> Profile:
        rows = _rows(self._profile(member_id))
        count = next(
            (re.sub(r"\D", "", _value(row).partition("[")[0]) for row in rows.values() if row["id"] == _POST_COUNT), ""
        )
        fields = {label: _value(row) for label, row in rows.items() if row["id"] != _POST_COUNT}
        # A dash stands for an empty field.
        return Profile({label: value for label, value in fields.items() if value != "-"}, int(count) if count else None)

    def check_field(self, member_id: str, field: str) -> None:
        _box(self._profile(member_id), field)

    def write_profile(self, member_id: str, field: str, value: str) -> None:
        if len(value) > MAX_VALUE:
            raise Refused(f"A profile's field takes at most {MAX_VALUE} characters.")
        page = self._profile(member_id)
        name = _box(page, field)
        fields = {
            "id": name.rpartition("_")[2],
            "user": member_id,
            "active": "1",
            "content": json.dumps([[name, value]]),
            "tid": token_of(page),
        }
        http = self.session.http
        # Its answer is a scrap of script and no page, so the profile alone tells whether it worked.
        with suppress(UnexpectedPage):
            http.post(http.url("ajax_profile.forum", {"jsoncallback": "done"}), list(fields.items()))
        if self.read_profile(member_id).fields.get(field, "") != value.strip():
            raise Refused("The profile does not show the value that was sent.")

    def _profile(self, member_id: str) -> Page:
        page = self.session.get(f"u{member_id}")
        if not _rows(page):
            raise NotAllowed("The page lacks a profile's fields ([id^=field_id]). The member may be gone.")
        return page


def _rows(page: Page) -> dict[str, Tag]:
    rows = page.soup.select("[id^=field_id]")
    return {label_of(label).lstrip("* "): row for row in rows if (label := row.select_one("dt, td"))}


def _value(row: Tag) -> str:
    return as_typed(row.select_one(".field_uneditable") or row.select_one("dd, td + td") or row)


def _box(page: Page, field: str) -> str:
    row = _rows(page).get(field)
    if row is None:
        raise NotAllowed(
            Phrase("Profiles have no field for a text or a number that is labelled {field}.", field=repr(field))
        )
    box = row.select_one("input[name^=profile_field_], textarea[name^=profile_field_]")
    if box is None:
        raise NotAllowed(Phrase("The account may not change the field {field} in profiles.", field=repr(field)))
    return str(box["name"])
