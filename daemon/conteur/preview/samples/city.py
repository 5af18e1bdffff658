"""Every event of Challenges, with each reason and outcome that changes its wording."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import product
from typing import Any, get_args

from conteur.game.cards import Debt
from conteur.game.events import DeadlineMoved, Event
from conteur.game.values import MASTER, Turn
from conteur.preview.cast import NOW
from conteur.preview.samples.common import (
    BOTH,
    literals,
)
from conteur.rules.challenges import events, records
from conteur.rules.challenges.memories import Bout, Form, Past, Recap, Rivalry
from conteur.rules.challenges.options import ChallengesOptions
from conteur.rules.challenges.records import ActionView, Exchange, Gauge, Initiative, Place, Slot, Spend, Throw
from conteur.rules.challenges.sheets import NATURES, Pair, Who
from conteur.service import notices
from conteur.service.contacts import notices as contact_notices
from conteur.service.rooms import notices as room_notices

INES, BARON, GUARDS = Who("Inès", "ana", "f"), Who("Le Baron", "luc", "m"), Who("Les Vigiles", MASTER)
QUAY, QUICK = Place("Le Quai", "https://forum.example/viewtopic.php?t=9"), Place("#3", quick=True)
TIMED_STEPS: tuple[records.Step, ...] = ("declare", "throw", "retest", "counter")
OUTCOMES = get_args(records.Outcome)
WON = Throw("rock", "scissors", "actor", "signs")
LOST = Throw("rock", "paper", "defender", "signs", drawn=("defender",))
TIES = (
    Throw("paper", "paper", "defender", "pools", (5, 6)),
    Throw("paper", "paper", "actor", "pools"),
    Throw("scissors", "scissors", "defender", "equal_pools", (4, 4)),
    Throw("scissors", "scissors", None, "equal_pools", (4, 4)),
)
HOUSES = (
    ChallengesOptions(),
    ChallengesOptions(
        defender_bids=True, equal_pools="throw_again", tie_pools="hidden", on_silence="ask", time_out="2h"
    ),
)


class Samples:
    """`text` goes wherever a player, the storyteller or a board chooses the words."""

    def __init__(
        self,
        one: Who = INES,
        other: Who = BARON,
        place: Place = QUAY,
        text: str = "Je tente ma chance",
        ability: str = "Esquive",
    ) -> None:
        self.one, self.other, self.place, self.text, self.ability = one, other, place, text, ability
        self.to = one.seat
        self.duel = ActionView(1, one, "physical", text, other)
        self.static = ActionView(2, one, "mental", "", difficulty=4)
        self.loose = ActionView(3, one, "social", text)
        self.extra = replace(self.duel, rank=2, celerity=1)
        self.suffered = ActionView(4, other, "social", text, one)
        self.mine, self.theirs = Spend(one, ability), Spend(other, ability)
        self.gauges = (Gauge(ability, 2, 3), Gauge("Armes à feu", 1, 1))
        self.request = records.Request(1, place, one, "retest", ability, self.duel)
        self.pairs = (Pair(ability, "physical"), Pair("Charme", "social"))

    def all(self) -> list[Event]:
        parts = (self.around, self.results, self.prompts, self.receipts, self.refusals, self.sheets, self.hers)
        return [event for part in (*parts, self.of_the_service) for event in part()]

    def around(self) -> Iterator[Event]:
        place, both = self.place, (self.one, self.other)
        yield from map(events.ChronicleOpened, HOUSES)
        for number, title in enumerate((None, self.text, None), 1):
            yield from (events.ScenarioOpened(number, title), events.ScenarioEnded(number, title))
            renamed = replace(place, scene=place.scene + "s" * number)
            yield from (events.SceneOpened(renamed, both, NOW), events.SceneClosed(renamed))
        yield from (events.ChronicleEnded(2), events.SceneOpened(place, (), None), events.ScenePaused(place, 2))
        for flag in BOTH:
            yield events.CastChanged(place, self.one, flag)
            yield events.WoundNoted(place, self.one, (self.text,), flag)
            yield events.WoundNoted(Place(""), self.other, (self.text, "une entorse"), flag)
        yield from (events.TimeGiven(place, step, NOW) for step in TIMED_STEPS)

    def result(
        self, action: ActionView, *exchanges: Exchange, outcome: Any = "success", final: bool = True, **more: Any
    ) -> events.ChallengeResult:
        more = {"initiative": None, "first": True} | more
        return events.ChallengeResult(self.place, action, exchanges=exchanges, outcome=outcome, final=final, **more)

    def results(self) -> Iterator[Event]:
        one, other = self.one, self.other
        order = (Slot(one, 1), Slot(other, 1), Slot(one, 2))
        for edge in (*get_args(records.Edge), None):
            initiative = Initiative(2, order, 1 if edge else 3, edge, (other,))
            action = {"tier": self.suffered, None: self.extra}.get(edge, self.duel)
            yield self.result(action, Exchange(WON), initiative=initiative)
        for action, throw in product((self.duel, self.static), (LOST, *TIES)):
            outcome = {"actor": "success", "defender": "failure", None: None}[throw.winner]
            yield self.result(action, Exchange(throw), outcome=outcome, final=False, may_retest=one, due=NOW)
        retests = (Exchange(WON, self.mine), Exchange(None, self.mine, self.theirs))
        for exchange in retests:
            yield self.result(self.duel, exchange, first=False, spent=(self.mine, self.theirs), lost_by=other)
        yield self.result(self.static, first=False, outcome="failure", lost_by=one, corrected=True)
        for outcome, number in product(literals(events.ActionUnplayed, "outcome"), range(3)):
            begun = Initiative(1, order[:number], 1, None) if number else None
            yield events.ActionUnplayed(self.place, replace(self.loose, number=number), begun, outcome)

    def stories(self) -> Iterator[Event]:
        """Enough to meet every scene."""
        one, other = self.one, self.other
        for action, nature, outcome, final in product((self.duel, self.static), NATURES, OUTCOMES, BOTH):
            yield self.result(replace(action, nature=nature), outcome=outcome, final=final)
        yield self.result(self.extra, Exchange(None, self.mine, self.theirs), final=False)
        yield self.result(self.extra, Exchange(WON, self.mine), final=False)
        yield self.result(replace(self.extra, defender=None, difficulty=3), narrow=True)
        yield from (self.result(self.duel, retested=how) for how in ("overturned", "upheld", "countered"))
        yield from (self.result(self.duel, past=Past(settled=settled)) for settled in (3, 6, 9))
        for form in (Form(one.name, run=-2), Form(one.name, run=3), Form(one.name, fresh_wound=self.text)):
            yield self.result(self.duel, past=Past(forms=(form,)))
        lost = Bout(1, self.place, self.duel, "failure", narrow=False)
        for score, narrow in (((1, 0), False), ((1, 0), True), ((1, 1), False), ((2, 1), False)):
            rivalry = Rivalry(other.name, one.name, score, replace(lost, narrow=narrow))
            yield self.result(self.duel, past=Past(rivalry=rivalry))
        yield events.ScenarioEnded(1, None, 4, one.name)
        won, forms = Bout(2, QUICK, self.static, "success", False), (Form(one.name, 3, 1), Form(other.name, 1, 3))
        for first, last, score, hurt in ((lost, won, (2, 1), (one.name,)), (won, lost, (2, 2), (one.name, other.name))):
            yield events.ChronicleEnded(
                2, Recap(5, first, last, forms, Rivalry(one.name, other.name, score, lost), hurt)
            )

    def prompts(self) -> Iterator[Event]:
        to, place, one, other = self.to, self.place, self.one, self.other
        for characters, others, due in (((one,), (other,), NOW), ((one,), (), None), ((one, other), (), NOW)):
            yield events.DeclarationWanted(to, place, 1, characters, others, due)
        for action in (self.duel, self.static, self.suffered, replace(self.suffered, text="")):
            for cause in literals(events.ThrowWanted, "cause"):
                for retest in (self.mine, self.theirs) if cause == "retest" else (None,):
                    yield events.ThrowWanted(to, place, one, action, cause, retest, NOW)
        for action, abilities in ((self.duel, self.gauges), (self.suffered, ())):
            for last in (Exchange(LOST), Exchange(None, self.mine, self.theirs)):
                yield events.RetestOffered(to, place, one, action, last, abilities, NOW)
            yield events.CounterOffered(to, place, one, action, self.theirs, abilities, NOW)

    def receipts(self) -> Iterator[Event]:
        to, one, place = self.to, self.one, self.place
        for what in get_args(events.Noted):
            yield events.MoveNoted(to, what, one, place, (self.duel,), 2, self.ability, 1)
        counted: tuple[events.Noted, ...] = ("declared", "cancelled_actions", "signs_left")
        for what, count in product(counted, range(3)):
            yield events.MoveNoted(to, what, one, None, (self.loose, self.extra), count=count)
        yield events.MoveNoted(to, "cancelled_actions", one, QUICK)
        yield from (events.ActionLapsed(to, place, self.duel, why) for why in get_args(events.Lapse))
        for outcome, use in product(literals(events.AbilityRuled, "outcome"), literals(records.Request, "use")):
            yield events.AbilityRuled(to, replace(self.request, use=use), outcome)

    def refusals(self) -> Iterator[Event]:
        reason: events.Reason
        names = {"empty_pool": "social", "trait_staked": "mental", "quick_under_way": "#3"}
        for reason in get_args(events.Reason):
            name = names.get(reason, self.ability)
            yield events.MoveRefused(self.to, reason, self.one.name, name, (self.ability, "Tir"), 2)
        for reason in ("unknown_character", "unknown_scene", "not_in_scene", "celerity_too_high", "too_many_extras"):
            yield events.MoveRefused(self.to, reason, number=0)
        for name in ("social", "celerity", "difficulty"):
            yield events.MoveRefused(self.to, "bad_number", name=name, number=999)
        for reason in ("no_points", "no_such_wound"):
            yield events.MoveRefused(self.to, reason, name="Tir")

    def sheets(self) -> Iterator[Event]:
        place, one = self.place, self.one
        pools = (Gauge("physical", 3, 4, 1), Gauge("social", 0, 2), Gauge("mental", 5, 5))
        awaited = tuple(records.Awaited(place, one, step, NOW, self.duel) for step in get_args(records.Step))
        sealed = (records.Sealed(place, ("rock",), "throw"), records.Sealed(None, ("paper", "rock"), "advance"))
        bare, planned = records.SheetView(one, pools, 0, ()), ((place, self.duel),)
        full = records.SheetView(
            one, pools, 2, self.gauges, (self.text,), True, True, (place, QUICK), awaited[:2], planned, sealed
        )
        for sheet, cause in product((bare, full), literals(events.SheetShown, "cause")):
            yield events.SheetShown(self.to, sheet, cause)
        busy = records.SceneView(place, 2, (one, self.other), 3, awaited, (self.duel, self.static))
        scenes = (busy, records.SceneView(QUICK, 1, (), None, (), ()))
        yield events.ChronicleShown(MASTER, 1, self.text, True, (bare, full), scenes, (self.request,), self.pairs)
        yield events.ChronicleShown(MASTER, 1, None, False, (), (), (), ())

    def hers(self) -> Iterator[Event]:
        place, name = self.place, self.one.name
        for what in get_args(events.Done):
            yield events.StorytellerNoted(MASTER, what, (name, self.ability), place, self.static, 2, self.pairs)
        yield events.StorytellerNoted(MASTER, "remaining_set", (name, "social"), number=1)
        yield events.StorytellerNoted(MASTER, "opposition_set", (), QUICK, self.loose, 0)
        yield events.StorytellerNoted(MASTER, "scene_opened", (), place)
        for action in (self.loose, replace(self.loose, text="")):
            yield events.OppositionWanted(place, action)
            yield events.ApprovalWanted(replace(self.request, action=action, use="counter"))
        yield events.ApprovalWanted(self.request)
        yield from (events.SilenceToSettle(place, 1, step, (self.one, self.other)) for step in TIMED_STEPS)

    def of_the_service(self) -> Iterator[Event]:
        """What the service can say in a game that has no roles, votes or cards."""
        text, turn = self.text, Turn("throw", 1)
        for step, about in zip(TIMED_STEPS, (self.place.scene, "#3", None, "#4"), strict=True):
            yield notices.Reminder(self.to, Turn(step, 1), NOW, Debt(self.to, step, False, False, about), False)
        yield from (DeadlineMoved(turn, NOW), notices.Delayed(turn), notices.Replaced("ana", text))
        yield from (notices.IntroductionNoted("ana", False), notices.PassedToMaster("ana", False, None))
        yield from (notices.Unreadable("ana"), notices.PlayerWrote("ana", text), notices.AwaitingApproval())
        yield from (notices.MailInvitation("ana"), notices.ConfirmMail("ana", text), notices.WhichGame("ana", (text,)))
        yield from (notices.SetAside(4, "ana"), notices.UnknownMember(text, "bot"))
        yield from (notices.NotDelivered(None, "post", text), notices.NotDelivered("ana", "mail", text))
        yield from (notices.SourceDown("inbox", NOW, text), room_notices.RoomOpening("waiting", False))
        yield from (room_notices.RoomOpened("ana", "waiting"), notices.HowToAnswer(3, ("ok",), NOW))
        for question in (events.OppositionWanted(self.place, self.loose), events.ApprovalWanted(self.request)):
            yield notices.HowToAnswer(3, tuple(choice.name for choice in question.choices), None)
        for outcome in literals(notices.AddressNoted, "outcome"):
            yield notices.AddressNoted("ana", text, outcome, "123456")
        for outcome in get_args(contact_notices.Outcome):
            yield contact_notices.ContactNoted("ana", outcome, "Contact", text, "123456")
        yield contact_notices.DeadlineNear("ana", "Contact", True, turn, NOW, False)
