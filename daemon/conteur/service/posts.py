"""Reads a post, an edit or a deletion in the game's topic."""

from contextlib import suppress
from dataclasses import replace
from datetime import datetime

from conteur.dialects import find_dialect
from conteur.game.ballot import Count
from conteur.game.commands import Command, Spare, SpoiledVote, Unvote, Vote, VoteAltered
from conteur.game.events import Refusal
from conteur.game.marker import parse_marker
from conteur.game.timers import Timer
from conteur.game.values import MASTER, Seat
from conteur.reading.claims import looks_like_claim
from conteur.reading.text import own_text
from conteur.reading.votes import Spoiled, TooLong, Voted, Withdrawn, read_vote_in_any_language
from conteur.service import notices
from conteur.service.table import Table
from conteur.service.waiting import must_wait
from conteur.store.tables import Holder, Incoming, SeenPost

Reading = Voted | Withdrawn | Spoiled | None


def handle_post(table: Table, item: Incoming) -> str | None:
    holder = table.holder_for(item.member_id) or _former_holder(table, item)
    posted_at = table.session.get_one(SeenPost, (table.game.id, item.remote_id)).sent_at
    if holder is None or table.game.began_at is None or posted_at < table.game.began_at:
        return "ignored"
    if find_dialect(table.rules.name):
        return "talk"
    if must_wait(table, "posts", item.not_before or item.sent_at):
        return None
    seat, post = holder.seat, str(item.remote_id)
    reading, before = _read(table, item.body), None
    # A text that was too long to read held no vote.
    with suppress(TooLong):
        before = _read(table, item.previous or "")
    _watch_for_claim(table, seat, post, item.body)
    if reading == before:
        return "talk"
    timer = next((timer for timer in table.state.timers.values() if timer.closes == "posts"), None)
    change = VoteAltered(seat, post, deleted=item.kind == "deletion")
    if item.previous and table.preview(change):
        table.apply(change, seat, item)
        after = None if change.deleted else own_text(item.body)
        table.tell(notices.VoteTampered(seat, post, own_text(item.previous), after))
        return "altered"
    is_history = timer is None or timer.opened_at is None or posted_at < timer.opened_at
    if isinstance(before, Voted) and is_history:
        return "ignored"
    standing = table.rules.standing_vote(table.state, seat)
    if standing and standing.post == post and not isinstance(reading, Voted | Withdrawn):
        # A vote that can be changed goes with the words that cast it.
        _submit(table, timer, Unvote(seat, item.sent_at, post), item)
    if reading is None:
        return "talk"
    # A post that was edited before it was first seen keeps its place among its author's votes.
    return _submit(
        table, timer, _command(reading, seat, posted_at if item.kind == "post" else item.sent_at, post), item
    )


def _submit(table: Table, timer: Timer | None, command: Vote | Unvote | SpoiledVote, item: Incoming) -> str:
    if timer and item.not_before and item.sent_at > table.cutoff(timer):
        return _ask_about_time(table, timer, command, item.not_before, item.sent_at)
    events = table.apply(command, command.by, item)
    if isinstance(command, SpoiledVote):
        return "unclear" if events else "talk"
    return "refused" if any(isinstance(event, Refusal) for event in events) else "vote"


def _former_holder(table: Table, item: Incoming) -> Holder | None:
    for holder in table.game.seats:
        if holder.former_member_id == item.member_id and holder.seated_at and item.sent_at < holder.seated_at:
            return holder
    return None


def _read(table: Table, html: str) -> Reading:
    if not html:
        return None
    rules, marker = table.rules, parse_marker(table.state.options.marker)
    return read_vote_in_any_language(html, table.roster, rules.name, marker, rules.language, table.own_words)


def _command(
    reading: Voted | Withdrawn | Spoiled, seat: Seat, sent_at: datetime, post: str
) -> Vote | Unvote | SpoiledVote:
    if isinstance(reading, Withdrawn):
        return Unvote(seat, sent_at, post)
    if isinstance(reading, Spoiled):
        return SpoiledVote(seat, reading.reason, sent_at, post, reading.candidates)
    if reading.target == MASTER:
        return SpoiledVote(seat, "unknown_name", sent_at, post)
    return Vote(seat, reading.target, sent_at, post)


def _watch_for_claim(table: Table, seat: Seat, post: str, html: str) -> None:
    is_claim = seat in table.overview.alive and looks_like_claim(own_text(html), table.vocabulary, table.roster)
    if is_claim and table.first_time(f"claim:{post}"):
        table.tell(notices.LikelyClaim(seat, post))


def _ask_about_time(table: Table, timer: Timer, command: Command, after: datetime, before: datetime) -> str:
    """The edit was made on one side of the deadline or the other."""
    if not isinstance(command, Vote):
        return "unclear"
    vote = replace(command, sent_at=min(command.sent_at, timer.due), admitted=True)
    counts = [event for event in table.preview(vote) if isinstance(event, Count)]
    if not any(counted.post == vote.post for count in counts for pile in count.piles for counted in pile.votes):
        return "ignored"
    # Whatever she decides, it was our polling that left the doubt.
    table.apply(Spare(timer.name, (vote.by,), by_master=False))
    table.tell(notices.VoteTimeInDoubt(timer.turn, vote, after, before))
    return "asked"
