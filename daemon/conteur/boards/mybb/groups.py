"""A group, through the page on which its leaders manage it. No error names a member: that could tell his role."""

from collections.abc import Collection
from typing import NamedTuple

from conteur.boards.board import BoardError, Group, Member, NotAllowed, UnexpectedPage
from conteur.boards.forms import Form
from conteur.boards.mybb.members import name_of
from conteur.boards.mybb.page import form_for, member_in
from conteur.boards.mybb.session import denial, pages_of
from conteur.boards.web.session import Session
from conteur.phrases import Phrase


class _Roll(NamedTuple):
    members: dict[str, Member]
    leaders: dict[str, Member]
    adding: Form
    removing: Form


def read(session: Session, group_id: str) -> Group:
    roll = _roll(session, group_id)
    return Group(list(roll.members.values()), list(roll.leaders.values()))


def add(session: Session, group_id: str, member_ids: Collection[str]) -> None:
    roll = _roll(session, group_id)
    names = {each: name_of(session, each) for each in sorted(set(member_ids) - {*roll.members, *roll.leaders})}
    known = {each: name for each, name in names.items() if name is not None}
    for name in known.values():
        session.submit(roll.adding, None, {"username": name})
    if known and not known.keys() <= _roll(session, group_id).members.keys():
        raise BoardError(f"The board did not add everybody to group {group_id}.")
    if len(known) < len(names):
        raise NotAllowed(f"Somebody cannot be added to group {group_id}: his account is gone.")


def remove(session: Session, group_id: str, member_ids: Collection[str]) -> None:
    roll = _roll(session, group_id)
    if present := roll.members.keys() & set(member_ids):
        session.submit(roll.removing, None, {f"removeuser[{each}]": each for each in sorted(present)})
        if present & _roll(session, group_id).members.keys():
            raise NotAllowed(f"The board keeps somebody in group {group_id}. Is it his primary group?")
    if roll.leaders.keys() & set(member_ids):
        raise NotAllowed(f"A leader of group {group_id} is only removed by an administrator.")


def _roll(session: Session, group_id: str) -> _Roll:
    pages = list(pages_of(session, "managegroup.php", gid=group_id))
    adding, removing = (form_for(pages[0], action) for action in ("do_add", "do_manageusers"))
    if adding is None or removing is None:
        raise denial(
            session, Phrase("Group {group} does not exist, or the account is not one of its leaders.", group=group_id)
        )
    links = pages[0].soup.select("p:has(~ form) > a:is([href*='uid='], [href*='user-'])")
    leaders = {leader.id: leader for leader in map(member_in, links)}
    if not leaders:
        raise UnexpectedPage("The group's page lacks its leaders (p > a).", pages[0].content)
    cells = (cell for page in pages for cell in page.soup.select("tr:has([name^=removeuser]) > td:first-child"))
    members = {member.id: member for member in map(member_in, cells) if member.id not in leaders}
    return _Roll(members, leaders, adding, removing)
