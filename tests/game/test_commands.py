import json
from datetime import UTC, datetime

import pytest

from conteur.game import commands
from conteur.game.values import Words
from conteur.rules import find_rules, installed_rules

NOW = datetime(2031, 6, 2, 20, 0, 0, 1234, tzinfo=UTC)
SAMPLES = [
    commands.Join("ana"),
    commands.Order("ana", "whisper", ("bea",), NOW, Words(7, 3, names_a_role=True)),
    commands.Order("ana", "pass", (), NOW),
    commands.Vote("ana", "bea", NOW, "12", admitted=True),
    commands.Unvote("ana", NOW, "12"),
    commands.SpoiledVote("ana", "ambiguous", NOW, "12", ("bea", "eva")),
    commands.VoteAltered("ana", "12", deleted=True),
    commands.AskStanding("ana"),
    commands.Begin(),
    commands.Expire("night-1"),
    commands.Delivered("chapter-1", NOW),
    commands.MoveDeadline("day-1", NOW),
    commands.Spare("day-1", ("ana",)),
    commands.GiveCard("ana", "inaction", "night-1"),
    commands.Pardon("ana"),
    commands.Remove("ana"),
    commands.Replace("ana", clear_cards=True),
    commands.SetVote("ana", "bea", NOW),
    commands.End("green"),
    commands.Ruling("answer-7", "yes"),
    commands.Clue(Words(3, 8)),
]


@pytest.mark.parametrize("command", SAMPLES, ids=lambda command: type(command).__name__)
def test_a_command_comes_back_from_the_journal_as_it_went_in(command):
    assert commands.command_from_json(json.loads(json.dumps(commands.to_json(command)))) == command


def test_every_command_has_a_sample():
    kinds = commands.Command.__subclasses__()
    assert {type(command) for command in SAMPLES} == {kind for kind in kinds if kind.__module__ == commands.__name__}


def test_no_two_commands_of_the_installed_rules_share_a_name():
    for name in installed_rules():
        find_rules(name)
    names = [kind.__name__ for kind in commands.Command.__subclasses__()]
    assert len(set(names)) == len(names) > len(SAMPLES)
