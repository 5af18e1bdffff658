"""Whatever a text of Challenges tells its reader to type is understood, at the moment when he reads it."""

import re
from copy import deepcopy
from functools import partial
from typing import get_args

import pytest

from conteur.dialects import Message, Setting
from conteur.dialects.challenges import ChallengesDialect
from conteur.dialects.challenges.events import PlayerHelp
from conteur.dialects.challenges.storyteller.events import LineRefused, StorytellerHelp
from conteur.dialects.challenges.storyteller.words import Verb
from conteur.game.commands import Begin, Expire
from conteur.game.events import Refusal
from conteur.game.values import MASTER
from conteur.rules.challenges import Challenges, commands, events
from conteur.rules.challenges.options import ChallengesOptions
from conteur.rules.challenges.sheets import Ability, Pair, Sheet
from conteur.service import notices
from tests.story.city_of_challenges import LANGUAGES, told
from tests.story.tables import NOW

ABILITIES = (Ability("Armes à feu", 2), Ability("Esquive", 1))
SETTING = Setting({"ana": ["Anne"], "luc": ["Luc"]}, lambda link: link)
# A deed is recalled between brackets, and a scene is named after that word.
EXAMPLE = re.compile("(?<!\\()(?<!scène )(?<!scene )(?<!escena )[«“]\xa0?(.*?)\xa0?[»”]")
DECLARES = ["DeclareAction", "SkipRound"]
ANYBODY = {"fr": "Untel", "en": "Doe", "es": "Fulano"}
# What the examples in the help call a character, a guard, a scene and two abilities.
IN_THE_HELP = {
    "fr": ("Lucrèce", "Garde", "Taverne", "Bagarre", "Esquive"),
    "en": ("Lucretia", "Guard", "Tavern", "Brawl", "Dodge"),
    "es": ("Lucrecia", "Guardia", "Taberna", "Pelea", "Esquivar"),
}


class Evening:
    """Inès, played by `seat`, faces whoever the examples name."""

    def __init__(self, language, seat="ana", scene=True, approved=True, **house):
        self.language, self.foe, self.seat, self.said, self.now = language, ANYBODY[language], seat, [], NOW
        self.state = Challenges().new_game(("ana", "luc"), None, ChallengesOptions(language=language, **house), "seed")
        sheets = (Sheet("Inès", seat, 4, 3, 5, 1, ABILITIES), Sheet(self.foe, "luc", 4, 3, 6, 0, ABILITIES))
        self.do(Begin(), commands.SetSheets(sheets))
        if approved:
            self.do(commands.ApprovePairs((Pair("Armes à feu", "physical"),)))
        if scene:
            self.do(commands.OpenScene("Le Quai", None, ("Inès", self.foe)))

    def do(self, *given):
        self.said += [event for command in given for event in Challenges().apply(self.state, command, self.now)]
        return self

    def attacked(self, with_sign="rock"):
        deed = commands.Deed("physical", "Il tire", "Inès", with_sign)
        return self.do(commands.SkipRound(self.seat, "Inès"), commands.DeclareAction("luc", self.foe, deed))

    def throws(self, sign):
        return self.do(commands.ThrowSign(self.seat, "Inès", sign))

    def retested(self):
        return self.attacked().throws("paper").do(commands.AskRetest("luc", self.foe, "Armes à feu"))

    def last(self, kind):
        return next(e for e in reversed(self.said) if isinstance(e, kind) and getattr(e, "to", self.seat) == self.seat)

    def reminder(self):
        (timer,) = self.state.timers.values()
        debt = next(debt for debt in Challenges().debts(self.state, timer) if debt.seat == self.seat)
        return notices.Reminder(self.seat, timer.turn, timer.due, debt, False)

    def readings(self, *shown, by=None):
        """What each example does, when it alone is sent."""
        found = []
        for example in EXAMPLE.findall("\n".join(told(each, language=self.language) for each in shown)):
            understood = ChallengesDialect().understand(
                self.state, Message(by or self.seat, example, self.now), SETTING
            )
            answers = [*understood.says, *deepcopy(self).do(*understood.commands).said[len(self.said) :]]
            assert not any(isinstance(each, Refusal) for each in answers), (example, answers)
            assert not understood.asks, (example, answers)
            found.append(" ".join(type(each).__name__ for each in understood.commands or understood.says))
        return found


@pytest.fixture(params=LANGUAGES)
def an_evening(request):
    return partial(Evening, request.param)


@pytest.mark.parametrize("seat", ["ana", MASTER])
def test_the_examples_in_each_prompt(an_evening, seat):
    throws = ["ThrowSign"] * (1 if seat == MASTER else 3)
    for evening, prompt, meant in (
        (an_evening(seat), events.DeclarationWanted, DECLARES),
        (an_evening(seat).attacked(), events.ThrowWanted, throws),
        (an_evening(seat).attacked().throws("scissors"), events.RetestOffered, ["AskRetest", "PassWindow"]),
        (an_evening(seat).retested(), events.CounterOffered, ["CounterRetest", *throws]),
    ):
        assert evening.readings(evening.last(prompt)) == meant


