"""Reads a post, an edit or a deletion in the game's topic."""

from contextlib import suppress
from dataclasses import replace
from datetime import datetime

from sqlalchemy import select

from conteur.dialects import find_dialect
from conteur.game.ballot import Count
from conteur.game.commands import Command, Spare, SpoiledVote, Unvote, Vote, VoteAltered
from conteur.game.events import Refusal
from conteur.game.marker import BOLD, parse_marker
from conteur.game.timers import Timer
from conteur.game.values import MASTER, Seat
from conteur.reading.claims import looks_like_claim
from conteur.reading.text import own_text
from conteur.reading.votes import Spoiled, TooLong, Voted, Withdrawn, read_vote_in_any_language
from conteur.service import notices
from conteur.service.collect.dating import Window
from conteur.service.collect.merging import parts_of
from conteur.service.context import offline_board
from conteur.service.route.waiting import must_wait
from conteur.service.table import Table
from conteur.store.tables import Holder, Incoming, Outgoing, SeenPost

Reading = Voted | Withdrawn | Spoiled


def handle_post(table: Table, item: Incoming) -> str | None:
    holder = table.holder_for(item.member_id) or _former_holder(table, item)
    seen = table.session.get_one(SeenPost, (table.game.id, item.remote_id))
    is_appended = item.kind == "edit" and item.previous is None
    posted_at, posted_by = seen.sent_at, item.sent_at if is_appended else seen.sent_by or seen.sent_at
    if holder is None or table.game.began_at is None or posted_by < table.game.began_at or _is_ours(table, item):
        return "ignored"
    if find_dialect(table.rules.name):
        return "talk"
    if must_wait(table, "posts", item.not_before or item.sent_at):
        return None
    return _take(table, item, holder.seat, Window(posted_at, posted_by))


def _take(table: Table, item: Incoming, seat: Seat, posted: Window) -> str:
    """Does what the text says now, unless it already said so before an edit."""
    post = str(item.remote_id)
    readings, earlier = _read(table, item.body), []
    # A text that was too long to read held no vote.
    with suppress(TooLong):
        earlier = _read(table, item.previous or "")
    _watch_for_claim(table, seat, post, item.body)
    if readings == earlier:
        return "talk"
    reading, before = (each[-1] if each else None for each in (readings, earlier))
    timer = next((timer for timer in table.state.timers.values() if timer.closes == "posts"), None)
    if _note_tampering(table, item, seat, post):
        return "altered"
    is_history = timer is None or timer.opened_at is None or posted.latest < timer.opened_at
    if isinstance(before, Voted) and is_history:
        return "ignored"
    standing = table.rules.standing_vote(table.state, seat)
    if item.previous and standing and standing.post == post and not isinstance(reading, Voted | Withdrawn):
        # A vote that can be changed goes with the words that cast it.
        _submit(table, timer, Unvote(seat, item.sent_at, post), item)
    if reading is None:
        return "talk"
    # A post that was edited before it was first seen keeps its place among its author's votes.
    command = _command(reading, seat, posted.earliest if item.kind == "post" else item.sent_at, post)
    if item.kind == "post" and timer and timer.opened_at and posted.earliest < timer.opened_at <= posted.latest:
        return _ask_about_time(table, timer, replace(command, sent_at=timer.opened_at), posted.earliest, posted.latest)
    return _submit(table, timer, command, item)


def _note_tampering(table: Table, item: Incoming, seat: Seat, post: str) -> bool:
    """False if the rules don't mind this post being changed."""
    change = VoteAltered(seat, post, deleted=item.kind == "deletion")
    if not (item.previous and table.preview(change)):
        return False
    table.apply(change, seat, item)
    after = None if change.deleted else own_text(item.body)
    table.tell(notices.VoteTampered(seat, post, own_text(item.previous), after))
    return True


def _is_ours(table: Table, item: Incoming) -> bool:
    """A game master who has a seat may paste the count, and its names are in bold."""
    pasted = select(Outgoing.id).filter_by(game_id=table.game.id, kind="post", remote_id=item.remote_id, status="sent")
    pasted = pasted.filter_by(first_tried_at=None)
    return table.state.options.marker == BOLD.value and table.session.scalars(pasted).first() is not None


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


def _read(table: Table, html: str) -> list[Reading]:
    """Posts that the board has merged are read one by one."""
    rules, marker = table.rules, parse_marker(table.state.options.marker)
    merges = "<hr" in html and offline_board(table.context, table.game.board).abilities.merges_posts
    readings = (
        read_vote_in_any_language(part, table.roster, rules.name, marker, table.language, table.own_words)
        for part in (parts_of(html) if merges else [html])
        if part
    )
    return [reading for reading in readings if reading is not None]


def _command(reading: Reading, seat: Seat, sent_at: datetime, post: str) -> Vote | Unvote | SpoiledVote:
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
    """It was written on one side or the other of the deadline, or of the opening."""
    if not isinstance(command, Vote):
        return "unclear"
    vote = replace(command, sent_at=min(command.sent_at, timer.due), admitted=True)
    counts = [event for event in table.preview(vote) if isinstance(event, Count)]
    if not any(counted.post == vote.post for count in counts for pile in count.piles for counted in pile.votes):
        return "ignored"
    # Whatever she decides, the doubt is none of his making.
    table.apply(Spare(timer.name, (vote.by,), by_master=False))
    table.tell(notices.VoteTimeInDoubt(timer.turn, vote, after, before))
    return "asked"
