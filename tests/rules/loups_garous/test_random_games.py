"""What must hold in any game. A failure names its seed: `RandomGame(seed).steps` is that game."""

import json
from collections import Counter
from dataclasses import replace
from random import Random

from pydantic import TypeAdapter

from conteur.game.commands import Clue, Order, Ruling, command_from_json, to_json
from conteur.game.events import RoomEvent
from conteur.game.ruleset import decide
from conteur.rules.loups_garous.events import Epilogue, InLove
from conteur.rules.loups_garous.state import Village
from tests.rules.loups_garous.random_games import RandomGame
from tests.rules.loups_garous.referee import Referee
from tests.rules.loups_garous.table import RULES, WOLF, Told

VILLAGE = TypeAdapter(Village)
ENDINGS = {"village", "wolves", "lovers", "nobody"}
CAUSES = {"killed", "devoured", "poisoned", "lynched", "tie", "grief", "scurvy", "removed"}
UNSEEN_ROLES = (WOLF, "voyante", "sorciere", "salvateur", "tavernier", "villageois")
"""Those whose holder shows in no public fact while he lives."""


def tally(check, seeds):
    seen = Counter()
    for seed in seeds:
        try:
            seen.update(check(RandomGame(seed)))
        except Exception as error:
            error.add_note(f"seed {seed}")
            raise
    return seen


def refereed(game):
    referee = Referee(game.roles, game.state.options)
    for step in game.steps:
        referee.follow(step)
    assert game.state.winner == referee.winner is not None
    return [*referee.seen, referee.winner]


def test_games_end_and_a_second_reading_of_the_rules_agrees_at_every_step():
    assert set(tally(refereed, range(300))) == ENDINGS | CAUSES | {"a healing", "a new Angel"}


def behind_closed_doors(game):
    state, lovers = game.new_state(), set()
    names = [room.name for room in RULES.rooms(state)]
    for step in game.steps:
        RULES.apply(state, step.command, step.now)
        lovers |= {event.to for event in step.told.all(InLove)}
        rooms = {room.name: set(room.seats) for room in RULES.rooms(state)}
        assert list(rooms) == names
        for name, seats in rooms.items():
            holders = {seat for seat, role in game.roles.items() if role == name.replace("loups", WOLF)}
            assert seats <= (lovers if name == "amoureux" else holders) & set(state.alive)
        yield from (event.room for event in step.told.all(RoomEvent))
    assert not any(rooms.values())


def test_a_room_holds_only_living_players_who_belong_there():
    assert set(tally(behind_closed_doors, range(1000, 1040))) == {"loups", "tavernier"}


def against_a_twin(game):
    """In the twin, two players have swapped roles, the seer is idle, and no order that was refused was ever sent."""
    if game.options.get("cards") in ("actions", "both") or "idle_wolves" in game.options:
        return
    lovers = {event.to for step in game.steps for event in step.told.all(InLove)}
    seats = [seat for seat, role in game.roles.items() if role in UNSEEN_ROLES and seat not in lovers]
    if len(seats) < 2:
        return
    one, other = Random(game.seed).sample(seats, 2)
    swap = {one: other, other: one}
    twin = game.new_state({seat: game.roles[swap.get(seat, seat)] for seat in game.roles})
    has_a_wolf = WOLF in (game.roles[one], game.roles[other])
    for step in game.steps:
        command = step.command
        if isinstance(command, Order):
            if step.told.refused or game.roles[command.by] == "voyante":
                assert not step.told.public
                continue
            if has_a_wolf and command.action == "devour" and command.targets[0] in swap:
                return
            command = replace(command, by=swap.get(command.by, command.by))
        if isinstance(command, Clue | Ruling):
            assert not step.told
            continue
        if set(swap) & set(Told(step.told).deaths) or step.told.all(Epilogue):
            return
        assert Told(RULES.apply(twin, command, step.now)).public == step.told.public
        yield from (type(event).__name__ for event in step.told.public)


def test_games_that_differ_only_in_hidden_facts_look_the_same():
    compared = tally(against_a_twin, range(2000, 2200))
    assert min(compared["Chapter"], compared["VerdictGiven"], compared["FirstNight"]) > 50


def stored_at_every_step(game):
    stored = VILLAGE.dump_json(game.new_state())
    for step in game.steps:
        before = VILLAGE.validate_json(stored)
        after, events = decide(
            RULES, before, command_from_json(json.loads(json.dumps(to_json(step.command)))), step.now
        )
        assert VILLAGE.dump_json(before) == stored
        assert json.loads(json.dumps([to_json(event) for event in events])) == list(map(to_json, step.told))
        stored = VILLAGE.dump_json(after)
    return [VILLAGE.validate_json(stored) == game.state]


def test_a_game_stored_at_every_step_is_the_same_game():
    assert tally(stored_at_every_step, range(3000, 3006)) == {True: 6}
