"""Renders each event for its audience, and queues it on the right channel."""

from collections.abc import Iterable
from functools import cache, cached_property, partial
from typing import Any

from sqlalchemy import select, update
from sqlalchemy.orm import Session

from conteur.game.events import Event, MasterEvent, PrivateEvent, PublicEvent, Question, RoomEvent, Settled
from conteur.game.ruleset import RuleSet, State, language_of
from conteur.game.values import MASTER, Seat
from conteur.mail.tokens import message_id, subject_with
from conteur.service import notices
from conteur.service.chapters import notices as chapter_notices
from conteur.service.chapters.drafting import keep_draft
from conteur.service.chapters.held import default_time, held_chapters
from conteur.service.chapters.repertoire import keep_repertoire, load_repertoire
from conteur.service.context import Context, log, offline_board
from conteur.service.narrate.asking import keep_question
from conteur.service.narrate.channels import channels_to
from conteur.service.narrate.master_mail import mail_copy
from conteur.service.narrate.stages import stage_of
from conteur.service.narrate.understudy import Understudy
from conteur.service.overrule_notices import with_pause_note, without_spent_deadline
from conteur.service.people.masters import a_master_plays, masters_of
from conteur.service.topics.notices import GameArrived, GameLeft
from conteur.store.tables import Game, Holder, Incoming, Mark, Outgoing, Query
from conteur.story import markup
from conteur.story.markup import Draft
from conteur.story.telling import Telling

AHEAD, PUBLIC, URGENT, ROUTINE = -1, 0, 1, 2
TELL_NOTHING = (chapter_notices.StoryDelayed, GameArrived, GameLeft, notices.Delayed)
"""These posts give no chapter away, and so go ahead of one that is held."""


