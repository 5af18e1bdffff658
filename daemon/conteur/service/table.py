"""One game inside one transaction. It applies a command, records it and queues the texts that follow."""

import json
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime
from functools import cache, cached_property, lru_cache
from pathlib import Path
from typing import Any

from pydantic import TypeAdapter
from sqlalchemy import Text, bindparam, cast, select
from sqlalchemy.orm import Session

from conteur.errors import UserError
from conteur.game.commands import Begin, Command, to_json
from conteur.game.events import Event
from conteur.game.rooms import Room
from conteur.game.ruleset import Overview, State, decide, language_of
from conteur.game.takeover import TakeOver
from conteur.game.timers import Timer
from conteur.game.values import Seat
from conteur.phrases import Phrase
from conteur.reading.names import Roster
from conteur.reading.vocabulary import LANGUAGES, Vocabulary, load_vocabulary
from conteur.rules import find_rules
from conteur.service.chapters.held import held_chapters
from conteur.service.context import Context, log
from conteur.service.narrate.narration import Narration
from conteur.service.people.rosters import roster_of
from conteur.service.rooms.access import plan_rooms
from conteur.service.season import ledger
from conteur.store.tables import Game, Holder, Incoming, JournalEntry, Mark, Query, RoomTopic
from conteur.store.takeovers import Takeover
from conteur.story.markup import Draft

BY_MASTER = "master"
"""In the journal, whichever of them it was: the log of acts has her name."""

_GAME = select(Game).where(Game.id == bindparam("game"))
_LAST_ENTRY = (
    select(JournalEntry.sequence).filter_by(game_id=bindparam("game")).order_by(JournalEntry.sequence.desc()).limit(1)
)
_LAST_STATE = _LAST_ENTRY.with_only_columns(cast(JournalEntry.state, Text))
_OPEN_QUESTIONS = select(Query).filter_by(game_id=bindparam("game"), closed_at=None).order_by(Query.id)


@cache
def _codec(rules: str) -> TypeAdapter[Any]:
    return TypeAdapter(find_rules(rules).state_type)


@lru_cache(maxsize=32)
def _decoded(rules: str, written: str) -> State:
    """Most ticks find the state as it was. It can be shared, since `decide` changes only a copy."""
    state: State = _codec(rules).validate_python(json.loads(written))
    return state


