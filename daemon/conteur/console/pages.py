"""The pages of one game. Each gathers what its template shows."""

from dataclasses import replace
from datetime import timedelta

from flask import Blueprint, abort, g, request
from sqlalchemy import select

from conteur.console.acting import Facts, game_page, is_asked_for
from conteur.console.house import house_rules
from conteur.console.seats import public_seats, secret_seats
from conteur.console.summary import needs_of
from conteur.console.visit import say
from conteur.console.votes import days_of, vote_day
from conteur.errors import UserError
from conteur.game.match import Match
from conteur.game.values import RuleError
from conteur.service.actions.ending import sides
from conteur.service.actions.finding import local
from conteur.service.narrate.wording import Wording
from conteur.service.signups.dealing import BEFORE_THE_DEAL, current_deal
from conteur.service.signups.roll import report_roll
from conteur.service.table import Table
from conteur.service.turns.absences import absences_of
from conteur.service.views import drafts, unsent
from conteur.service.views.forecast import forecast as play_out
from conteur.service.views.history import history as steps_of
from conteur.store.masters import CoMaster

STEPS_A_PAGE = 40

routes = Blueprint("game", __name__)


@game_page(routes, "")
def today(table: Table) -> Facts:
    names = {holder.seat: holder.name for holder in table.game.seats}
    absences = [
        # One that ends at midnight is shown as ending on the day before.
        (names.get(each.seat or ""), local(table, each.begins_at), local(table, each.ends_at - timedelta(seconds=1)))
        for each in absences_of(table)
        if each.ends_at > table.now
    ]
    return {"needs": needs_of(table), "absences": absences, "has_timer": table.state.next_timer() is not None}


@game_page(routes, "signups")
def signups(table: Table) -> Facts:
    facts: Facts = {"roll": report_roll(table) if table.game.stage == "signups" else None, "seats": public_seats(table)}
    if table.rules.deals_roles and table.game.seats and table.game.stage in BEFORE_THE_DEAL:
        try:
            deal, words = current_deal(table), Wording(table)
            facts |= {
                "cast": deal.cast,
                "titles": {role: words.role(role) for role in set(deal.cast)},
                "warnings": deal.warnings,
            }
        except (UserError, RuleError) as error:
            facts["warnings"] = [error]
    return facts


@game_page(routes, "players")
def players(table: Table) -> Facts:
    return {"seats": public_seats(table), "is_day": isinstance(table.state, Match) and table.state.is_day}


@game_page(routes, "players/<seat>")
def player(table: Table, seat: str) -> Facts:
    found = next((each for each in public_seats(table) if each.seat == seat), None) or abort(404)
    return {"seat": found, "is_day": isinstance(table.state, Match) and table.state.is_day}


@game_page(routes, "votes")
def votes(table: Table) -> Facts:
    if not isinstance(match := table.state, Match):
        abort(404)
    days = days_of(match)
    day = request.args.get("day", days[-1] if days else 0, type=int)
    if days and day not in days:
        abort(404)
    voted = match.ballot.standing_votes() if days and match.is_day and day == match.round else match.alive
    missing = [table.holder(seat).name for seat in match.alive if seat not in voted and not match.why_no_vote(seat)]
    return {"days": days, "day": day, "chart": vote_day(table, match, day), "missing": missing}


@game_page(routes, "secrets")
def secrets(table: Table) -> Facts:
    if not is_asked_for() or table.game.stage in BEFORE_THE_DEAL:
        return {}
    return {"seats": secret_seats(table), "has_clues": "tavernier" in table.rules.roles(table.state).values()}


@game_page(routes, "forecast")
def forecast(table: Table) -> Facts:
    try:
        return {"forecast": play_out(table)} if is_asked_for() else {}
    except (UserError, RuleError) as error:
        return {"obstacle": error}


@game_page(routes, "chapters")
def chapters(table: Table) -> Facts:
    waiting, previews = drafts.waiting_chapters(table), {}
    for chapter in waiting:
        is_edited = request.form.get("form") == f"rewrite-{chapter.number}"
        story = request.form.get("text", "").replace("\r\n", "\n") if is_edited else chapter.story
        try:
            previews[chapter.number] = drafts.preview_chapter(table, chapter.number, story)
        except UserError as error:
            if is_edited:
                g.problem = say(error)
    return {"waiting": waiting, "previews": previews, "reviews": table.game.reviews_chapters}


@game_page(routes, "history")
def history(table: Table) -> Facts:
    page = min(max(request.args.get("page", 1, type=int), 1), 100_000)
    steps = steps_of(table, is_asked_for(), STEPS_A_PAGE + 1, (page - 1) * STEPS_A_PAGE)
    return {"steps": steps[:STEPS_A_PAGE], "page": page, "has_more": len(steps) > STEPS_A_PAGE}


@game_page(routes, "texts")
def texts(table: Table) -> Facts:
    def shown(rows: list[unsent.Unsent]) -> list[unsent.Unsent]:
        return [replace(row, at=local(table, row.at)) for row in rows if row.to is None or is_asked_for()]

    waiting = unsent.to_paste(table)
    to_paste = shown(waiting)
    return {
        "to_paste": to_paste,
        "has_more": len(waiting) > len(to_paste),
        "kept": shown(unsent.would_have_sent(table)),
    }


@game_page(routes, "scenes")
def scenes(table: Table) -> Facts:
    # Here, so that a daemon with no game of Challenges does not load its rules.
    from conteur.rules.challenges.state import Chronicle

    if not isinstance(chronicle := table.state, Chronicle):
        abort(404)
    words = Wording(table)
    timers = {
        scene.name: chronicle.timers.get(scene.wait.turn.name) for scene in chronicle.scenes.values() if scene.wait
    }
    waits = {
        name: (local(table, timer.due), [words.name(debt.seat) for debt in table.rules.debts(chronicle, timer)])
        for name, timer in timers.items()
        if timer
    }
    sheets = [(each, words.name(each.seat)) for each in chronicle.characters.values()] if is_asked_for() else None
    return {
        "scenes": list(chronicle.scenes.values()),
        "waits": waits,
        "sheets": sheets,
        "game_language": table.language,
    }


@game_page(routes, "settings")
def settings(table: Table) -> Facts:
    shared = table.session.scalars(select(CoMaster).filter_by(game_id=table.game.id).order_by(CoMaster.id))
    return {
        "leader": table.game.master.name if table.game.master else table.game.master_name,
        "others": [(each.member.name if each.member else each.name, each.member is not None) for each in shared],
        "reviews": table.game.reviews_chapters,
        "sides": list(sides(table).items()) if table.game.stage == "playing" else [],
        "options": house_rules(table.game.rules, table.state.options),
    }
