"""The players of a game, as the table knows them and as only the game master does."""

from dataclasses import dataclass

from conteur.game.match import Match
from conteur.phrases import Phrase
from conteur.service.actions.finding import turn_title
from conteur.service.context import offline_board
from conteur.service.narrate.wording import Wording
from conteur.service.signups.dealing import BEFORE_THE_DEAL
from conteur.service.table import Table


@dataclass(frozen=True)
class PublicSeat:
    seat: str
    name: str
    character: str | None
    nicknames: list[str]
    newcomer: str | None
    is_alive: bool
    has_answered: bool
    is_out_of_reach: bool
    died_in: Phrase | None
    cards: list[str]
    vote: str | None
    vote_url: str | None


@dataclass(frozen=True)
class SecretSeat:
    seat: str
    name: str
    is_alive: bool
    role: str
    order: str | None
    owes_an_order: bool
    cards: list[str]


def public_seats(table: Table) -> list[PublicSeat]:
    """The living first. A card for a missing order is left out unless the house announces it: it tells of a role."""
    state, words, alive = table.state, Wording(table), table.overview.alive
    match = state if isinstance(state, Match) else None
    deaths = {death.seat: turn_title(death.turn) for death in match.deaths} if match else {}
    votes = match.ballot.standing_votes() if match and match.is_day and match.ballots else {}
    cards, board = match.shown_cards() if match else (), offline_board(table.context, table.game.board)
    seats = [
        PublicSeat(
            seat=holder.seat,
            name=holder.name,
            character=holder.character,
            nicknames=holder.nicknames,
            newcomer=holder.wanted if holder.member else None,
            is_alive=table.game.stage in BEFORE_THE_DEAL or holder.seat in alive,
            has_answered=holder.heard,
            is_out_of_reach=bool(holder.problem),
            died_in=deaths.get(holder.seat),
            cards=[card.kind for card in cards if card.seat == holder.seat],
            vote=words.name(vote.target) if (vote := votes.get(holder.seat)) else None,
            vote_url=board.post_url(vote.post) if vote and vote.post else None,
        )
        for holder in table.game.seats
    ]
    return sorted(seats, key=lambda seat: (not seat.is_alive, seat.name.casefold()))


def secret_seats(table: Table) -> list[SecretSeat]:
    state, rules, words, alive = table.state, table.rules, Wording(table), table.overview.alive
    roles = rules.roles(state)
    titles = {role: words.role(role) for role in set(roles.values())}
    owing = {debt.seat for timer in state.timers.values() if timer.secret for debt in rules.debts(state, timer)}
    seats = [
        SecretSeat(
            seat=seat,
            name=words.name(seat),
            is_alive=seat in alive,
            role=titles[role],
            order=words.order(order) if (order := rules.standing_order(state, seat)) else None,
            owes_an_order=seat in owing,
            cards=[card.kind for card in state.cards_of(seat)] if isinstance(state, Match) else [],
        )
        for seat, role in roles.items()
    ]
    return sorted(seats, key=lambda seat: (not seat.is_alive, seat.name.casefold()))
