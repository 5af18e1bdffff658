"""A small board whose pages have the structure of MyBB's, and none of its words."""

import json
import re
from dataclasses import dataclass
from datetime import datetime, timedelta
from email.utils import format_datetime
from html import escape
from urllib.parse import parse_qsl, urlsplit

BASE = "https://aldea.example/foro/"
NAMES = {"2": "Conteur", "7": "Ana", "8": "Luis"}
PER_PAGE = 3
ZONE = timedelta(hours=1)


@dataclass
class Written:
    id: int
    author: str
    at: datetime
    html: str
    edited: datetime | None = None
    folder: str = "0"


def link(member):
    return f'<a href="{BASE}member.php?action=profile&amp;uid={member}">{NAMES[member]}</a>'


def form(script, action, inside="", name=""):
    return f'<form action="{script}" name="{name}"><input type="hidden" name="action" value="{action}">{inside}</form>'


def notice(words="Nein."):
    return (
        f'<table class="tborder"><tr><td class="thead">Aldea</td></tr><tr><td class="trow1">{words}</td></tr></table>'
    )


def errors(words):
    return f'<div class="error"><ul><li>{words}</li></ul></div>' + form("", "", name="input")


class Site:
    def __init__(self, clock):
        self.clock = clock
        self.posts, self.messages, self.requests = [], [], []
        self.group, self.profile = {"2"}, {}
        self.logged_in = self.closed = self.locked = False
        self.quotes = True
        self.quota = 200
        self.refusal = None
        """What the next form is answered with."""
        self.words = lambda at: f'<span title="{at + ZONE:%m-%d-%Y, %I:%M %p}">vor kurzem</span>'

    def post(self, author, html):
        now = self.clock.now()
        if self.posts and (last := self.posts[-1]).author == author and now - last.at < timedelta(hours=1):
            last.html, last.edited = f'{last.html}<br />\n<hr class="mycode_hr" />\n{html}', now
        else:
            self.posts.append(Written(len(self.posts) + 1, author, now, html))
        return self.posts[-1]

    def message(self, member, html, folder="0"):
        number = max((each.id for each in self.messages), default=0) + 1
        self.messages.append(Written(number, member, self.clock.now(), html, folder=folder))
        return str(number)

    def answer(self, request):
        address = urlsplit(request.url)
        script = address.path.rpartition("/")[2].removesuffix(".php")
        asked = dict(parse_qsl(address.query) + parse_qsl(request.body or ""))
        self.requests.append(asked.get("action", script))
        headers = {"Date": format_datetime(self.clock.now(), usegmt=True)}
        if script == "xmlhttp":
            data = json.dumps(self.xmlhttp(asked, request.headers.get("Cookie", "")))
            return 200, headers | {"Content-Type": "application/json"}, data
        if request.method == "POST" and self.refusal:
            body, self.refusal = self.refusal, None
        else:
            body = notice() if self.closed else getattr(self, script)(asked)
        return 200, headers | {"Content-Type": "text/html; charset=UTF-8"}, self.page(body)

    def page(self, body):
        if not body.startswith("<"):
            return f'<html><head><meta http-equiv="refresh" content="2;URL={body}"></head><body></body></html>'
        member = f'<span class="welcome">{link("2")} <a href="member.php?action=logout">x</a></span>'
        return (
            f'<html><head><script>var cookiePrefix = "a_"; var my_post_key = "k"; var rootpath = "{BASE[:-1]}";'
            f"</script></head><body>{member if self.logged_in else '<a href=member.php?action=login>x</a>'}{body}"
            f'<span id="current_time">{self.clock.now() + ZONE:%m-%d-%Y, %I:%M %p}</span></body></html>'
        )

    def shown(self, post):
        mark = (
            f'<span class="edited_post">({self.words(post.edited)} {link(post.author)})</span>' if post.edited else ""
        )
        return (
            f'<div class="post" id="post_{post.id}"><div class="author_information"><span class="largetext">'
            f'{link(post.author)}</span></div><span class="post_date">{self.words(post.at)} {mark}</span>'
            f'<div class="post_body" id="pid_{post.id}">\n\t{post.html}\n</div></div>'
        )

    def index(self, asked):
        return "<p>Aldea</p>"

    def member(self, asked):
        if asked["action"] == "login":
            return form("member.php", "do_login", '<input name="username">')
        if asked["action"] == "do_login":
            self.logged_in = asked["password"] == "secreto"
            return "index.php" if self.logged_in else errors("Falsch.")
        if asked["uid"] not in NAMES:
            return notice()
        return (
            f'<fieldset><span class="largetext">{NAMES[asked["uid"]]}</span></fieldset><table class="tborder">'
            "<tr><td><strong>Seit:</strong></td><td>01-02-2020</td></tr>"
            "<tr><td><strong>Beiträge:</strong></td><td>1.204 (3 pro Tag)</td></tr>"
            '<tr><td><strong>XP:</strong></td><td class="scaleimages">12</td></tr></table>'
        )

    def modcp(self, asked):
        if asked["action"] == "do_editprofile":
            self.profile = {name: value for name, value in asked.items() if name != "action"}
            return "modcp.php"
        fields = (
            '<table><tr><td><span>XP</span>:</td></tr><tr><td><input type="text" name="profile_fields[4]"></td></tr>'
            '</table><select name="profile_fields[3]"><option>?</option></select><input name="website" value="w">'
            '<select name="suspost_period"><option>never</option></select>'
        )
        return form("modcp.php", "do_editprofile", fields)

    def xmlhttp(self, asked, cookie):
        if asked["action"] == "get_users":
            return [
                {"uid": uid, "text": name} for uid, name in NAMES.items() if name.lower().startswith(asked["query"])
            ]
        ids = re.search(r"a_multiquote=([\d|]+)", cookie)[1].split("|") if self.quotes else []
        posts = [post for post in self.posts if str(post.id) in ids]
        return {"message": "".join(f"[quote pid='{p.id}' dateline='{p.at.timestamp():.0f}']{p.html}" for p in posts)}

    def showthread(self, asked):
        if asked.get("tid", "1") != "1":
            return notice()
        last, number = -(-len(self.posts) // PER_PAGE), int(asked.get("page", 1))
        pages = "".join(f'<a class="pagination_page" href="?page={n}">{n}</a>' for n in range(1, last + 1))
        return (
            f'<div class="pagination"><span class="pagination_current">{number}</span>{pages}</div>'
            + '<a class="closed_button"></a>' * self.locked
            + '<table><tr><td class="thead"><a href="showthread.php?mode=threaded&amp;tid=1"></a></td></tr></table>'
            + f'<div id="posts">{"".join(map(self.shown, self.posts[(number - 1) * PER_PAGE :][:PER_PAGE]))}</div>'
        )

    def newreply(self, asked):
        if self.locked or asked["tid"] != "1":
            return notice()
        if "message" not in asked:
            return form("newreply.php?tid=1", "do_newreply", name="input")
        html = escape(asked["message"]).replace("caramba", "***")
        if "previewpost" in asked:
            return f'<div class="post_body">{html}</div>'
        return f"showthread.php?tid=1&amp;pid={self.post('2', html).id}"

    def private(self, asked):
        action = asked.get("action")
        if action == "send":
            to = NAMES[asked["uid"]] + ", " if asked.get("uid") in NAMES else ""
            return form("private.php", "do_send", f'<textarea name="to">{to}</textarea>', "input")
        if action == "do_send":
            if "preview" not in asked:
                self.message(next(uid for uid in NAMES if NAMES[uid] == asked["to"]), escape(asked["message"]), "2")
            return "private.php"
        if action == "do_stuff":
            for each in [each for each in self.messages if f"check[{each.id}]" in asked]:
                if each.folder == "4":
                    self.messages.remove(each)
                each.folder = "4"
            return "private.php"
        if action == "read":
            found = [self.shown(each) for each in self.messages if str(each.id) == asked["pmid"]]
            return (
                f'<table><tr><td class="thead">Orden</td><td id="posts">{found[0]}</td></tr></table>'
                if found
                else notice()
            )
        rest = [each for each in self.messages[::-1] if each.folder == asked["fid"]][(int(asked["page"]) - 1) * 10 :]
        rows = "".join(
            f'<tr><td>{link(m.author)}</td><td><input name="check[{m.id}]" type="checkbox"></td></tr>'
            for m in rest[:10]
        )
        return (
            f'<span class="pmspace_container">{len(self.messages) / self.quota:.0%}</span>'
            + form("private.php", "do_stuff", f"<table>{rows}</table>", "pmForm")
            + '<a class="pagination_next"></a>' * (len(rest) > 10)
        )

    def managegroup(self, asked):
        if asked.get("gid", "8") != "8":
            return notice()
        self.group |= {uid for uid, name in NAMES.items() if name == asked.get("username")}
        self.group -= {uid for uid in NAMES if f"removeuser[{uid}]" in asked}
        rows = "".join(
            f'<tr><td>{link(m)}</td><td><input type="checkbox" name="removeuser[{m}]"></td></tr>' for m in self.group
        )
        forms = form("managegroup.php", "do_manageusers", f"<table>{rows}</table>") + form("managegroup.php", "do_add")
        return f"<p>Leiter: {link('2')}</p>{forms}"
