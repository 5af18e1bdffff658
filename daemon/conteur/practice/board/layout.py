"""The frame of every page, and the pieces that several share. Ids and classes are those that an adapter looks for."""

import re
from collections.abc import Mapping
from datetime import datetime
from html import escape
from pathlib import Path

from babel.dates import format_datetime

from conteur.phrases import Phrase
from conteur.practice.board import bbcode
from conteur.practice.board.records import Member
from conteur.practice.board.visits import Answer, Visit

INVALID_FORM = "That form is not valid. Send it again."
_YES = "Yes"
NAME, LOG_IN, MESSAGES = Phrase("Practice forum"), Phrase("Log in to the forum"), Phrase("Private messages")
_ASSETS = {"board.css": "text/css", "board.js": "text/javascript"}
_HEAD = (
    '<meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">'
    '<link rel="icon" href="data:,"><link rel="stylesheet" href="/board.css">'
)


def asset(name: str) -> Answer:
    return Answer((Path(__file__).parent / name).read_text("utf-8"), media_type=_ASSETS[name])


def page(visit: Visit, title: str, body: str, *, status: int = 200, head: str = "", stored: bool = False) -> Answer:
    html = (
        f'<!DOCTYPE html>\n<html lang="{visit.forum.language}">'
        f"<head>{_HEAD}<title>{escape(title)}</title>{head}</head>\n"
        f'<body><header><a class="home" href="./index.php">{visit.say(NAME)}</a><nav>{_menu(visit)}</nav></header>\n'
        f"<main>{body}</main>\n</body></html>\n"
    )
    return Answer(html, status, stored=stored)


def _menu(visit: Visit) -> str:
    member = visit.member
    if member is None:
        return f'<a href="./ucp.php?mode=login">{visit.say(LOG_IN)}</a>'
    unread = sum(not message.read for message in visit.forum.messages_to(member)) if member.is_person else 0
    return (
        f'<span id="username_logged_in">{name_link(member)}</span>'
        f'<a href="./ucp.php?i=pm&amp;folder=inbox">{visit.say(MESSAGES)}'
        + (f' <b class="badge">{unread}</b>' if unread else "")
        + f'</a><a href="./ucp.php?mode=logout&amp;sid={visit.login.sid}">{visit.say(Phrase("Switch account"))}</a>'
    )


def write_to_bot(visit: Visit) -> str:
    bot = visit.forum.bot
    if bot is None or not visit.login.is_person:
        return ""
    return button(f"./ucp.php?i=pm&mode=compose&u={bot.id}", visit.say(Phrase("Write to {name}", name=bot.name)))


def button(link: str, label: str) -> str:
    return f'<a class="button" href="{escape(link)}">{label}</a>'


def notice(visit: Visit, text: str, *, status: int = 200, onward: str = "", stored: bool = False) -> Answer:
    head = f'<meta http-equiv="refresh" content="3; url={escape(visit.forum.url + onward)}">' if onward else ""
    return page(visit, "Notice", f'<div id="message"><p>{text}</p></div>', status=status, head=head, stored=stored)


def question(visit: Visit, action: str, fields: Mapping[str, str], choices: str = "") -> Answer:
    body = (
        f'<form id="confirm" method="post" action="{escape(action)}">'
        f"<p>{visit.say(Phrase('Are you sure?'))}</p>{choices}"
        f'{hidden({**fields, "sess": visit.login.sid})}<input type="submit" name="confirm" value="{_YES}"></form>'
    )
    return page(visit, "Confirm", body)


def is_confirmed(visit: Visit) -> bool:
    return visit.form.get("confirm") == [_YES] and visit.value("sess") == visit.login.sid


def name_link(member: Member) -> str:
    return f'<a class="username" href="./memberlist.php?mode=viewprofile&amp;u={member.id}">{escape(member.name)}</a>'


def hidden(fields: Mapping[str, str]) -> str:
    return "".join(f'<input type="hidden" name="{escape(k)}" value="{escape(v)}">' for k, v in fields.items())


def content(visit: Visit, text: str) -> str:
    for word, replacement in visit.forum.censored.items():
        text = replacement.join(re.split(rf"\b{re.escape(word)}\b", text, flags=re.IGNORECASE))
    return f'<div class="content">{bbcode.render(text)}</div>'


def date(visit: Visit, moment: datetime) -> str:
    local = moment.astimezone(visit.forum.zone)
    if visit.member is not None and visit.member.date_format == "Y-m-d H:i:s P":
        return f"{local:%Y-%m-%d %H:%M:%S} {local.isoformat()[-6:]}"
    if visit.login.is_person:
        return format_datetime(local, "EEE d MMM, HH:mm", locale=visit.forum.language)
    return f"{local:%a %b %d, %Y %H:%M}"


def edit_mark(visit: Visit, editor: Member, moment: datetime | None) -> str:
    if moment is None:
        return ""
    return f'<div class="notice">{visit.say(Phrase("Edited by"))} {name_link(editor)} · {date(visit, moment)}</div>'


def valid_start(start: int, total: int, per_page: int) -> int:
    """Any offset is served, and the last page for one past the end."""
    return start if start < total else max(0, total - 1) // per_page * per_page


def pagination(visit: Visit, link: str, start: int, total: int, per_page: int) -> str:
    """Goes by whole pages, so at an odd offset there can be a next page although the last item is on show."""
    number = start // per_page
    links, earlier, later = "", visit.say(Phrase("Previous page")), visit.say(Phrase("Next page"))
    if number > 0:
        links += f'<li><a rel="prev" href="{escape(link)}&amp;start={(number - 1) * per_page}">{earlier}</a></li> '
    if (number + 1) * per_page < total:
        links += f'<li><a rel="next" href="{escape(link)}&amp;start={(number + 1) * per_page}">{later}</a></li>'
    return f'<div class="pagination">{visit.say(Phrase("{total} in all", total=total))}<ul>{links}</ul></div>'
