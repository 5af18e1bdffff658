"""What would happen if the open turn closed now."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from conteur.errors import UserError
from conteur.game.commands import Delivered, Expire, Spare
from conteur.game.events import Event, PrivateEvent, PublicEvent, RoomEvent
from conteur.game.match import Match
from conteur.game.ruleset import State, decide
from conteur.game.timers import Timer
from conteur.phrases import Phrase
from conteur.service.actions.ending import sides
from conteur.service.actions.finding import open_timer
from conteur.service.narrate.wording import Wording, card_title, own_part
from conteur.service.table import Table
from conteur.service.turns.absences import absent_from, has_turns
from conteur.story import markup
from conteur.story.markup import Draft


@dataclass(frozen=True)
class Forecast:
    facts: Sequence[Phrase]
    """Deaths, cards, a tie, a winner."""
    posts: Sequence[Draft]
    messages: Sequence[tuple[str, Draft]]
    """By player or room."""


def forecast(table: Table) -> Forecast:
    """Secret, even by day: powers alter votes."""
    if not table.rules.deals_roles and table.state.next_timer() is None:
        raise UserError(Phrase("No scene is waiting for a player."))
    if table.game.stage in ("ended", "cancelled"):
        raise UserError(Phrase("{game} is over.", game=table.game.name))
    after, events = _play_out(table, open_timer(table))
    words = Wording(table, after)
    posts = [words.draft(event) for event in events if isinstance(event, PublicEvent) and not event.running_post]
    by_reader: dict[str, list[Draft]] = {}
    for event in events:
        if isinstance(event, PrivateEvent | RoomEvent):
            reader = words.name(event.to) if isinstance(event, PrivateEvent) else event.room
            by_reader.setdefault(reader, []).append(words.draft(event))
    messages = [(reader, markup.join(drafts)) for reader, drafts in by_reader.items()]
    return Forecast(list(_facts(table, words, after)), posts, messages)


def _play_out(table: Table, first: Timer) -> tuple[State, list[Event]]:
    """On through a tiebreak or the witch's time, as if nobody sent anything more."""
    state, turn = table.state, table.overview.turn
    timer: Timer | None = first
    events: list[Event] = []
    while timer:
        if timer.awaits:
            state, _ = decide(table.rules, state, Delivered(timer.awaits, table.now), table.now)
        if has_turns(table) and (absent := absent_from(table, timer)):
            state, _ = decide(table.rules, state, Spare(timer.name, tuple(absent), whole_turn=True), table.now)
        state, told = decide(table.rules, state, Expire(timer.name), table.now)
        events += told
        timer = state.next_timer() if turn and table.rules.overview(state).turn == turn else None
    return state, events


def _facts(table: Table, words: Wording, after: State) -> Iterator[Phrase]:
    before = table.state
    if not (isinstance(before, Match) and isinstance(after, Match)):
        debts = table.rules.debts(before, open_timer(table))
        names = [words.name(debt.seat) for debt in debts] or Phrase("none")
        yield Phrase("The time would run out for: {players}.", players=names)
        return
    last_tie = own_part(table, "last_tie")
    if before.is_day and last_tie and (tied := last_tie(after)):
        yield Phrase("The vote would be tied between: {players}.", players=[words.name(seat) for seat in tied])
    deaths = after.deaths[len(before.deaths) :]
    for death in deaths:
        yield Phrase("{player} ({role}) would die.", player=words.name(death.seat), role=words.role(death.role))
    if not deaths:
        yield Phrase("Nobody would die.")
    for card in after.cards[len(before.cards) :]:
        yield Phrase("{player} would get a card {reason}.", player=words.name(card.seat), reason=card_title(card.kind))
    if after.winner:
        yield Phrase("The game would end. Winner: {winner}.", winner=winner_title(table, after.winner))


def winner_title(table: Table, winner: str) -> Phrase | str:
    return sides(table).get(winner, winner)