@pytest.mark.parametrize("seat", ["ana", MASTER])
def test_the_examples_for_a_loser_with_no_points(an_evening, seat):
    evening = an_evening(seat).do(*(commands.SetRemaining("Inès", 0, ability=each.name) for each in ABILITIES))
    evening.attacked().throws("scissors")
    assert evening.readings(evening.last(events.RetestOffered)) == ["PassWindow", "StandingAnswer"]


def test_the_examples_in_each_reminder(an_evening):
    for evening, meant in (
        (an_evening(), DECLARES),
        (an_evening().attacked(), ["ThrowSign"] * 3),
        (an_evening().attacked().throws("scissors"), ["PassWindow"]),
        (an_evening().retested(), ["PassWindow"]),
    ):
        assert evening.readings(evening.reminder()) == [*meant, "AskSheet"]


@pytest.mark.parametrize("scene", [True, False])
def test_the_shortcuts_in_the_welcome(an_evening, scene):
    evening = an_evening(scene=scene)
    shortcuts = ["DeclareAction", "LeaveSigns", "StandingAnswer", "StandingAnswer", "AskSheet", "PlayerHelp"]
    assert evening.readings(evening.last(events.ChronicleOpened)) == shortcuts
    assert evening.readings(evening.last(events.SheetShown)) == [*shortcuts, "DeclareAction"]


def test_the_examples_in_a_refusal(an_evening):
    idle = an_evening(scene=False).throws("rock")
    assert idle.readings(idle.last(events.MoveRefused)) == ["LeaveSigns"]
    waiting = an_evening().attacked().throws("scissors").do(*[commands.AskRetest("ana", "Inès", "Esquive")] * 2)
    assert waiting.readings(waiting.last(events.MoveRefused)) == ["CancelMove"]


def test_the_examples_in_the_storytellers_questions(an_evening):
    searching = an_evening().do(commands.DeclareAction("ana", "Inès", commands.Deed("mental", "Elle fouille")))
    assert searching.readings(searching.last(events.OppositionWanted), by=MASTER) == ["SetOpposition"] * 2

    asking = an_evening(approved=False).retested()
    how = notices.HowToAnswer(1, ("yes", "always", "no"), None)
    assert asking.readings(asking.last(events.ApprovalWanted), how, by=MASTER) == ["RuleOnAbility"] * 3

    silent = an_evening(on_silence="ask")
    (timer,) = silent.state.timers.values()
    silent.now = timer.due
    silent.do(Expire(timer.name))
    assert silent.readings(silent.last(events.SilenceToSettle), by=MASTER) == ["MoveSceneOn", "GiveSceneTime"]


def at_the_tavern(an_evening):
    evening = an_evening(scene=False, approved=False)
    lady, guard, tavern, *abilities = IN_THE_HELP[evening.language]
    able = tuple(Ability(name, 2) for name in abilities)
    cast = ((lady, "ana"), ("Luc", "luc"), (guard, MASTER))
    evening.do(commands.DropSheet("Inès"), commands.DropSheet(evening.foe))
    evening.do(commands.SetSheets(tuple(Sheet(name, seat, 4, 3, 5, 1, able) for name, seat in cast)))
    return evening.do(commands.OpenScene(tavern, None, (lady, "Luc", guard)))


def test_the_examples_in_the_players_help(an_evening):
    evening = at_the_tavern(an_evening)
    for example in EXAMPLE.findall(told(PlayerHelp("ana", ()), language=evening.language)):
        understood = ChallengesDialect().understand(evening.state, Message("ana", example, NOW), SETTING)
        assert understood.commands or understood.asks, example


def test_the_examples_in_the_storytellers_help_and_refusals(an_evening):
    """Most have nothing to act on at this moment, so the rules may refuse them: but the words are all known."""
    evening = at_the_tavern(an_evening)
    lady, guard, _, ability, _ = IN_THE_HELP[evening.language]
    evening.do(commands.SkipRound("ana", lady), commands.SkipRound(MASTER, guard))
    evening.do(commands.DeclareAction("luc", "Luc", commands.Deed("physical", "", lady, "rock")))
    evening.do(commands.ThrowSign("ana", lady, "paper"), commands.AskRetest("luc", "Luc", ability))
    refusals = (LineRefused(MASTER, None, "?", "incomplete", verb) for verb in get_args(Verb))
    shown = "\n".join(told(each, language=evening.language) for each in (StorytellerHelp(MASTER), *refusals))
    setting = Setting({"ana": ["Ana"], "luc": ["Lucas"]}, lambda link: link)
    for example in set(EXAMPLE.findall(shown)) - {"?"}:
        understood = ChallengesDialect().understand(evening.state, Message(MASTER, example, NOW), setting)
        causes = {each.cause for each in understood.says if isinstance(each, LineRefused)}
        assert not understood.is_puzzled, example
        assert causes <= {"rules", "nothing_to_confirm"}, example
