"""Logging in and out, and preferences."""

from html import escape

from conteur.phrases import Phrase
from conteur.practice.board import layout
from conteur.practice.board.records import Member
from conteur.practice.board.visits import Answer, Login, Visit

WRONG_PASSWORDS_ALLOWED = 3
_CAPTCHA = '<label>Prove that you are a person <input name="confirm_code"></label>'


def log_in(visit: Visit) -> Answer:
    if visit.member is not None:
        return Answer(status=302, location="index.php")
    person = visit.forum.members.get(visit.value("person"))
    if person and person.is_person and "person" in visit.form:
        return _let_in(visit, person)
    if "login" not in visit.form:
        return login_form(visit)
    if not visit.has_valid_token("login"):
        return login_form(visit, layout.INVALID_FORM)
    visit.site.login_attempts += 1
    member = visit.forum.member_named(visit.value("username"))
    if member is not None and member.wrong_passwords >= WRONG_PASSWORDS_ALLOWED:
        return login_form(visit, "Too many attempts.", _CAPTCHA)
    if member is None or member.password != visit.value("password"):
        if member is not None:
            member.wrong_passwords += 1
        return login_form(visit, 'Wrong name or password. Ask <a href="./index.php">the administrator</a>.')
    member.wrong_passwords = 0
    if not member.active:
        return login_form(visit, "That account is inactive.")
    return _let_in(visit, member)


def _let_in(visit: Visit, member: Member) -> Answer:
    visit.login = visit.site.start(Login(visit.login.browser, visit.forum.now(), member))
    return Answer(status=302, location=f"index.php?sid={visit.login.sid}")


def login_form(visit: Visit, error: str = "", captcha: str = "") -> Answer:
    """Also what a guest gets, with HTTP 200, in place of any page that is for members."""
    fields = layout.hidden({**visit.token_fields("login"), "sid": visit.login.sid, "redirect": "index.php"})
    body = (
        f'<form id="login" method="post" action="./ucp.php?mode=login&amp;sid={visit.login.sid}">'
        + (f'<div class="error">{error}</div>' if error else "")
        + f'<label>{visit.say(Phrase("Username"))} <input name="username"></label>'
        + f'<label>{visit.say(Phrase("Password"))} <input type="password" name="password"></label>'
        + f'{captcha}{fields}<input type="submit" name="login" value="{visit.say(layout.LOG_IN)}"></form>'
    )
    if people := choice_of_people(visit):
        summary = f"<summary>{visit.say(Phrase('Another account'))}</summary>"
        body = f"{people}<details{' open' if error else ''}>{summary}{body}</details>"
    return layout.page(visit, visit.say(layout.LOG_IN), body)


def choice_of_people(visit: Visit) -> str:
    buttons = "".join(
        f'<button name="person" value="{member.id}"><b>{escape(member.name)}</b> {escape(member.caption)}</button>'
        for member in reversed(visit.forum.members.values())
        if member.is_person
    )
    if not buttons or visit.member:
        return ""
    heading = visit.say(Phrase("Who do you want to be?"))
    return f'<form class="people" method="post" action="./ucp.php?mode=login"><h2>{heading}</h2>{buttons}</form>'


def keep_out(visit: Visit) -> Answer:
    """What a private forum shows to those who may not read it."""
    if visit.member is None:
        return login_form(visit)
    return layout.notice(visit, "You may not read this forum.", status=403)


def log_out(visit: Visit) -> Answer:
    if visit.value("sid") == visit.login.sid:
        visit.login.member = None
    return Answer(status=302, location="index.php")


def preferences(visit: Visit, member: Member) -> Answer:
    sent = "submit" in visit.form
    if sent and visit.has_valid_token("preferences"):
        member.date_format = visit.value("dateformat", member.date_format)
        member.accepts_messages = visit.value("allowpm", str(int(member.accepts_messages))) == "1"
        return layout.notice(visit, "Saved.", onward="ucp.php?i=ucp_prefs&mode=personal")
    choices = "".join(
        f'<label><input type="radio" name="allowpm" value="{int(choice)}"'
        f"{' checked' if choice == member.accepts_messages else ''}> {label}</label>"
        for choice, label in [(True, "Accept messages"), (False, "Refuse messages")]
    )
    body = (
        '<form id="ucp" method="post" action="./ucp.php?i=ucp_prefs&amp;mode=personal">'
        + (f'<p class="error">{layout.INVALID_FORM}</p>' if sent else "")
        + f'{choices}<label>Date format <input name="dateformat" value="{escape(member.date_format)}"></label>'
        + f'{layout.hidden(visit.token_fields("preferences"))}<input type="submit" name="submit" value="Save"></form>'
    )
    return layout.page(visit, "Preferences", body)