class Table:
    def __init__(self, context: Context, session: Session, game: Game, quiet: bool = False) -> None:
        """One that is `quiet` logs nothing, since what it does may be rolled back."""
        self.context, self.session, self.game, self.quiet = context, session, game, quiet
        self.timing = context.config.timing
        self.now = context.clock.now()
        self.rules = find_rules(game.rules)

    @cached_property
    def state(self) -> State:
        return _decoded(self.game.rules, self.session.scalars(_LAST_STATE, {"game": self.game.id}).one())

    def forget_state(self) -> None:
        """After another table has changed the game."""
        vars(self).pop("state", None)

    @property
    def last_entry(self) -> int:
        return self.session.scalars(_LAST_ENTRY, {"game": self.game.id}).one()

    @property
    def overview(self) -> Overview:
        return self.rules.overview(self.state)

    @property
    def language(self) -> str:
        return language_of(self.rules, self.state)

    @property
    def own_words(self) -> Path | None:
        return self.context.config.vocabulary

    @property
    def vocabulary(self) -> Vocabulary:
        """In the game's language."""
        return load_vocabulary(self.language, self.rules.name, self.own_words)

    @property
    def vocabularies(self) -> list[Vocabulary]:
        return [load_vocabulary(language, self.rules.name, self.own_words) for language in LANGUAGES]

    @property
    def roster(self) -> Roster:
        return roster_of(self.session, self.game, self.own_words)

    def holder(self, seat: Seat) -> Holder:
        return next(holder for holder in self.game.seats if holder.seat == seat)

    def holder_for(self, member_id: int | None) -> Holder | None:
        return next((holder for holder in self.game.seats if member_id and holder.member_id == member_id), None)

    def rooms_of(self, seat: Seat) -> list[Room]:
        return [room for room in self.rules.rooms(self.state) if seat in room.seats]

    def forum_of(self, room: str) -> RoomTopic | None:
        return next((row for row in self.game.rooms if row.name == room and row.status == "open"), None)

    def cutoff(self, timer: Timer) -> datetime:
        return timer.due + self.timing.grace

    def open_questions(self) -> list[Query]:
        return list(self.session.scalars(_OPEN_QUESTIONS, {"game": self.game.id}))

    def first_time(self, key: str) -> bool:
        if self.session.get(Mark, (self.game.id, key)):
            return False
        self.session.add(Mark(game_id=self.game.id, key=key))
        self.session.flush()
        return True

    def preview(self, command: Command) -> list[Event]:
        return decide(self.rules, self.state, command, self.now)[1]

    def apply(self, command: Command, actor: str = "daemon", cause: Incoming | None = None) -> list[Event]:
        return self.apply_together([command], actor, cause)

    def apply_together(
        self, commands: Sequence[Command], actor: str, cause: Incoming | None, also: Sequence[Event] = ()
    ) -> list[Event]:
        """What they give rise to is told at one time, and so in one message for each reader."""
        events: list[Event] = []
        for command in commands:
            if isinstance(command, TakeOver):
                self.game.stage, self.game.began_at = "playing", command.opened_at
                self._log("taken over")
            elif isinstance(command, Begin):
                if self.session.get(Takeover, self.game.id):
                    raise UserError(
                        Phrase("{game} carries on as soon as the daemon has found its members.", game=self.game.name)
                    )
                command = Begin(ledger.records_of(self.session, self.game))
                self.game.stage, self.game.began_at = "playing", self.now
                self.withdraw_questions()
                self._log("roles dealt" if self.rules.deals_roles else "begun")
            state, own = decide(self.rules, self.state, command, self.now)
            self.record(state, to_json(command), own, actor, cause)
            events += own
        events += also
        self.tell(*events, answering=cause)
        if self.overview.over:
            self.game.stage = "ended"
            ledger.credit(self.session, self.game, self.overview.earned)
            self.withdraw_questions()
            if not held_chapters(self.session, self.game):
                self._log("the game is over")
        plan_rooms(self)
        return events

    def record(
        self, state: State, command: dict[str, Any], events: list[Event], actor: str, cause: Incoming | None = None
    ) -> None:
        last = self.session.scalar(_LAST_ENTRY, {"game": self.game.id})
        entry = JournalEntry(
            game_id=self.game.id,
            sequence=0 if last is None else last + 1,
            at=self.now,
            actor=actor,
            incoming_id=cause.id if cause else None,
            command=command,
            events=[to_json(event) for event in events],
            state=_codec(self.game.rules).dump_python(state, mode="json"),
        )
        self.session.add(entry)
        self.state = state
        timer = state.next_timer()
        self.game.next_due = timer.due if timer and timer.running else None
        if self.game.stage == "cancelled":
            plan_rooms(self)

    def narration(self, state: State | None = None) -> Narration:
        return Narration(self.context, self.session, self.game, self.rules, state or self.state, self.quiet)

    def tell(self, *events: Event, answering: Incoming | None = None) -> None:
        if events:
            self.narration().queue(events, answering)

    def draft(self, event: Event) -> Draft:
        narration = self.narration()
        draft = narration.narrator.tell(event, narration.stage)
        narration.report_failures()
        return draft

    def withdraw_questions(self) -> None:
        for question in self.open_questions():
            question.closed_at = self.now

    def _log(self, news: str) -> None:
        if not self.quiet:
            log.info("%s: %s", self.game.name, news)


@contextmanager
def open_table(context: Context, game_id: int) -> Iterator[Table]:
    with context.database.transaction() as session:
        yield Table(context, session, session.scalars(_GAME, {"game": game_id}).one())
