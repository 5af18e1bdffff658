"""Small pages with the structure of SMF's default theme, and a board that serves what a test gives it."""

from datetime import UTC, datetime
from email.utils import format_datetime

URL = "https://village.example/forum/"
INDEX = f"{URL}index.php"
NOW = datetime(2027, 4, 10, 12, 0, 30, tzinfo=UTC)
TOKEN = "0123456789abcdef" * 2


def page(content, member=2):
    return f"""<html lang="en-US"><head><title>var smf_member_id = 77;</title><script>
    var smf_scripturl = "{INDEX}"; var smf_session_id = "{TOKEN}"; var smf_session_var = "ab12";
    var smf_member_id = {member};</script></head><body id="smf" class="action_home">
    <div id="inner_wrap"><time datetime="2027-04-10T12:00:30Z">Apr 10, 2027, 02:00 PM</time></div>
    <div id="main_content_section">{content}</div></body></html>"""


def profile_link(member, name):
    return f'<a href="{INDEX}?action=profile;u={member}">{name}</a>'


def post(number, text, member=7, name="Ana", when="Apr 01, 2027, 08:02 PM", kind="windowbg", mark=""):
    return f"""<div class="{kind}" id="msg{number}"><div class="post_wrapper">
    <div class="poster"><h4>{profile_link(member, name)}</h4></div><div class="subject_title">Nuit</div>
    <div class="postinfo"><a class="smalltext">{when}</a><span class="modified">{mark}</span></div>
    <div class="inner" id="msg_{number}">{text}</div><div class="signature">Bises</div></div></div>"""


def fatal(code, words="Nein."):
    return f'<div id="fatal_error"><div id="{code}" class="padding">{words}</div></div>'


def form(name, fields, more=""):
    inputs = "".join(f'<input type="hidden" name="{key}" value="{value}">' for key, value in fields.items())
    return f'<form id="{name}" action="{INDEX}?action={name}2">{inputs}{more}</form>'


def folder(*rows, view="", more=""):
    """Each row is an id, the other member's id and a time."""
    cells = "".join(
        f"""<tr><td class="pm_time">{when}</td><td class="pm_from_to">{profile_link(member, "X")}</td>
        <td><input type="checkbox" name="pms[]" value="{number}"></td></tr>"""
        for number, member, when in rows
    )
    return f"""<div id="personal_messages">{more}<form name="pmFolder" action="{INDEX}?action=pm;sa=pmactions;{view}">
    <table>{cells}</table></form></div>"""


def group(*members):
    rows = "".join(f'<tr><td class="user_name">{profile_link(member, "X")}</td></tr>' for member in members)
    leaders = f'<dl class="settings"><dd>{profile_link(2, "Conteur")}</dd></dl>'
    return form("view_group", {}, f'{leaders}<table id="group_members">{rows}</table><input type="submit" name="add">')


class Site:
    """An answer is a page's content, `-> query` for a redirect, or XML. The last one given for a query is repeated."""

    def __init__(self):
        self.answers, self.asked, self.sent = {}, [], []
        self.on("action=login", page(form("frmLogin", {"f00": TOKEN}), member=0))
        self.on("action=frmLogin2", "-> action=home")
        self.on("action=home", "")
        self.on(
            "action=profile", '<div id="basicinfo"><div class="username"><h4>Conteur <span>Bot</span></h4></div></div>'
        )

    def on(self, query, *answers):
        self.answers[query] = list(answers)

    def answer(self, request):
        query = request.url.partition("?")[2]
        self.asked.append(query)
        if request.body:
            self.sent.append(request.body)
        answers = self.answers[max((key for key in self.answers if query.startswith(key)), key=len)]
        text = answers.pop(0) if len(answers) > 1 else answers[0]
        headers = {"Date": format_datetime(NOW, usegmt=True), "Content-Type": "text/html; charset=UTF-8"}
        if text.startswith("-> "):
            return 302, headers | {"Location": f"{INDEX}?{text[3:]}"}, ""
        if text.startswith("<smf"):
            return 200, headers | {"Content-Type": "text/xml; charset=UTF-8"}, text
        return 403 if "fatal_error" in text else 200, headers, text if text.startswith("<html") else page(text)
