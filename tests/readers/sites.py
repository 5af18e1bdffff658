"""Small boards on loopback that a guest can read, shaped like XenForo, Discourse and vBulletin."""

import json
import re
import threading
from dataclasses import dataclass, field
from datetime import datetime, timedelta, timezone
from email.utils import format_datetime
from html import escape
from http.server import BaseHTTPRequestHandler, HTTPServer
from itertools import count
from typing import ClassVar
from urllib.parse import parse_qs, urlsplit

PAGE = 5


@dataclass
class Member:
    id: int
    name: str


@dataclass
class Post:
    id: int
    number: int
    author: Member
    text: str
    sent_at: datetime
    edited: bool = False
    more: dict = field(default_factory=dict)


@dataclass
class Topic:
    id: int
    url: str
    posts: list = field(default_factory=list)
    locked: bool = False
    private: bool = False


class Site:
    """`tags` turns what a test types into the engine's HTML, and `answer` serves a path."""

    charset = "utf-8"

    def __init__(self, clock, **_):
        self.clock, self.topics, self.members, self.asked = clock, {}, {}, []
        self.trouble, self.rewrite, self._ids = None, str, count(101)
        site = self

        class Handler(BaseHTTPRequestHandler):
            def do_GET(self):
                site.asked.append(self.path)
                status, headers, text = site.trouble or site.answer(self.path.removeprefix("/foro/"))
                kind = "application/json" if text.startswith("{") else "text/html"
                self.send_response_only(status)
                standard = {"Date": format_datetime(clock.now()), "Content-Type": f"{kind}; charset={site.charset}"}
                for name, value in (standard | headers).items():
                    self.send_header(name, value)
                self.end_headers()
                self.wfile.write(site.rewrite(text).encode(site.charset, "xmlcharrefreplace"))

        self._server = HTTPServer(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self._server.server_port}/foro/"

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self._server.shutdown()
        self._server.server_close()

    def add_member(self, name):
        return self.members.setdefault(name, Member(len(self.members) + 1, name))

    def new_topic(self, author, _title, text):
        number = len(self.topics) + 12
        topic = self.topics[number] = Topic(number, self.url + self.topic_path.format(number))
        self.post(author, topic, text)
        return topic

    def post(self, author, topic, text, **more):
        number = topic.posts[-1].number + 1 if topic.posts else 1
        topic.posts.append(Post(next(self._ids), number, author, text, self.clock.now(), more=more))
        return topic.posts[-1]

    def html(self, post):
        text = escape(post.text, quote=False).replace("\n", "<br>\n")
        for pattern, written in self.tags.items():
            text = re.sub(pattern, written, text, flags=re.DOTALL)
        return text

    def _place(self, post_id):
        for topic in self.topics.values():
            for index, post in enumerate(topic.posts):
                if post.id == int(post_id):
                    return topic, index // PAGE + 1
        return None, None

    def _moved(self, path):
        return 303, {"Location": self.url + path}, ""


