"""How a form on any page of a game becomes one of the game master's actions."""

import hashlib
import inspect
import re
from collections.abc import Callable
from typing import Any

from flask import Blueprint, Response, abort, g, redirect, render_template, request
from flask.typing import ResponseReturnValue

from conteur.console.summary import heading_of
from conteur.console.visit import Visit, go_to, say, visiting
from conteur.errors import UserError
from conteur.game.values import RuleError
from conteur.service.actions.perform import perform
from conteur.service.actions.request import Outcome, Request
from conteur.service.actions.verbs import VERBS
from conteur.service.table import Table

Facts = dict[str, Any]
Gather = Callable[..., Facts]
"""Takes the table and the address's values, and returns what the template of the same name shows."""


def game_page(routes: Blueprint, path: str) -> Callable[[Gather], Gather]:
    """Every form posts to the page that it is on, which can thus come back with its error and her input."""

    def register(gather: Gather) -> Gather:
        def view(game: int, **values: Any) -> ResponseReturnValue:
            with visiting() as visit:
                table, outcome = visit.table(game), None
                if request.method == "POST" and "revise" not in request.form:
                    outcome = _act(visit, table)
                if outcome and not outcome.to_agree:
                    return _after(visit, table, outcome)
                facts = {"game": heading_of(table), **({} if outcome else gather(table, **values))}
            if outcome:
                return render_template("confirm.html", outcome=outcome, **facts)
            return render_template(f"{gather.__name__}.html", **facts), 422 if "problem" in g else 200

        routes.add_url_rule(f"/games/<int:game>/{path}", gather.__name__, view, methods=["GET", "POST"])
        return gather

    return register


def typed(form: str, name: str, default: Any = "") -> Any:
    """What she had put in a field, if its form has come back to her."""
    if request.form.get("form") != form:
        return default
    return request.form.getlist(name) if isinstance(default, list | tuple) else request.form.get(name, "")


def lines_of(text: str) -> list[str]:
    return [line.strip() for line in text.splitlines() if line.strip()]


def is_asked_for() -> bool:
    """Secrets are left out of a page until then."""
    return "reveal" in request.args


def _act(visit: Visit, table: Table) -> Outcome | None:
    form, verb = request.form, request.form.get("verb", "")
    if verb not in VERBS:
        abort(400)
    # A double tap would otherwise give two cards.
    sending = hashlib.sha256(repr(form.to_dict(flat=False)).encode()).hexdigest()
    if "page" in form and verb != "export" and sending == visit.held.last_form:
        return Outcome(())
    try:
        outcome = perform(table, Request(verb, _arguments(verb)), visit.actor, form.get("agreed"))
    except (UserError, RuleError) as error:
        g.problem = say(error)
        return None
    if not outcome.to_agree:
        visit.held.last_form = sending
    return outcome


def _arguments(verb: str) -> dict[str, Any]:
    form, arguments = request.form, dict[str, Any]()
    for name, parameter in list(inspect.signature(VERBS[verb]).parameters.items())[1:]:
        written = "\n".join(form.getlist(name)).replace("\r\n", "\n")
        # No text at all vetoes a clue, which an empty box must not do.
        if name not in form or (not written.strip() and parameter.default is not parameter.empty and name != "text"):
            continue
        if name == "given":
            arguments[name] = {written: form.get("role", "")}
        elif name in ("names", "roles"):
            arguments[name] = lines_of(re.sub("[,;]", "\n", written) if name == "roles" else written)
        else:
            arguments[name] = written
    return arguments


def _after(visit: Visit, table: Table, outcome: Outcome) -> ResponseReturnValue:
    lines = [say(line) for line in outcome.lines]
    if request.form["verb"] == "export":
        download = Response("\n".join(lines) + "\n", mimetype="text/plain")
        download.headers.set("Content-Disposition", "attachment", filename=f"conteur-{table.game.id}.txt")
        return download
    visit.held.news = lines or visit.held.news
    if "home" in request.form or table.game not in visit.games():
        return go_to("desk.home")
    return redirect(request.script_root + request.path + ("?reveal=1" if is_asked_for() else ""), 303)
