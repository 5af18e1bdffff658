"""Gives again, on an earlier state, the commands that came after a step. It writes nothing."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from typing import Self

from conteur.game.commands import Command, Expire, Vote, command_from_json, to_json
from conteur.game.events import Event, PublicEvent
from conteur.game.ruleset import State, decide
from conteur.game.values import RuleError
from conteur.service.narrate.wording import own_part
from conteur.service.table import Table
from conteur.service.undo.journal import (
    LOOKS,
    ORIGIN,
    SEATING,
    Entry,
    Json,
    is_public,
    refusal_in,
    state_before,
)
from conteur.service.undo.notices import VoteRestored

TOO_LATE = ("late", "early")
"""He wrote outside the turn, perhaps knowing its result. Reopening it does not make that count."""


@dataclass(frozen=True)
class Repeat:
    entry: Entry
    command: Command
    state: State
    events: list[Event]

    @property
    def told(self) -> list[Json]:
        return [to_json(event) for event in self.events]

    @property
    def news(self) -> list[Event]:
        """What its first run did not say, deadlines aside."""
        known = [_gist(event) for event in self.entry.events]
        news = [event for event in self.events if _gist(to_json(event)) not in known and not is_running(event)]
        # A vote has no receipt, so nothing else would tell him.
        if isinstance(self.command, Vote) and refusal_in(self.entry.events) and not refusal_in(self.told):
            news.append(VoteRestored(self.command.by, self.command.target))
        return news

    @property
    def outdated(self) -> Entry:
        """With only what its first run said and this one does not."""
        said = [_gist(event) for event in self.told]
        return replace(self.entry, events=[event for event in self.entry.events if _gist(event) not in said])

    def record(self, table: Table, first_at: datetime) -> None:
        marks = {ORIGIN: self.entry.origin, "first_at": first_at.isoformat()}
        table.record(self.state, to_json(self.command) | marks, self.events, self.entry.actor)


def is_running(event: Event) -> bool:
    return isinstance(event, PublicEvent) and event.running_post is not None


def _gist(event: Json) -> list[object]:
    return [event.get(key) for key in ("type", "to", "room", "reason")]


def turn_of(state: State) -> str | None:
    """The turn that the whole table is in. Scenes that run side by side have none."""
    timer = state.next_timer()
    return timer.name if timer and timer.concerns is None else None


def meant_for(events: list[Json]) -> object:
    """The turn that a receipt or a count names."""
    return next((event["turn"] for event in events if "turn" in event), None)


def attempt(table: Table, state: State, entry: Entry, command: Command, now: datetime) -> Repeat | None:
    try:
        return Repeat(entry, command, *decide(table.rules, state, command, now))
    except RuleError:
        return None


@dataclass
class Replay:
    table: Table
    state: State
    kept: list[Repeat] = field(default_factory=list)
    held: list[Entry] = field(default_factory=list)
    lost: list[Entry] = field(default_factory=list)

    def take_all(self, later: Sequence[Entry]) -> Self:
        for entry in later:
            self._take(entry)
        return self

    def _take(self, entry: Entry) -> None:
        refusal = refusal_in(entry.events)
        if entry.kind in LOOKS or (refusal and refusal.get("reason") in TOO_LATE):
            return
        then, command = state_before(self.table, entry.sequence), command_from_json(entry.command)
        prepare = own_part(self.table, "ready_to_repeat")
        state = prepare(self.state, then, command) if prepare else self.state
        again = attempt(self.table, state, entry, command, entry.first_at) if state else None
        in_turn = turn_of(then) == turn_of(self.state)
        if entry.kind in (*SEATING, "Delivered"):
            self._keep(again)
        elif turn_of(then) and "by" in entry.command:
            self._take_move(entry, again, in_turn, refusal)
        elif refusal:
            return
        elif again and in_turn and self._comes_out_the_same(again):
            self._keep(again)
        else:
            self.lost.append(entry)

    def _take_move(self, entry: Entry, again: Repeat | None, in_turn: bool, refusal: Json | None) -> None:
        """An order for tonight is as good by day, but one for tomorrow night must not replace tonight's."""
        if again and any(map(is_public, entry.events)) and not self._comes_out_the_same(again):
            self.lost.append(entry)
        elif again and (in_turn or self._fits(again, refusal)):
            self._keep(again)
        elif not refusal and entry.events:
            self.held.append(entry)

    @staticmethod
    def _fits(again: Repeat, refusal: Json | None) -> bool:
        turn = meant_for(again.told)
        was_ours = refusal is not None and refusal.get("reason") == "seen_late"
        return turn is not None and not refusal_in(again.told) and (was_ours or turn == meant_for(again.entry.events))

    def _comes_out_the_same(self, again: Repeat) -> bool:
        """No result is changed behind the table's back: one that would differ is taken back too."""
        if isinstance(again.command, Expire) and self.state.timers[again.command.timer].due > again.entry.first_at:
            return False
        told, first = again.told, again.entry.events
        if isinstance(again.command, Expire) and turn_of(self.state):
            return told == first
        return not refusal_in(told) and list(filter(is_public, told)) == list(filter(is_public, first))

    def _keep(self, again: Repeat | None) -> None:
        if again:
            self.kept.append(again)
            self.state = again.state
