"""What the real rules of Loups-Garous give the story to tell."""

import random
from datetime import timedelta

import pytest

from conteur.game.commands import AskStanding, Begin, Delivered, Expire, Order, Remove, Vote
from conteur.preview.samples.village import HOUSES, TARGETS
from conteur.rules.loups_garous import LoupsGarous
from conteur.rules.loups_garous.events import Chapter, Epilogue
from conteur.rules.loups_garous.orders import open_actions
from tests.story.tables import NOW, SEATS
from tests.story.village import assert_finished, told

CAST = {"ana": "loup-garou", "bruno": "sorciere", "cris": "salvateur", "dora": "voyante"}


class Game:
    def __init__(self, roles, house=HOUSES[0]):
        self.state = LoupsGarous().new_game(SEATS, list(roles.values()), house, "game", roles)
        self.now, self.events = NOW, []
        self.do(Begin())

    def do(self, command):
        events = LoupsGarous().apply(self.state, command, self.now)
        self.events += events
        for signal in dict.fromkeys(event.signal for event in events):
            if signal and not self.state.winner:
                self.do(Delivered(signal, self.now))

    def close(self):
        timer = self.state.next_timer()
        self.now = timer.due
        self.do(Expire(timer.name))
        self.now += timedelta(minutes=1)


def first_dawn(*orders):
    game = Game(dict.fromkeys(SEATS, "villageois") | CAST)
    for by, action, *targets in orders:
        game.do(Order(by, action, tuple(targets), game.now))
    game.close()
    game.close()
    return told(next(event for event in game.events if isinstance(event, Chapter)))


def test_a_quiet_night_reads_the_same_whatever_kept_it_quiet():
    bite, shield = ("ana", "devour", "eloy"), ("cris", "protect", "eloy")
    quiet = first_dawn()
    assert "Personne n'est mort cette nuit." in quiet
    for orders in ([bite, shield], [bite, ("bruno", "heal")], [("bruno", "poison", "eloy"), shield]):
        assert first_dawn(*orders) == quiet


def test_a_bite_and_the_poison_read_the_same():
    bitten = first_dawn(("ana", "devour", "eloy"))
    assert "Yves (Villageois) n'a pas passé la nuit." in bitten
    assert first_dawn(("bruno", "poison", "eloy")) == bitten


@pytest.mark.parametrize("seed", range(len(HOUSES)))
def test_a_whole_game_is_told_in_finished_french(seed):
    dice = random.Random(seed)
    others = ("loup-garou", "cupidon", "institutrice", "tavernier", dice.choice(["ange", "idiot"]))
    game = Game(CAST | dict(zip(SEATS[len(CAST) :], others, strict=True)), HOUSES[seed])
    state = game.state
    if seed == 0:
        game.do(Remove("dora"))
    while not state.winner:
        for seat in dice.sample(state.alive, len(state.alive) * 3 // 4):
            if state.is_day:
                game.do(Vote(seat, dice.choice(state.alive[:3]), game.now, post=str(len(game.events))))
            elif actions := open_actions(state, seat):
                action = dice.choice(actions)
                game.do(Order(seat, action, tuple(dice.sample(state.alive, TARGETS[action])), game.now))
        game.do(AskStanding(dice.choice(SEATS)))
        game.close()
    assert any(isinstance(event, Epilogue) for event in game.events)
    for event in game.events:
        assert_finished(told(event))