class XenForo(Site):
    settings: ClassVar = {"engine": "xenforo"}
    topic_path = "threads/aldea.{}/"
    tags: ClassVar = {
        r"\[color=red\](.*?)\[/color\]": r'<span style="color: rgb(226, 80, 65)">\1</span>',
        r"\[b\](.*?)\[/b\]": r"<b>\1</b>",
        r"\[quote\](.*?)\[/quote\]": r'<div class="bbCodeBlock bbCodeBlock--quote"><div class="bbCodeBlock-title">'
        r'Ana said:</div><div class="bbCodeBlock-content">\1<div class="bbCodeBlock-expandLink">More</div></div></div>',
        r"\[code\](.*?)\[/code\]": r'<div class="bbCodeBlock bbCodeBlock--code"><div class="bbCodeBlock-title">Code:'
        r'</div><pre class="bbCodeCode"><code>\1</code></pre></div>',
    }
    prefix = ""

    def link(self, topic, post):
        return f"{topic.url}post-{post.id}"

    def answer(self, path):
        route = path.removeprefix("index.php?")
        if found := re.search(r"(?:posts/|post-|post\?id=)(\d+)", route):
            topic, page = self._place(found[1])
            return self._moved(self._path(topic, page)) if topic else (404, {}, self._frame("error"))
        found = re.match(r"threads/(?:[^/]*\.)?(\d+)/?(?:page-(\d+))?", route)
        if not found:
            return 200, {}, self._frame("forum_list")
        topic = self.topics.get(int(found[1]))
        if topic is None or topic.private:
            return (403, {}, self._frame("login")) if topic else (404, {}, self._frame("error"))
        last = (len(topic.posts) - 1) // PAGE + 1
        page = min(int(found[2] or 1), last)
        if path != self._path(topic, page):
            return self._moved(self._path(topic, page))
        return 200, {}, self.page(topic, page)

    def page(self, topic, page):
        last = (len(topic.posts) - 1) // PAGE + 1
        pager = "".join(
            f'<li class="pageNav-page{" pageNav-page--current" * (each == page)}">'
            f'<a href="/foro/{self._path(topic, each)}">{each}</a></li>'
            for each in sorted({1, page, last})
        )
        body = f'<ul class="pageNav-main">{pager}</ul>' * (last > 1)
        body += '<dl class="blockStatus"><dd class="blockStatus-message--locked">Closed</dd></dl>' * topic.locked
        body += "".join(map(self._post, topic.posts[(page - 1) * PAGE : page * PAGE]))
        head = f'<link rel="canonical" href="{self.url}{self._path(topic, page)}">'
        return self._frame("thread_view", f'data-content-key="thread-{topic.id}"', head, body)

    def _path(self, topic, page):
        return self.prefix + self.topic_path.format(topic.id) + f"page-{page}" * (page > 1)

    def _frame(self, template, attributes="", head="", body=""):
        return (
            f'<!DOCTYPE html><html id="XF" lang="es-ES" data-template="{template}" {attributes} '
            f'data-csrf="1700000000,0f3a9c7be1d24455aa90c1e2b3d4f5a6"><head>{head}</head><body>'
            f'<a class="p-navgroup-link--logIn" href="/foro/{self.prefix}login/">Log in</a>{body}</body></html>'
        )

    def _post(self, post):
        name, moment = escape(post.author.name), f'<time datetime="{post.sent_at:%Y-%m-%dT%H:%M:%S%z}">Today</time>'
        return (
            f'<article class="message message--post" data-author="{name}" data-content="post-{post.id}">'
            f'<h4 class="message-name"><a class="username" data-user-id="{post.author.id}">{name}</a></h4>'
            f'<div class="message-attribution-main">{moment}</div>'
            f'<article class="message-body"><div class="bbWrapper">{self.html(post)}</div></article>'
            + f'<div class="message-lastEdit">{moment}</div>'
            * post.edited
            + '<aside class="message-signature"><div class="bbWrapper"><span style="color: red">Marisa</span></div>'
            "</aside></article>"
        )


class Discourse(Site):
    settings: ClassVar = {"engine": "discourse"}
    topic_path = "t/aldea/{}"
    tags: ClassVar = {
        r"\[color=red\](.*?)\[/color\]": r'<span style="color:red">\1</span>',
        r"\[bgcolor=red\](.*?)\[/bgcolor\]": r'<span style="background-color:red">\1</span>',
        r"\[b\](.*?)\[/b\]": r'<span class="bbcode-b">\1</span>',
        r"\*\*(.*?)\*\*": r"<strong>\1</strong>",
        r"\\([^\w\s])": r"\1",
        r"\[quote\](.*?)\[/quote\]": r'<aside class="quote"><div class="title"><b>Ana</b>:</div>'
        r"<blockquote>\1</blockquote></aside>",
        r"\[code\](.*?)\[/code\]": r"<pre><code>\1</code></pre>",
    }
    lists_every_post = True

    def link(self, topic, post):
        return f"{topic.url}/{post.number}?u=ana"

    def answer(self, path):
        if found := re.match(r"p/(\d+)", path):
            topic, _ = self._place(found[1])
            return self._moved(f"t/aldea/{topic.id}/2")
        found = re.match(r"t/(?:aldea/)?(\d+)", path)
        topic = self.topics.get(int(found[1])) if found else None
        status = 200 if not found else 404 if topic is None else 403 if topic.private else 200
        if ".json" not in path:
            return status, {}, '<html lang="es"><head><meta name="generator" content="Discourse 3.4"></head></html>'
        if status != 200:
            return status, {}, '{"errors": ["No."]}'
        query = parse_qs(urlsplit(path).query)
        if "post_ids[]" in query:
            return 200, {}, self._json(topic, [post for post in topic.posts if str(post.id) in query["post_ids[]"]])
        if "post_number" in query:
            before = [post for post in topic.posts if post.number < int(query["post_number"][0])]
            return 200, {}, self._json(topic, before[::-1][:PAGE])
        return 200, {}, self.page(topic, None)

    def page(self, topic, page):
        posts = topic.posts[(page - 1) * PAGE : page * PAGE] if page else topic.posts[-PAGE:]
        stream = {"stream": [post.id for post in topic.posts]} if self.lists_every_post else {"isMegaTopic": True}
        return self._json(topic, posts, stream, closed=topic.locked, posts_count=len(topic.posts))

    def _json(self, topic, posts, stream=None, **more):
        rows = [
            {
                "id": post.id,
                "topic_id": topic.id,
                "post_number": post.number,
                "post_type": 1,
                "user_id": post.author.id,
                "username": post.author.name,
                "created_at": f"{post.sent_at:%Y-%m-%dT%H:%M:%S}.250Z",
                "cooked": f"<p>{self.html(post)}</p>",
                "version": 1 + post.edited,
            }
            | post.more
            for post in posts
        ]
        return json.dumps({"id": topic.id, "post_stream": {"posts": rows, **(stream or {})}, **more})


