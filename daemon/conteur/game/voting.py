"""Takes or refuses votes, and keeps the public count."""

from collections.abc import Collection
from datetime import datetime

from conteur.game.ballot import Ballot, Count, Rejected, VoteRefused
from conteur.game.cards import ABSTENTION, Debt, PardonOffered
from conteur.game.commands import SpoiledVote, Unvote, Vote, VoteAltered
from conteur.game.events import Event
from conteur.game.match import Match
from conteur.game.receipts import VoteWithdrawn
from conteur.game.records import Correction
from conteur.game.timers import Timer
from conteur.game.values import Seat

Post = Vote | Unvote | SpoiledVote
MEANT_AS_VOTES = ("unknown_name", "ambiguous_name", "several_names", "dead", "broken_tag")


def take(match: Match, command: Post | VoteAltered) -> list[Event]:
    if isinstance(command, VoteAltered):
        return _note_alteration(match, command)
    if _was_overruled(match, command):
        return []
    if isinstance(command, Vote):
        return _take_vote(match, command)
    if not _is_open(match, command.sent_at) or match.why_no_vote(command.by):
        return []
    return _take_unvote(match, command) if isinstance(command, Unvote) else _take_spoiled(match, command)


def count(match: Match) -> Count:
    ballot = match.ballot
    due = ballot.closed_at or match.timers[ballot.turn.name].due
    piles = ballot.piles(match.weights())
    voided = tuple(seat for seat in ballot.voided if seat not in ballot.standing_votes())
    return Count(ballot.turn, piles, ballot.rejections(), _missing(match), due, ballot.closed_at is not None, voided)


def day_debts(match: Match, timer: Timer) -> list[Debt]:
    return match.debts(_missing(match), ABSTENTION, timer)


def void_votes_for(match: Match, removed: Collection[Seat]) -> list[Event]:
    """Those who voted for them may vote again, and need not."""
    if match.phase != "day" or not match.ballot.opened_at:
        return []
    ballot = match.ballot
    void = [vote for vote in ballot.standing_votes().values() if vote.target in removed]
    voters = [vote.by for vote in void]
    ballot.votes = [vote for vote in ballot.votes if vote.by not in voters and vote.target not in removed]
    ballot.rejected += [Rejected(vote.by, "removed", vote.sent_at, vote.post) for vote in void]
    match.timers[ballot.turn.name].spared += voters
    return [count(match), *(_refusal(match, vote, "removed", (vote.target,)) for vote in void)]


def _take_vote(match: Match, vote: Vote) -> list[Event]:
    missed = next((ballot for ballot in match.ballots if ballot.closed_at and ballot.was_open(vote.sent_at)), None)
    if missed:
        return _seen_after_the_close(match, vote, missed)
    reason = match.why_no_vote(vote.by)
    if reason and vote.by not in match.alive:
        return [VoteRefused(vote.by, reason, vote.post, vote.sent_at)]
    if not _is_open(match, vote.sent_at):
        return _refuse_out_of_time(match, vote)
    if reason:
        return _reject(match, vote, reason)
    if match.death_was_news(vote.target, vote.sent_at):
        match.timers[match.turn.name].spared.append(vote.by)
        return _reject(match, vote, "removed", (vote.target,))
    if vote.target not in match.alive:
        return _reject(match, vote, "dead", (vote.target,))
    before = match.standing_vote(vote.by)
    match.ballot.add(vote)
    if vote.admitted:
        match.corrections.append(Correction(match.turn, "vote_admitted", vote.by))
    if match.ballot.changeable or before is None or before.target == vote.target:
        return [count(match)]
    # A post that was approved late can turn out to be the first.
    second = vote if before.sent_at <= vote.sent_at else before
    return [count(match), _refusal(match, second, "already_voted")]


def _take_unvote(match: Match, unvote: Unvote) -> list[Event]:
    had_voted = match.standing_vote(unvote.by) is not None
    if not match.ballot.changeable:
        return _reject(match, unvote, "already_voted") if had_voted else []
    match.ballot.withdraw(unvote)
    if not had_voted or match.standing_vote(unvote.by):
        return []
    timer = match.timers[match.turn.name]
    at_stake = [debt for debt in match.debts([unvote.by], ABSTENTION, timer) if debt.costs_a_card]
    return [count(match), *(VoteWithdrawn(unvote.by, debt.fatal, timer.due) for debt in at_stake)]


def _take_spoiled(match: Match, spoiled: SpoiledVote) -> list[Event]:
    # After his vote, a player's "I vote for" is just argument, and so is his red ink if that vote is final.
    tries_to_change = match.ballot.changeable and spoiled.reason in MEANT_AS_VOTES
    if tries_to_change or not match.standing_vote(spoiled.by):
        return _reject(match, spoiled, spoiled.reason, spoiled.candidates)
    return []


def _note_alteration(match: Match, change: VoteAltered) -> list[Event]:
    """Where votes can change, an edit is no tampering: it arrives as a new vote or a withdrawal."""
    standing = match.standing_vote(change.by)
    if standing is None or standing.post != change.post or match.ballot.changeable:
        return []
    match.ballot.altered[change.post] = "deleted" if change.deleted else "edited"
    return [count(match), _refusal(match, standing, "altered")]


def _missing(match: Match) -> tuple[Seat, ...]:
    voted = match.ballot.standing_votes()
    return tuple(seat for seat in match.alive if seat not in voted and not match.why_no_vote(seat))


def _was_overruled(match: Match, post: Post) -> bool:
    ballots = (ballot for ballot in match.ballots if ballot.was_open(post.sent_at))
    return any(post.sent_at < ballot.overruled.get(post.by, post.sent_at) for ballot in ballots)


def _is_open(match: Match, sent_at: datetime) -> bool:
    return match.phase == "day" and match.ballot.was_open(sent_at)


def _reject(match: Match, post: Post, reason: str, named: tuple[Seat, ...] = ()) -> list[Event]:
    match.ballot.rejected.append(Rejected(post.by, reason, post.sent_at, post.post))
    return [count(match), _refusal(match, post, reason, named)]


def _refusal(match: Match, post: Post, reason: str, named: tuple[Seat, ...] = ()) -> VoteRefused:
    standing = match.standing_vote(post.by)
    closes = match.closes(match.ballot.turn)
    return VoteRefused(post.by, reason, post.post, post.sent_at, named, standing.target if standing else None, closes)


def _refuse_out_of_time(match: Match, vote: Vote) -> list[Event]:
    if match.phase == "day" or not match.ballots:
        return [VoteRefused(vote.by, "early", vote.post, vote.sent_at)]
    return [VoteRefused(vote.by, "late", vote.post, vote.sent_at, closes=match.ballot.closed_at)]


def _seen_after_the_close(match: Match, vote: Vote, ballot: Ballot) -> list[Event]:
    counted = ballot.standing_votes().get(vote.by)
    if counted and not (ballot.changeable and counted.sent_at <= vote.sent_at and counted.target != vote.target):
        return []
    match.excuse(vote, ballot)
    cards = [card for card in match.cards_of(vote.by) if card.timer == ballot.turn.name]
    return [
        VoteRefused(vote.by, "seen_late", vote.post, vote.sent_at, closes=ballot.closed_at),
        *(PardonOffered(card, vote.sent_at, vote.by in match.alive) for card in cards),
    ]
