"""The first screen: does anything need her?"""

import math
from datetime import timedelta

from flask import Blueprint, abort, current_app, render_template, request
from flask.typing import ResponseReturnValue

from conteur.console.summary import heading_of, needs_of
from conteur.console.visit import Practice, context, go_back, visiting
from conteur.service.table import Table

routes = Blueprint("desk", __name__)


@routes.get("/")
def home() -> str:
    with visiting() as visit:
        tables = [Table(context(), visit.session, game) for game in visit.games()]
        games = [(heading_of(table), needs_of(table)) for table in tables]
    shown = [(game, needs) for game, needs in games if game.is_active or needs.count]
    # What needs her comes first, and then the nearest deadline.
    shown.sort(key=lambda each: (not each[1].count, each[0].due.timestamp() if each[0].due else math.inf))
    past = [game for game, needs in reversed(games) if not (game.is_active or needs.count)]
    return render_template("home.html", games=shown, past=past, count=sum(needs.count for _, needs in shown))


@routes.post("/practice")
def advance() -> ResponseReturnValue:
    with visiting():
        practice: Practice = current_app.config["PRACTICE"] or abort(404)
    minutes = request.form.get("minutes", type=int)
    if minutes is not None and not 0 < minutes <= 24 * 60:
        abort(400)
    practice.advance(timedelta(minutes=minutes) if minutes else None)
    return go_back()
