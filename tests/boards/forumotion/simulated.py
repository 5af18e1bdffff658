"""A small Forumotion, as its public templates and scripts describe it. It proves nothing about the real one."""

import itertools
import json
import re
from dataclasses import dataclass, field
from email.utils import format_datetime
from html import escape
from types import SimpleNamespace
from urllib.parse import parse_qs, urlsplit
from zoneinfo import ZoneInfo

import responses

from conteur.boards.board import Account
from conteur.boards.engines import open_board
from tests.boards.forumotion.themes import MESSAGES, POSTS, SIGNS, WORDS, escaped, shown_date, shown_text

PAGE = 5
VARIANTS = [
    ("phpbb2", "es", "windows-1252", False),
    ("phpbb3", "fr", "utf-8", True),
    ("punbb", "fr", "windows-1252", True),
    ("invision", "es", "utf-8", True),
    ("modernbb", "es", "windows-1252", True),
    ("awesomebb", "fr", "utf-8", False),
]
"""Theme, language, charset, and whether names are links."""


@dataclass(eq=False)
class User:
    id: str
    name: str
    password: str
    moderator: bool = False
    administrator: bool = False
    takes_messages: bool = True
    last_wrote: object = None
    profile: dict = field(default_factory=dict)


class Redirect(Exception):
    pass


def hidden(**values):
    return "".join(f'<input type="hidden" name="{name}" value="{value}">' for name, value in values.items())


def notice(text):
    return f'<h1 class="page-title">Informations</h1><p>{text}</p>'


