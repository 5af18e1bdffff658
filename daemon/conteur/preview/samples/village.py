"""Every event of Loups-Garous, with each reason, outcome and role that changes its wording."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import product
from typing import Any, get_args

from conteur.game import ballot, cards, receipts
from conteur.game.commands import Order
from conteur.game.events import DeadlineMoved, Event
from conteur.game.records import Correction, Death
from conteur.game.values import Turn
from conteur.preview.cast import NOW, SEATS
from conteur.preview.samples.common import (
    BOTH,
    CARD,
    DAY,
    NIGHT,
    PAIR,
    PILES,
    TIE,
    WORDS,
    core,
    literals,
    of_the_daemon,
    of_the_rooms,
)
from conteur.rules.loups_garous import events, records
from conteur.rules.loups_garous.options import LoupsGarousOptions
from conteur.service import notices

ROOM_OF = {
    **{role: role for role in ("sorciere", "voyante", "institutrice", "salvateur", "cupidon", "tavernier")},
    **dict.fromkeys(("idiot", "ange", "villageois")),
    "loup-garou": "loups",
}
ROOMS = ("waiting", "amoureux", *filter(None, ROOM_OF.values()))
FORUMS = {room: f"https://forum.example/{room}" for room in ROOMS}
CUPID, WOLVES = Turn("cupid", 1), Turn("wolves", 2)
TARGETS = {"devour": 1, "heal": 1, "poison": 1, "see": 1, "silence": 1, "protect": 1, "link": 2, "pass": 0, "cancel": 0}
ORDERS = {action: Order("ana", action, PAIR[:count], NOW) for action, count in TARGETS.items()}
HEAL_ANYONE = Order("ana", "heal", (), NOW)
CAUSES = ("killed", "devoured", "poisoned", "lynched", "tie", "grief", "scurvy", "removed")
REFUSED = [
    *("you_are_dead", "no_action", "not_your_action", "may_not_pass", "dead", "self", "is_wolf", "same_target"),
    *("no_potion", "not_the_victim", "no_victim", "same_lover", "already_linked", "late", "seen_late"),
]
HOUSES = [
    LoupsGarousOptions(),
    LoupsGarousOptions(cards="votes", votes="final", idle_wolves="lots", tie_without_angel="lots", night_at="20:30"),
    LoupsGarousOptions(cards="actions", first_night_starts="time_up", idiot_spared="once", mixed_lovers="nobody"),
    LoupsGarousOptions(cards="both", inaction_cards="public", night_causes="public", cupid_time="1h30m"),
]
HINTS = (
    records.Hint(1, "wolf_among", ("ana", *PAIR)),
    records.Hint(2, "is_not", ("dora",), "voyante"),
    records.Hint(3, "written", text=WORDS),
)
BITES = (ORDERS["devour"], Order("bruno", "devour", ("inigo",), NOW))
HUNTS = (
    records.Hunt(BITES[:1], "dora", False),
    records.Hunt(BITES, "dora", True),
    records.Hunt((), "dora", True),
    records.Hunt((), None, False),
)
SQUARE = records.Square(SEATS, (), (), "bruno", None, ())


def after(*deaths: Death) -> records.Square:
    alive = tuple(seat for seat in SEATS if seat not in {death.seat for death in deaths})
    return records.Square(alive, deaths, (CARD,), "bruno", "oscar", ("ana", "dora"))


def shared(text: str) -> Iterator[Event]:
    """What every game says, in the turns of this one."""
    for event in (*core(), *of_the_daemon(text), *of_the_rooms(text, ROOMS)):
        if getattr(event, "turn", None) != TIE:
            yield event
    for turn in (CUPID, WOLVES):
        yield from (DeadlineMoved(turn, NOW), notices.Delayed(turn))
        yield notices.Reminder("ana", turn, NOW, cards.Debt("ana", cards.INACTION, False, False), False)
    for reason in ("silenced", "you_are_dead"):
        yield ballot.VoteRefused("ana", reason, "11", NOW, closes=NOW)
        yield ballot.Count(DAY, PILES, (ballot.Rejected("fran", reason, NOW, "20"),), ("ana",), NOW, False)


def about_orders() -> Iterator[Event]:
    for action, order in ORDERS.items():
        yield receipts.Receipt("ana", order, None if action == "cancel" else order, NIGHT, NOW)
        yield receipts.Receipt("ana", order, HEAL_ANYONE, WOLVES, None)
        yield receipts.OrderRefused("ana", order, "late", None, CUPID, None)
    yield receipts.Receipt("ana", HEAL_ANYONE, HEAL_ANYONE, NIGHT, NOW)
    yield from (receipts.OrderRefused("ana", ORDERS["see"], why, ORDERS["pass"], NIGHT, NOW) for why in REFUSED)
    yield receipts.OrderRefused("ana", ORDERS["link"], "dead", None, CUPID, NOW)
    yield from (receipts.TargetDied("ana", ORDERS["poison"], NIGHT, closes) for closes in (NOW, None))


def role_messages(houses: Sequence[LoupsGarousOptions] = HOUSES) -> Iterator[Event]:
    for (role, room), house in product(ROOM_OF.items(), houses):
        yield events.RoleDealt("ana", role, (), room, house)
    yield from (events.RoleDealt("ana", "loup-garou", PAIR, "loups", house) for house in houses)


def secrets() -> Iterator[Event]:
    yield from role_messages()
    yield from (receipts.Died("ana", Death("ana", "ange", cause, DAY)) for cause in CAUSES)
    yield from (events.Linked("ana", records.Couple(PAIR, by_lot)) for by_lot in BOTH)
    yield from (events.InLove("ana", "dora"), events.AngelGained("ana", "dora"), events.AngelLost("ana", "villageois"))
    for victim, standing in product(("ana", "dora", None), (None, HEAL_ANYONE, ORDERS["heal"], ORDERS["poison"])):
        heals = bool(victim and standing and standing.action == "heal" and standing.targets in ((), (victim,)))
        yield events.VictimNamed("ana", victim, standing, heals, standing != HEAL_ANYONE, NIGHT, NOW)
    for target in ("ana", "dora"):
        yield events.PotionUsed("ana", "heal", target, True, ("heal", "poison"))
        yield events.PotionUsed("ana", "heal", target, False, ("poison",))
        yield events.PotionUsed("ana", "poison", target, False, ())
    visions = tuple(records.Vision(1, "dora", role) for role in ROOM_OF)
    yield from (events.Seen("ana", vision) for vision in visions)
    nothing = events.Standing(
        "ana", "idiot", False, (), None, None, False, False, False, (), None, None, (), (), (), None, (), None, ()
    )
    yield nothing
    yield replace(nothing, alive=True, role="sorciere", potions=("heal",), victim="dora", allowed=("heal", "pass"))
    yield replace(nothing, alive=True, pack=PAIR, lover="dora", is_angel=True, is_chef=True, is_silenced=True)
    yield replace(nothing, couple=records.Couple(PAIR, False), visions=visions, hints=HINTS, cards=(CARD,))
    yield replace(nothing, last_protected="dora", order=ORDERS["protect"], vote="dora", deadlines=((DAY, NOW),))
    yield events.PackVotes("loups", WOLVES, BITES, (), NOW, "ana")
    yield events.PackVotes("loups", WOLVES, (), PAIR, None, "ana")
    yield from (events.PackLocked("loups", WOLVES, hunt) for hunt in HUNTS)
    for hint in HINTS:
        yield from (events.Overheard("tavernier", hint), events.ClueToReview("clue-1", hint, NOW))


def verdicts() -> Iterator[records.Verdict]:
    lynched, risen = Death("ana", "loup-garou", "lynched", DAY), Death("ana", "ange", "tie", DAY)
    others = (Death("dora", "voyante", "grief", DAY), Death("cris", "cupidon", "scurvy", DAY))
    yield records.Verdict(1, PILES, (), "votes", None, (CARD,), (lynched, *others))
    yield records.Verdict(1, PILES, (), "votes", "oscar", (), ())
    yield records.Verdict(1, PILES, ("ana", "dora"), "lots", None, (), (lynched,))
    yield records.Verdict(1, PILES, ("ana", "dora"), "angel", None, (), (risen,))
    yield records.Verdict(1, (), (), "nobody", None, (), ())


def public() -> Iterator[Event]:
    cast = tuple((role, 2 if role in ("loup-garou", "villageois") else 1) for role in ROOM_OF)
    yield from (events.Opening(SQUARE, cast, house, NOW) for house in HOUSES)
    yield events.Opening(SQUARE, (("loup-garou", 1), ("villageois", 8)), HOUSES[0], None)
    yield from (events.FirstNight(SQUARE, has_couple, NOW, NOW) for has_couple in BOTH)
    yield events.Chapter(1, (), (), None, None, SQUARE, NOW)
    for cause, due in product(("killed", "devoured", "poisoned", "scurvy"), (NOW, None)):
        deaths = (Death("ana", "sorciere", cause, NIGHT), Death("dora", "ange", "grief", NIGHT))
        yield events.Chapter(2, deaths, (CARD,), "eloy", "bruno", after(*deaths), due)
    for verdict, due in product(verdicts(), (NOW, None)):
        yield events.VerdictGiven(verdict, None, after(*verdict.deaths), due, due)
    gone = (Death("ana", "tavernier", "removed", CUPID), Death("dora", "idiot", "grief", CUPID))
    yield events.Removed(gone, "bruno", after(*gone))
    yield from epilogues(after(*gone, Death("cris", "ange", "killed", NIGHT), Death("gala", "ange", "tie", DAY)))


def epilogues(square: records.Square) -> Iterator[Event]:
    deeds: list[tuple[tuple[str, Any], ...]] = [
        (("devour", "healed"), ("heal", "done"), ("protect", "twice_running"), ("pass", "done")),
        (("devour", "immune"), ("devour", "outvoted"), ("heal", "immune"), ("silence", "immune")),
        (("see", "void"), ("heal", "not_the_victim")),
        (),
    ]
    nights = tuple(
        records.NightRecord(
            number,
            hunt,
            tuple(records.Deed(ORDERS[action], "sorciere", outcome) for action, outcome in done),
            hint,
            *(("eloy", (CARD,), square.fallen[2:3]) if hint else (None, (), ())),
        )
        for number, (hunt, done, hint) in enumerate(zip(HUNTS, deeds, (*HINTS, None), strict=True), 1)
    )
    days = tuple(records.DayRecord(each, records.Handover(*PAIR) if each.tied else None) for each in verdicts())
    corrections = tuple(Correction(DAY, what, "ana") for what in literals(Correction, "what"))
    scores = (records.Score("ana", False, 0, ()), records.Score("eloy", True, 3, ("chef", "angel", "lover")))
    roles = tuple(zip(SEATS, ROOM_OF, strict=False))
    for winner in get_args(records.Winner):
        couple = records.Couple(PAIR, by_lot=winner == "wolves")
        yield events.Epilogue(winner, roles, couple, replace(square, alive=PAIR), nights, days, corrections, scores)
    yield events.Epilogue("wolves", roles, None, replace(square, alive=("eloy",)), (), (), (), scores)
    yield events.Epilogue("nobody", roles, None, replace(square, alive=(), chef=None), (), (), (), scores)


def every_event(text: str = "texte venu d'ailleurs") -> list[Event]:
    return [*shared(text), *about_orders(), *secrets(), *public()]
