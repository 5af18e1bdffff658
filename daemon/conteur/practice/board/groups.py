"""The page on which a leader manages his group. As in phpBB, only words tell members from applicants."""

from html import escape

from conteur.practice.board import layout
from conteur.practice.board.records import Group, Member
from conteur.practice.board.visits import Answer, Visit


def manage(visit: Visit, member: Member) -> Answer:
    group = visit.forum.groups.get(visit.value("g"))
    if group is None:
        return layout.notice(visit, "There is no such group.")
    if member not in group.leaders:
        return layout.notice(visit, "You do not lead this group.")
    link = f"./ucp.php?i=ucp_groups&mode=manage&g={group.id}"
    action = "addusers" if "addusers" in visit.form else visit.value("action")
    marks = [value for name, values in visit.form.items() if name.startswith("mark[") for value in values]
    marked = {visit.forum.members[mark] for mark in marks if mark in visit.forum.members}
    if action == "approve":
        return _approve(visit, group, marked)
    if action not in {"addusers", "deleteusers"}:
        return _list(visit, group, link)
    if not layout.is_confirmed(visit):
        fields = {"action": action, "usernames": visit.value("usernames"), "default": visit.value("default")}
        return layout.question(visit, link, fields | {f"mark[{index}]": mark for index, mark in enumerate(marks)})
    if action == "addusers":
        return _add(visit, group)
    for listed in (group.leaders, group.members, group.applicants):
        listed -= marked
    return layout.notice(visit, "The group was changed.", stored=True)


def _approve(visit: Visit, group: Group, marked: set[Member]) -> Answer:
    """The one change that asks for no confirmation."""
    if not visit.has_valid_token("groups"):
        return layout.notice(visit, layout.INVALID_FORM)
    group.members |= marked & group.applicants
    group.applicants -= marked
    return layout.notice(visit, "The group was changed.", stored=True)


def _add(visit: Visit, group: Group) -> Answer:
    names = visit.value("usernames").splitlines()
    named = [member for member in map(visit.forum.member_named, names) if member is not None and member.active]
    if len(named) < len(names):
        return layout.notice(visit, "One of these is not a member, so nobody was added.")
    group.members |= set(named) - group.leaders - group.applicants
    if visit.value("default") == "1":
        for member in named:
            member.default_group = group
    return layout.notice(visit, "The group was changed.", stored=True)


def _list(visit: Visit, group: Group, link: str) -> Answer:
    rows = _by_name(group.applicants) + _by_name(group.members - group.leaders)
    start, per_page = visit.number("start"), visit.forum.rows_per_page
    shown = rows[start : start + per_page]
    body = (
        f'<form id="ucp" method="post" action="{escape(link)}"><h2>{escape(group.name)}</h2>'
        + _table("Leaders", _by_name(group.leaders), marks=False)
        + _table("Applicants", [member for member in shown if member in group.applicants])
        + _table("Members", [member for member in shown if member not in group.applicants])
        + layout.pagination(visit, f"{link}&action=list", start, len(rows), per_page)
        + '<select name="action"><option value=""></option><option value="approve">Approve</option>'
        + '<option value="deleteusers">Remove</option></select><input type="submit" name="update" value="Go">'
        + '<label><input type="radio" name="default" value="1"> As their default group</label>'
        + '<label><input type="radio" name="default" value="0" checked> As one more group</label>'
        + '<textarea name="usernames"></textarea><input type="submit" name="addusers" value="Add">'
        + f"{layout.hidden(visit.token_fields('groups'))}</form>"
    )
    return layout.page(visit, group.name, body)


def _by_name(members: set[Member]) -> list[Member]:
    return sorted(members, key=lambda member: member.name.casefold())


def _table(heading: str, members: list[Member], *, marks: bool = True) -> str:
    rows = "".join(
        f'<tr><td class="name">{layout.name_link(member)}</td>'
        + (f'<td><input type="checkbox" name="mark[]" value="{member.id}"></td>' if marks else "")
        + "</tr>"
        for member in members
    )
    return f'<table class="table1"><tr><th class="name">{heading}</th></tr>{rows}</table>' if members else ""
