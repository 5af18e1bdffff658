"""What ends every turn: deaths, grief, scurvy, the Chef's succession, and victory."""

from collections.abc import Mapping

from conteur.game.cards import with_scurvy
from conteur.game.events import Event
from conteur.game.records import Death
from conteur.game.values import Seat
from conteur.rules.loups_garous.cast import WOLF
from conteur.rules.loups_garous.events import Epilogue
from conteur.rules.loups_garous.records import Bonus, Score, Square, Winner
from conteur.rules.loups_garous.state import Village


def square(village: Village) -> Square:
    alive, idiot = village.alive, village.known_idiot
    couple = village.lovers if any(death.cause == "grief" for death in village.deaths) else ()
    return Square(
        alive, tuple(village.deaths), village.shown_cards(), village.chef, idiot if idiot in alive else None, couple
    )


def bury(village: Village, causes: Mapping[Seat, str]) -> tuple[Death, ...]:
    """In the order of the seats, which tells nothing of who struck whom, and then a lover who is left alone."""
    deaths = [death for seat in village.alive if seat in causes for death in village.bury([seat], causes[seat])]
    if any(death.seat in village.lovers for death in deaths):
        deaths += village.bury(village.lovers, "grief")
    return tuple(deaths)


def bury_scurvy(village: Village) -> tuple[Death, ...]:
    return bury(village, dict.fromkeys(with_scurvy(village.cards), "scurvy"))


def new_chef(village: Village, former: Seat | None) -> Seat | None:
    return village.chef if village.chef != former else None


def find_winner(village: Village) -> Winner | None:
    alive, wolves = village.alive, village.living(WOLF)
    if not alive:
        return "nobody"
    if not wolves:
        return "village"
    if wolves == alive:
        return "wolves"
    if alive == village.lovers:
        return "lovers" if village.options.mixed_lovers == "win" else "nobody"
    return None


def end_if_won(village: Village, cut_short: bool = False) -> list[Event]:
    if village.winner is None:
        return []
    village.phase = "over"
    village.timers.clear()
    roles = tuple((seat, player.dealt) for seat, player in village.players.items())
    history = tuple(village.nights), tuple(village.days), tuple(village.corrections)
    return [Epilogue(village.winner, roles, village.couple, square(village), *history, scores(village), cut_short)]


def scores(village: Village) -> tuple[Score, ...]:
    return tuple(_score(village, seat) for seat in village.players) if village.winner else ()


def _score(village: Village, seat: Seat) -> Score:
    camp = "wolves" if village.role(seat) == WOLF else "village"
    won = village.winner == camp or (village.winner == "lovers" and seat in village.lovers)
    alive = seat in village.alive
    earned: dict[Bonus, bool] = {
        "chef": seat == village.chef,
        "angel": seat == village.angel and not alive,
        "lover": seat in village.lovers and alive,
    }
    return Score(seat, won, village.players[seat].dawns, tuple(bonus for bonus, is_his in earned.items() if is_his))
