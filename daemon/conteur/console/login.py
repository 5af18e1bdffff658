"""Getting in and out, and choosing a language."""

from datetime import timedelta

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue

from conteur.console.visit import (
    LANGUAGE_COOKIE,
    SESSION_COOKIE,
    context,
    go_back,
    go_to,
    language,
    pass_for,
    set_cookie,
    visiting,
)
from conteur.phrases import LANGUAGES
from conteur.service.people import console_links as links

routes = Blueprint("login", __name__)


@routes.route("/login", methods=["GET", "POST"])
def ask() -> ResponseReturnValue:
    if request.method == "POST":
        with context().database.transaction() as session:
            links.send_link(context(), session, request.form.get("name", ""), language())
        return go_to(".ask", sent=1)
    return render_template("login.html", sent="sent" in request.args, minutes=links.LINK_LIFE // timedelta(minutes=1))


@routes.route("/login/<secret>", methods=["GET", "POST"])
def enter(secret: str) -> ResponseReturnValue:
    """Only the button uses up the link: whatever previews links would do it with a GET."""
    with context().database.transaction() as session:
        link = pass_for(session, "link", secret)
        if link and request.method == "POST":
            response = go_to("desk.home")
            set_cookie(response, SESSION_COOKIE, links.open_session(context(), session, link))
            return response
    return render_template("enter.html", name=link.name) if link else (render_template("login.html", stale=True), 410)


@routes.post("/logout")
def leave() -> ResponseReturnValue:
    with visiting() as visit:
        if "everywhere" in request.form:
            links.end_sessions(visit.session, visit.board, visit.name, visit.held.member)
        else:
            visit.session.delete(visit.held)
    return go_to(".ask")


@routes.post("/language")
def choose_language() -> ResponseReturnValue:
    response = go_back()
    if (chosen := request.form.get("language", "")) in LANGUAGES:
        set_cookie(response, LANGUAGE_COOKIE, chosen)
    return response
