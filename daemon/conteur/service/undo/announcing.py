"""Who hears of an undo: the game master beforehand, and then whoever was told something that no longer holds."""

from collections.abc import Iterator, Sequence
from datetime import datetime

from conteur.game.events import Event
from conteur.game.match import Match
from conteur.game.ruleset import State
from conteur.game.timers import Timer
from conteur.game.values import MASTER, Seat, Turn
from conteur.phrases import Phrase
from conteur.service.narrate.wording import Wording, card_title, own_part
from conteur.service.table import Table
from conteur.service.undo.journal import UNDO, Entry, found, is_public
from conteur.service.undo.notices import Corrected, TakenBack
from conteur.service.undo.recalling import Told

NO_SECRET = ("Receipt", "Died", "Carded", "Pardoned", "TargetDied", "VoteRefused", "MoveNoted", "TakenBack")
"""They tell a player only what he did himself, or what he may know anyway."""


def corrections(
    table: Table, after: State, timers: Sequence[Timer], lost: Sequence[Entry], out: Sequence[Told]
) -> Iterator[Event]:
    """What stayed private is corrected in private: a post would show that there had been something to tell."""
    is_redo = lost[0].kind == UNDO
    since: dict[str | None, datetime] = {}
    for told in (told for told in out if is_public(told.event)):
        since.setdefault(next(found(told.event, "topic"), None), told.entry.first_at)
    topic_of, deadlines = own_part(table, "topic_of"), dict[str | None, list[tuple[Turn, datetime]]]()
    for timer in timers:
        deadlines.setdefault(topic_of(after, timer.name) if topic_of else None, []).append((timer.turn, timer.due))
    alive, known = table.overview.alive, _known_dead(table, out)
    revived = tuple(seat for seat in table.rules.overview(after).alive if seat not in alive and seat in known)
    for topic in {**since, **deadlines}:
        due, is_known = tuple(deadlines.get(topic, ())), topic in since
        yield Corrected(since.get(topic), is_redo and is_known, revived, due, isinstance(after, Match), topic)
    # In a scene, whoever is awaited again has to send something anew.
    awaited = [debt.seat for timer in timers if timer.concerns for debt in table.rules.debts(after, timer)]
    yield from _private_corrections(table, lost, out, awaited)


def _private_corrections(
    table: Table, lost: Sequence[Entry], out: Sequence[Told], awaited: Sequence[Seat]
) -> Iterator[Event]:
    since: dict[Seat, Entry] = {}
    movers = dict.fromkeys(awaited, lost[0])
    movers |= {entry.actor: entry for entry in reversed(lost) if entry.actor == entry.command.get("by")}
    for told in out:
        rooms = (room for room in table.rules.rooms(table.state) if room.name == told.event.get("room"))
        for seat in [told.event["to"]] if "to" in told.event else [seat for room in rooms for seat in room.seats]:
            since.setdefault(seat, told.entry)
    for seat, entry in (movers | since).items():
        if seat != MASTER:
            yield TakenBack(seat, entry.first_at, entry.kind == UNDO, seat in movers)


def _known_dead(table: Table, out: Sequence[Told]) -> list[Seat]:
    public = [told.event for told in out if is_public(told.event)]
    deaths = [*found(public, "death"), *(death for each in found(public, "deaths") for death in each)]
    return [seat for seat in table.rules.roles(table.state) if any(death["seat"] == seat for death in deaths)]


def changes(words: Wording, after: State, secrets: bool) -> Iterator[Phrase]:
    table, before = words.table, words.table.state
    was, will_be = table.overview, table.rules.overview(after)
    if was.over and not will_be.over:
        yield Phrase("The game is no longer over.")
        if was.earned:
            yield Phrase("The XP that it paid is taken back, and paid again when it ends.")
    if will_be.over:
        yield Phrase("The game is over again.")
    if back := [words.name(seat) for seat in will_be.alive if seat not in was.alive]:
        yield Phrase("Back in the game: {players}.", players=back)
    if gone := [words.name(seat) for seat in was.alive if seat not in will_be.alive]:
        yield Phrase("Out of the game again: {players}.", players=gone)
    if isinstance(before, Match) and isinstance(after, Match):
        for card in (card for card in dict.fromkeys([*before.cards, *after.cards]) if secrets or after.is_public(card)):
            player, reason = words.name(card.seat), card_title(card.kind)
            if after.cards.count(card) < before.cards.count(card):
                yield Phrase("{player} loses a card {reason}.", player=player, reason=reason)
            elif after.cards.count(card) > before.cards.count(card):
                yield Phrase("{player} has a card again {reason}.", player=player, reason=reason)


def secrets_out(words: Wording, after: State, out: Sequence[Told], secrets: bool) -> Iterator[Phrase]:
    """Whoever was told a result has a power, so he is named only on request."""
    table = words.table

    def among(seats: set[Seat]) -> object:
        return sorted(map(words.name, seats)) if secrets else Phrase("one or more players")

    public = [told.event for told in out if is_public(told.event)]
    if any(found(public, "roles")):
        yield Phrase("Already out: every role, since the ending has been posted.")
    elif dead := _known_dead(table, out):
        yield Phrase("Already out: the role of {players}.", players=[words.name(seat) for seat in dead])
    if spared := [words.name(seat) for seat in found(public, "spared") if isinstance(seat, str)]:
        yield Phrase("Already out: the role of {players}.", players=spared)
    if any(found(public, "throw")):
        yield Phrase("Already out: the signs that were thrown. The players throw again.")
    private = [told.event for told in out if told.event["type"] not in NO_SECRET]
    if seats := {event["to"] for event in private if "to" in event} - {MASTER}:
        yield Phrase("Already out: private results, told to {players}.", players=among(seats))
    if any("room" in event for event in private):
        yield Phrase("Already out: a result that was told in a private room.")
    will_stay = {room.name: room.seats for room in table.rules.rooms(after)}
    let_in = {
        seat for room in table.rules.rooms(table.state) for seat in room.seats if seat not in will_stay[room.name]
    }
    if let_in:
        yield Phrase("Already out: a private room, opened to {players}. It closes again.", players=among(let_in))
