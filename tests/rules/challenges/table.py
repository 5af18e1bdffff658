"""A chronicle with three players and one character of the storyteller's."""

from datetime import UTC, datetime, timedelta

from conteur.game.commands import Begin, Expire
from conteur.game.ruleset import decide
from conteur.game.values import MASTER
from conteur.rules.challenges import Challenges
from conteur.rules.challenges import commands as c
from conteur.rules.challenges.events import ActionUnplayed, ChallengeResult, MoveRefused
from conteur.rules.challenges.options import ChallengesOptions
from conteur.rules.challenges.queries import awaited_in
from conteur.rules.challenges.sheets import Ability, Pair, Sheet

RULES = Challenges()
START = datetime(2030, 3, 4, 12, tzinfo=UTC)
INN, DOCKS = "Auberge", "Quais"
SHEETS = (
    Sheet("Aude", "ana", 4, 3, 5, 2, (Ability("Tir", 2), Ability("Mêlée", 1)), "f"),
    Sheet("Basile", "bob", 4, 1, 6, 1, (Ability("Esquive", 2), Ability("Bagarre", 1))),
    Sheet("Côme", "cyr", 1, 0, 2),
    Sheet("Garde", MASTER, 6, 2, 2, 0, (Ability("Hallebarde", 1),)),
)
PAIRS = (Pair("Tir", "physical"), Pair("Esquive", "physical"))


def of(kind, events):
    return [event for event in events if isinstance(event, kind)]


def one(kind, events):
    (event,) = of(kind, events)
    return event


class Table:
    def __init__(self, *cast, seed="seed", **options):
        self.now, self.log = START, []
        self.state = RULES.new_game(["ana", "bob", "cyr"], None, ChallengesOptions(**options), seed)
        for command in (c.SetSheets(SHEETS), c.ApprovePairs(PAIRS), Begin()):
            self.do(command)
        if cast:
            self.do(c.OpenScene(INN, "https://forum.example/t/2", cast))

    def send(self, command):
        self.now += timedelta(minutes=1)
        self.state, events = decide(RULES, self.state, command, self.now)
        self.log += events
        return events

    def do(self, command):
        events = self.send(command)
        assert not of(MoveRefused, events)
        return events

    def refusal(self, command):
        before = self.state
        (refusal,) = self.send(command)
        assert isinstance(refusal, MoveRefused)
        assert self.state == before
        return refusal

    def move(self, kind, name, *details, **more):
        return kind(self.state.characters[name].seat, name, *details, **more)

    def play(self, kind, name, *details, **more):
        return self.do(self.move(kind, name, *details, **more))

    def refuses(self, kind, name, *details, **more):
        return self.refusal(self.move(kind, name, *details, **more)).reason

    def declare(self, name, against=None, sign=None, nature="physical", **more):
        return self.play(c.DeclareAction, name, c.Deed(nature, "agit", against, sign), **more)

    def fight(self, actor, defender, own, other, nature="physical"):
        """A quick challenge, up to its first result."""
        self.declare(actor, defender, own, nature, quick=True)
        return self.play(c.ThrowSign, defender, other)

    def never_retest(self):
        for name in self.state.characters:
            self.play(c.StandingAnswer, name, no_retest=True)

    def time_out(self):
        timer = self.state.next_timer()
        self.now = timer.due
        return self.do(Expire(timer.name))

    def pool(self, name, nature="physical"):
        return self.state.characters[name].pool(nature)

    def points(self, name, ability):
        return self.state.characters[name].points(ability)

    @property
    def awaited(self):
        scenes = self.state.scenes.values()
        return [(each.character.name, each.step) for scene in scenes for each in awaited_in(self.state, scene)]

    @property
    def outcomes(self):
        return [
            (event.action.actor.name, event.outcome)
            for event in self.log
            if isinstance(event, ActionUnplayed) or (isinstance(event, ChallengeResult) and event.final)
        ]
