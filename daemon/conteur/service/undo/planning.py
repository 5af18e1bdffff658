"""Works out what an undo would do. It writes nothing."""

from dataclasses import dataclass
from itertools import takewhile

from conteur.game.commands import Command
from conteur.game.ruleset import State
from conteur.game.timers import Timer
from conteur.service.narrate.wording import own_part
from conteur.service.undo import reopening
from conteur.service.undo.journal import UNDO, Entry, Milestone, Timeline, entries, is_public, state_before
from conteur.service.undo.recalling import Recall
from conteur.service.undo.replaying import Replay
from conteur.store.tables import JournalEntry


@dataclass(frozen=True)
class Plan:
    base: State
    """As it was before the step."""
    replay: Replay
    recall: Recall
    reprieve: list[tuple[Command, State]]
    after: State
    reopened: list[Timer]

    @property
    def first(self) -> Entry:
        return self.recall.lost[0]


def plan_undo(line: Timeline, chosen: Milestone) -> Plan:
    table, (own, later) = line.table, _split(line, chosen)

    def play_on(base: State) -> tuple[Replay, Recall]:
        replay = Replay(table, base).take_all(later)
        others = [entry for entry in later if entry not in replay.lost]
        return replay, Recall(table, [*own, *replay.lost], others, [again.outdated for again in replay.kept])

    base = state_before(table, own[0].sequence)
    replay, recall = play_on(base)
    if without_known := own_part(table, "without_known"):
        base = without_known(base, [told.event for told in recall.out if is_public(told.event)])
        replay, recall = play_on(base)
    reprieve = reopening.give_time(table, replay.state)
    after = reprieve[-1][1] if reprieve else replay.state
    return Plan(base, replay, recall, reprieve, after, reopening.reopened_timers(table, after))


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
