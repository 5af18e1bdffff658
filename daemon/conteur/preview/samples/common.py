"""The events that any game of hidden roles has, with every reason and outcome that changes their wording."""

from collections.abc import Iterator, Sequence
from datetime import timedelta
from itertools import product
from typing import Any, get_args

from conteur.game import ballot, cards, receipts
from conteur.game.commands import Order, Vote
from conteur.game.events import DeadlineMoved, Event
from conteur.game.values import Turn, Words
from conteur.preview.cast import NOW
from conteur.service import notices
from conteur.service.rooms import notices as room_notices

NIGHT, DAY, TIE = Turn("night", 2), Turn("day", 1), Turn("tiebreak", 1)
BOTH = (True, False)
KINDS = (cards.ABSTENTION, cards.INACTION)
WORDS = Words(1, 3)
PAIR = ("dora", "inigo")
PROTECT = Order("ana", "protect", PAIR[:1], NOW)
SPOILED = ["unknown_name", "ambiguous_name", "several_names", "not_red", "broken_tag"]
REJECTED = [*SPOILED, "dead", "already_voted", "removed"]
UNCLEAR = [
    *("negation", "condition", "unknown_name", "ambiguous_name", "several_targets", "missing_target"),
    *("several_actions", "no_action", "not_your_action", "missing_text", "unsure"),
]
CARD = cards.Card("bruno", cards.ABSTENTION, "day-1")
PILES = (
    ballot.Pile("ana", (ballot.Counted("bruno", 2, "11", None), ballot.Counted("cris", 1, "12", "edited"))),
    ballot.Pile("dora", (ballot.Counted("eloy", 1, "13", "deleted"),)),
)


def literals(kind: type, field: str) -> tuple[Any, ...]:
    return get_args(kind.__annotations__[field])


def core() -> Iterator[Event]:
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


def of_the_daemon(text: str) -> Iterator[Event]:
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
    for channel in literals(notices.NotDelivered, "channel"):
        yield notices.NotDelivered("ana" if channel in ("message", "mail") else None, channel, text)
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


def of_the_rooms(text: str, rooms: Sequence[str]) -> Iterator[Event]:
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
