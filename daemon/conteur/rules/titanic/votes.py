"""Takes or refuses votes, and keeps the public count."""

from datetime import datetime

from conteur.game.ballot import Ballot, Count, Rejected, VoteRefused
from conteur.game.cards import ABSTENTION, Debt, PardonOffered
from conteur.game.commands import SpoiledVote, Unvote, Vote, VoteAltered
from conteur.game.events import Event
from conteur.game.timers import Timer
from conteur.game.values import Seat
from conteur.rules.titanic.orders import FAIR_NOTICE
from conteur.rules.titanic.records import Correction
from conteur.rules.titanic.state import Ship


def posted_weights(ship: Ship) -> dict[Seat, int]:
    alive = ship.alive
    return {seat: 2 if seat in alive else 1 for seat in ship.players}


def count(ship: Ship) -> Count:
    ballot = ship.ballot
    voted = ballot.first_votes()
    missing = tuple(seat for seat in ship.alive if seat not in voted)
    due = ballot.closed_at or ship.timers[ballot.turn.name].due
    piles = ballot.piles(posted_weights(ship))
    return Count(ballot.turn, piles, ballot.rejections(), missing, due, closed=ballot.closed_at is not None)


def take_vote(ship: Ship, vote: Vote) -> list[Event]:
    if not _is_open(ship, vote.sent_at):
        return _refuse_out_of_time(ship, vote)
    if ship.death_was_news(vote.target, vote.sent_at):
        ship.timers[ship.turn.name].spared.append(vote.by)
        return _reject(ship, vote, "removed", (vote.target,))
    if vote.target not in ship.alive:
        return _reject(ship, vote, "dead", (vote.target,))
    before = ship.ballot.first_votes().get(vote.by)
    ship.ballot.votes.append(vote)
    if vote.admitted:
        ship.corrections.append(Correction(ship.turn, "vote_admitted", vote.by))
    if before is None or before.target == vote.target:
        return [count(ship)]
    # A post that was approved late can turn out to be the first.
    second = vote if before.sent_at <= vote.sent_at else before
    return [count(ship), _refusal(ship, second, "already_voted")]


def take_unvote(ship: Ship, unvote: Unvote) -> list[Event]:
    if _is_open(ship, unvote.sent_at) and unvote.by in ship.ballot.first_votes():
        return _reject(ship, unvote, "already_voted")
    return []


def take_spoiled(ship: Ship, spoiled: SpoiledVote) -> list[Event]:
    # After his vote, a player's red ink and "voto a" are just argument.
    if _is_open(ship, spoiled.sent_at) and spoiled.by not in ship.ballot.first_votes():
        return _reject(ship, spoiled, spoiled.reason, spoiled.candidates)
    return []


def note_alteration(ship: Ship, change: VoteAltered) -> list[Event]:
    standing = ship.ballot.first_votes().get(change.by) if ship.phase == "day" else None
    if standing is None or standing.post != change.post:
        return []
    ship.ballot.altered[change.post] = "deleted" if change.deleted else "edited"
    return [count(ship), _refusal(ship, standing, "altered")]


def void_votes_for(ship: Ship, removed: Seat) -> list[Event]:
    """Those who voted for him may vote again, and need not."""
    ballot = ship.ballot
    void = [vote for vote in ballot.first_votes().values() if vote.target == removed]
    voters = [vote.by for vote in void]
    ballot.votes = [vote for vote in ballot.votes if vote.by not in voters and vote.target != removed]
    ballot.rejected += [Rejected(vote.by, "removed", vote.sent_at, vote.post) for vote in void]
    ship.timers[ballot.turn.name].spared += voters
    return [count(ship), *(_refusal(ship, vote, "removed", (removed,)) for vote in void)]


def day_debts(ship: Ship, timer: Timer) -> list[Debt]:
    voted = ship.ballot.first_votes()
    return [
        Debt(seat, ABSTENTION, fatal=bool(ship.cards_of(seat, ABSTENTION)))
        for seat in ship.alive
        if seat not in voted and seat not in timer.spared
        if not (seated_at := ship.players[seat].seated_at) or timer.due - seated_at >= FAIR_NOTICE
    ]


def _is_open(ship: Ship, sent_at: datetime) -> bool:
    return ship.phase == "day" and ship.ballot.was_open(sent_at)


def _reject(ship: Ship, post: Vote | Unvote | SpoiledVote, reason: str, named: tuple[Seat, ...] = ()) -> list[Event]:
    ship.ballot.rejected.append(Rejected(post.by, reason, post.sent_at, post.post))
    return [count(ship), _refusal(ship, post, reason, named)]


def _refusal(ship: Ship, post: Vote | Unvote | SpoiledVote, reason: str, named: tuple[Seat, ...] = ()) -> VoteRefused:
    standing = ship.ballot.first_votes().get(post.by)
    closes = ship.closes(ship.ballot.turn)
    return VoteRefused(post.by, reason, post.post, post.sent_at, named, standing.target if standing else None, closes)


def _refuse_out_of_time(ship: Ship, vote: Vote) -> list[Event]:
    missed = next((ballot for ballot in ship.ballots if ballot.was_open(vote.sent_at)), None)
    if missed:
        return _seen_after_the_close(ship, vote, missed)
    if ship.phase == "day" or not ship.ballots:
        return [VoteRefused(vote.by, "early", vote.post, vote.sent_at)]
    return [VoteRefused(vote.by, "late", vote.post, vote.sent_at, closes=ship.ballot.closed_at)]


def _seen_after_the_close(ship: Ship, vote: Vote, ballot: Ballot) -> list[Event]:
    if vote.by in ballot.first_votes():
        return []
    would_have_counted = ballot is ship.ballot and vote.target in ship.alive
    if ship.closed_vote and would_have_counted and vote.by in ship.closed_vote.absent:
        ship.closed_vote.absent.remove(vote.by)
    cards = [card for card in ship.cards_of(vote.by) if card.timer == ballot.turn.name]
    return [
        VoteRefused(vote.by, "seen_late", vote.post, vote.sent_at, closes=ballot.closed_at),
        *(PardonOffered(card, vote.sent_at, vote.by in ship.alive) for card in cards),
    ]
