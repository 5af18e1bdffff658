"""A member's profile, and the administration panel's page that edits it."""

import re
from html import escape

from conteur.practice.board import accounts, layout
from conteur.practice.board.records import Member
from conteur.practice.board.visits import Answer, Login, Visit

MAX_VALUE = 255
_LONGEST_LINK = 55
_LINK = re.compile(r"(?<!\S)(?:(?P<url>[a-z][a-z0-9+]*://[^\s<]+)|[\w.+-]+@[\w-]+(?:\.[\w-]+)+)")


def view(visit: Visit, reader: Member) -> Answer:
    board = visit.forum
    member = board.members.get(visit.value("u")) or board.member_named(visit.value("un"))
    if member is None or not (member.active or reader.may_edit_profiles):
        return layout.notice(visit, "There is no such member.", status=404)
    panel = f"./adm/index.php?i=users&amp;mode=overview&amp;u={member.id}&amp;sid={visit.login.sid}"
    # Every group is hidden, and so is shown only to those who are in it.
    shared = [group for group in board.groups.values() if group.holds(member) and group.holds(reader)]
    body = (
        f'<div id="viewprofile"><dl class="profile-details"><dt>Name:</dt><dd><span>{escape(member.name)}</span>'
        + (f' <a href="{panel}">Administer</a>' if reader.may_edit_profiles else "")
        + '</dd><dt>Groups:</dt><dd><select name="g"><option value="0">Registered</option>'
        + "".join(f'<option value="{group.id}">{escape(group.name)}</option>' for group in shared)
        + "</select></dd>"
        + "".join(
            f"<dt>{escape(label)}:</dt><dd>{_shown(value)}</dd>" for label, value in member.profile.items() if value
        )
        + '</dl><div class="column1"><dl class="details"><dt>Message:</dt>'
        + f'<dd><a href="./ucp.php?i=pm&amp;mode=compose&amp;u={member.id}">Write a message</a></dd></dl></div>'
        + f'<div class="column2"><dl class="details"><dt>Posts:</dt><dd>{board.post_count(member)}</dd></dl></div>'
        + "</div>"
    )
    head = f'<link rel="canonical" href="{board.url}memberlist.php?mode=viewprofile&amp;u={member.id}">'
    return layout.page(visit, member.name, body, head=head)


def panel(visit: Visit, administrator: Member) -> Answer:
    if visit.value("sid") != visit.login.sid:
        return Answer(status=302, location="index.php")
    if not administrator.may_edit_profiles:
        visit.site.panel_trespasses += 1
        return layout.notice(visit, "You are not an administrator.", status=403)
    if not visit.login.in_panel:
        return _log_in_again(visit, administrator)
    member = visit.forum.members.get(visit.value("u"))
    if member is None:
        return layout.page(visit, "Panel", '<div class="errorbox">There is no such member.</div>')
    return _edit(visit, member)


def _shown(value: str) -> str:
    return _LINK.sub(_link, escape(value)).replace("\n", "<br>")


def _link(found: re.Match[str]) -> str:
    address = found[0]
    text = address if len(address) <= _LONGEST_LINK else f"{address[:39]} ... {address[-10:]}"
    return f'<a href="{"" if found["url"] else "mailto:"}{address}">{text}</a>'


def _log_in_again(visit: Visit, member: Member) -> Answer:
    credential, error = visit.login.sid[::-1], ""
    if "login" in visit.form and not visit.has_valid_token("login"):
        error = layout.INVALID_FORM
    elif "login" in visit.form:
        visit.site.login_attempts += 1
        if member.wrong_passwords >= accounts.WRONG_PASSWORDS_ALLOWED:
            error = "Too many attempts."
        elif visit.value(f"password_{credential}") != member.password:
            member.wrong_passwords += 1
            error = "Wrong password."
        else:
            member.wrong_passwords = 0
            del visit.site.logins[visit.login.sid]
            visit.login = visit.site.start(Login(visit.login.browser, visit.forum.now(), member, in_panel=True))
            return Answer(status=302, location=f"adm/index.php?sid={visit.login.sid}")
    body = (
        f'<form id="login" method="post" action="./index.php?sid={visit.login.sid}">'
        + (f'<div class="error">{error}</div>' if error else "")
        + f'<label>Name <input name="username" value="{escape(member.name)}"></label>'
        + f'<label>Password <input type="password" name="password_{credential}"></label>'
        + layout.hidden({**visit.token_fields("login"), "credential": credential})
        + '<input type="submit" name="login" value="Log in"></form>'
    )
    return layout.page(visit, "Log in again", body)


def _edit(visit: Visit, member: Member) -> Answer:
    labels = {f"pf_{index}": label for index, label in enumerate(sorted(visit.forum.profile_labels))}
    sent = "update" in visit.form
    if sent and visit.has_valid_token("profile") and all(len(visit.value(name)) <= MAX_VALUE for name in labels):
        for name, label in labels.items():
            # A field that is not sent is emptied.
            if value := visit.value(name).strip():
                member.profile[label] = value
            else:
                member.profile.pop(label, None)
        return layout.page(visit, "Panel", '<div class="successbox">The profile was changed.</div>', stored=True)
    action = f"./index.php?i=users&amp;mode=profile&amp;u={member.id}&amp;sid={visit.login.sid}"
    body = (
        ('<div class="errorbox">That profile is not valid.</div>' if sent else "")
        + f'<form id="user_profile" method="post" action="{action}">'
        + "".join(
            f"<dl><dt><label>{escape(label)}:</label></dt>"
            f'<dd><input type="text" name="{name}" value="{escape(member.profile.get(label, ""))}"></dd></dl>'
            for name, label in labels.items()
        )
        + f'{layout.hidden(visit.token_fields("profile"))}<input type="submit" name="update" value="Save"></form>'
    )
    return layout.page(visit, "Panel", body)