class VBulletin(Site):
    """Tables with no classes, Latin-1, and times to the minute in the board's own zone."""

    charset = "iso-8859-1"
    topic_path = "showthread.php?t={}"
    zone = timezone(timedelta(hours=-5))
    settings: ClassVar = {
        "engine": "custom",
        "date_format": "%m-%d-%Y, %I:%M %p",
        "timezone": "Etc/GMT+5",
        "selectors": {
            "topic_link": "showthread.php?t={topic}",
            "page_link": "showthread.php?t={topic}&page={page}",
            "post_link": "showthread.php?p={post}#post{post}",
            "post": "table[id^=post]",
            "author": "a.bigusername",
            "date": "td.thead",
            "body": "div[id^=post_message_]",
            "quote": "div:has(> table)",
            "edited": "div.smallfont > em",
            "current_page": "div.pagenav b",
        },
    }
    tags: ClassVar = {
        r"\[color=red\](.*?)\[/color\]": r'<font color="Red">\1</font>',
        r"\[b\](.*?)\[/b\]": r"<b>\1</b>",
        r"\[quote\](.*?)\[/quote\]": r'<div style="margin:20px"><div class="smallfont">Quote:</div>'
        r'<table><tr><td class="alt2">\1</td></tr></table></div>',
        r"\[code\](.*?)\[/code\]": r'<pre class="alt2">\1</pre>',
    }

    def link(self, _topic, post):
        return f"{self.url}showthread.php?p={post.id}#post{post.id}"

    def answer(self, path):
        query = {name: values[0] for name, values in parse_qs(urlsplit(path).query).items()}
        topic, page = self.topics.get(int(query.get("t", 0))), int(query.get("page", 1))
        if "p" in query:
            topic, page = self._place(query["p"])
        if topic is None or topic.private:
            return 200, {}, "<html><body><div class=panel>vBulletin Message</div></body></html>"
        return 200, {}, self.page(topic, page)

    def page(self, topic, page):
        last = (len(topic.posts) - 1) // PAGE + 1
        page = min(page, last)
        address = f"showthread.php?s=0f3a9c7be1d24455aa90c1e2b3d4f5a6&amp;t={topic.id}"
        pager = "".join(
            f"<b>{each}</b>" if each == page else f'<a href="{address}{self._page(each)}">{each}</a>'
            for each in sorted({1, max(1, page - 1), page, min(last, page + 1), last})
        )
        return (
            '<html lang="en"><head><meta http-equiv="Content-Type" content="text/html; charset=ISO-8859-1"></head>'
            f'<body><a href="{address}">Aldea</a>'
            + f'<div class="pagenav">{pager}</div>' * (last > 1)
            + "".join(map(self._post, topic.posts[(page - 1) * PAGE : page * PAGE]))
            + "</body></html>"
        )

    def _post(self, post):
        sent = post.sent_at.astimezone(self.zone)
        age = (self.clock.now().astimezone(self.zone).date() - sent.date()).days
        day = {0: "Today", 1: "Yesterday"}.get(age, f"{sent:%m-%d-%Y}")
        return (
            f'<table id="post{post.id}"><tr><td class="thead"><a name="post{post.id}"></a> {day}, {sent:%I:%M %p}</td>'
            f'<td class="thead">#{post.number}</td></tr><tr><td class="alt2"><a class="bigusername" '
            f'href="member.php?s=0f3a9c7b&amp;u={post.author.id}">{escape(post.author.name)}</a></td>'
            f'<td class="alt1"><div id="post_message_{post.id}">{self.html(post)}</div>'
            '<div>______<br><font color="Red">Marisa</font></div>'
            + '<div class="smallfont"><em>Last edited</em></div>' * post.edited
            + "</td></tr></table>"
        )

    def _page(self, number):
        return f"&amp;page={number}" * (number > 1)
