"""A group, through the page on which its leaders manage it. No error names a member: that could tell his role."""

from collections.abc import Collection
from dataclasses import dataclass

from conteur.boards.board import BoardError, Group, Member, NotAllowed
from conteur.boards.forms import Changes, Form, find_form
from conteur.boards.http import Page
from conteur.boards.phpbb import members
from conteur.boards.phpbb.page import author_in, next_start
from conteur.boards.phpbb.rights import denial
from conteur.boards.phpbb.session import Session
from conteur.boards.web.pieces import require
from conteur.phrases import Phrase

_MARK = "mark[]"


@dataclass(frozen=True)
class _Roll:
    leaders: list[Member]
    members: list[Member]
    applicants: list[Member]
    form: Form


class Groups:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._members_heading: str | None = None

    def read(self, group_id: str) -> Group:
        roll = self._roll(group_id)
        return Group(roll.members, roll.leaders)

    def add(self, group_id: str, member_ids: Collection[str]) -> None:
        roll = self._roll(group_id)
        wanted = set(member_ids) - _ids(roll.leaders + roll.members)
        # To phpBB an applicant is in the group already, so adding him would do nothing.
        applicants = wanted & _ids(roll.applicants)
        names = {member_id: members.name_of(self._session, member_id) for member_id in sorted(wanted - applicants)}
        # One unknown name would cancel the whole addition.
        known = {member_id: name for member_id, name in names.items() if name is not None}
        if applicants:
            self._session.submit(roll.form, "update", {"action": "approve", _MARK: sorted(applicants)})
        if known:
            # A default group would give its colour and rank to the member, for all to see.
            self._confirm(roll.form, "addusers", {"usernames": "\n".join(known.values()), "default": "0"})
        if (added := applicants | set(known)) and not added <= _ids(self._roll(group_id).members):
            raise BoardError(f"The board did not add everybody to group {group_id}.")
        if len(known) < len(names):
            raise NotAllowed(f"Somebody cannot be added to group {group_id}: his account is gone or inactive.")

    def remove(self, group_id: str, member_ids: Collection[str]) -> None:
        roll = self._roll(group_id)
        if present := set(member_ids) & _ids(roll.members + roll.applicants):
            self._confirm(roll.form, "update", {"action": "deleteusers", _MARK: sorted(present)})
            roll = self._roll(group_id)
            if present & _ids(roll.members + roll.applicants):
                raise BoardError(f"The board did not remove everybody from group {group_id}.")
        if set(member_ids) & _ids(roll.leaders):
            raise NotAllowed(f"A leader of group {group_id} is only removed by an administrator.")

    def _confirm(self, form: Form, button: str, changes: Changes) -> None:
        """Success and failure differ only in their words, so the caller reads the group again."""
        question = find_form(self._session.submit(form, button, changes), "confirm")
        if question is None:
            raise BoardError("The board did not ask to confirm the change of a group (form#confirm).")
        self._session.submit(question, "confirm", {})

    def _roll(self, group_id: str) -> _Roll:
        leaders: dict[Member, None] = {}
        by_heading: dict[str, dict[Member, None]] = {}
        start: int | None = 0
        while start is not None:
            page, form = self._fetch(group_id, start)
            for table in page.soup.select("form#ucp table.table1"):
                rows = dict.fromkeys(map(author_in, table.select("td.name")))
                if table.find("input", attrs={"name": _MARK}) is None:
                    leaders |= rows
                else:
                    heading = require(table, "th.name", "the heading of a group's list").get_text()
                    by_heading.setdefault(heading, {}).update(rows)
            start = next_start(page, start)
        lists = [(heading, list(rows)) for heading, rows in by_heading.items()]
        # Applicants come first. When there is one list only, nothing on the page but its words says which it is.
        has_members = len(lists) > 1 or (bool(lists) and self._are_members(group_id, *lists[0]))
        approved = lists.pop()[1] if has_members else []
        return _Roll(list(leaders), approved, [member for _, rows in lists for member in rows], form)

    def _are_members(self, group_id: str, heading: str, listed: list[Member]) -> bool:
        if heading == self._members_heading:
            return True
        for member in listed:
            groups = members.groups_of(self._session, member.id)
            if group_id in groups:
                self._members_heading = heading
            if groups:
                return group_id in groups
        # Nobody's profile tells. Somebody taken for an applicant by mistake would keep his access unnoticed.
        return True

    def _fetch(self, group_id: str, start: int) -> tuple[Page, Form]:
        page = self._session.get("ucp.php", i="ucp_groups", mode="manage", action="list", g=group_id, start=start)
        form = find_form(page, "ucp")
        if form is None or "addusers" not in form.buttons:
            raise denial(
                self._session,
                Phrase("Group {group} does not exist, or the account is not one of its leaders.", group=group_id),
            )
        return page, form


def _ids(listed: list[Member]) -> set[str]:
    return {member.id for member in listed}
