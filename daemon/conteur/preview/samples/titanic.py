"""Every event of Titanic, with each reason, outcome and role that changes its wording."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import product
from typing import get_args

from conteur.game.commands import Order
from conteur.game.events import Event
from conteur.game.values import Turn
from conteur.preview.cast import NOW, SEATS
from conteur.preview.samples.common import (
    CARD,
    DAY,
    NIGHT,
    PAIR,
    PILES,
    PROTECT,
    TIE,
    WORDS,
    core,
    literals,
    of_the_daemon,
    of_the_rooms,
)
from conteur.rules.titanic import events as titanic
from conteur.rules.titanic import records
from conteur.rules.titanic.options import TitanicOptions
from conteur.rules.titanic.orders import ACTIONS
from conteur.rules.titanic.roles import ROLES

ORDERS = {
    action.name: Order("ana", action.name, PAIR[: action.targets], NOW, WORDS if action.takes_text else None)
    for action in ACTIONS
}
REFUSED = [
    *("you_are_dead", "no_action", "not_your_action", "not_yet", "may_not_pass", "no_bullets", "must_kill"),
    *("must_not_kill", "self", "dead", "same_target", "no_tie", "not_tied", "nothing_to_answer", "answer_too_long"),
    *("late", "seen_late"),
]
HOUSES = [
    TitanicOptions(),
    TitanicOptions(may_pass=(), unbroken_tie="nobody", stripper_killed_by="blue", dead_detectors_learn=False),
    TitanicOptions(
        may_pass=("doctora", "espia"),
        unbroken_tie="master",
        inaction_cards="public",
        politico_hour="always",
        night="1h30m",
    ),
]
FINDINGS = (
    *(records.Finding(1, kind, "dora", blocked=True) for kind in ("spy", "watch")),
    *(records.Finding(1, kind, "dora", seats) for kind in ("spy", "watch") for seats in ((), ("inigo",))),
    *(records.Finding(1, "visitors", roles=roles) for roles in ((), ("doctora", "espia"))),
    records.Finding(1, "whisper", text=WORDS),
)


def titanic_private() -> Iterator[Event]:
    yield from (titanic.RoleDealt("ana", role, house) for role, house in product(ROLES, HOUSES))
    for name, order in ORDERS.items():
        yield titanic.Receipt("ana", order, None if name == "cancel" else order, NIGHT, NOW)
    yield titanic.Receipt("ana", ORDERS["pass"], PROTECT, NIGHT, None)
    yield from (titanic.OrderRefused("ana", PROTECT, reason, ORDERS["pass"], NIGHT, NOW) for reason in REFUSED)
    yield titanic.OrderRefused("ana", replace(PROTECT, targets=("master",)), "dead", None, NIGHT, None)
    yield titanic.OrderRefused("ana", ORDERS["tiebreak"], "late", None, TIE, NOW)
    yield titanic.OrderRefused("ana", ORDERS["answer"], "answer_too_long", None, NIGHT, NOW)
    yield titanic.OrderRefused("ana", ORDERS["answer"], "seen_late", None, NIGHT, NOW)
    yield titanic.TargetDied("ana", PROTECT, NIGHT, NOW)
    yield from (titanic.Found("ana", finding) for finding in FINDINGS)
    yield from (titanic.AnswerNoted("ana", outcome) for outcome in ("relayed", "held", "vetoed", "lapsed"))
    yield from (titanic.AnswerRelayed("ana", "dora", WORDS), titanic.TieToBreak("ana", PAIR, NOW))
    yield from (titanic.Died("ana", records.Death("ana", "politico", cause, DAY)) for cause in get_args(records.Cause))
    yield from (titanic.Awakening("ana", sits_out, Turn("night", 3)) for sits_out in (Turn("day", 2), NIGHT))
    yield titanic.Transformed("ana", NIGHT)
    deadlines = ((DAY, NOW), (NIGHT, NOW))
    yield titanic.Standing("ana", "doctora", True, FINDINGS, (CARD,), PROTECT, ("protect",), "dora", True, deadlines)
    yield titanic.Standing("ana", "pasajero", False, (), (), None, (), None, False, ())
    yield from (titanic.AnswerToReview("answer-1", "ana", WORDS), titanic.TieToSettle(TIE, PAIR))


def titanic_public() -> Iterator[Event]:
    yield from (titanic.Opening(titanic.Aboard(SEATS, (), ()), house, NOW) for house in HOUSES)
    yield from (titanic.VoteClosed(1, NOW), titanic.Removed(records.Death("ana", "espia", "removed", DAY)))
    by_day = (records.Death("ana", "pasajero", "lynched", DAY), records.Death("cris", "espia", "scurvy", DAY))
    by_night = tuple(records.Death(seat, "doctora", "killed", NIGHT) for seat in PAIR)
    aboard = titanic.Aboard(("bruno", "eloy"), by_day + by_night, (CARD,))
    busy, idle = records.Verdict(1, PILES, (CARD,), by_day), records.Verdict(1, (), (), ())
    for verdict, due in product((busy, idle), (NOW, None)):
        yield titanic.VerdictGiven(verdict, aboard, due)
        yield titanic.Chapter(2, verdict, by_night if verdict is busy else (), (), aboard, due)
    deeds = tuple(records.Deed(ORDERS["kill"], "sectaria", outcome) for outcome in literals(records.Deed, "outcome"))
    nights = (records.NightRecord(1, deeds, (CARD,), by_night, None), records.NightRecord(2, (), (), (), None))
    days = tuple(
        records.DayRecord(busy, (("ana", 2), ("dora", 3)), PAIR, "eloy", () if decider == "votes" else PAIR, decider)
        for decider in get_args(records.Decider)
    )
    corrections = tuple(records.Correction(DAY, what, "ana") for what in literals(records.Correction, "what"))
    roles = tuple(zip(SEATS, list(ROLES)[-len(SEATS) :], strict=True))
    for winner, alive in (
        ("green", ("eloy", "dora")),
        ("green", ("bruno", "dora")),
        ("blue", ("inigo",)),
        ("nobody", ()),
    ):
        yield titanic.Epilogue(winner, roles, replace(aboard, alive=alive), nights, days, corrections)


def every_event(text: str = "texto ajeno") -> list[Event]:
    rooms = of_the_rooms(text, ("waiting",))
    return [*core(), *of_the_daemon(text), *rooms, *titanic_private(), *titanic_public()]
