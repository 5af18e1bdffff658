"""Which step she means."""

from conteur.errors import UserError
from conteur.phrases import Phrase
from conteur.service.undo.journal import UNDO, Milestone, Timeline, entries, state_before
from conteur.store.tables import JournalEntry

MOST_CHOICES = 5


def choose_step(line: Timeline, number: int | None) -> Milestone:
    steps = [step for step in line.milestones if step.number and not line.is_undone(step)]
    if number is None:
        return _last_step(line, steps)
    if step := next((step for step in steps if step.number == number), None):
        return step
    if any(step.number == number for step in line.milestones):
        raise UserError(Phrase("Step {number} has already been undone.", number=number))
    near = sorted((step.number or 0 for step in steps), key=lambda each: abs(each - number))[:MOST_CHOICES]
    choices = sorted(near) or Phrase("none")
    raise UserError(Phrase("The history has no step {number}. The nearest: {choices}.", number=number, choices=choices))


def _last_step(line: Timeline, steps: list[Milestone]) -> Milestone:
    """Undoing twice goes further back. An early close is one step with the result that followed it."""
    latest = line.milestones[-1] if line.milestones else None
    steps = [
        step
        for step in steps
        # The daemon's own extension, after an outage or over a holiday, is nothing that she would think of.
        if step.act or step.kind != "MoveDeadline"
        if step.kind != UNDO and (step is latest or not (step.act and step.act.verb == "close"))
    ]
    if not steps:
        raise UserError(Phrase("There is nothing to undo."))
    closes = [step for step in steps if step.kind == "Expire"]
    if steps[-1] in closes[1:]:
        # A verdict that waited for a tiebreak goes back to the vote, which is where it can be mended.
        table = line.table
        turn = table.rules.overview(state_before(table, closes[-1].sequences[0])).turn
        (earlier,) = entries(table, JournalEntry.sequence == closes[-2].sequences[0])
        if turn and earlier.command["timer"] == turn.name:
            return closes[-2]
    return steps[-1]
