"""Who is asking: logins that lapse, and the tokens that forms carry."""

import hmac
import secrets
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from html import escape

from conteur.phrases import Phrase, translate
from conteur.practice.board.forum import Forum
from conteur.practice.board.records import Member

LOGIN_LIFE = timedelta(hours=1)
TOKEN_LIFE_SECONDS = 7200


@dataclass
class Login:
    """A guest has one too, with no member."""

    browser: str
    last_seen: datetime
    member: Member | None = None
    sid: str = field(default_factory=lambda: secrets.token_hex(16))
    in_panel: bool = False
    """He has given his password a second time, for the administration panel."""

    @property
    def is_person(self) -> bool:
        return self.member is not None and self.member.is_person


@dataclass
class Site:
    """What the board remembers between requests, besides its contents."""

    logins: dict[str, Login] = field(default_factory=dict)
    secret: bytes = field(default_factory=lambda: secrets.token_bytes(16))
    used_tokens: dict[str, datetime] = field(default_factory=dict)
    login_attempts: int = 0
    panel_trespasses: int = 0
    lose_next_answer: bool = False
    ignore_next_post: bool = False

    def resume(self, sid: str, browser: str, now: datetime) -> Login:
        login = self.logins.get(sid)
        if login is None or login.browser != browser or (now - login.last_seen > LOGIN_LIFE and not login.is_person):
            return self.start(Login(browser, now))
        login.last_seen = now
        return login

    def start(self, login: Login) -> Login:
        self.logins[login.sid] = login
        return login


@dataclass(frozen=True)
class Answer:
    html: str = ""
    status: int = 200
    location: str | None = None
    stored: bool = False
    """A post, a message or some other change was accepted."""
    media_type: str = "text/html"


@dataclass
class Visit:
    """One request."""

    forum: Forum
    site: Site
    login: Login
    query: dict[str, list[str]]
    form: dict[str, list[str]]

    @property
    def member(self) -> Member | None:
        return self.login.member

    def say(self, phrase: Phrase) -> str:
        """As HTML."""
        return escape(translate(phrase, self.forum.language))

    def value(self, name: str, default: str = "") -> str:
        return (self.form.get(name) or self.query.get(name) or [default])[-1]

    def number(self, name: str, default: int = 0) -> int:
        value = self.value(name)
        return int(value) if value.isdecimal() and len(value) < 12 else default

    def token_fields(self, form_name: str) -> dict[str, str]:
        now = int(self.forum.now().timestamp())
        return {"creation_time": str(now), "form_token": self._token(form_name, now)}

    def has_valid_token(self, form_name: str) -> bool:
        """A form that comes back within the second in which it was served is taken for a robot's."""
        created = self.number("creation_time")
        age = int(self.forum.now().timestamp()) - created
        in_time = 0 < age <= TOKEN_LIFE_SECONDS or self.login.is_person
        return in_time and self.value("form_token") == self._token(form_name, created)

    def _token(self, form_name: str, created: int) -> str:
        owner = self.login.sid if self.member is None else self.member.id
        return hmac.new(self.site.secret, f"{form_name} {created} {owner}".encode(), "sha1").hexdigest()
