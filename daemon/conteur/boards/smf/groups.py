"""A group, through its moderators' page. No error names a member: that could tell his role."""

from collections.abc import Collection

from conteur.boards.board import BoardError, Group, Member, NotAllowed
from conteur.boards.forms import Form, find_form
from conteur.boards.smf.page import fatal_error, members_in, next_start
from conteur.boards.smf.session import SmfSession
from conteur.boards.web.pieces import require
from conteur.phrases import Phrase


def read(session: SmfSession, group_id: str) -> tuple[Group, Form]:
    members: dict[Member, None] = {}
    start = 0
    while True:
        page = session.open(action="groups", sa="members", group=group_id, start=start)
        form = find_form(page, "view_group")
        if form is None or "add" not in form.buttons:
            raise NotAllowed(
                Phrase("Group {group} does not exist, or the account is not one of its leaders.", group=group_id)
            )
        table = require(page.soup, "#group_members", "the group's members")
        members |= dict.fromkeys(members_in(table, "td.user_name"))
        if (following := next_start(page, start)) is None:
            leaders = members_in(page.soup, "#view_group dl.settings")
            return Group([member for member in members if member not in leaders], leaders), form
        start = following


def add(session: SmfSession, group_id: str, member_ids: Collection[str]) -> None:
    group, form = read(session, group_id)
    if wanted := set(member_ids) - _ids([*group.members, *group.leaders]):
        # As a primary group it would give the member its badge and colour, for all to see.
        session.submit(form, "add", {"member_add[]": sorted(wanted), "additional": "1"})
        # The board says nothing of those whom it skips.
        missing = wanted - _ids(read(session, group_id)[0].members)
        if any(fatal_error(session.open(action="profile", u=member_id)) is None for member_id in missing):
            raise BoardError(f"The board did not add everybody to group {group_id}.")
        if missing:
            raise NotAllowed(f"Somebody cannot be added to group {group_id}: his account is gone or inactive.")


def remove(session: SmfSession, group_id: str, member_ids: Collection[str]) -> None:
    group, form = read(session, group_id)
    if present := set(member_ids) & _ids(group.members):
        session.submit(form, "remove", {"rem[]": sorted(present)})
        if present & _ids(read(session, group_id)[0].members):
            raise BoardError(f"The board did not remove everybody from group {group_id}.")
    if set(member_ids) & _ids(group.leaders):
        raise NotAllowed(f"A leader of group {group_id} is only removed by an administrator.")


def _ids(members: Collection[Member]) -> set[str]:
    return {member.id for member in members}
