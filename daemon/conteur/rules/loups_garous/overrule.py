"""The game master's corrections that are Loups-Garous' own."""

from datetime import datetime
from typing import cast

from conteur.game.commands import End
from conteur.game.events import Event
from conteur.game.overrule import choose_winner, require_alive, reseat, tell_fates
from conteur.game.records import Correction
from conteur.game.values import RuleError, Seat
from conteur.game.voting import void_votes_for
from conteur.phrases import Phrase
from conteur.rules.loups_garous import clues, ending
from conteur.rules.loups_garous.events import Removed
from conteur.rules.loups_garous.opening import undo_link
from conteur.rules.loups_garous.orders import report_lost_targets
from conteur.rules.loups_garous.records import Winner
from conteur.rules.loups_garous.standing import role_message, standing
from conteur.rules.loups_garous.state import Village


def remove(village: Village, seat: Seat, now: datetime) -> list[Event]:
    """The turn runs on to its deadline, and victory is checked then."""
    require_alive(village, seat)
    if village.phase == "dealing":
        raise RuleError(Phrase("Nobody can be removed during the deal. Try again after it."))
    chef = village.chef
    deaths = ending.bury(village, {seat: "removed"})
    gone = [death.seat for death in deaths]
    village.fresh_deaths |= dict.fromkeys(gone, now)
    village.corrections.append(Correction(village.turn, "removed", seat))
    if village.is_day:
        village.ballot.votes = [vote for vote in village.ballot.votes if vote.by not in gone]
    return [
        Removed(deaths, ending.new_chef(village, chef), ending.square(village)),
        *void_votes_for(village, gone),
        *tell_fates(village, (), deaths[1:]),
        *undo_link(village, seat),
        *report_lost_targets(village, gone),
        *clues.reconsider(village),
    ]


def replace(village: Village, seat: Seat, now: datetime) -> list[Event]:
    reseat(village, seat, now)
    return [role_message(village, seat), standing(village, seat)]


def end(village: Village, command: End) -> list[Event]:
    sides = ["village", "wolves", *(["lovers"] if village.lovers else [])]
    village.winner = cast(Winner, choose_winner(command, sides))
    return ending.end_if_won(village, cut_short=True)
