"""A stage, and whole games played through the real rules, for the story to tell."""

import random
from datetime import timedelta
from functools import cache
from zoneinfo import ZoneInfo

from conteur.game.commands import AskStanding, Begin, Delivered, Expire, Order, Vote
from conteur.game.values import Words
from conteur.preview.cast import NOW, SEATS
from conteur.rules.titanic import Titanic
from conteur.rules.titanic.options import TitanicOptions
from conteur.rules.titanic.orders import ACTIONS, open_actions
from conteur.rules.titanic.state import Player, Ship
from conteur.story.markup import write
from conteur.story.narrator import Narrator
from conteur.story.stage import Person, Stage

WHISPER = "No te fíes del contramaestre"
PEOPLE = {
    "ana": Person("Ana", "La Condesa", "f"),
    "bruno": Person("Bruno", "El Capitán", "m"),
    "cris": Person("cris_88"),
    "dora": Person("Dora", None, "f"),
    "eloy": Person("Eloy", "Lord Pemberton", "m"),
    "fran": Person("Fran", "Doc Salazar"),
    "gala": Person("Gala", "Madame Zora", "f"),
    "oscar": Person("Óscar", None, "m"),
    "inigo": Person("Íñigo", None, "m"),
    "master": Person("Marisa"),
}


@cache
def narrator():
    return Narrator("titanic", "es")


def stage(**changes):
    usual = {
        "game": "Titanic IV",
        "zone": ZoneInfo("Europe/Madrid"),
        "seed": "story",
        "people": PEOPLE,
        "post_url": lambda post: f"https://foro.example/viewtopic.php?p={post}#p{post}",
        "text_of": lambda _: WHISPER,
        "topic_url": "https://foro.example/viewtopic.php?t=7",
    }
    return Stage(**usual | changes)


def told(event, markup="plain", **changes):
    return write(narrator().tell(event, stage(**changes)), markup)


class Game:
    def __init__(self, ship):
        self.ship, self.now, self.events = ship, NOW, []
        self.do(Begin())

    @classmethod
    def of(cls, **roles):
        players = {seat: Player(roles.get(seat, "pasajero")) for seat in SEATS}
        return cls(Ship(seed="game", options=TitanicOptions(), players=players))

    def do(self, command):
        events = Titanic().apply(self.ship, command, self.now)
        self.events += events
        for signal in dict.fromkeys(event.signal for event in events):
            if signal and not self.ship.winner:
                self.do(Delivered(signal, self.now))

    def order(self, by, action, *targets):
        text = Words(1, 3) if action in ("whisper", "answer") else None
        self.do(Order(by, action, targets, self.now, text))

    def vote(self, **targets):
        for by, target in targets.items():
            self.do(Vote(by, target, self.now, post=str(len(self.events))))

    def close(self):
        timer = self.ship.next_timer()
        self.now = timer.due
        self.do(Expire(timer.name))
        self.now += timedelta(minutes=3)

    def last(self, kind):
        return next(event for event in reversed(self.events) if isinstance(event, kind))


def random_game(seed):
    dice = random.Random(seed)
    game = Game(Titanic().new_game(SEATS, None, TitanicOptions(), str(seed)))
    ship, arity = game.ship, {action.name: action.targets for action in ACTIONS}
    while not ship.winner:
        if ship.phase == "night":
            for seat in ship.alive:
                if (actions := open_actions(ship, seat)) and dice.random() < 0.9:
                    action = dice.choice(actions)
                    game.order(seat, action, *dice.choices(ship.alive, k=arity[action]))
        elif ship.phase == "day":
            suspects = dice.choices(ship.alive, k=3)
            game.vote(**{seat: dice.choice(suspects) for seat in SEATS if dice.random() < 0.8})
            game.do(AskStanding(dice.choice(SEATS)))
        game.close()
    return game
