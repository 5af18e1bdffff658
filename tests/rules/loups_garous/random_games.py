"""Whole games played by a careless table under a meddling game master. The seed decides everything."""

from random import Random

from conteur.game import commands
from conteur.game.events import Question
from conteur.game.experience import Record
from conteur.game.values import Words
from conteur.rules.loups_garous.cast import ROLES, SPECIAL
from tests.rules.loups_garous.table import HOUR, MINUTE, RULES, START, WOLF, Table, seated
from tests.rules.random_games import Step

MOST_TURNS = 200
HOUSE_RULES = {
    "cards": ["votes", "actions", "both"],
    "inaction_cards": ["public"],
    "votes": ["final"],
    "idle_wolves": ["lots"],
    "tie_without_angel": ["lots"],
    "first_night_starts": ["time_up"],
    "idiot_spared": ["once"],
    "mixed_lovers": ["nobody"],
    "clues": ["review"],
    "night_causes": ["public"],
}


class RandomGame(Table):
    def __init__(self, seed):
        self.dice = dice = Random(seed)
        cast = [WOLF] * dice.randint(1, 3) + [role for role in SPECIAL if dice.random() < 0.7] + ["villageois"] * 2
        dice.shuffle(cast)
        self.seed, self.steps = seed, []
        self.roles = {f"s{place}": role for place, role in enumerate(cast)}
        self.options = {key: dice.choice(values) for key, values in HOUSE_RULES.items() if dice.random() < 0.3}
        self.silence = dice.choice([0, 0.1, 0.4])
        super().__init__(self.new_state(), START + dice.randrange(365 * 24) * HOUR)
        experience = dice.sample(range(100), len(cast))
        self.do(commands.Begin(tuple(map(Record, self.roles, experience))))
        for _ in range(MOST_TURNS):
            if not self.state.winner:
                self._play_turn()

    def new_state(self, roles=None):
        return seated(roles or self.roles, self.options, str(self.seed))

    def decide(self, command):
        told = super().decide(command)
        self.steps.append(Step(command, self.now, told))
        for question in told.all(Question):
            for answer in self.dice.choice(question.choices).commands:
                self.decide(answer)
        return told

    def _play_turn(self):
        dice, state = self.dice, self.state
        self.wait(3 * MINUTE)
        suspects = [self._someone(), self._someone()]
        if state.is_day:
            for seat in [*self.roles, *dice.sample(list(self.roles), 2)]:
                if self._speaks(seat):
                    self.vote(seat, dice.choice(suspects) if dice.random() < 0.95 else None)
        for seat, role in self.roles.items():
            if dice.random() < 0.05:
                self._order(seat, dice.choice(RULES.actions), suspects)
            elif ROLES[role] and self._speaks(seat) and dice.random() < (0.2 if state.is_day or state.hunt else 0.9):
                self._order(seat, dice.choice(ROLES[role]), suspects)
        if state.alive and dice.random() < 0.1:
            self._meddle()
        self.close(late_by=dice.choice([0, 0, 0, 1, 45, 4000]) * MINUTE)

    def _order(self, seat, action, suspects):
        names = action.targets - (action.target_is_optional and self.dice.random() < 0.5)
        targets = [self.dice.choice([*suspects, self._someone()]) for _ in range(names)]
        self.order(seat, " ".join([action.name, *targets]))

    def _meddle(self):
        dice, timer, seat = self.dice, self.state.next_timer(), self.dice.choice(self.state.alive)
        cards = self.state.cards_of(seat)
        corrections = [
            commands.Pardon(seat, cards[0].kind) if cards else commands.Spare(timer.name, (seat,)),
            commands.GiveCard(seat, dice.choice(["inaction", "abstention"]), timer.name),
            commands.MoveDeadline(timer.name, timer.due + HOUR),
            commands.Remove(seat),
            commands.Replace(seat),
            commands.Clue(Words(1, 5)) if self.state.living("tavernier") else commands.AskStanding(seat),
        ]
        self.do(dice.choice(corrections))

    def _someone(self):
        return self.dice.choice(self.state.alive if self.dice.random() < 0.95 else list(self.roles))

    def _speaks(self, seat):
        return self.dice.random() >= (self.silence if seat in self.state.alive else 0.9)
