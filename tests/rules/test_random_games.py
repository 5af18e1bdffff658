"""What must hold in any game. A failure names its seed: `RandomGame(seed).steps` is that game."""

import json
from collections import Counter
from contextlib import contextmanager
from dataclasses import replace
from random import Random

from pydantic import TypeAdapter

from conteur.game.commands import Expire, Order, Vote, command_from_json, to_json
from conteur.game.events import PublicEvent, Refusal
from conteur.game.ruleset import decide
from conteur.game.values import RuleError
from conteur.rules.titanic.events import Epilogue, Opening, Receipt
from conteur.rules.titanic.state import Ship
from tests.rules.random_games import RandomGame
from tests.rules.referee import Referee
from tests.rules.table import RULES, Told

SHIP = TypeAdapter(Ship)
RARE = {
    "blue",
    "green",
    "nobody",
    "a killer is forestalled",
    "a protected Stripper blocks a killer",
    "a weightless vote",
    "the Político breaks a tie",
    "the ship reaches port",
    "the Stripper dies of her visit",
}


@contextmanager
def playing(seed):
    try:
        yield RandomGame(seed)
    except Exception as error:
        error.add_note(f"seed {seed}")
        raise


def test_games_end_and_a_second_reading_of_the_rules_agrees_at_every_step():
    seen = Counter()
    for seed in range(500):
        with playing(seed) as game:
            referee = Referee(game.roles, game.ship.options)
            for step in game.steps:
                referee.follow(step)
            assert game.winner == referee.winner is not None
        seen += referee.seen + Counter([game.winner])
    assert set(seen) == RARE


def test_the_order_of_arrival_changes_no_outcome():
    def outcomes(game):
        return [step.told for step in game.steps if isinstance(step.command, Expire)]

    for seed in range(2000, 2100):
        with playing(seed) as game:
            assert outcomes(game) == outcomes(RandomGame(seed, arrival=1))


def test_no_post_before_the_epilogue_holds_the_role_of_a_living_player():
    for seed in range(3000, 3100):
        with playing(seed) as game:
            ship = game.new_ship()
            for step in game.steps:
                told = Told(RULES.apply(ship, step.command, step.now))
                hidden = {ship.players[seat].role for seat in ship.alive} - {death.role for death in ship.deaths}
                for post in told.public:
                    # The house options, which are public, can name roles.
                    facts = post.aboard if isinstance(post, Opening) else post
                    text = "" if isinstance(post, Epilogue) else json.dumps(to_json(facts))
                    assert not [role for role in hidden if role in text]


def test_a_game_stored_at_every_step_is_the_same_game_and_decide_leaves_its_input_alone():
    for seed in range(4000, 4015):
        with playing(seed) as game:
            stored = SHIP.dump_json(game.new_ship())
            for step in game.steps:
                before = SHIP.validate_json(stored)
                command = command_from_json(json.loads(json.dumps(to_json(step.command))))
                after, events = decide(RULES, before, command, step.now)
                assert SHIP.dump_json(before) == stored
                assert events == step.told
                assert json.loads(json.dumps([to_json(event) for event in events])) == list(map(to_json, step.told))
                stored = SHIP.dump_json(after)
            assert SHIP.validate_json(stored) == game.ship


def test_no_receipt_or_refusal_depends_on_what_another_player_did_in_secret():
    """One player's orders are lost. Until that shows in what somebody is told, he gets the same replies."""
    compared = 0
    for seed in range(5000, 5200):
        with playing(seed) as game:
            compared += compare_replies(game, Random(seed).choice(list(game.roles)))
    assert compared > 2500


def compare_replies(game, muted):
    real, twin, compared = game.new_ship(), game.new_ship(), 0
    in_the_dark = set(game.roles) - {muted}
    for step in game.steps:
        command = step.command
        RULES.apply(real, command, step.now)
        if isinstance(command, Order) and command.by == muted:
            command = replace(command, action="cancel", targets=(), text=None)
        try:
            told = Told(RULES.apply(twin, command, step.now))
        except RuleError:
            break  # The game master corrects something that did not happen in this game.
        if isinstance(command, Order | Vote) and command.by in in_the_dark:
            assert told.all(Receipt | Refusal) == step.told.all(Receipt | Refusal)
            assert told.public == step.told.public
            compared += 1
        elif told.all(PublicEvent) != step.told.all(PublicEvent):
            break
        in_the_dark = {seat for seat in in_the_dark if told == step.told or told.to(seat) == step.told.to(seat)}
        if real.bullets != twin.bullets:
            # A blocked shot spends no bullet, so a third shot being taken does tell her of the block.
            in_the_dark.discard(real.holder("justiciera"))
    return compared
