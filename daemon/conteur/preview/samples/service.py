"""What the daemon says around a game: of drafts, topics, sign-ups, reminders, overruling and mishaps."""

from collections.abc import Iterator
from itertools import product

from conteur.game.commands import Order
from conteur.game.events import Event, VoteOverruled
from conteur.preview.cast import NOW, SEATS, TOPIC
from conteur.preview.samples.common import BOTH, DAY, NIGHT, PAIR, literals
from conteur.service import board_notices as board
from conteur.service import overrule_notices as overrules
from conteur.service.chapters import notices as chapters
from conteur.service.contacts import notices as contacts
from conteur.service.modes import notices as modes
from conteur.service.narrate.understudy import TemplateFailed
from conteur.service.narrate.wording import Named
from conteur.service.restoring.notices import Restored
from conteur.service.signups import notices as signups
from conteur.service.takeover import notices as takeover
from conteur.service.topics import notices as topics
from conteur.service.undo import notices as undo

DEADLINES = ((DAY, NOW),)


def of_drafts_and_topics() -> Iterator[Event]:
    yield chapters.StoryDelayed(None)
    yield from (chapters.DraftChoices(3, at) for at in (NOW, None))
    yield from (chapters.DraftReady(3), chapters.DraftStillWaits(3), chapters.DraftSentAsItWas(3))
    yield chapters.OwnChapterNotFound(3)
    yield from (topics.GameLeft(TOPIC, TOPIC), topics.GameArrived(), topics.PostsSplitOff(TOPIC))
    yield from (topics.TopicChanged(merged) for merged in BOTH)
    yield from (topics.TopicRefused(TOPIC, objection) for objection in literals(topics.TopicRefused, "objection"))
    for trouble in literals(topics.TopicLost, "trouble"):
        yield topics.TopicLost(trouble, TOPIC if trouble == "split" else None)


def of_signups(name: str) -> Iterator[Event]:
    one, two = (signups.Line(name, "7"),), (signups.Line(name), signups.Line("Ana", "8"))
    for enrolled, others, size, closed in (((), one, 8, False), (one, two, 8, False), (two, one, None, True)):
        yield signups.SignupList(enrolled, others, (signups.Line(name, "9", "Brume"),), others, size, closed)
    yield from (signups.EnoughCandidates((name, "Ana")), signups.MemberBusy(name, "Brume"))
    yield signups.SignupsInDoubt(
        (signups.Doubt(name, "7", name, "unsure"), signups.Doubt("Ana", "8", "+ Luis", "for_another"))
    )
    yield from (signups.OldSignups(names, 30) for names in ((name,), (name, "Ana")))
    yield from (signups.PlayerWithdrew(name, "7", erased=flag, had_role=flag, deal_fits=not flag) for flag in BOTH)


def of_reminders(field: str) -> Iterator[Event]:
    yield contacts.TurnOpen("ana", field, True, DAY, DEADLINES, is_vote=True)
    yield contacts.TurnOpen("ana", field, False, NIGHT, ((NIGHT, NOW),), is_vote=False)
    yield contacts.VoteMissing("ana", field, True, DAY, NOW)
    yield from (contacts.DeadlineNear("ana", field, True, NIGHT, NOW, tentative) for tentative in BOTH)
    for outcome in literals(contacts.ContactNoted, "outcome"):
        yield contacts.ContactNoted("ana", outcome, field, "a@example.org", "123456")
    yield contacts.ContactRefused("ana", field, (), ())
    yield contacts.ContactRefused("ana", field, ("mail", "discord", "telegram", "ntfy"), ("https://ntfy.example.org",))
    yield from (contacts.ReminderInvitation("ana"), contacts.ProfilesUnreadable("HTTP 500"))


def of_any_game(name: str) -> Iterator[Event]:
    yield from of_drafts_and_topics()
    yield from (overrules.Paused(), overrules.Resumed(()), overrules.StillPaused("ana"))
    yield from (overrules.MasterAdded(name, True, ()), overrules.MasterAdded(name, False, ((3, "…"),)))
    yield from (overrules.MasterNotFound(name), overrules.EnteredByMaster("ana"), modes.WriteToMaster(name))
    yield from (board.OrdersByMail("ana", "bot@example.org", "k7f3", "123456"), takeover.NoStartingPost("11"))
    yield from (TemplateFailed(), TemplateFailed("public/chapter.j2", 12, "'captain' is undefined"))
    yield from (undo.TakenBack("ana", NOW, flag, not flag) for flag in BOTH)
    for flag in BOTH:
        yield undo.Corrected(NOW if flag else None, not flag, (), (), flag)
        yield Restored(NOW, flag, 4, ("11",) * flag, ("12",) * flag, 2, int(flag), not flag)
        yield from (takeover.TakenOver((), flag), takeover.NowWriteToMe("ana", (), flag, not flag))
        yield takeover.CarriedOn(None, SEATS[:2], None, (), False, flag)


def of_turns(name: str, role: str, order: Order) -> Iterator[Event]:
    """Of games with nights and days."""
    yield from (*of_signups(name), *of_reminders("Contact"))
    yield from (Named(role=role), Named(order=order), modes.AllOrdersIn(NIGHT, NOW))
    yield from (board.SlowDeal(12), board.OrderTimeInDoubt("ana", NOW, NOW))
    yield from (overrules.Resumed(DEADLINES), overrules.ExcuseCancelled("ana"), undo.VoteRestored("ana", "dora"))
    yield from (undo.Corrected(NOW, False, PAIR, DEADLINES, True), takeover.TakenOver(DEADLINES, True))
    yield takeover.CarriedOn(DAY, SEATS, None, DEADLINES, True, False)
    for one, other in product(BOTH, BOTH):
        yield VoteOverruled("ana", "dora" if one else None, other, NOW)
        yield overrules.Excused("ana", (NOW, NOW) if one else None, other)
        yield overrules.DatesSkipped(NOW, NOW.replace(day=28) if one else NOW, other)
