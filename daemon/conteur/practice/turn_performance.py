"""A game of nights and days, in which a troupe of scripted players acts at each turn."""

import re
from collections.abc import Iterator
from datetime import timedelta
from functools import partial

from conteur.errors import UserError
from conteur.game.ruleset import State
from conteur.practice import mailbox
from conteur.practice.board import PracticeBoard
from conteur.practice.performance import Performance, Said
from conteur.practice.rehearsal import PostOffice
from conteur.practice.script import Script
from conteur.practice.titanic_players import TitanicPlayers
from conteur.practice.troupe import Cue, Line, Troupe
from conteur.rules import find_rules

LONGEST_GAME = timedelta(days=60)


class TurnPerformance(Performance):
    troupe: type[Troupe]

    def __init__(self, board: PracticeBoard, post_office: PostOffice | None, seed: int, script: Script) -> None:
        super().__init__(board, post_office, seed, script)
        self.players = self.troupe(script, self.names, seed)
        self.cues: list[Cue] = []
        self.mailers: set[str] = set()

    def _play_turns(self) -> Iterator[Said]:
        rehearsal = self.rehearsal
        rules, turns, limit = find_rules(self.rules), set(), self.clock.now() + LONGEST_GAME
        while not rules.overview(state := self.state()).over or rehearsal.has_more_to_say():
            now = self.clock.now()
            if now > limit:
                raise UserError("The demo's game did not end. This is a bug in Conteur; please report the seed.")
            timer = state.next_timer()
            if timer and timer.running and timer.name not in turns:
                turns.add(timer.name)
                self.cues += self.players.cues(state, timer, now)
            self.cues.sort(key=lambda cue: cue[0])
            if self.cues and self.cues[0][0] <= now:
                if line := self.cues.pop(0)[1](state):
                    yield self.write(line)
                    self.cues.append((now + rehearsal.context.config.timing.poll, lambda _: None))
                continue
            rehearsal.advance(self.cues[0][0] if self.cues else now + timedelta(days=1))
            for said in self._newly_sent():
                yield said
                if said.label in ("Greeting", "MailInvitation"):
                    seat = next(seat for seat, name in self.names.items() if name == said.to)
                    soon = self.clock.now() + timedelta(minutes=self.players.random.choice((10, 25, 70)))
                    self.cues.append((soon, partial(self._introduce, seat, by_mail=said.channel == "mail")))

    def _introduce(self, seat: str, _: State, by_mail: bool) -> Line:
        name, lines = self.names[seat], self.script["lines"]
        part = self.parts[name]
        if by_mail:
            self.mailers.add(seat)
            codes = re.findall(r"\b\d{6}\b", " ".join(m.text for m in self.board.messages_to(self.members[name])))
            return Line(seat, False, lines["mail_works"][0].format(codes[-1]))
        address = [lines["address"][0].format(part["address"])] if self.post_office and "address" in part else []
        return Line(seat, False, "\n".join([part["hello"], *address]))

    def write(self, line: Line) -> Said:
        member, now = self.members[self.names[line.seat]], self.clock.now()
        if line.public:
            self.board.post(member, self.topic, line.text)
            return Said(now, member.name, "topic", "post", None, line.text)
        if line.room:
            forum = next(each for each in self.board.forums.values() if each.name == self.script["forums"][line.room])
            if forum.admits(member) and (topics := self.board.topics_in(forum)):
                self.board.post(member, topics[-1], line.text)
                return Said(now, member.name, forum.name, "room", None, line.text)
        if self.post_office and line.seat in self.mailers:
            address = self.parts[member.name]["address"]
            last = next(mail for mail in reversed(self.post_office.sent) if mail["To"] == address)
            self.post_office.deliver(mailbox.reply_to(last, address, line.text))
            return Said(now, member.name, self.bot.name, "mail", None, line.text)
        return self.send(member, line.text)


class TitanicPerformance(TurnPerformance):
    rules, troupe = "titanic", TitanicPlayers

    def _act(self) -> Iterator[Said]:
        self._create()
        yield from self._play_turns()
