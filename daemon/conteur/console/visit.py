"""What a request knows: the daemon, who is asking, and in which language."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from typing import Any, Protocol

from flask import Response, abort, current_app, g, redirect, request, url_for
from sqlalchemy import select
from sqlalchemy.orm import Session
from werkzeug.wrappers import Response as Answer

from conteur.phrases import LANGUAGES, translate
from conteur.service.actions.request import Actor
from conteur.service.context import Context
from conteur.service.people.console_links import find_pass
from conteur.service.people.masters import games_run_by, may_create_games
from conteur.service.table import Table
from conteur.store.console import Pass
from conteur.store.tables import Game

SESSION_COOKIE, LANGUAGE_COOKIE = "conteur_session", "conteur_language"
COOKIE_LIFE = timedelta(days=365)


class Practice(Protocol):
    """What `conteur demo --play` adds to the console."""

    board_url: str
    language: str
    """The game's, which comes before the browser's."""

    def advance(self, length: timedelta | None) -> None:
        """Moves the clock by that much, or past the next deadline, and returns once the daemon has caught up."""


def context() -> Context:
    found: Context = current_app.config["CONTEXT"]
    return found


def language() -> str:
    chosen = request.cookies.get(LANGUAGE_COOKIE)
    wanted = (tag.partition("-")[0].lower() for tag in request.accept_languages.values())
    practice: Practice | None = current_app.config["PRACTICE"]
    in_order = (chosen, practice.language if practice else None, *wanted)
    return next((each for each in in_order if each and each in LANGUAGES), "en")


def say(said: object) -> str:
    return translate(said, language())


def set_cookie(response: Response | Answer, name: str, value: str) -> None:
    is_secure = (context().config.console.url or "").startswith("https:")
    path = request.script_root or "/"
    response.set_cookie(name, value, COOKIE_LIFE, path=path, secure=is_secure, httponly=True, samesite="Lax")


def go_to(endpoint: str, **values: Any) -> Answer:
    return redirect(url_for(endpoint, **values), 303)


def go_back() -> Answer:
    """To the page that the form names, if that is one of the console's own."""
    page = request.form.get("back", "")
    is_ours = page.startswith("/") and not page.startswith("//") and "\\" not in page and page.isprintable()
    return redirect(request.script_root + (page if is_ours else "/"), 303)


def pass_for(session: Session, kind: str, secret: str) -> Pass | None:
    return find_pass(context(), session, kind, secret, lapses=current_app.config["PRACTICE"] is None)


class Visit:
    """A game master who has logged in, inside one transaction. Her rights are read anew each time."""

    def __init__(self, session: Session, held: Pass) -> None:
        self.session, self.held, self.board = session, held, held.board
        self.name = held.member.name if held.member else held.name
        self.actor = Actor(self.name, "console")
        self.may_create = may_create_games(context().config, self.board, self.name)

    def games(self) -> list[Game]:
        """With those that name her as their master, while the board has yet to find her."""
        found = games_run_by(self.session, self.held.member.id) if self.held.member else []
        waiting = self.session.scalars(select(Game).filter_by(board=self.board, master_id=None))
        named = [game for game in waiting if game.master_name.casefold() == self.name.casefold()]
        return sorted({*found, *named}, key=lambda game: game.id)

    def table(self, game_id: int) -> Table:
        game = next((game for game in self.games() if game.id == game_id), None)
        return Table(context(), self.session, game or abort(404))


@contextmanager
def visiting() -> Iterator[Visit]:
    """This holds the database's write lock, so a page gathers its facts inside it and is rendered after it."""
    with context().database.transaction() as session:
        held = pass_for(session, "session", request.cookies.get(SESSION_COOKIE, ""))
        visit = Visit(session, held or abort(go_to("login.ask")))
        g.visitor, g.may_create = visit.name, visit.may_create
        if request.method == "GET" and visit.held.news:
            g.news, visit.held.news = visit.held.news, []
        yield visit
