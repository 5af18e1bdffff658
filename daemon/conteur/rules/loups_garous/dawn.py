"""Closes a night. Every order is played by whoever was alive when it closed, so the deaths are simultaneous."""

from dataclasses import dataclass, field, replace
from datetime import datetime

from conteur.game.ballot import Ballot
from conteur.game.cards import INACTION
from conteur.game.commands import Order
from conteur.game.events import Event
from conteur.game.overrule import tell_fates
from conteur.game.timers import Timer
from conteur.game.values import RuleError, Seat, Turn
from conteur.rules.loups_garous import clock, ending
from conteur.rules.loups_garous.cast import DEVOUR, HEAL, POISON, PROTECT, SEE, SILENCE
from conteur.rules.loups_garous.events import Chapter, PotionUsed, Seen
from conteur.rules.loups_garous.records import Deed, NightRecord, Outcome, Vision
from conteur.rules.loups_garous.state import Village
from conteur.rules.loups_garous.wolves import heals


@dataclass
class Night:
    village: Village
    orders: list[Order]
    victim: Seat | None
    immune: list[Seat] = field(default_factory=list)
    healed: bool = False
    killed: dict[Seat, str] = field(default_factory=dict)
    """With the true cause."""

    def order_to(self, action: str) -> Order | None:
        """Unless its target was dead already."""
        return next(
            (order for order in self.orders if order.action == action and not self.village.is_void(order)), None
        )


def close_night(village: Village, timer: Timer, now: datetime) -> list[Event]:
    if village.hunt is None:
        raise RuleError("The wolves' vote has not locked yet.")
    chef = village.chef
    night = Night(village, [order for seat in village.alive if (order := village.standing_order(seat))], village.victim)
    _protect(night)
    seen = _see(night)
    potions = _bite_and_brew(night)
    hushed = _hushed(night)
    deeds = tuple(Deed(order, village.role(order.by), _outcome(night, order)) for order in night.orders)

    told = village.options.night_causes == "public"
    deaths = ending.bury(village, {seat: cause if told else "killed" for seat, cause in night.killed.items()})
    idle = [wolf for wolf in village.idle_wolves if wolf not in timer.spared]
    cards = village.give_cards(idle, INACTION, Turn("wolves", village.round))
    deaths += ending.bury_scurvy(village)
    for seat in village.alive:
        village.players[seat].dawns += 1
    village.silenced = hushed if hushed in village.alive else None
    true_deaths = tuple(replace(death, cause=night.killed.get(death.seat, death.cause)) for death in deaths)
    hint = next((hint for hint in village.hints if hint.night == village.round), None)
    village.nights.append(NightRecord(village.round, village.hunt, deeds, hint, village.silenced, cards, true_deaths))
    village.orders, village.idle_wolves, village.fresh_deaths = [], [], {}
    village.hunt, village.night_closed_at = None, timer.due
    village.winner = ending.find_winner(village)

    due, silenced = None, None
    private = [*seen, *tell_fates(village, cards, deaths)]
    if not village.winner:
        village.phase, silenced = "day", village.silenced
        village.ballots = [*village.ballots[-1:], Ballot(village.turn, changeable=village.options.votes != "final")]
        due = clock.set_council(village, now)
        private += [potion for potion in potions if potion.to in village.alive]
    shown = tuple(filter(village.is_public, cards))
    new_chef = ending.new_chef(village, chef)
    chapter = Chapter(village.round, deaths, shown, silenced, new_chef, ending.square(village), due, village.verdicts)
    return [chapter, *ending.end_if_won(village), *private]


def _protect(night: Night) -> None:
    village, order = night.village, night.order_to(PROTECT.name)
    target = order.targets[0] if order else None
    if target and target not in village.last_immune:
        night.immune = list(village.lovers) if target in village.lovers else [target]
    village.last_protected, village.last_immune = target, night.immune


def _see(night: Night) -> list[Event]:
    village, order = night.village, night.order_to(SEE.name)
    if order is None:
        return []
    village.visions.append(Vision(village.round, order.targets[0], village.role(order.targets[0])))
    return [Seen(order.by, village.visions[-1])]


def _bite_and_brew(night: Night) -> list[PotionUsed]:
    village, victim = night.village, night.victim
    heal, poison = night.order_to(HEAL.name), night.order_to(POISON.name)
    used = []
    if heal and victim and heals(heal, victim):
        night.healed = victim not in night.immune
        if night.healed:
            village.potions.remove(HEAL.name)
        used.append(PotionUsed(heal.by, HEAL.name, victim, not night.healed, tuple(village.potions)))
    if poison:
        (target,) = poison.targets
        village.potions.remove(POISON.name)
        used.append(PotionUsed(poison.by, POISON.name, target, False, tuple(village.potions)))
        if target not in night.immune:
            night.killed[target] = "poisoned"
    if victim and victim not in night.immune and not night.healed:
        night.killed[victim] = "devoured"
    return used


def _hushed(night: Night) -> Seat | None:
    """Whom the teacher named, or else herself."""
    named = [order.targets[0] for order in night.orders if order.action == SILENCE.name]
    hushed = next(iter(named or night.village.living("institutrice")), None)
    return None if hushed in night.immune else hushed


def _outcome(night: Night, order: Order) -> Outcome:
    if night.village.is_void(order):
        return "void"
    match order.action:
        case PROTECT.name if not night.immune:
            return "twice_running"
        case HEAL.name:
            return "done" if night.healed else "immune" if heals(order, night.victim) else "not_the_victim"
        case DEVOUR.name if order.targets[0] != night.victim:
            return "outvoted"
        case DEVOUR.name if night.healed:
            return "healed"
        case DEVOUR.name | POISON.name | SILENCE.name if order.targets[0] in night.immune:
            return "immune"
    return "done"
