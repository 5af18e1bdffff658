"""What a game master needs to know of a game of Loups-Garous, beyond roles, orders and cards."""

from collections.abc import Callable, Iterator

from conteur.game.values import Seat
from conteur.phrases import Phrase
from conteur.rules.loups_garous.cast import HEAL, POISON
from conteur.rules.loups_garous.state import Village

POTIONS = {HEAL.name: Phrase("the healing potion"), POISON.name: Phrase("the poison")}


def last_tie(village: Village) -> tuple[Seat, ...]:
    return village.days[-1].verdict.tied if village.days else ()


def notes(village: Village, name: Callable[[Seat], str]) -> Iterator[Phrase]:
    if line := [name(seat) for seat in village.succession if seat in village.alive]:
        yield Phrase("Chef: {player}. Next in line: {players}", player=line[0], players=line[1:] or Phrase("none"))
    if lovers := village.lovers or (village.link.targets if village.link else ()):
        yield Phrase("In love: {players}", players=[name(seat) for seat in lovers])
    if village.angel:
        yield Phrase("The Angel: {player}", player=name(village.angel))
    if village.living("sorciere"):
        yield Phrase("The witch has left: {potions}", potions=[POTIONS[it] for it in village.potions] or Phrase("none"))
    if village.last_protected:
        yield Phrase("Protected last night, and so not the next: {player}", player=name(village.last_protected))
    if village.last_immune:
        yield Phrase("Immune last night: {players}", players=[name(seat) for seat in village.last_immune])
    if village.silenced:
        yield Phrase("No vote at this council: {player}", player=name(village.silenced))
    if village.known_idiot:
        yield Phrase("The Idiot, already spared once: {player}", player=name(village.known_idiot))
    if village.hunt:
        victim = name(village.victim) if village.victim else Phrase("none")
        yield Phrase("The wolves' vote has locked. Victim: {player}", player=victim)
        if village.idle_wolves:
            yield Phrase("A card is due to: {players}", players=[name(seat) for seat in village.idle_wolves])
    if village.visions:
        yield Phrase("The seer has seen: {players}", players=[name(vision.target) for vision in village.visions])
    dawns = [f"{name(seat)} {player.dawns}" for seat, player in village.players.items()]
    yield Phrase("Nights survived, for the XP: {totals}", totals=dawns)
