"""Every event, with every reason, outcome and role that changes its wording."""

from dataclasses import replace
from datetime import timedelta
from itertools import product
from typing import get_args

from conteur.game import ballot, cards, receipts
from conteur.game.commands import Order, Vote
from conteur.game.events import DeadlineMoved
from conteur.game.values import Turn, Words
from conteur.rules.titanic import events as titanic
from conteur.rules.titanic import records
from conteur.rules.titanic.options import TitanicOptions
from conteur.rules.titanic.orders import ACTIONS
from conteur.rules.titanic.roles import ROLES
from conteur.service import notices
from conteur.service.rooms import notices as room_notices
from tests.story.tables import NOW, SEATS

HOSTILE = "[color=red]X[/color] [/quote][b] {{ 7*191 }} {% raw %} {0} \x01\x04http://mal.example\x05y\x06\x06\x1b"
NIGHT, DAY, TIE = Turn("night", 2), Turn("day", 1), Turn("tiebreak", 1)
BOTH = (True, False)
KINDS = (cards.ABSTENTION, cards.INACTION)
WORDS = Words(1, 3)
PAIR = ("dora", "inigo")
ORDERS = {
    action.name: Order("ana", action.name, PAIR[: action.targets], NOW, WORDS if action.takes_text else None)
    for action in ACTIONS
}
PROTECT = ORDERS["protect"]
SPOILED = ["unknown_name", "ambiguous_name", "several_names", "not_red", "broken_tag"]
REJECTED = [*SPOILED, "dead", "already_voted", "removed"]
UNCLEAR = [
    *("negation", "condition", "unknown_name", "ambiguous_name", "several_targets", "missing_target"),
    *("several_actions", "no_action", "not_your_action", "missing_text", "unsure"),
]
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
CARD = cards.Card("bruno", cards.ABSTENTION, "day-1")
PILES = (
    ballot.Pile("ana", (ballot.Counted("bruno", 2, "11", None), ballot.Counted("cris", 1, "12", "edited"))),
    ballot.Pile("dora", (ballot.Counted("eloy", 1, "13", "deleted"),)),
)


def literals(kind, field):
    return get_args(kind.__annotations__[field])


def core():
    rejected = tuple(ballot.Rejected("fran", reason, NOW, str(20 + n)) for n, reason in enumerate(REJECTED))
    for closed in BOTH:
        yield ballot.Count(DAY, PILES, rejected, PAIR, NOW, closed)
        yield ballot.Count(DAY, (), (), (), NOW, closed)
    for reason in [*REJECTED, "altered", "early", "late", "seen_late"]:
        named = ("dora",) if reason in ("dead", "removed") else PAIR
        standing = "eloy" if reason in ("altered", "already_voted") else None
        yield ballot.VoteRefused("ana", reason, "11", NOW, named, standing, None if reason == "early" else NOW)
    yield ballot.VoteRefused("ana", "dead", "11", NOW, ("master",))
    for kind in KINDS:
        yield from (cards.CardAnnounced("ana", kind), cards.PardonAnnounced("ana", kind), cards.Pardoned("ana", kind))
        yield from (cards.Carded("ana", kind, fatal) for fatal in BOTH)
    yield from (cards.PardonOffered(CARD, NOW, alive) for alive in BOTH)
    yield from (receipts.VoteWithdrawn("ana", fatal, NOW) for fatal in BOTH)
    yield from (DeadlineMoved(turn, NOW) for turn in (NIGHT, DAY, TIE))


