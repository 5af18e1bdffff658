"""Moving a deadline, and closing a turn before it."""

from datetime import datetime, timedelta

from conteur.errors import UserError
from conteur.game.commands import Begin, MoveDeadline, Spare
from conteur.game.timers import Timer
from conteur.phrases import Phrase
from conteur.service import notices
from conteur.service.actions.finding import find_time, local, open_timer, turn_title
from conteur.service.actions.request import Report, done
from conteur.service.collect.sources import clock_lead
from conteur.service.rooms.access import rooms_are_ready
from conteur.service.table import BY_MASTER, Table
from conteur.service.turns import questions
from conteur.service.turns.absences import keep_deadline
from conteur.service.turns.deadline_marks import forced_key, review_key

LONGEST_TURN = timedelta(days=366)


def move_deadline(table: Table, time: str) -> Report:
    _require_running(table)
    timer = open_timer(table)
    table.apply(MoveDeadline(timer.name, future_time(table, time, timer.due)), BY_MASTER)
    # Who owes what will be judged again at the new deadline.
    withdraw_card_questions(table, timer)
    timer = table.state.timers[timer.name]
    keep_deadline(table, timer)
    return done(
        "New deadline for {turn}: {due}. The table will be told.",
        turn=turn_title(timer.turn),
        due=local(table, timer.due),
    )


def close_turn(table: Table, cards: bool = False, force: bool = False) -> Report:
    """It closes once every channel has been read; with `force`, every one that works. Before the deal, it deals."""
    if cards and force:
        raise UserError(Phrase("A forced close may miss what players sent, so it gives no cards."))
    if table.game.stage == "greeting" and not any(holder.wanted for holder in table.game.seats):
        return _deal_now(table)
    if table.game.stage in ("preparing", "greeting"):
        raise UserError(
            Phrase(
                "{game} is still being set up: nothing can be closed or dealt yet. Its status says what it waits for.",
                game=table.game.name,
            )
        )
    _require_running(table)
    timer = open_timer(table)
    if not timer.running:
        raise UserError(Phrase("The post that opens this turn is not visible yet."))
    if timer.due > table.now:
        now = min(table.now + clock_lead(table.session, table.game), timer.due)
        table.apply(MoveDeadline(timer.name, now - table.timing.grace, announced=False), BY_MASTER)
    if not cards:
        table.apply(Spare(timer.name, table.overview.alive), BY_MASTER)
    withdraw_card_questions(table, timer)
    for question in table.open_questions():
        if question.holds == timer.name:
            questions.apply_default(table, question)
    timer = open_timer(table)
    keep_deadline(table, timer)
    table.first_time(review_key(timer))
    if force:
        table.first_time(forced_key(timer))
    turn = turn_title(timer.turn)
    fate = Phrase("Whoever has not acted gets a card.") if cards else Phrase("Nobody gets a card.")
    return Report(
        [Phrase("Closing {turn}, as soon as all that was sent has been read.", turn=turn), fate],
        [Phrase("This closes {turn} now, and tells the players what came of it.", turn=turn), fate],
    )


def future_time(table: Table, written: str, counted_from: datetime) -> datetime:
    due = find_time(table, written, counted_from)
    if due <= table.now:
        raise UserError(Phrase("That time has passed. You can close the turn now instead."))
    if due - table.now > LONGEST_TURN:
        raise UserError(Phrase("That is more than a year away. Check the date."))
    return due


def _require_running(table: Table) -> None:
    if table.game.paused_at:
        raise UserError(
            Phrase("{game} is paused. Resume it first, with a new deadline if you wish.", game=table.game.name)
        )


def _deal_now(table: Table) -> Report:
    if not rooms_are_ready(table):
        raise UserError(Phrase("The private forums are not ready yet. Try again once the daemon has opened them."))
    table.apply(Begin(), BY_MASTER)
    instead = Phrase("Before the first turn, closing ends the wait for the players and starts the game.")
    return Report(
        [instead, Phrase("The roles are dealt, and will go out now.")],
        [instead, Phrase("The roles go out now, without waiting for answers to the greeting.")],
    )


def withdraw_card_questions(table: Table, timer: Timer) -> None:
    for question in table.open_questions():
        if question.holds == timer.name and question.label == notices.CardsInDoubt.__name__:
            question.closed_at = table.now
