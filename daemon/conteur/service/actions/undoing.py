"""Taking back a step of the game."""

from collections.abc import Iterator, Sequence
from itertools import takewhile

from conteur.errors import UserError
from conteur.game.commands import to_json
from conteur.game.match import Match
from conteur.game.ruleset import State
from conteur.phrases import Phrase
from conteur.service import notices
from conteur.service.actions.finding import local
from conteur.service.actions.request import Report
from conteur.service.table import BY_MASTER, Table
from conteur.service.undo import announcing, held, reopening
from conteur.service.undo.choosing import choose_step
from conteur.service.undo.journal import ORIGIN, UNDO, Entry, Json, Milestone, Timeline, entries, state_before
from conteur.service.undo.recalling import Recall, send_after_all
from conteur.service.undo.replaying import Replay
from conteur.service.undo.telling import tell_milestone
from conteur.service.wording import Wording
from conteur.store.tables import JournalEntry, Query

MOST_LISTED = 8


def undo(table: Table, step: int | None = None, secrets: bool = False) -> Report:
    """Takes back that step of the history; by default the last. With `secrets`, the preview says who knows what."""
    if table.game.stage == "cancelled":
        raise UserError(Phrase("{game} was cancelled, which can't be undone.", game=table.game.name))
    line, words, before = Timeline(table), Wording(table), table.state
    chosen = choose_step(line, step)
    own, later = _split(line, chosen)
    replay = Replay(table, state_before(table, own[0].sequence))
    for entry in later:
        replay.take(entry)
    lost = [*own, *replay.lost]
    fair = reopening.give_time(table, replay.state)
    after = fair[-1][1] if fair else replay.state
    timers = reopening.reopened_timers(table, after)

    recall = Recall(table, lost, [entry for entry in later if entry not in lost])
    recall.cancel_texts()
    corrections = list(announcing.corrections(table, after, timers, lost, recall.out))
    # Nothing here may depend on the time, or she would be asked anew at each "yes".
    warning = [
        *_steps_taken_back(line, words, lost, secrets),
        *sorted(announcing.changes(words, after, secrets), key=str),
        *(Phrase("Open again, with time to mend it: {turn}.", turn=words.turn(timer.turn)) for timer in timers),
        *announcing.secrets_out(words, after, recall.out, secrets),
        _what_is_kept(after),
        Phrase("What has not been sent yet is cancelled. Whoever has read the rest gets a correction."),
    ]

    was_open, was_held = {each.id for each in table.open_questions()}, [row.sequence for row in held.waiting(table)]
    reopened = recall.settle_questions()
    redone = own[0].command if own[0].kind == UNDO else None
    if redone:
        _put_back(table, redone)
    sequence = table.last_entry + 1
    command = {
        "type": UNDO,
        "step": own[0].sequence,
        "number": chosen.number,
        # For the undo of this undo.
        "cancelled": recall.cancelled,
        "held": was_held,
        "questions_closed": sorted(was_open - {each.id for each in table.open_questions()}),
        "questions_reopened": reopened,
    }
    table.record(state_before(table, own[0].sequence), command, corrections, BY_MASTER)
    for again in replay.kept:
        again.record(table, again.entry.first_at)
    for given, state in fair:
        table.record(state, to_json(given) | {ORIGIN: sequence}, [], "daemon")
    held.hold(table, {*(redone["held"] if redone else was_held), *(entry.sequence for entry in replay.held)})

    reopening.forget_closes(table, before)
    reopening.set_stage(table)
    news = [event for again in replay.kept for event in again.news]
    table.tell(
        *corrections, *news, *(notices.StillWaiting(q.id, q.text) for q in table.open_questions() if q.id in reopened)
    )
    reopening.mend_counts(table, before, sequence)
    deadlines = (
        Phrase("Open: {turn}, until {due}", turn=words.turn(timer.turn), due=local(table, timer.due))
        for timer in timers
    )
    number = max(each.number or 0 for each in line.milestones) + 1
    undone = Phrase("Step {number} is undone. To restore it, undo step {undo}.", number=chosen.number, undo=number)
    return Report([undone, *deadlines], warning)


def _split(line: Timeline, chosen: Milestone) -> tuple[list[Entry], list[Entry]]:
    """The step's own entries, and those to give again."""
    table, origins = line.table, set(chosen.sequences)
    if chosen.incoming_id:
        origins |= {entry.sequence for entry in entries(table, JournalEntry.incoming_id == chosen.incoming_id)}
    if chosen.act and chosen.kind != UNDO:
        origins |= set(range(chosen.act.after_entry + 1, chosen.act.last_entry + 1))
    first = min(copy for origin in origins if (copy := line.standing_copy(origin)) is not None)
    since = [entry for entry in entries(table, JournalEntry.sequence >= first) if line.stands(entry.sequence)]
    own = list(takewhile(lambda entry: entry.origin in origins, since))
    later = [entry for entry in since[len(own) :] if entry.kind != UNDO]
    if chosen.kind == UNDO:
        # What it repeated stands again as it was first written.
        return own[:1], [entry for entry in later if entry.origin > first]
    return own, later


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
