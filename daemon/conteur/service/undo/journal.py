"""Reads the journal: which entries still stand, and which are the steps that a game master would name."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from functools import cache
from typing import Any

from pydantic import TypeAdapter
from sqlalchemy import ColumnElement, Text, and_, cast, exists, func, or_, select

from conteur.game.events import Event, PublicEvent, Refusal
from conteur.game.ruleset import State
from conteur.rules import find_rules
from conteur.service.table import BY_MASTER, Table
from conteur.store.masters import Act
from conteur.store.portable import item_field, json_items
from conteur.store.tables import JournalEntry
from conteur.store.undoing import HeldMove

UNDO = "Undo"
"""Its `step` is the first entry that it takes back."""
ORIGIN = "origin"
"""In a command that an undo has written: the entry that it repeats, or else the undo's own."""
STARTS = ("Begin", "TakeOver")
SEATING = ("Replace", "Join")
POSTED = ("Vote", "Unvote", "SpoiledVote", "VoteAltered")
LOOKS = ("AskStanding", "AskSheet")
FINAL_VERBS = ("pause", "resume", "excuse", "replace", "cancel", "enrol", "drop", "deal", "start")
RELAYING_VERBS = ("received", "pasted", "resend")
"""She only carries the players' texts, and their number is as secret as they are."""

Json = dict[str, Any]


def field(name: str) -> ColumnElement[Any]:
    value = JournalEntry.command[name]
    found: ColumnElement[Any] = value.as_integer() if name in (ORIGIN, "step") else value.as_string()
    return found


def event_names(base: type[Event]) -> set[str]:
    return {name for kind in base.__subclasses__() for name in (kind.__name__, *event_names(kind))}


def is_public(event: Json) -> bool:
    """The running count is left out: it follows the state, and tells no result."""
    return event["type"] != "Count" and event["type"] in event_names(PublicEvent)


def refusal_in(events: list[Json]) -> Json | None:
    refusals = event_names(Refusal)
    return next((event for event in events if event["type"] in refusals), None)


def found(stored: object, key: str) -> Iterator[Any]:
    """Whatever stands under this key, at any depth."""
    if isinstance(stored, dict):
        yield from [stored[key]] if key in stored else ()
        stored = list(stored.values())
    for each in stored if isinstance(stored, list) else ():
        yield from found(each, key)


@dataclass(frozen=True)
class Entry:
    """A journal entry without its state."""

    sequence: int
    at: datetime
    actor: str
    incoming_id: int | None
    command: Json
    events: list[Json]

    @property
    def kind(self) -> str:
        return str(self.command["type"])

    @property
    def origin(self) -> int:
        return int(self.command.get(ORIGIN, self.sequence))

    @property
    def first_at(self) -> datetime:
        return datetime.fromisoformat(self.command["first_at"]) if "first_at" in self.command else self.at


def entries(table: Table, *where: ColumnElement[bool], latest: int | None = None) -> list[Entry]:
    """In their order."""
    row = JournalEntry
    rows = select(row.sequence, row.at, row.actor, row.incoming_id, row.command, row.events)
    rows = rows.where(row.game_id == table.game.id, *where).order_by(row.sequence.desc()).limit(latest)
    return [Entry(*each) for each in table.session.execute(rows)][::-1]


@cache
def _codec(rules: str) -> TypeAdapter[State]:
    return TypeAdapter(find_rules(rules).state_type)


def state_before(table: Table, sequence: int) -> State:
    stored = select(cast(JournalEntry.state, Text)).filter_by(game_id=table.game.id, sequence=sequence - 1)
    return _codec(table.game.rules).validate_json(table.session.scalars(stored).one())


@dataclass
class Milestone:
    """A close, a result, or something that she did: one entry, or all those of one act or message."""

    sequences: list[int]
    kind: str
    incoming_id: int | None
    act: Act | None
    number: int | None = None
    """They are counted apart from the entries, whose numbers would show how many orders came in between."""


class Timeline:
    def __init__(self, table: Table) -> None:
        self.table = table
        self.acts = list(table.session.scalars(select(Act).filter_by(game_id=table.game.id).order_by(Act.id)))
        self._by_entry = {
            sequence: act
            for act in self.acts
            if act.verb not in RELAYING_VERBS
            for sequence in range(act.after_entry + 1, act.last_entry + 1)
        }
        self.milestones: list[Milestone] = []
        self._undone: list[range] = []
        self._copies: dict[int, list[int]] = {}
        self._held = set(table.session.scalars(select(HeldMove.sequence).filter_by(game_id=table.game.id)))
        self._read()

    def stands(self, sequence: int) -> bool:
        return not any(sequence in stretch for stretch in self._undone)

    def standing_copy(self, sequence: int) -> int | None:
        """That entry, or the one by which an undo has kept it."""
        return next(filter(self.stands, (sequence, *self._copies.get(sequence, ()))), None)

    def is_undone(self, milestone: Milestone) -> bool:
        return all(self.standing_copy(sequence) is None for sequence in milestone.sequences)

    def is_held(self, sequence: int) -> bool:
        """It is out of the game for now, and will come back with its turn."""
        return not self._held.isdisjoint((sequence, *self._copies.get(sequence, ())))

    def _read(self) -> None:
        undos, count, has_begun = [], 0, False
        for sequence, kind, origin, step, incoming_id in self.table.session.execute(self._notable()):
            if origin is not None:
                self._copies.setdefault(origin, []).append(sequence)
                continue
            if kind == UNDO:
                undos.append((sequence, step))
            act, last = self._by_entry.get(sequence), self.milestones[-1] if self.milestones else None
            if kind == "Spare" and act is None:
                # An excused absence takes effect at the close, and is part of it.
                continue
            if last and ((act and act is last.act) or (incoming_id and incoming_id == last.incoming_id)):
                last.sequences.append(sequence)
            else:
                is_final = not has_begun or kind in (*SEATING, "Cancel") or (act and act.verb in FINAL_VERBS)
                count += not is_final
                self.milestones.append(Milestone([sequence], kind, incoming_id, act, None if is_final else count))
            has_begun = has_begun or kind in STARTS
        # From the latest, since an undo that was itself undone takes nothing back.
        for sequence, step in reversed(undos):
            if self.stands(sequence):
                self._undone.append(range(step, sequence))

    def _notable(self) -> Any:
        kind, events = field("type"), json_items(JournalEntry.events).table_valued("value")

        def has(names: set[str]) -> ColumnElement[bool]:
            return exists().select_from(events).where(item_field(events, "type").in_(names))

        # What she sends for a character of hers is a move like any player's.
        is_hers = and_(JournalEntry.actor == BY_MASTER, func.coalesce(field("by"), "") != BY_MASTER)
        notable = or_(
            kind.in_(("Expire", *STARTS)),
            field(ORIGIN).is_not(None),
            and_(is_hers, kind.not_in(LOOKS), ~has(event_names(Refusal))),
            and_(kind.not_in((*POSTED, *LOOKS, "Delivered")), has(event_names(PublicEvent) - {"Count"})),
        )
        rows = select(JournalEntry.sequence, kind, field(ORIGIN), field("step"), JournalEntry.incoming_id)
        return rows.where(JournalEntry.game_id == self.table.game.id, notable).order_by(JournalEntry.sequence)
