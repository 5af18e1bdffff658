"""Small tables of each rule set, whose players write the same things however late the daemon is.

A table's `play` is a generator. Each value says what the players wait for before they write again.
"""

import random
from dataclasses import replace
from types import SimpleNamespace

from conteur.practice.city_performance import CityPerformance
from conteur.practice.script import read_script
from conteur.practice.turn_performance import TitanicPerformance
from conteur.practice.village_performance import VillagePerformance
from conteur.rules import find_rules
from conteur.service.actions.clock import close_turn
from conteur.service.table import open_table

ANSWERS, DEADLINE = "answers", "deadline"
"""That the daemon has read and answered all so far; that the turn closes."""
SHEETS = """fiche Lucrèce (Anaïs) : physique 5, social 4, mental 3, Armes à feu 2
fiche Octave (Luc) : physique 4, social 3, mental 5, Esquive 1
autorise Armes à feu pour physique
autorise Esquive pour physique
scène Quai : Lucrèce, Octave {0}"""
SHIP, VILLAGE, CITY = read_script("titanic", "es"), read_script("loups-garous", "fr"), read_script("challenges", "fr")


class _Table:
    def __init__(self, board, post_office, seed):
        super().__init__(board, post_office, seed, self.script)

    def sit_down(self, context):
        """`context` is the players' own view of the database, which no fault touches."""
        self.rehearsal, self.clock, self.context = SimpleNamespace(context=context), context.clock, context

    def close_turn(self):
        with open_table(self.context, self.game.id) as table:
            close_turn(table, cards=True)

    def has_closed(self, turn):
        return turn not in self.state().timers

    def _pause(self):
        """Boards stamp to the second, and two lines of the same second have no order across channels."""
        self.clock.sleep(1)


class _TurnTable(_Table):
    def play(self):
        self._create()
        yield ANSWERS
        for seat in self.names:
            self.write(self._introduce(seat, None, by_mail=False))
        yield ANSWERS
        if by_mail := [seat for seat, name in self.names.items() if self.post_office and "address" in self.parts[name]]:
            for seat in by_mail:
                self.write(self._introduce(seat, None, by_mail=True))
            yield ANSWERS
        while not find_rules(self.rules).overview(state := self.state()).over:
            timer = state.next_timer()
            self.players.random = random.Random(f"{self.seed} {timer.name}")
            yield from self._write_lines(state, timer)
            yield ANSWERS
            if (following := self.state().next_timer()) and following.name == timer.name:
                yield DEADLINE

    def _write_lines(self, state, timer):
        """A player waits for his answer before he changes channel: while one is down, the others are still read."""
        unanswered = {}
        for _, cue in list(self.players.cues(state, timer, self.clock.now())):
            if line := cue(state):
                line = line if line.room in self.script.get("forums", ()) else replace(line, room=None)
                channel = (line.public, line.room)
                if unanswered.get(line.seat, channel) != channel:
                    yield ANSWERS
                    unanswered.clear()
                unanswered[line.seat] = channel
                self._pause()
                self.write(line)


class Ship(_TurnTable, TitanicPerformance):
    """Anabel plays by mail, and a passenger stays silent and earns cards."""

    script = SHIP | {
        "players": [SHIP["players"][place] for place in (0, 1, 2, 5)],
        "roles": ["sectaria", "doctora", "espia", "pasajero"],
        "options": {"night": "6h", "tiebreak": "6h"},
    }
    has_mail = True


class Village(_TurnTable, VillagePerformance):
    """The wolf has a private forum. The others give their orders by message."""

    script = VILLAGE | {
        "players": VILLAGE["players"][:4],
        "roles": ["loup-garou", "sorciere", "voyante", "tavernier"],
        "forums": {"loups": "Antre des loups-garous"},
        "options": {"cards": "both"},
    }
    has_mail = False


class City(_Table, CityPerformance):
    """One scene: a challenge with a retest and a misunderstanding, then a silence that runs into the time-out."""

    script = CITY | {
        "players": CITY["players"][:2],
        "scenes": CITY["scenes"][:1],
        "beats": [
            {"lines": [("Salomé", SHEETS)]},
            {"lines": [("Anaïs", "Action physique : je tire sur Octave. Pierre."), ("Luc", "je passe mon tour")]},
            {"lines": [("Luc", "papier")]},
            {"lines": [("Anaïs", "Retest avec Informatique"), ("Anaïs", "pardon, je relance avec Armes à feu")]},
            {"lines": [("Luc", "je ne contre pas")]},
            {"lines": [("Anaïs", "pierre"), ("Luc", "ciseaux")], "hours": 48},
            {"lines": [("Salomé", "fin du scénario")]},
            {"lines": [("Salomé", "oui")]},
        ],
    }
    has_mail = False

    def play(self):
        links = [self.board.new_topic(self.master, title, text).url for title, text in self.script["scenes"]]
        self._create()
        yield ANSWERS
        for beat in self.script["beats"]:
            for name, text in beat.get("lines", ()):
                self._pause()
                self.send(self.members.get(name, self.master), text.format(*links))
            yield ANSWERS
            if "hours" in beat:
                yield DEADLINE


TABLES = (Ship, Village, City)
