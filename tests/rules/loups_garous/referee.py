"""A second reading of the rules, which sees only commands and events. It takes lots and cards as they are told."""

from collections import Counter

from conteur.game.cards import Carded, Pardoned
from conteur.game.commands import Begin, Remove, Unvote, Vote
from conteur.game.receipts import Receipt
from conteur.rules.loups_garous import events
from tests.rules.loups_garous.table import HOUR, MINUTE, WOLF


class Referee:
    def __init__(self, roles, options):
        self.roles, self.options, self.alive = dict(roles), options, set(roles)
        self.angel = next((seat for seat, role in roles.items() if role == "ange"), None)
        self.lovers, self.immune, self.clues = set(), set(), set()
        self.orders, self.votes = {}, {}
        self.potions = {"heal", "poison"}
        self.cards, self.dawns, self.seen = Counter(), Counter(), Counter()
        self.victim = self.silenced = self.winner = self.locked_at = None
        self.idiot_was_spared = False

    def follow(self, step):
        command, told = step.command, step.told
        if isinstance(command, Begin):
            self.xp = {record.seat: record.xp for record in command.records}
        elif isinstance(command, Vote | Unvote) and not told.refused:
            self._vote(command)
        elif isinstance(command, Remove):
            gone = self._bury({command.seat: "removed"})
            assert told.deaths == gone
            self.votes = {by: target for by, target in self.votes.items() if by not in gone and target not in gone}
        self.cards += Counter((event.to, event.kind) for event in told.all(Carded))
        self.cards -= Counter((event.to, event.kind) for event in told.all(Pardoned))
        self.lovers |= {event.to for event in told.all(events.InLove)}
        self.orders |= {event.to: event.order for event in told.all(Receipt)}
        for event in told:
            match event:
                case events.PackLocked():
                    self._lock(event.hunt.victim, told)
                    self.locked_at = step.now
                case events.Overheard(hint=hint) if hint.kind != "written":
                    self._check_clue(hint)
                case events.Chapter():
                    assert step.now - self.locked_at >= 3 * HOUR - 5 * MINUTE
                    assert event.due is None or event.due - step.now >= 2.5 * HOUR
                    self._dawn(event, told)
                case events.VerdictGiven():
                    assert event.due is None or event.due - step.now >= 12 * HOUR
                    self._verdict(event, told)
                case events.Epilogue():
                    assert {score.seat: score.xp for score in event.scores} == {
                        seat: self._xp(seat) for seat in self.roles
                    }

    @property
    def chef(self):
        return max(self.alive, key=self.xp.get, default=None)

    def _living(self, role):
        return {seat for seat in self.alive if self.roles[seat] == role}

    def _named(self, action):
        orders = [order for seat, order in self.orders.items() if seat in self.alive and order.action == action]
        return [order.targets[0] if order.targets else self.victim for order in orders]

    def _vote(self, post):
        if post.by in self.alive - {self.silenced}:
            self.votes.pop(post.by, None)
            self.votes |= {post.by: post.target} if isinstance(post, Vote) else {}
        else:
            assert isinstance(post, Unvote)

    def _lock(self, victim, told):
        votes = Counter(seat for seat in self._named("devour") if seat in self.alive)
        prey = _leaders(votes)
        if not votes and self.options.idle_wolves == "lots" and self._living(WOLF):
            prey = self.alive - self._living(WOLF)
        assert victim in (prey or {None}) and victim not in self._living(WOLF)
        self.victim = victim
        witches = self._living("sorciere") if "heal" in self.potions else set()
        assert {(event.to, event.victim) for event in told.all(events.VictimNamed)} == {(w, victim) for w in witches}

    def _check_clue(self, hint):
        assert self._living("tavernier") and set(hint.seats) <= self.alive - self._living("tavernier")
        roles = [self.roles[seat] for seat in hint.seats]
        assert (len(roles), roles.count(WOLF)) == (3, 1) if hint.kind == "wolf_among" else hint.role not in roles
        assert (hint.seats, hint.role) not in self.clues
        self.clues.add((hint.seats, hint.role))

    def _dawn(self, chapter, told):
        guarded = set(self._named("protect")) & self.alive
        self.immune = (guarded | self.lovers if guarded & self.lovers else guarded) - self.immune
        exposed = self.alive - self.immune
        visions = [(seat, self.roles[seat]) for seat in self._named("see") if seat in self.alive]
        assert [(event.vision.target, event.vision.role) for event in told.all(events.Seen)] == visions
        killed = {}
        for seat in set(self._named("poison")) & self.alive:
            self.potions.remove("poison")
            killed |= {seat: "poisoned"} if seat in exposed else {}
        if self.victim in exposed and self.victim in self._named("heal"):
            self.potions.remove("heal")
            self.seen["a healing"] += 1
        elif self.victim in exposed:
            killed[self.victim] = "devoured"
        hushed = set(self._named("silence")) or self._living("institutrice")
        self._end_turn(
            killed if self.options.night_causes == "public" else dict.fromkeys(killed, "killed"), chapter, told
        )
        self.silenced = next(iter(hushed & self.alive - self.immune), None)
        assert self.winner or chapter.silenced == self.silenced
        self.dawns += Counter(self.alive)
        self.orders = {}

    def _verdict(self, given, told):
        totals = Counter()
        for voter, target in self.votes.items():
            totals[target] += 2 if voter == self.chef else 1
        assert {pile.target: pile.points for pile in given.verdict.piles} == totals
        if namers := [voter for voter, target in self.votes.items() if target == self.angel != voter]:
            self.roles[self.angel] = self.roles[self.angel].replace("ange", "villageois")
            self.angel = namers[-1]
            self.seen["a new Angel"] += 1
        leaders, killed = _leaders(totals), {}
        if len(leaders) != 1 and self.angel in self.alive:
            killed = {self.angel: "tie"}
        elif len(leaders) == 1 or (leaders and self.options.tie_without_angel == "lots"):
            chosen = given.verdict.spared or given.verdict.deaths[0].seat
            assert chosen in leaders
            if self.roles[chosen] == "idiot" and (self.options.idiot_spared == "always" or not self.idiot_was_spared):
                self.idiot_was_spared = True
            else:
                killed = {chosen: "lynched"}
        self._end_turn(killed, given, told)
        self.votes, self.silenced = {}, None

    def _end_turn(self, killed, post, told):
        deaths = self._bury(killed)
        deaths |= self._bury({seat: "scurvy" for (seat, _), n in self.cards.items() if n > 1 and seat in self.alive})
        assert (told.deaths, set(post.square.alive), post.square.chef) == (deaths, self.alive, self.chef)
        assert all(death.role == self.roles[death.seat] for death in post.square.fallen)
        wolves = self._living(WOLF)
        if wolves in (set(), self.alive):
            self.winner = "wolves" if wolves else "village" if self.alive else "nobody"
        elif self.alive == self.lovers:
            self.winner = "lovers" if self.options.mixed_lovers == "win" else "nobody"
        assert [event.winner for event in told.all(events.Epilogue)] == ([self.winner] if self.winner else [])

    def _bury(self, killed):
        if self.lovers & set(killed):
            killed = dict.fromkeys(self.lovers, "grief") | killed
        self.alive -= set(killed)
        self.seen += Counter(killed.values())
        return killed

    def _xp(self, seat):
        camps = {"wolves": self.roles[seat] == WOLF, "village": self.roles[seat] != WOLF, "lovers": seat in self.lovers}
        bonuses = seat == self.chef, seat == self.angel and seat not in self.alive, seat in self.lovers <= self.alive
        return self.dawns[seat] * (20 if camps.get(self.winner) else 10) + 10 * sum(bonuses)


def _leaders(totals):
    return {seat for seat, points in totals.items() if points == max(totals.values())}
