"""The form that creates a game: with sign-ups, from a list of players, or already under way."""

from collections.abc import Sequence
from typing import Literal

from flask import Blueprint, abort, g, render_template, request
from flask.typing import ResponseReturnValue
from sqlalchemy import select

from conteur.console.acting import lines_of
from conteur.console.house import house_rules, read_options
from conteur.console.visit import Visit, context, go_to, language, say, visiting
from conteur.errors import UserError
from conteur.game.options import Options
from conteur.game.values import RuleError
from conteur.phrases import Phrase
from conteur.rules import find_rules, installed_rules
from conteur.service.actions.lobby import warnings
from conteur.service.actions.request import Outcome
from conteur.service.config import house_options
from conteur.service.modes.read_only import may_write
from conteur.service.signups.opening import open_signups
from conteur.service.starting.creation import NewGame, create_game, topic_link, usual_options
from conteur.service.takeover import creating as takeover
from conteur.store.tables import Game

WAYS = ("signups", "list", "takeover")
MODES: dict[str, Literal["live", "shadow", "paste"]] = {"live": "live", "shadow": "shadow", "paste": "paste"}

routes = Blueprint("creating", __name__)


@routes.route("/new", methods=["GET", "POST"])
def new() -> ResponseReturnValue:
    with visiting() as visit:
        if not visit.may_create:
            abort(404)
    rules, way = request.args.get("rules", ""), request.args.get("way", "")
    if rules not in installed_rules() or way not in WAYS:
        return render_template("choose.html", installed=installed_rules())
    usual = house_options(rules, usual_options(context(), visit.board, rules))
    facts = {"rules": rules, "way": way, "options": house_rules(rules, usual)}
    facts["usual_mode"] = "live" if may_write(context(), visit.board) else "paste"
    try:
        if way == "takeover":
            facts |= {"example": takeover.example(rules, language()), "columns": takeover.explanation(rules)}
        if request.method == "POST" and "revise" not in request.form:
            plan = _plan(visit, rules, way, usual)
            outcome = _create(plan, way)
            return render_template("confirm.html", outcome=outcome) if outcome.to_agree else _show(plan, outcome.lines)
    except (UserError, RuleError) as error:
        g.problem = say(error)
    has_roles = find_rules(rules).deals_roles
    return render_template("new.html", has_roles=has_roles, **facts), 422 if "problem" in g else 200


def _plan(visit: Visit, rules: str, way: str, usual: Options) -> NewGame:
    form = request.form
    board, link = topic_link(context(), form.get("topic", ""))
    if board != visit.board:
        raise UserError(Phrase("That topic is on another forum than the one that you signed in with."))
    players = lines_of(form.get("players", "")) if way == "list" else []
    if way == "list" and not players:
        raise UserError(Phrase("Who plays? Write one name a line."))
    try:
        options = read_options(rules, usual, form)
    except UserError:
        g.has_bad_option = True
        raise
    return NewGame(
        link,
        players,
        rules,
        name=form.get("name", "").strip() or None,
        master=visit.name,
        options=options,
        mode=MODES.get(form.get("mode", "")) or abort(400),
        by=visit.actor,
        reviews_chapters="review" in form,
    )


def _create(plan: NewGame, way: str) -> Outcome:
    form = request.form
    if way == "takeover":
        written = (form.get(name, "") for name in ("players", "turn", "from_post", "deadline"))
        return takeover.take_over(context(), plan, takeover.Situation(*written), form.get("agreed"))
    if way == "signups":
        size = form.get("size", 0, type=int) if form.get("size") else None
        game = open_signups(context(), plan, size, form.get("from_post") or None)
    else:
        game = create_game(context(), plan)
    return Outcome([Phrase("{game} is created. The bot is now looking for its topic.", game=game.name)])


def _show(plan: NewGame, lines: Sequence[Phrase]) -> ResponseReturnValue:
    with visiting() as visit:
        latest = select(Game.id).filter_by(topic_url=plan.topic_url).order_by(Game.id.desc()).limit(1)
        table = visit.table(visit.session.scalars(latest).one())
        cautions = warnings(table, table.rules.warnings(table.state)) if plan.players else []
        visit.held.news = [say(line) for line in (*lines, *cautions)]
        return go_to("game.today", game=table.game.id)
