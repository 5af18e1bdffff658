"""Closes a council: the Angel's status changes hands, then comes the verdict."""

from datetime import datetime

from conteur.game.ballot import Pile
from conteur.game.cards import ABSTENTION
from conteur.game.events import Event
from conteur.game.lots import draw
from conteur.game.overrule import tell_fates
from conteur.game.timers import Timer
from conteur.game.values import Seat
from conteur.game.voting import count, day_debts
from conteur.rules.loups_garous import clock, clues, ending
from conteur.rules.loups_garous.cast import VILLAGER
from conteur.rules.loups_garous.events import AngelGained, AngelLost, VerdictGiven
from conteur.rules.loups_garous.orders import report_lost_targets
from conteur.rules.loups_garous.records import DayRecord, Decision, Handover, Verdict
from conteur.rules.loups_garous.state import Village


def close_council(village: Village, timer: Timer, now: datetime) -> list[Event]:
    village.ballot.closed_at = timer.due
    final, chef = count(village), village.chef
    handover = _hand_over(village)
    verdict = _judge(village, final.piles, [debt.seat for debt in day_debts(village, timer) if debt.costs_a_card])
    village.days.append(DayRecord(verdict, handover))
    village.silenced, village.winner = None, ending.find_winner(village)

    private = tell_fates(village, verdict.cards, verdict.deaths)
    lock = dawn = None
    if not village.winner:
        if handover:
            giver, taker = handover.giver, handover.taker
            private = [AngelLost(giver, village.role(giver)), AngelGained(taker, giver), *private]
        village.phase, village.round = "night", village.round + 1
        lock, dawn = clock.set_night(village, now, awaits=f"verdict-{verdict.number}")
        just_died = [death.seat for death in verdict.deaths]
        village.fresh_deaths |= dict.fromkeys(just_died)
        private += [*report_lost_targets(village, just_died), *clues.propose(village)]
    earlier = village.verdicts[:-1]
    given = VerdictGiven(verdict, ending.new_chef(village, chef), ending.square(village), lock, dawn, earlier)
    return [final, given, *ending.end_if_won(village), *private]


def _hand_over(village: Village) -> Handover | None:
    angel, ballot = village.angel, village.ballot
    namers = {seat for seat, vote in ballot.standing_votes().items() if vote.target == angel != seat}
    # Every post counts, since even a final vote can be repeated.
    posts = sorted(
        (vote for vote in ballot.votes if vote.by in namers and vote.target == angel), key=lambda vote: vote.sent_at
    )
    if angel is None or not posts:
        return None
    village.angel = posts[-1].by
    if village.role(angel) == "ange":
        village.players[angel].role = VILLAGER
    return Handover(angel, village.angel)


def _judge(village: Village, piles: tuple[Pile, ...], absent: list[Seat]) -> Verdict:
    most_voted = {pile.target for pile in piles if pile.points == piles[0].points}
    leaders = tuple(seat for seat in village.alive if seat in most_voted)
    chosen, decided_by = _choose(village, leaders)
    spared = chosen if chosen and decided_by != "angel" and _is_spared(village, chosen) else None
    cause = "tie" if decided_by == "angel" else "lynched"
    deaths = ending.bury(village, {chosen: cause} if chosen and not spared else {})
    cards = village.give_cards(absent, ABSTENTION, village.turn)
    deaths += ending.bury_scurvy(village)
    return Verdict(village.round, piles, leaders if len(leaders) > 1 else (), decided_by, spared, cards, deaths)


def _choose(village: Village, leaders: tuple[Seat, ...]) -> tuple[Seat | None, Decision]:
    if len(leaders) == 1:
        return leaders[0], "votes"
    if village.angel in village.alive:
        return village.angel, "angel"
    if leaders and village.options.tie_without_angel == "lots":
        return draw(village.seed, f"tie-{village.round}", leaders), "lots"
    return None, "nobody"


def _is_spared(village: Village, seat: Seat) -> bool:
    return village.role(seat) == "idiot" and (village.options.idiot_spared == "always" or not village.known_idiot)
