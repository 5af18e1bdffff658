"""Random players for any game of hidden roles. They bear grudges, and some fall silent."""

from random import Random
from typing import Any

from conteur.game.actions import CANCEL, PASS
from conteur.game.commands import AskStanding, Begin, Order, Vote
from conteur.game.events import Question
from conteur.game.experience import Record
from conteur.game.options import Options
from conteur.game.ruleset import RuleSet
from conteur.game.values import Seat, Words
from conteur.preview.cast import Cast
from conteur.preview.sitting import Sitting

MOST_TURNS = 200


class RandomTable(Sitting):
    def __init__(self, rules: RuleSet[Any], options: Options, cast: Cast, seed: str) -> None:
        super().__init__(rules, rules.new_game(cast.seats, None, options, seed))
        self._cast, self._dice = cast, Random(seed)
        self._absent = self._dice.sample(cast.seats, 2)
        self._accusers: dict[Seat, Seat] = {}
        self._answered = 0

    def play(self) -> None:
        self.do(Begin(tuple(Record(seat, self._dice.randrange(100)) for seat in self._cast.seats)))
        for _ in range(MOST_TURNS):
            if self.is_over or not (timer := self.state.next_timer()):
                return
            alive = self.rules.overview(self.state).alive
            present = [seat for seat in alive if self._dice.random() < (0.6 if seat in self._absent else 0.98)]
            if timer.closes == "posts":
                self._vote(present, alive)
            else:
                for seat in present:
                    self._order(seat, alive)
            self.do(AskStanding(self._dice.choice(alive)))
            self._answer_questions()
            self.close()
            self._answer_questions()

    def _vote(self, voters: list[Seat], alive: tuple[Seat, ...]) -> None:
        dice = self._dice
        suspects = dice.sample(alive, min(3, len(alive)))
        for seat in dice.sample(voters, len(voters)):
            accuser = self._accusers.get(seat)
            others = [each for each in suspects if each != seat] or suspects
            target = accuser if accuser and accuser in alive and dice.random() < 0.4 else dice.choice(others)
            self._accusers[target], post = seat, str(100 + len(self.events))
            if dice.random() < 0.7:
                self.arguments[post] = dice.choice(self._cast.arguments).format(name=self._cast.people[target].name)
            self.do(Vote(seat, target, self.now, post))

    def _order(self, seat: Seat, alive: tuple[Seat, ...]) -> None:
        menu = self.rules.menu(self.state, seat)
        own = [action for action in menu.known if action.name in menu.own - {PASS.name, CANCEL.name}]
        if own := [action for action in own if action.name == menu.implied] or own:
            action, others = self._dice.choice(own), [each for each in alive if each != seat]
            targets = tuple(self._dice.sample(others if len(others) >= action.targets else alive, action.targets))
            self.do(Order(seat, action.name, targets, self.now, Words(1, 3) if action.takes_text else None))

    def _answer_questions(self) -> None:
        """As if the game master said nothing."""
        while self._answered < len(self.events):
            event = self.events[self._answered]
            self._answered += 1
            for command in event.choices[0].commands if isinstance(event, Question) else ():
                self.do(command)