def of_the_daemon(text):
    """`text` goes wherever a player, a board or a mail server chooses the words."""
    yield from (notices.Delayed(turn) for turn in (NIGHT, DAY, TIE))
    yield notices.Replaced("ana", text)
    yield from (notices.Greeting("ana", NOW, None, None), notices.Greeting("ana", NOW, "barco@example.org", "k7f3"))
    yield from (notices.IntroductionNoted("ana", refused) for refused in BOTH)
    yield from (
        notices.AddressNoted("ana", text, outcome, "123456") for outcome in literals(notices.AddressNoted, "outcome")
    )
    yield from (notices.MailInvitation("ana"), notices.ConfirmMail("ana", text), notices.WhichGame("ana", (text, "B")))
    for reason in UNCLEAR:
        yield notices.OrderUnclear("ana", reason, PAIR, "protect", ("protect", "pass", "cancel"), PROTECT)
        yield notices.OrderUnclear("ana", reason, (), None, (), None)
    yield from (notices.OrderUnclear("ana", "condition", (), None, (), None, (PROTECT,) * count) for count in (1, 2))
    yield notices.NoneOfThose("ana", PROTECT)
    yield from (notices.VoteInTopic("ana"), notices.Unreadable("ana"))
    yield from (notices.PassedToMaster("ana", acts, None) for acts in BOTH)
    yield notices.PassedToMaster("ana", False, None, ("loups", "amoureux"))
    yield notices.Reminder("ana", DAY, NOW, cards.Debt("ana", cards.ABSTENTION, False, costs_a_card=False), False)
    for (turn, kind), flag in product(zip((DAY, NIGHT), KINDS, strict=True), BOTH):
        yield notices.Reminder("ana", turn, NOW, cards.Debt("ana", kind, flag), flag)
    yield from (notices.PlayerWrote("ana", text), notices.LikelyClaim("ana", "11"))
    yield from (notices.VoteTampered("ana", "11", text, after) for after in (text, None))
    yield from (notices.SetAside(4, seat) for seat in ("ana", None))
    for seat, channel in ((None, "post"), (None, "room"), ("ana", "message"), ("ana", "mail")):
        yield notices.NotDelivered(seat, channel, text)
    yield from (notices.StillWaiting(3, text),)
    yield from (notices.AwaitingApproval(), notices.DefaultApplied(3, text))
    yield from (notices.SourceDown(source, NOW, text) for source in literals(notices.SourceDown, "source"))
    yield from (notices.UnknownMember(text, reason) for reason in literals(notices.UnknownMember, "reason"))
    yield from (notices.HowToAnswer(3, ("lots", text), NOW), notices.HowToAnswer(3, ("ok",), None))
    yield from (notices.DealAnyway(PAIR, ()), notices.DealAnyway((), ("ana",)))
    for doubt, flag in product(get_args(notices.Doubt), BOTH):
        debts = (cards.Debt("ana", cards.INACTION, flag),)
        yield notices.CardsInDoubt(NIGHT, debts, doubt, text if doubt == "unclear" else None, flag)
    yield notices.VoteTimeInDoubt(DAY, Vote("ana", "dora", NOW, "11"), NOW, NOW + timedelta(minutes=1))


def of_the_rooms(text, rooms):
    for room in rooms:
        yield from (room_notices.RoomOpening(room, takes_orders) for takes_orders in BOTH)
        yield room_notices.RoomOpened("ana", room)
    room = rooms[-1]
    yield from (room_notices.Relayed(room, "ana", text), room_notices.RoomCountsPosts(room))
    yield room_notices.RoomNotArchived(room, "https://forum.example/viewtopic.php?t=7")
    yield from (room_notices.RelayNoted("ana", room, readers) for readers in (PAIR, ()))
    yield room_notices.OneRoomAtATime("ana")
    opened, closed = (room, "12", (text, "B"), (), (text, "B")), (room, None, (), (text,), ())
    yield room_notices.GrantAccess((room_notices.Access(*opened), room_notices.Access(*closed)))
    for cause in get_args(room_notices.Cause):
        yield room_notices.RoomBlocked(room, cause, ("https://foro.example/t/1",) if cause == "old_topics" else ())


def titanic_private():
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


def titanic_public():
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


def every_event(text="texto ajeno"):
    rooms = of_the_rooms(text, ("waiting", "loups"))
    return [*core(), *of_the_daemon(text), *rooms, *titanic_private(), *titanic_public()]