class Narration:
    def __init__(
        self, context: Context, session: Session, game: Game, rules: RuleSet[Any], state: State, quiet: bool = False
    ) -> None:
        self.context, self.session, self.game, self.quiet = context, session, game, quiet
        self.now, self.state = context.clock.now(), state
        self.narrator = Understudy(rules.name, language_of(rules, state), context.config.templates)
        self.holders = {holder.seat: holder for holder in game.seats}
        self.board = offline_board(context, game.board)
        self.rooms = {room.name: room for room in rules.rooms(state)}
        may_have_forums = self.rooms or context.config.boards[game.board].rooms
        forums = (row for row in game.rooms if row.status == "open") if may_have_forums else ()
        self.room_urls = {row.name: self.board.topic_url(str(row.topic_id)) for row in forums}
        self._repertoire = cache(partial(load_repertoire, session, game))
        self.stage = stage_of(context, session, game, state, self.board, self.room_urls, self._repertoire)
        self.subject = self.narrator.subject(self.stage, rules.overview(state).turn)

    @cached_property
    def _is_holding(self) -> bool:
        """Behind a draft, all that players are told waits alike: a silence to only some would say who has news."""
        return bool(held_chapters(self.session, self.game))

    def queue(self, events: Iterable[Event], answering: Incoming | None) -> None:
        """What one seat or room is told at one time goes in one text, since each costs a flood delay."""
        by_seat: dict[Seat, list[Event]] = {}
        by_room: dict[str, list[Event]] = {}
        for event in (without_spent_deadline(self.session, self.game, self.state, each) for each in events):
            if isinstance(event, PublicEvent):
                self._post(event)
            elif room := self._forum_for(event, answering):
                by_room.setdefault(room, []).append(event)
            elif isinstance(event, RoomEvent):
                for seat in self.rooms[event.room].seats:
                    if seat != event.known_to:
                        by_seat.setdefault(seat, []).append(event)
            elif isinstance(event, PrivateEvent):
                by_seat.setdefault(event.to, []).append(event)
            elif isinstance(event, MasterEvent):
                self._tell_master(event, answering)
            elif isinstance(event, Settled):
                moot = update(Query).filter_by(game_id=self.game.id, subject=event.subject, closed_at=None)
                self.session.execute(moot.values(closed_at=self.now))
        if self._repertoire.cache_info().currsize:
            keep_repertoire(self.session, self.game, self._repertoire())
        if hers := by_seat.pop(MASTER, None):
            self._tell_master_as_player(hers, answering)
        for seat, own in by_seat.items():
            holder = self.holders[seat]
            self._tell_player(holder, own, answering if answering and answering.member_id == holder.member_id else None)
        for room, told in by_room.items():
            self._tell_room(room, told, answering)
        self.report_failures()

    def report_failures(self) -> None:
        """Once for each template that failed. The log names none: that one was used at all may be a secret."""
        for key, notice in self.narrator.notices(lambda: not a_master_plays(self.session, self.game)).items():
            if not self.session.get(Mark, (self.game.id, key)):
                self.session.add(Mark(game_id=self.game.id, key=key))
                self._tell_master(notice, None)
                if not self.quiet:
                    log.warning("%s: a template failed; `conteur story check` says why", self.game.name)

    def _forum_for(self, event: Event, answering: Incoming | None) -> str | None:
        if isinstance(event, RoomEvent):
            return event.room if event.room in self.room_urls else None
        if not isinstance(event, PrivateEvent) or not event.fit_for_room or answering is None:
            return None
        room = self.rooms.get(answering.room or "")
        # His order may have been the one that shuts him out.
        is_there = room is not None and event.to in room.seats and room.name in self.room_urls
        return answering.room if is_there and self.holders[event.to].member_id == answering.member_id else None

    def _tell_room(self, room: str, events: list[Event], answering: Incoming | None) -> None:
        drafts = [self.narrator.tell(event, self.stage) for event in events]
        answers_id = answering.id if answering and answering.room == room else None
        for part in self.parts(markup.join(drafts)):
            self._add("room", events[0], part, _priority(events), recipient=room, answers_id=answers_id)

    def _post(self, event: PublicEvent) -> None:
        is_reviewed = self.game.reviews_chapters and self.game.mode != "shadow" and not event.running_post
        told = self.narrator.tell_in_parts(event, self.stage) if is_reviewed else self.narrator.tell(event, self.stage)
        if isinstance(told, Telling):
            self._submit(event, told)
            return
        parts = self.parts(told)
        if event.running_post:
            self._rewrite(event, event.running_post, parts[0])
            return
        for part in parts[:-1]:
            self._add("post", event, part, PUBLIC, recipient=event.topic_url)
        self._add("post", event, parts[-1], PUBLIC, recipient=event.topic_url, signal=event.signal)

    def _submit(self, event: PublicEvent, telling: Telling) -> None:
        """One row keeps its place in the outbox, and gets its final text once she has settled it."""
        text = markup.write(telling.whole, self.board.abilities.markup)
        row = self._add("post", event, text, PUBLIC, recipient=event.topic_url, signal=event.signal)
        chapter = keep_draft(self.session, row, event, telling, default_time(self.context.config.timing, self.now))
        if not (self._is_holding or self.quiet):
            # A second line would show that an epilogue follows the verdict.
            log.info("%s: a draft waits for the game master", self.game.name)
        self._is_holding = True
        ready = chapter_notices.DraftReady(chapter.id)
        choices = self.narrator.tell(chapter_notices.DraftChoices(chapter.id, chapter.default_at), self.stage)
        draft = markup.join([self.narrator.tell(ready, self.stage), Draft(markup.quote(telling.whole.text)), choices])
        self._write_to_masters(ready, draft, None)

    def _rewrite(self, event: PublicEvent, name: str, text: str) -> None:
        versions = select(Outgoing).where(Outgoing.game_id == self.game.id, Outgoing.running_post == name)
        latest = self.session.scalars(versions.order_by(Outgoing.id.desc()).limit(1)).first()
        if latest and latest.status == ("draft" if self._is_holding else "pending") and latest.first_tried_at is None:
            latest.text = text
        elif latest is None or latest.text != text:
            self._add("edit" if latest else "post", event, text, PUBLIC, running_post=name)

    def _tell_player(self, holder: Holder, events: list[Event], answering: Incoming | None) -> None:
        events = with_pause_note(self.game, events)
        draft = markup.join([self.narrator.tell(event, self.stage) for event in events])
        first, priority = events[0], _priority(events)
        signal = next(filter(None, (event.signal for event in events)), None)
        fields: dict[str, Any] = {"seat": holder.seat, "answers_id": answering.id if answering else None}
        fields |= _expiry(first)
        by_message, by_mail = channels_to(self.session, holder, first, answering, self.now)
        if by_message and holder.member:
            for part in self.parts(draft):
                self._add("message", first, part, priority, recipient=holder.member.remote_id, signal=signal, **fields)
        if by_mail and holder.token and self.context.config.mail:
            mail = self._add("mail", first, markup.write(draft, "plain"), priority, recipient=holder.address, **fields)
            mail.subject = subject_with(self.subject, holder.token)
            mail.remote_id = message_id(holder.token, str(mail.id), self.context.config.mail.address)

    def _tell_master_as_player(self, events: list[Event], answering: Incoming | None) -> None:
        draft = markup.join([self.narrator.tell(event, self.stage) for event in events])
        for part in self.parts(draft) if self.game.master else []:
            fields = {
                "seat": MASTER,
                "recipient": self.game.master and self.game.master.remote_id,
                "answers_id": _answered(answering, self.game.master_id),
                **_expiry(events[0]),
            }
            self._add("message", events[0], part, _priority(events), **fields)
        if self.game.master:
            mail_copy(self.context, self.session, self.game, self.game.master, type(events[0]).__name__, draft)

    def _tell_master(self, event: MasterEvent, answering: Incoming | None) -> None:
        draft = self.narrator.tell(event, self.stage)
        if isinstance(event, Question):
            how = keep_question(self.context, self.session, self.game, event, markup.write(draft, "plain"), self.now)
            draft = markup.join([draft, self.narrator.tell(how, self.stage)])
        self._write_to_masters(event, draft, answering)

    def _write_to_masters(self, event: MasterEvent, draft: Draft, answering: Incoming | None) -> None:
        for master in masters_of(self.session, self.game):
            answers_id = _answered(answering, master.id)
            for part in self.parts(draft):
                self._add("message", event, part, ROUTINE, recipient=master.remote_id, answers_id=answers_id)
            mail_copy(self.context, self.session, self.game, master, type(event).__name__, draft)

    def parts(self, draft: Draft) -> list[str]:
        abilities = self.board.abilities
        return markup.split(draft, abilities.markup, abilities.max_length, abilities.measure)

    def _add(self, kind: str, event: Event, text: str, priority: int, **fields: Any) -> Outgoing:
        row = Outgoing(
            board=self.game.board,
            game_id=self.game.id,
            kind=kind,
            label=type(event).__name__,
            subject=self.subject,
            text=text,
            priority=priority,
            created_at=self.now,
            **fields,
        )
        if isinstance(event, TELL_NOTHING) and self._is_holding:
            row.priority = AHEAD
        elif self._is_holding and not self._is_for_a_master(row):
            row.status = "draft"
        self.session.add(row)
        self.session.flush()
        return row

    def _is_for_a_master(self, row: Outgoing) -> bool:
        """Also one who has a seat: a held message would keep the draft from her."""
        return row.kind == "message" and any(
            row.recipient == her.remote_id for her in masters_of(self.session, self.game)
        )


def _answered(item: Incoming | None, member_id: int | None) -> int | None:
    return item.id if item and item.kind in ("message", "mail") and item.member_id == member_id else None


def _expiry(event: Event) -> dict[str, Any]:
    return {"timer": event.turn.name, "expires_at": event.due} if isinstance(event, notices.Reminder) else {}


def _priority(events: Iterable[Event]) -> int:
    return URGENT if any(isinstance(event, PrivateEvent) and event.urgent for event in events) else ROUTINE
