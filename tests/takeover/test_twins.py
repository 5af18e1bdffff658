"""A game is played; its twin is taken over from a table written at the start of a turn, and gets the same moves."""

from copy import deepcopy
from random import Random

import pytest

from conteur.game.commands import Begin, Clue, Delivered, Ruling
from conteur.game.ruleset import decide
from conteur.game.takeover import TakeOver
from conteur.rules import find_rules
from conteur.service.takeover.players import read_players
from tests.rules import random_games as voyages
from tests.rules.loups_garous import random_games as villages

HEADINGS = "player;role;died;cards;used;target;status"


def ship_cells(ship, seat):
    role = ship.players[seat].role
    used = {"justiciera": f"{2 - ship.bullets} bullets", "sectaria": "" if ship.lazaro else "Lázaro"}
    target = {
        "doctora": ship.last_protected,
        "susurrante": ship.whisper and ship.whisper.to,
        "politico": " > ".join(ship.redirect or ()),
    }
    nights = {True: "odd", False: "even", None: "undecided"}[ship.kills_on_odd_nights]
    return role, used.get(role, ""), target.get(role) or "", nights if role == "sectaria" else ""


def village_cells(village, seat):
    role = village.role(seat) if seat == village.angel else village.players[seat].dealt
    marks = {
        "chef": seat == village.chef,
        "lover": seat in village.lovers,
        "angel": seat == village.angel,
        "revealed": seat == village.known_idiot,
        "silenced": seat == village.silenced,
        "failed": role == "salvateur" and not village.last_immune,
    }
    used = [potion for potion in ("heal", "poison") if role == "sorciere" and potion not in village.potions]
    target = village.last_protected if role == "salvateur" else None
    return role, ",".join(used), target or "", ",".join(mark for mark, holds in marks.items() if holds)


def her_table(state, cells_of):
    rows = [HEADINGS]
    for seat in state.players:
        role, *powers = cells_of(state, seat)
        died = [
            f"{each.turn.name} {each.cause}".replace("cupid", "night") for each in state.deaths if each.seat == seat
        ]
        cards = [card.kind for card in state.cards_of(seat) if seat in state.alive]
        rows.append(";".join([seat, role, *(died or [""]), ",".join(cards), *powers]))
    return "\n".join(rows)


def outcome(rules, state):
    deaths = {(death.seat, death.role, death.turn.number, death.cause) for death in state.deaths}
    cards = sorted((card.seat, card.kind) for card in state.cards if card.seat in state.alive)
    return state.winner, deaths, cards, rules.roles(state), rules.overview(state).earned


def renumbered(lines, seats):
    """The played game's seats are named as its players are."""
    return tuple(
        type(line)(
            line.number,
            seats[line.seat],
            {**line.cells, "target": tuple(type(item)(seats[item.word]) for item in line.cells.get("target", ()))},
        )
        for line in lines
    )


def play_twins(name, game, fresh, cells_of):
    """Says whether the game had a turn to take over."""
    rules, played, starts = find_rules(name), deepcopy(fresh), []
    for place, step in enumerate(game.steps):
        awaited = [timer.awaits for timer in played.timers.values()]
        rules.apply(played, step.command, step.now)
        opens_a_turn = isinstance(step.command, Delivered) and step.command.signal in awaited
        is_calm = played.phase in ("day", "night") and not any(death.turn == played.turn for death in played.deaths)
        if opens_a_turn and is_calm and len(played.players) > 2:
            starts.append((place, deepcopy(played)))
    if not starts:
        return False
    place, then = Random(game.seed).choice(starts)
    players, now = read_players(her_table(then, cells_of), rules, None), game.steps[place].now
    records = next(step.command.records for step in game.steps if isinstance(step.command, Begin))
    command = TakeOver(renumbered(players.lines, players.names), then.turn, now, then.closes(then.turn), records)
    twin = decide(rules, fresh, command, now)[0]

    # She enters the orders and the clue that she holds, and waives the first night's mercy.
    twin.orders = list(then.orders)
    for timer in twin.timers.values():
        timer.spared = list(then.timers[timer.name].spared)
    for seat, player in then.players.items():
        twin.players[seat].seated_at = player.seated_at
    for step in game.steps[place + 1 :]:
        is_about_a_clue = isinstance(step.command, Clue) or (isinstance(step.command, Ruling) and name != "titanic")
        if not is_about_a_clue:
            rules.apply(twin, step.command, step.now)
    assert outcome(rules, twin) == outcome(rules, played), game.seed
    return True


SEEDS = [range(25), pytest.param(range(25, 500), marks=pytest.mark.slow)]


@pytest.mark.parametrize("seeds", SEEDS, ids=["few", "many"])
def test_a_voyage_ends_as_its_twin_does(seeds):
    compared = [play_twins("titanic", game, game.new_ship(), ship_cells) for game in map(voyages.RandomGame, seeds)]
    assert sum(compared) > 0.8 * len(seeds)


@pytest.mark.parametrize("seeds", SEEDS, ids=["few", "many"])
def test_a_village_ends_as_its_twin_does(seeds):
    games = map(villages.RandomGame, seeds)
    compared = [play_twins("loups-garous", game, game.new_state(), village_cells) for game in games]
    assert sum(compared) > 0.8 * len(seeds)
