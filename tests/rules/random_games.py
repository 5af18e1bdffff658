"""Whole games played by a careless table under a meddling game master. The seed decides everything."""

from dataclasses import dataclass
from datetime import datetime
from random import Random

from conteur.game.commands import (
    Begin,
    Command,
    GiveCard,
    MoveDeadline,
    Order,
    Pardon,
    Remove,
    Replace,
    Spare,
    Vote,
)
from conteur.game.events import Question
from conteur.game.values import Words
from tests.rules.table import HOUR, MINUTE, RULES, SECOND, Table, Told, seated

MOST_TURNS = 60
ACTIONS = {
    "sectaria": ["kill", "kill", "spy", "block"],
    "stripper": ["block"],
    "espia": ["spy"],
    "ermitano": ["watch"],
    "doctora": ["protect"],
    "susurrante": ["whisper"],
    "justiciera": ["kill", "kill", "pass"],
    "politico": ["redirect"],
    "hibrido": ["kill"],
    "asesino": ["kill"],
}
ANY_ACTION = ["kill", "spy", "block", "watch", "protect", "whisper", "redirect", "pass", "cancel"]
HOUSE_RULES = {
    "stripper_killed_by": ["blue"],
    "dead_detectors_learn": [False],
    "may_pass": [[], ["doctora", "sectaria", "asesino"]],
    "inaction_cards": ["public"],
    "unbroken_tie": ["nobody", "master"],
    "politico_hour": ["always"],
    "night": ["12h"],
    "closes_at": ["21:00"],
}


@dataclass
class Step:
    command: Command
    now: datetime
    told: Told


class RandomGame(Table):
    """`arrival` changes only the order in which each batch of messages reaches the rules."""

    def __init__(self, seed, arrival=0):
        self.dice, self.post_office = Random(seed), Random(f"{seed} {arrival}")
        dice = self.dice
        extras = [role for role in ACTIONS if role not in ("sectaria", "asesino") and dice.random() < 0.75]
        cast = ["sectaria", *extras, *["pasajero"] * dice.randint(0 if extras else 1, 2)]
        dice.shuffle(cast)
        self.seed, self.steps = seed, []
        self.roles = {f"s{place}": role for place, role in enumerate(cast)}
        self.options = {key: dice.choice(values) for key, values in HOUSE_RULES.items() if dice.random() < 0.25}
        self.silence = dice.choice([0, 0.05, 0.1, 0.5])
        super().__init__(self.new_ship())
        self.do(Begin())
        for _ in range(MOST_TURNS):
            if not self.winner:
                self._play_turn()

    def new_ship(self):
        return seated(self.roles, self.options, str(self.seed))

    def order_from(self, seat, action=None):
        dice, role = self.dice, self.ship.players[seat].role
        action = action or dice.choice(ACTIONS.get(role, ANY_ACTION) if dice.random() < 0.9 else ANY_ACTION)
        targets = tuple(self._someone() for _ in range({"pass": 0, "cancel": 0, "redirect": 2}.get(action, 1)))
        if role == "justiciera" and action == "kill" and dice.random() < 0.4:
            targets = (self.ship.holder("sectaria"),)
        return Order(seat, action, targets, self._tick(), Words(len(self.steps), 9) if action == "whisper" else None)

    def _play_turn(self):
        dice, ship = self.dice, self.ship
        self.wait(3 * MINUTE)
        if ship.phase == "tiebreak":
            batch = [self.order_from(seat, "tiebreak") for seat in [ship.holder("politico") or "s0"] * 2]
        elif ship.phase == "day":
            suspects = [self._someone(), self._someone()]
            voters = [seat for seat in ship.players if self._speaks(seat)] + dice.sample(list(ship.players), 1)
            batch = [Vote(seat, dice.choice(suspects), self._tick(), str(self.now)) for seat in voters]
            batch += [self.order_from(seat) for seat in ship.players if dice.random() < 0.15]
        else:
            senders = [seat for seat in ship.alive if ship.players[seat].role in ACTIONS and self._speaks(seat)]
            senders += [seat for seat in ship.players if dice.random() < 0.15]
            batch = [self.order_from(seat) for seat in senders]
        if ship.whisper and dice.random() < 0.5:
            words = Words(len(self.steps), dice.randint(1, 4), names_a_role=dice.random() < 0.3)
            batch.append(Order(ship.whisper.to, "answer", (), self._tick(), words))
        self.post_office.shuffle(batch)
        told = Told(event for command in batch for event in self.do(command))
        if ship.phase != "tiebreak" and dice.random() < 0.15:
            self._meddle()
        self._answer(told)
        self._answer(self.close())

    def _meddle(self):
        dice, timer, seat = self.dice, self.ship.next_timer(), self.dice.choice(self.ship.alive)
        cards = self.ship.cards_of(seat)
        corrections = [
            Pardon(seat, cards[0].kind) if cards else Spare(timer.name, (seat,)),
            GiveCard(seat, dice.choice(["inaction", "abstention"]), timer.name),
            MoveDeadline(timer.name, timer.due + HOUR),
            Remove(seat),
            Replace(seat),
        ]
        self.do(dice.choice(corrections))

    def _answer(self, told):
        for question in told.all(Question):
            for command in self.dice.choice(question.choices).commands:
                self.do(command)

    def _someone(self):
        return self.dice.choice(self.ship.alive if self.dice.random() < 0.9 else list(self.ship.players))

    def _speaks(self, seat):
        return self.dice.random() >= (self.silence if seat in self.ship.alive else 0.6)

    def _tick(self):
        self.wait(SECOND)
        return self.now

    def _decide(self, command):
        # In place: copying the state at every step would make thousands of games too slow.
        told = Told(RULES.apply(self.ship, command, self.now))
        self.steps.append(Step(command, self.now, told))
        return told
