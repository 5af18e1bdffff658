"""What a game master needs to know of a game of Titanic, beyond roles, orders and cards."""

from collections.abc import Callable, Iterator

from conteur.game.values import Seat
from conteur.phrases import Phrase
from conteur.rules.titanic.state import Ship


def last_tie(ship: Ship) -> tuple[Seat, ...]:
    return ship.days[-1].tied if ship.days else ()


def notes(ship: Ship, name: Callable[[Seat], str]) -> Iterator[Phrase]:
    if ship.holder("justiciera") in ship.alive:
        yield Phrase("Bullets left to the Justiciera: {number}", number=ship.bullets)
    if ship.holder("sectaria") in ship.alive:
        yield Phrase("Lázaro is unspent.") if ship.lazaro else Phrase("Lázaro is spent.")
        yield {
            None: Phrase("The Sectaria has not killed yet."),
            True: Phrase("The Sectaria kills on odd nights."),
            False: Phrase("The Sectaria kills on even nights."),
        }[ship.kills_on_odd_nights]
    if ship.last_protected:
        yield Phrase("Protected last night, and so not the next: {player}", player=name(ship.last_protected))
    if ship.redirect:
        voter, target = map(name, ship.redirect)
        yield Phrase("The Político sends the vote of {voter} to {player}.", voter=voter, player=target)
    if ship.whisper:
        yield Phrase("{player} may still answer the whisper.", player=name(ship.whisper.to))
    if ship.holder("hibrido") in ship.alive and ship.turns_since_sectaria_died(ship.turn) is not None:
        yield Phrase("The Híbrido sits out this turn, and is then the Asesino.")
    if vote := ship.closed_vote:
        totals = [f"{name(seat)} {points}" for seat, points in vote.totals.items()]
        yield Phrase("The vote has closed. True totals: {totals}", totals=totals or Phrase("none"))
        if vote.picks:
            pick = max(reversed(vote.picks), key=lambda pick: pick.sent_at)
            yield Phrase("The Político breaks the tie against {player}.", player=name(pick.targets[0]))
        if vote.absent:
            yield Phrase("A card is due to: {players}", players=[name(seat) for seat in vote.absent])