class Simulated:
    url = "https://jeu.example.org/"
    password = "sésame"

    def __init__(self, clock, theme="phpbb3", language="fr", charset="utf-8", linked_names=True, flood_delay=15):
        self.clock, self.theme, self.language, self.charset = clock, theme, language, charset
        self.flood_delay, self.linked_names, self.zone = flood_delay, linked_names, ZoneInfo("Europe/Paris")
        self.members, self.topics, self.messages, self.groups, self.forums = {}, {}, {}, {}, {"1": None}
        self.sessions, self.requests, self.ids = {}, [], itertools.count(2)
        self.captcha = self.swallows = False
        self.before_posting = None
        self.rewrite = str

    def __enter__(self):
        self.mock = responses.RequestsMock(assert_all_requests_are_fired=False)
        for method in ("GET", "POST"):
            self.mock.add_callback(method, re.compile(re.escape(self.url)), self.respond, content_type=None)
        self.mock.start()
        return self

    def __exit__(self, *_):
        self.mock.stop()

    def open(self, member, **settings):
        return open_board("forumotion", Account(self.url, member.name, member.password, **settings), self.clock)

    def keep(self, shelf, **values):
        thing = SimpleNamespace(id=str(next(self.ids)), **values)
        shelf[thing.id] = thing
        return thing

    def add_member(self, name, **traits):
        user = User(str(next(self.ids)), name, self.password, **traits)
        return self.members.setdefault(user.id, user)

    def add_room(self, leader):
        group = self.keep(self.groups, leader=leader, members=[])
        self.forums[group.id] = group
        return group

    def new_topic(self, author, title, text, forum="1"):
        topic = self.keep(self.topics, title=title, forum=forum, posts=[], locked=False)
        topic.url = f"{self.url}t{topic.id}-sujet"
        self.post(author, topic, text)
        return topic

    def post(self, author, topic, text):
        topic.posts.append(self.keep({}, author=author, text=text, at=self.clock.now(), edited=False))
        return topic.posts[-1]

    def send_message(self, author, to, subject, text):
        values = {"author": author, "to": to, "subject": subject, "text": text, "at": self.clock.now()}
        return self.keep(self.messages, **values, folders={"inbox", "outbox"})

    def messages_to(self, member):
        return [message for message in self.messages.values() if message.to is member]

    def respond(self, request):
        self.requests.append((request.method, request.path_url))
        address = urlsplit(request.url)
        self.lists = parse_qs(f"{address.query}&{request.body or ''}", keep_blank_values=True, encoding=self.charset)
        self.asked = {name: values[-1] for name, values in self.lists.items()}
        self.sent = request.method == "POST"
        self.user = self.sessions.get(request.headers.get("Cookie"))
        self.headers = {"Date": format_datetime(self.clock.now().astimezone(ZoneInfo("UTC")))}
        self.headers["Content-Type"] = f"text/html; charset={self.charset}"
        kind, number, offset = re.match(r"/([a-z_]*)(\d*)(?:p(\d+))?", address.path).groups()
        self.offset = int(offset or self.asked.get("start", 0))
        try:
            if kind not in {"", "forum", "login", "t", "f", "viewtopic"} and not self.user:
                raise Redirect("/login")
            body = getattr(self, f"page_{kind}")(*filter(None, [number]))
        except Redirect as redirect:
            return 302, self.headers | {"Location": str(redirect)}, b""
        user = self.user or User("-1", "Anonymous", "")
        data = {"session_logged_in": int(bool(self.user)), "username": user.name, "user_id": int(user.id)}
        script = "".join(f'_userdata["{key}"] = {json.dumps(value)};\n' for key, value in data.items())
        logout = '<a id="logout" href="/login?logout=1&amp;tid=abc123&amp;key=k">x</a>' if self.user else ""
        html = (
            f'<html lang="{self.language}"><head><meta charset="{self.charset}"><script>{script}</script></head>'
            f"<body><div {SIGNS[self.theme]}>{logout}{body}</div></body></html>"
        )
        return 200, self.headers, self.rewrite(html).encode(self.charset, "xmlcharrefreplace")

    def date(self, moment):
        return shown_date(moment.astimezone(self.zone), self.clock.now().astimezone(self.zone).date(), self.language)

    def name(self, user):
        name = f'<span class="usr_grp_clr" style="color:#FF0000"><strong>{escape(user.name)}</strong></span>'
        return f'<a href="/u{user.id}">{name}</a>' if self.linked_names else name

    def named(self, name):
        return next((user for user in self.members.values() if user.name == name), None)

    def paged(self, things, link):
        offsets = [offset for offset in range(PAGE, len(things), PAGE) if offset != self.offset]
        links = "".join(f'<a href="{link.format(offset)}">{offset // PAGE + 1}</a>' for offset in offsets)
        return things[self.offset : self.offset + PAGE], f'<p class="pagination">{links}</p>'

    def may_read(self, forum):
        group = self.forums.get(forum)
        return forum in self.forums and (group is None or self.user in [group.leader, *group.members])

    def topic(self, number):
        topic = self.topics.get(number)
        if topic and not self.may_read(topic.forum) and not self.user:
            raise Redirect("/login")
        return topic if topic and self.may_read(topic.forum) else None

    def find_post(self):
        found = ((t, p) for t in self.topics.values() for p in t.posts if p.id == self.asked["p"])
        return next(found, (None, None))

    def page_(self):
        now = shown_date(self.clock.now().astimezone(self.zone), None, self.language)
        return f"<p>{WORDS[self.language]['clock']} {now}</p>"

    page_forum = page_

    def page_login(self):
        user = self.named(self.asked.get("username"))
        if self.sent and user and user.password == self.asked.get("password") and self.asked.get("query") == "q":
            cookie = f"fa_jeu_sid={next(self.ids)}"
            self.sessions[cookie], self.headers["Set-Cookie"] = user, f"{cookie}; Path=/"
            raise Redirect("/")
        return (
            f'<form action="/login" method="post" name="form_login">{hidden(query="q")}<input name="username">'
            '<input type="password" name="password"><input type="checkbox" name="autologin">'
            f'{self.challenge()}<input type="submit" name="login" value="Connexion"></form>'
        )

    def challenge(self):
        return '<div id="funcaptcha"></div>' if self.captcha else ""

    def page_viewtopic(self):
        topic, post = self.find_post()
        if not topic:
            return notice(WORDS[self.language]["missing"])
        offset = topic.posts.index(post) // PAGE * PAGE
        raise Redirect(f"/t{topic.id}{f'p{offset}' if offset else ''}-sujet#{post.id}")

    def page_t(self, number):
        topic = self.topic(number)
        posts, links = self.paged(topic.posts if topic else [], f"/t{number}p{{}}-sujet")
        if not posts:
            return notice(WORDS[self.language]["missing"])
        shown = []
        for post in posts:
            edited = WORDS[self.language]["edited"].format(escape(post.author.name), self.date(post.at))
            values = {"author": self.name(post.author), "date": self.date(post.at), "subject": escaped(topic.title)}
            values |= {"body": shown_text(post.text, self.theme), "edited": f"<br /><br />{edited}" * post.edited}
            shown.append(POSTS[self.theme].format(id=post.id, **values))
        advert = {"author": "Contenu sponsorisé", "date": "", "subject": "", "body": "Achetez", "edited": ""}
        shown.insert(1, POSTS[self.theme].format(id=0, **advert))
        image = 'class="i_reply_locked"' if topic.locked else 'class="i_reply"'
        button = f'<a href="/post?t={number}&amp;mode=reply"><img {image}></a>'
        return f'<h1><a href="/t{number}-sujet">{escaped(topic.title)}</a></h1>{button}{links}{"".join(shown)}'

    def page_f(self, number):
        if not self.may_read(number):
            if not self.user:
                raise Redirect("/login")
            return notice("Accès réservé")
        topics, links = self.paged([t for t in self.topics.values() if t.forum == number], f"/f{number}p{{}}-forum")
        rows = (
            f'<li><a class="topictitle" href="/t{t.id}-sujet">{escaped(t.title)}</a> par {self.name(t.posts[0].author)}'
            f" <span>{self.name(t.posts[-1].author)}</span></li>"
            for t in topics
        )
        return f'<a href="/post?f={number}&amp;mode=newtopic">+</a><ul>{"".join(rows)}</ul>{links}'

    def editor(self, action, fields, error=""):
        return (
            f'<p class="center" style="color: red;">{error}</p><form action="{action}" method="post" name="post">'
            f'{fields}<input type="hidden" name="auth[]" value="a"><input type="hidden" name="auth[]" value="b">'
            '<input type="checkbox" name="attach_sig" checked><input type="checkbox" name="disable_html">'
            f'<textarea name="message"></textarea>{self.challenge()}<input type="submit" name="post" value="Envoyer">'
            "</form>"
        )

    def objection(self):
        assert self.lists["auth[]"] == ["a", "b"]
        last, now = self.user.last_wrote, self.clock.now()
        if last and (now - last).total_seconds() < self.flood_delay:
            return notice(WORDS[self.language]["flood"])
        self.user.last_wrote = now
        return notice('Enregistré<br /><br /><a href="/viewtopic?t=1">Voir</a>') if self.swallows else None

    def page_post(self):
        mode, text = self.asked["mode"], self.asked.get("message")
        if mode == "newtopic":
            if not self.may_read(self.asked["f"]):
                return notice("Accès réservé")
            if not self.sent:
                return self.editor("/post", hidden(mode=mode, f=self.asked["f"]) + '<input name="subject">')
            if objection := self.objection():
                return objection
            topic = self.new_topic(self.user, self.asked["subject"], text, self.asked["f"])
            post = topic.posts[0]
        elif mode == "editpost":
            topic, post = self.find_post()
            if not post or post.author is not self.user:
                return notice("Désolé, vous ne pouvez éditer que vos propres messages.")
            if not self.sent:
                return self.editor("/post", hidden(mode=mode, p=post.id))
            if not self.swallows:
                post.text, post.edited = text, post is not topic.posts[-1]
        else:
            topic = self.topic(self.asked["t"])
            if not topic or topic.locked:
                return notice("Ce sujet est verrouillé." if topic else WORDS[self.language]["missing"])
            if self.sent and self.before_posting:
                self.before_posting, _ = None, self.before_posting()
            if not self.sent or self.asked["lt"] != topic.posts[-1].id:
                return self.editor("/post", hidden(mode=mode, t=topic.id, lt=topic.posts[-1].id))
            if objection := self.objection():
                return objection
            post = self.post(self.user, topic, text)
        return notice(f'Enregistré<br /><br /><a href="/viewtopic?t={topic.id}&amp;topic_name#{post.id}">Voir</a>')

    def page_privmsg(self):
        if self.asked.get("mode") == "post":
            return self.compose()
        folder = self.asked["folder"]
        owner = "to" if folder == "inbox" else "author"
        mine = {m.id: m for m in self.messages.values() if getattr(m, owner) is self.user and folder in m.folders}
        form = f'<form action="/privmsg?folder={folder}" method="post"'
        if self.asked.get("mode") == "read":
            if not (message := mine.get(self.asked["p"])):
                return notice(WORDS[self.language]["missing"])
            if folder == "inbox":
                message.folders = {"inbox", "sentbox"}
            values = {"author": self.name(message.author), "to": self.name(message.to), "date": self.date(message.at)}
            values |= {"subject": escaped(message.subject), "body": shown_text(message.text, self.theme)}
            return f"{form}>{MESSAGES[self.theme].format(**values)}</form>"
        if "confirm" in self.asked:
            for number in self.lists["mark[]"]:
                mine.pop(number).folders.discard(folder)
        elif "delete" in self.asked:
            marks = "".join(hidden(**{"mark[]": number}) for number in self.lists["mark[]2"])
            return f'{form}>{marks}<input type="submit" name="confirm" value="Oui"></form>'
        shown, links = self.paged(list(mine.values())[::-1], f"/privmsg?folder={folder}&amp;start={{}}")
        rows = (
            f'<li><a href="/privmsg?folder={folder}&amp;mode=read&amp;p={m.id}">{escaped(m.subject)}</a> '
            f"<span>{self.name(m.author if folder == 'inbox' else m.to)} - {self.date(m.at)}</span>"
            f'<input type="checkbox" name="mark[]2" value="{m.id}"></li>'
            for m in shown
        )
        gauge = f"<p>Votre Boîte de réception est pleine à {len(mine) * 2}%</p>"
        return f'{form} name="privmsg_list">{gauge}{"".join(rows)}{links}<input type="submit" name="delete"></form>'

    def compose(self):
        to = self.named(self.asked["username[]"]) if self.sent else self.members.get(self.asked.get("u"))
        if not self.sent:
            name = f'<input name="username[]" value="{escape(to.name) if to else ""}"><input name="subject">'
            return self.editor("/privmsg", hidden(mode="post", folder="inbox") + name)
        if not to.takes_messages:
            return notice("Cet utilisateur a désactivé ses messages privés.")
        if objection := self.objection():
            return objection
        self.send_message(self.user, to, self.asked["subject"], self.asked["message"])
        return notice('Envoyé<br /><br /><a href="/privmsg?folder=inbox">Boîte</a>')

    def page_memberlist(self):
        wanted = self.asked.get("username", "").casefold()
        rows = (
            f'<tr><td><a href="/u{user.id}">&nbsp;{escape(user.name)}</a></td></tr>'
            for user in self.members.values()
            if wanted in user.name.casefold()
        )
        return f'<form action="/memberlist" method="get"><input name="username"></form><table>{"".join(rows)}</table>'

    def page_u(self, number):
        if not (user := self.members.get(number)):
            return notice("Cet utilisateur n'existe pas.")
        count = sum(post.author is user for topic in self.topics.values() for post in topic.posts)
        rows = [
            f'<dl id="field_id-6"><dt>Messages :</dt><dd><div class="field_uneditable">{count}</div> [2%]</dd></dl>'
        ]
        for place, (label, value) in enumerate(user.profile.items(), 1):
            box = f'<div class="field_editable"><input name="profile_field_13_{place}"></div>' * self.user.administrator
            rows.append(
                f'<dl id="field_id{place}"><dt><span>{label}</span> : </dt><dd><div class="field_uneditable">'
                f"{escape(value)}</div>{box}</dd></dl>"
            )
        return "".join(rows) + f'<a href="/privmsg?mode=post&amp;u={number}">MP</a>' * user.takes_messages

    def page_ajax_profile(self):
        ((_, value),) = json.loads(self.asked["content"])
        profile = self.members[self.asked["user"]].profile
        if self.user.administrator and self.asked["tid"] == "abc123":
            profile[list(profile)[int(self.asked["id"]) - 1]] = value[:255]
        return ""

    def page_g(self, number):
        if not (group := self.groups.get(number)):
            return notice("Ce groupe n'existe pas.")
        leads = self.user is group.leader
        if leads and not self.swallows:
            if "add" in self.asked and self.named(self.asked["username"]) not in [group.leader, *group.members]:
                group.members.append(self.named(self.asked["username"]))
            if "remove" in self.asked:
                group.members = [user for user in group.members if user.id not in self.lists["members[]"]]
        shown, links = self.paged(group.members, f"/g{number}p{{}}-groupe")
        rows = (
            f'<tr><td><a href="/u{user.id}">{escape(user.name)}</a></td><td>'
            + f'<input type="checkbox" name="members[]" value="{user.id}">' * (leads and user is not group.leader)
            + "</td></tr>"
            for user in [group.leader, *shown]
        )
        tools = '<input name="username"><input type="submit" name="add"><input type="submit" name="remove">' * leads
        return (
            f'<form action="/g{number}-" method="post" name="post"><table>{"".join(rows)}</table>{tools}</form>{links}'
        )

    def page_modcp(self):
        if not self.user.moderator or self.asked["tid"] != "abc123":
            return notice("Vous n'êtes pas modérateur de ce forum.")
        if self.sent:
            assert "move_leave_shadow" not in self.asked
            self.topics[self.asked["t"]].forum = self.asked["new_forum"][1:]
            return notice("Déplacé")
        options = "".join(f'<option value="f{forum}">x</option>' for forum in self.forums)
        return (
            f'<form action="/modcp?tid=abc123" method="post"><select name="new_forum">{options}</select>'
            f'<input type="checkbox" name="move_leave_shadow" checked>{hidden(mode="move", t=self.asked["t"])}'
            '<input type="submit" name="confirm" value="Oui"></form>'
        )
