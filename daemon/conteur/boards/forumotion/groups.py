"""The groups that the account moderates."""

import re
from collections.abc import Collection

from conteur.boards.board import Group, Member, NotAllowed
from conteur.boards.forms import Form, select_form
from conteur.boards.forumotion.page import MEMBER_LINK, member_id_in, text_in
from conteur.boards.forumotion.reading import Reading
from conteur.boards.http import Page
from conteur.phrases import Phrase

_FORM = "form[name=post]:has([name=add])"


class Groups(Reading):
    def read_group(self, group_id: str) -> Group:
        members: dict[Member, None] = {}
        leaders: dict[Member, None] = {}
        more = re.compile(rf"^/g{re.escape(group_id)}(?:p|-.*\bstart=)([0-9]{{1,9}})")
        for page in self.session.all_pages(self._group(group_id)[0], more):
            for link in page.soup.select(f"form[name=post] tr {MEMBER_LINK}"):
                row, number = link.find_parent("tr"), member_id_in(link)
                if row is None or number is None or not text_in(link):
                    continue
                # A leader has no box to tick, and one who has only asked to join has a box of another name.
                box = row.select_one("input[type=checkbox]")
                if box is None or box.get("name") == "members[]":
                    (members if box else leaders)[Member(number, text_in(link))] = None
        return Group([member for member in members if member not in leaders], list(leaders))

    def add_to_group(self, group_id: str, member_ids: Collection[str]) -> None:
        missing = set(member_ids) - self._everyone(group_id)
        for member_id in sorted(missing):
            if name := self.name_of(member_id):
                self.session.send(self._group(group_id)[1], "add", {"username": name})
        if missing and missing - self._everyone(group_id):
            raise NotAllowed(Phrase("The board did not add every member to group {group}.", group=group_id))

    def remove_from_group(self, group_id: str, member_ids: Collection[str]) -> None:
        if leaving := [member.id for member in self.read_group(group_id).members if member.id in member_ids]:
            self.session.send(self._group(group_id)[1], "remove", {"members[]": leaving})
        if set(member_ids) & self._everyone(group_id):
            raise NotAllowed(Phrase("The board did not remove every member from group {group}.", group=group_id))

    def _everyone(self, group_id: str) -> set[str]:
        group = self.read_group(group_id)
        return {member.id for member in (*group.members, *group.leaders)}

    def _group(self, group_id: str) -> tuple[Page, Form]:
        page = self.session.get(f"g{group_id}-group")
        form = select_form(page, _FORM)
        if form is None:
            raise NotAllowed(
                Phrase("Group {group} does not exist, or the account is not one of its leaders.", group=group_id)
            )
        return page, form
