"""The frame of every page, and the pieces that several share. Ids and classes are those that an adapter looks for."""

import re
from collections.abc import Mapping
from datetime import datetime, timedelta, timezone
from html import escape

from conteur.practice.board import bbcode
from conteur.practice.board.records import Member
from conteur.practice.board.visits import Answer, Visit

INVALID_FORM = "That form is not valid. Send it again."
_YES = "Yes"
# Not UTC, so that a reader who ignores the offset is caught.
_ZONE = timezone(timedelta(hours=1))
_STYLE = """
body { font: 16px/1.5 system-ui, sans-serif; max-width: 50rem; margin: auto; padding: 1rem; background: #f4f1ea }
nav, .action-bar { display: flex; gap: 1rem; margin: .5rem 0 }
.post, .row, #message { background: white; border: 1px solid #ddd6c8; margin: .6rem 0; padding: .3rem 1rem }
.author, .notice, cite { color: #666; font-size: .85rem } cite { display: block }
blockquote, .codebox { background: #f4f1ea; border-left: 3px solid #b9ad94; margin: .5rem 0; padding: .3rem .8rem }
.error, .unapproved { color: #a3261c } ul { list-style: none; padding: 0 } .pagination li { display: inline }
textarea { width: 100%; height: 12rem } label { display: block; margin: .4rem 0 }
"""


def page(visit: Visit, title: str, body: str, *, status: int = 200, head: str = "", stored: bool = False) -> Answer:
    if visit.member is None:
        menu = '<a href="./ucp.php?mode=login">Log in</a>'
    else:
        menu = (
            f'<span id="username_logged_in">{name_link(visit.member)}</span>'
            '<a href="./ucp.php?i=pm&amp;folder=inbox">Messages</a>'
            f'<a href="./ucp.php?mode=logout&amp;sid={visit.login.sid}">Log out</a>'
        )
    html = (
        f'<!DOCTYPE html>\n<html lang="en"><head><meta charset="utf-8"><title>{escape(title)}</title>{head}'
        f'<style>{_STYLE}</style></head>\n<body><nav><a href="./index.php">Practice board</a>{menu}</nav>\n'
        f"{body}\n</body></html>\n"
    )
    return Answer(html, status, stored=stored)


def notice(visit: Visit, text: str, *, status: int = 200, onward: str = "", stored: bool = False) -> Answer:
    head = f'<meta http-equiv="refresh" content="3; url={escape(visit.forum.url + onward)}">' if onward else ""
    return page(visit, "Notice", f'<div id="message"><p>{text}</p></div>', status=status, head=head, stored=stored)


def question(visit: Visit, action: str, fields: Mapping[str, str], choices: str = "") -> Answer:
    body = (
        f'<form id="confirm" method="post" action="{escape(action)}"><p>Are you sure?</p>{choices}'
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
    local = moment.astimezone(_ZONE)
    if visit.member is not None and visit.member.date_format == "Y-m-d H:i:s P":
        return f"{local:%Y-%m-%d %H:%M:%S} +01:00"
    return f"{local:%a %b %d, %Y %H:%M}"


def edit_mark(visit: Visit, editor: Member, moment: datetime | None) -> str:
    return f'<div class="notice">Edited by {name_link(editor)} on {date(visit, moment)}.</div>' if moment else ""


def valid_start(start: int, total: int, per_page: int) -> int:
    """Any offset is served, and the last page for one past the end."""
    return start if start < total else max(0, total - 1) // per_page * per_page


def pagination(link: str, start: int, total: int, per_page: int) -> str:
    """Goes by whole pages, so at an odd offset there can be a next page although the last item is on show."""
    number = start // per_page
    links = ""
    if number > 0:
        links += f'<li><a rel="prev" href="{escape(link)}&amp;start={(number - 1) * per_page}">Previous</a></li> '
    if (number + 1) * per_page < total:
        links += f'<li><a rel="next" href="{escape(link)}&amp;start={(number + 1) * per_page}">Next</a></li>'
    return f'<div class="pagination">{total} in all<ul>{links}</ul></div>'
