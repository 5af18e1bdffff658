"""Taking back a step of the game."""

from collections.abc import Iterator, Sequence

from conteur.errors import UserError
from conteur.game.commands import to_json
from conteur.game.events import Event
from conteur.game.match import Match
from conteur.game.ruleset import State
from conteur.phrases import Phrase
from conteur.service import notices
from conteur.service.actions.finding import local
from conteur.service.actions.request import Report
from conteur.service.narrate.wording import Wording
from conteur.service.table import BY_MASTER, Table
from conteur.service.undo import announcing, held, reopening
from conteur.service.undo.choosing import choose_step
from conteur.service.undo.journal import ORIGIN, UNDO, Entry, Json, Timeline
from conteur.service.undo.planning import Plan, plan_undo
from conteur.service.undo.recalling import send_after_all
from conteur.service.undo.telling import tell_milestone
from conteur.store.tables import Query

MOST_LISTED = 8


def undo(table: Table, step: int | None = None, secrets: bool = False) -> Report:
    """Takes back that step of the history; by default the last. With `secrets`, the preview says who knows what."""
    if table.game.stage == "cancelled":
        raise UserError(Phrase("{game} was cancelled, which can't be undone.", game=table.game.name))
    line, words = Timeline(table), Wording(table)
    chosen = choose_step(line, step)
    plan = plan_undo(line, chosen)
    warning = list(_preview(line, words, plan, secrets))
    _carry_out(table, plan, chosen.number)
    own_number = max(each.number or 0 for each in line.milestones) + 1
    undone = Phrase("Step {number} is undone. To restore it, undo step {undo}.", number=chosen.number, undo=own_number)
    deadlines = (
        Phrase("Open: {turn}, until {due}", turn=words.turn(timer.turn), due=local(table, timer.due))
        for timer in plan.reopened
    )
    return Report([undone, *deadlines], warning)


def _carry_out(table: Table, plan: Plan, number: int | None) -> None:
    before, recall, sequence = table.state, plan.recall, table.last_entry + 1
    corrections = list(announcing.corrections(table, plan.after, plan.reopened, recall.lost, recall.out))
    was_held, was_open = [row.sequence for row in held.waiting(table)], table.open_questions()
    redone = plan.first.command if plan.first.kind == UNDO else None
    # What it takes to undo this undo.
    traces: Json = {"cancelled": recall.cancel_texts(), "held": was_held}
    traces["questions_reopened"] = recall.settle_questions()
    if redone:
        _put_back(table, redone)
    traces["questions_closed"] = [question.id for question in was_open if question.closed_at]

    command = {"type": UNDO, "step": plan.first.sequence, "number": number, **traces}
    table.record(plan.base, command, corrections, BY_MASTER)
    for again in plan.replay.kept:
        again.record(table, again.entry.first_at)
    for given, state in plan.reprieve:
        table.record(state, to_json(given) | {ORIGIN: sequence}, [], "daemon")
    held.hold(table, {*(redone["held"] if redone else was_held), *(entry.sequence for entry in plan.replay.held)})

    reopening.forget_closes(table, before)
    reopening.set_stage(table)
    news: list[Event] = [event for again in plan.replay.kept for event in again.news]
    news += [notices.StillWaiting(each.id, each.text) for each in table.open_questions() if each not in was_open]
    table.tell(*corrections, *news)
    reopening.mend_counts(table, before, sequence)


def _preview(line: Timeline, words: Wording, plan: Plan, secrets: bool) -> Iterator[Phrase]:
    """Nothing in it may depend on the time, or she would be asked anew at each "yes"."""
    yield from _steps_taken_back(line, words, plan.recall.lost, secrets)
    yield from announcing.changes(words, plan.after, secrets)
    for timer in plan.reopened:
        yield Phrase("Open again, with time to mend it: {turn}.", turn=words.turn(timer.turn))
    yield from announcing.secrets_out(words, plan.after, plan.recall.out, secrets)
    yield _what_is_kept(plan.after)
    yield Phrase("What has not been sent yet is cancelled. Whoever has read the rest gets a correction.")


def _steps_taken_back(line: Timeline, words: Wording, lost: Sequence[Entry], secrets: bool) -> Iterator[Phrase]:
    by_origin = {entry.origin: entry for entry in lost}
    steps = [step for step in line.milestones if step.number and by_origin.keys() & step.sequences]
    for step in steps[:MOST_LISTED]:
        own = [by_origin[sequence] for sequence in step.sequences if sequence in by_origin]
        what = tell_milestone(words, step, own, secrets)
        yield Phrase("This takes back step {number}: {what}", number=step.number, what=what)
    if len(steps) > MOST_LISTED:
        yield Phrase("Later steps that it takes back as well: {number}.", number=len(steps) - MOST_LISTED)


def _what_is_kept(state: State) -> Phrase:
    if isinstance(state, Match):
        return Phrase("Later votes and orders are kept, and the lots will fall as they did.")
    return Phrase("Traits and points that it cost are given back. Whoever has to play again is told.")


def _put_back(table: Table, undone: Json) -> None:
    send_after_all(table, undone["cancelled"])
    for number in undone["questions_reopened"]:
        question = table.session.get_one(Query, number)
        question.closed_at = question.closed_at or table.now
