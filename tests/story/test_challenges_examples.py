"""Whatever a text of Challenges tells its reader to type is understood, at the moment when he reads it."""

import re
from copy import deepcopy

import pytest

from conteur.dialects import Message, Setting
from conteur.dialects.challenges import ChallengesDialect
from conteur.game.commands import Begin, Expire
from conteur.game.events import Refusal
from conteur.game.values import MASTER
from conteur.rules.challenges import Challenges, commands, events
from conteur.rules.challenges.options import ChallengesOptions
from conteur.rules.challenges.sheets import Ability, Pair, Sheet
from conteur.service import notices
from tests.story.city_of_challenges import told
from tests.story.tables import NOW

ABILITIES = (Ability("Armes à feu", 2), Ability("Esquive", 1))
SETTING = Setting({"ana": ["Anne"], "luc": ["Luc"]}, lambda link: link)
# A deed is recalled between brackets, and a scene is named after that word.
EXAMPLE = re.compile("(?<!\\()(?<!scène )«\xa0(.*?)\xa0»")
DECLARES = ["DeclareAction", "SkipRound"]


class Evening:
    """Inès, played by `seat`, faces Untel."""

    def __init__(self, seat="ana", scene=True, approved=True, **house):
        self.seat, self.said, self.now = seat, [], NOW
        self.state = Challenges().new_game(("ana", "luc"), None, ChallengesOptions(**house), "seed")
        sheets = (Sheet("Inès", seat, 4, 3, 5, 1, ABILITIES), Sheet("Untel", "luc", 4, 3, 6, 0, ABILITIES))
        self.do(Begin(), commands.SetSheets(sheets))
        if approved:
            self.do(commands.ApprovePairs((Pair("Armes à feu", "physical"),)))
        if scene:
            self.do(commands.OpenScene("Le Quai", None, ("Inès", "Untel")))

    def do(self, *given):
        self.said += [event for command in given for event in Challenges().apply(self.state, command, self.now)]
        return self

    def attacked(self, with_sign="rock"):
        deed = commands.Deed("physical", "Il tire", "Inès", with_sign)
        return self.do(commands.SkipRound(self.seat, "Inès"), commands.DeclareAction("luc", "Untel", deed))

    def throws(self, sign):
        return self.do(commands.ThrowSign(self.seat, "Inès", sign))

    def retested(self):
        return self.attacked().throws("paper").do(commands.AskRetest("luc", "Untel", "Armes à feu"))

    def last(self, kind):
        return next(e for e in reversed(self.said) if isinstance(e, kind) and getattr(e, "to", self.seat) == self.seat)

    def reminder(self):
        (timer,) = self.state.timers.values()
        debt = next(debt for debt in Challenges().debts(self.state, timer) if debt.seat == self.seat)
        return notices.Reminder(self.seat, timer.turn, timer.due, debt, False)

    def readings(self, *shown, by=None):
        """What each example does, when it alone is sent."""
        found = []
        for example in EXAMPLE.findall("\n".join(map(told, shown))):
            understood = ChallengesDialect().understand(
                self.state, Message(by or self.seat, example, self.now), SETTING
            )
            answers = [*understood.says, *deepcopy(self).do(*understood.commands).said[len(self.said) :]]
            assert not any(isinstance(each, Refusal) for each in answers), (example, answers)
            assert not understood.asks, (example, answers)
            found.append(" ".join(type(each).__name__ for each in understood.commands or understood.says))
        return found


@pytest.mark.parametrize("seat", ["ana", MASTER])
def test_the_examples_in_each_prompt(seat):
    throws = ["ThrowSign"] * (1 if seat == MASTER else 3)
    for evening, prompt, meant in (
        (Evening(seat), events.DeclarationWanted, DECLARES),
        (Evening(seat).attacked(), events.ThrowWanted, throws),
        (Evening(seat).attacked().throws("scissors"), events.RetestOffered, ["AskRetest", "PassWindow"]),
        (Evening(seat).retested(), events.CounterOffered, ["CounterRetest", *throws]),
    ):
        assert evening.readings(evening.last(prompt)) == meant


@pytest.mark.parametrize("seat", ["ana", MASTER])
def test_the_examples_for_a_loser_with_no_points(seat):
    evening = Evening(seat).do(*(commands.SetRemaining("Inès", 0, ability=each.name) for each in ABILITIES))
    evening.attacked().throws("scissors")
    assert evening.readings(evening.last(events.RetestOffered)) == ["PassWindow", "StandingAnswer"]


def test_the_examples_in_each_reminder():
    for evening, meant in (
        (Evening(), DECLARES),
        (Evening().attacked(), ["ThrowSign"] * 3),
        (Evening().attacked().throws("scissors"), ["PassWindow"]),
        (Evening().retested(), ["PassWindow"]),
    ):
        assert evening.readings(evening.reminder()) == [*meant, "AskSheet"]


@pytest.mark.parametrize("scene", [True, False])
def test_the_shortcuts_in_the_welcome(scene):
    evening = Evening(scene=scene)
    shortcuts = ["DeclareAction", "LeaveSigns", "StandingAnswer", "StandingAnswer", "AskSheet", "PlayerHelp"]
    assert evening.readings(evening.last(events.ChronicleOpened)) == shortcuts
    assert evening.readings(evening.last(events.SheetShown)) == [*shortcuts, "DeclareAction"]


def test_the_examples_in_a_refusal():
    idle = Evening(scene=False).throws("rock")
    assert idle.readings(idle.last(events.MoveRefused)) == ["LeaveSigns"]
    waiting = Evening().attacked().throws("scissors").do(*[commands.AskRetest("ana", "Inès", "Esquive")] * 2)
    assert waiting.readings(waiting.last(events.MoveRefused)) == ["CancelMove"]


def test_the_examples_in_the_storytellers_questions():
    searching = Evening().do(commands.DeclareAction("ana", "Inès", commands.Deed("mental", "Elle fouille")))
    assert searching.readings(searching.last(events.OppositionWanted), by=MASTER) == ["SetOpposition"] * 2

    asking = Evening(approved=False).retested()
    how = notices.HowToAnswer(1, ("yes", "always", "no"), None)
    assert asking.readings(asking.last(events.ApprovalWanted), how, by=MASTER) == ["RuleOnAbility"] * 3

    silent = Evening(on_silence="ask")
    (timer,) = silent.state.timers.values()
    silent.now = timer.due
    silent.do(Expire(timer.name))
    assert silent.readings(silent.last(events.SilenceToSettle), by=MASTER) == ["MoveSceneOn", "GiveSceneTime"]
