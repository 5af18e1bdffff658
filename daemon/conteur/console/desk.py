"""The first screen: does anything need her?"""

from datetime import timedelta

from flask import Blueprint, abort, current_app, render_template, request
from flask.typing import ResponseReturnValue

from conteur.console.visit import Practice, go_back, visiting

routes = Blueprint("desk", __name__)


@routes.get("/")
def home() -> str:
    with visiting() as visit:
        games = visit.games()
    return render_template("base.html", games=games)


@routes.post("/practice")
def advance() -> ResponseReturnValue:
    with visiting():
        practice: Practice = current_app.config["PRACTICE"] or abort(404)
    minutes = request.form.get("minutes", type=int)
    if minutes is not None and not 0 < minutes <= 24 * 60:
        abort(400)
    practice.advance(timedelta(minutes=minutes) if minutes else None)
    return go_back()
