"""A second reading of the rules. It follows a game from its commands and events, and never sees the state."""

from collections import Counter

from conteur.game.commands import Expire, GiveCard, Order, Pardon, Remove, Replace, Ruling, Spare, Vote
from conteur.rules.titanic.events import Chapter, Epilogue, Receipt, TieToBreak, VerdictGiven, VoteClosed
from tests.rules.random_games import ACTIONS
from tests.rules.table import HOUR

EVIL = {"sectaria", "hibrido", "asesino"}


class Referee:
    """Turns are counted from 0, so that the even ones are nights."""

    def __init__(self, roles, options):
        self.roles, self.house = dict(roles), options
        self.seat = {role: seat for seat, role in roles.items()}
        self.alive, self.turn, self.winner = set(roles), 0, None
        self.cards, self.spared, self.seated_at = Counter(), set(), {}
        self.orders, self.votes, self.picks = [], [], []
        self.shots, self.lazaro_used, self.killing_parity, self.last_patient = 0, False, None, None
        self.redirect = self.sectaria_died = self.masters_pick = None
        self.leaders, self.absent = [], set()
        self.seen = Counter()
        """The rare things that came up, so that a test can tell that they do."""

    def follow(self, step):
        told = step.told
        match step.command:
            case Order(action="answer"):
                assert told.public == []
            case Order(action="tiebreak") as pick:
                valid = self.roles[pick.by] == "politico" and len(self.leaders) > 1 and pick.targets[0] in self.leaders
                assert bool(told.all(Receipt)) == valid
                self.picks += [pick] * valid
            case Order() as order:
                assert [event.to for event in told] == [order.by], "an order is answered to its sender alone"
                assert bool(told.all(Receipt)) == self.is_legal(order.by, order.action, order.targets)
                self.orders += [order] * len(told.all(Receipt))
            case Vote() as vote if vote.target in self.alive:
                self.votes.append(vote)
            case Expire(timer) if timer.startswith("night"):
                self.night(step)
            case Expire(timer):
                self.day(step, timer)
            case GiveCard(seat, kind):
                self.cards[seat, kind] += 1
            case Pardon(seat, kind):
                self.cards[seat, kind] -= 1
            case Spare(_, seats):
                self.spared |= set(seats)
            case Replace(seat):
                self.seated_at[seat] = step.now
            case Ruling(question, choice) if question.startswith("tiebreak"):
                self.masters_pick = choice
            case Remove(seat):
                freed = {voter for voter, target in self.first_votes().items() if target == seat}
                self.votes = [vote for vote in self.votes if vote.by not in freed and vote.target != seat]
                self.spared |= freed
                self.bury({seat})

    # Orders

    def is_legal(self, by, action, targets):
        night, role = self.turn + self.turn % 2, self.roles[by]
        if by not in self.alive or role not in ACTIONS:
            return False
        if action == "cancel":
            return True
        if role == "hibrido":
            if self.sectaria_died is None or night < self.sectaria_died + 2:
                return False
            role = "asesino"
        if action == "pass":
            return role in self.house.may_pass or (role == "justiciera" and self.shots == 2)
        if action not in ACTIONS[role] or targets[0] == by or targets[-1] not in self.alive:
            return False
        if role == "sectaria" and self.killing_parity is not None:
            return (action == "kill") == (night // 2 % 2 == self.killing_parity)
        return {"justiciera": self.shots < 2, "doctora": targets[0] != self.last_patient}.get(role, True)

    def could_act(self, seat):
        actions = set(ACTIONS.get(self.roles[seat], ())) - {"pass"}
        return any(self.is_legal(seat, action, (target,)) for action in actions for target in self.alive)

    def excused(self, now):
        return self.spared | {seat for seat, since in self.seated_at.items() if now - since < 2 * HOUR}

    # A night

    def night(self, step):
        last = {order.by: order for order in sorted(self.orders, key=lambda order: order.sent_at)}
        given = {seat: order for seat, order in last.items() if seat in self.alive and order.action != "cancel"}
        idle = {seat for seat in self.alive - set(given) if self.could_act(seat)} - self.excused(step.now)
        live = {seat: order for seat, order in given.items() if order.targets and order.targets[-1] in self.alive}
        blocked, seduced, patient = self.blocks(live)
        killed = self.kills(live, blocked, seduced, patient)

        chapter = step.told.one(Chapter)
        assert {death.seat for death in chapter.deaths if death.cause == "killed"} == killed
        assert patient not in killed, "the protected are never killed"
        self.check_findings(step.told, live, blocked, killed)

        self.last_patient = self.target_of("doctora", live)
        if self.killing_parity is None and (first := live.get(self.seat["sectaria"])):
            self.killing_parity = (self.turn // 2 + (first.action != "kill")) % 2
        politico = self.seat.get("politico")
        self.redirect = live[politico].targets if politico in set(live) - blocked - killed else None
        self.orders = []
        self.end_turn(step.told, chapter, killed, idle, "inaction")

    def target_of(self, role, live):
        order = live.get(self.seat.get(role))
        return order.targets[0] if order else None

    def blocks(self, live):
        stripper, sectaria = self.seat.get("stripper"), self.seat["sectaria"]
        taken, blocked = self.target_of("stripper", live), set()
        if sectaria in live and live[sectaria].action == "block" and taken != sectaria:
            blocked = {live[sectaria].targets[0]} - {stripper}
        patient = None if self.seat.get("doctora") in {taken, *blocked} else self.target_of("doctora", live)
        armed = taken in live and live[taken].action == "kill"
        if armed and self.house.stripper_killed_by == "blue":
            armed = self.roles[taken] in EVIL
        if armed and patient != stripper:
            return blocked, taken, patient
        self.seen["a protected Stripper blocks a killer"] += armed
        return blocked | {taken}, None, patient

    def kills(self, live, blocked, seduced, patient):
        killers = [seat for seat, order in live.items() if order.action == "kill" and seat not in blocked]
        killed = set()
        for killer in sorted(killers, key=lambda seat: self.roles[seat] in EVIL):
            if killer in killed:
                self.seen["a killer is forestalled"] += 1
                continue
            (victim,) = live[killer].targets
            self.shots += self.roles[killer] == "justiciera"
            assert self.shots <= 2
            if killer == seduced:
                self.seen["the Stripper dies of her visit"] += 1
                killed.add(self.seat["stripper"])
            if victim == patient:
                continue
            if self.roles[victim] == "sectaria" and not self.lazaro_used:
                self.lazaro_used = True
            else:
                killed.add(victim)
        return killed

    def check_findings(self, told, live, blocked, killed):
        visits = {seat: [t for t in order.targets if t != seat] for seat, order in live.items() if seat not in blocked}
        expected = {seat: {} for seat in self.roles}
        for seat, order in live.items():
            target = order.targets[0]
            if order.action == "spy":
                expected[seat]["spy"] = "no result" if seat in blocked else visits.get(target, [])[:1]
            if order.action == "watch":
                others = [other for other in self.roles if other != seat and target in visits.get(other, ())]
                expected[seat]["watch"] = "no result" if seat in blocked else others
        if (hermit := self.seat.get("ermitano")) in self.alive:
            expected[hermit]["visitors"] = sorted(self.roles[seat] for seat in visits if hermit in visits[seat])
        if not self.house.dead_detectors_learn:
            expected |= {seat: {} for seat in killed}
        if (whisperer := self.seat.get("susurrante")) in visits:
            expected[visits[whisperer][0]]["whisper"] = live[whisperer].text
        assert {seat: told.learned(seat) for seat in self.roles} == expected

    # A day

    def first_votes(self):
        return {vote.by: vote.target for vote in sorted(self.votes, key=lambda vote: vote.sent_at, reverse=True)}

    def day(self, step, timer):
        if timer.startswith("day"):
            self.count(step)
            waits = len(self.leaders) > 1 or self.house.politico_hour == "always"
            assert bool(step.told.all(VoteClosed)) == waits
            asked = [self.seat["politico"]] if len(self.leaders) > 1 and "politico" in self.seat else []
            assert [event.to for event in step.told.all(TieToBreak)] == asked
            if waits:
                return
        verdict = step.told.one(VerdictGiven).verdict
        lynched = {death.seat for death in verdict.deaths if death.cause == "lynched"}
        assert lynched in self.possible_lynches()
        posted = {vote.by: (pile.target, vote.weight) for pile in verdict.piles for vote in pile.votes}
        assert posted == {seat: (target, 1 + (seat in self.alive)) for seat, target in self.first_votes().items()}
        self.votes, self.picks, self.leaders, self.masters_pick = [], [], [], None
        self.end_turn(step.told, verdict, lynched, self.absent, "abstention")

    def count(self, step):
        votes, totals = self.first_votes(), Counter()
        if self.redirect and self.redirect[0] in votes and self.redirect[1] in self.alive:
            votes[self.redirect[0]] = self.redirect[1]
        for seat, target in votes.items():
            if seat in self.alive and self.roles[seat] == "hibrido" and self.sectaria_died == self.turn - 1:
                self.seen["a weightless vote"] += 1
            else:
                totals[target] += 2 if seat in self.alive else 1
        self.leaders = [seat for seat in totals if totals[seat] == max(totals.values())]
        self.absent = self.alive - set(votes) - self.excused(step.now)

    def possible_lynches(self):
        if len(self.leaders) < 2:
            return [set(self.leaders)]
        if self.picks:
            self.seen["the Político breaks a tie"] += 1
            return [set(max(self.picks, key=lambda pick: pick.sent_at).targets)]
        if self.house.unbroken_tie == "nobody":
            return [set()]
        return [{self.masters_pick}] if self.masters_pick else [{seat} for seat in self.leaders]

    # The end of either

    def bury(self, seats):
        assert seats <= self.alive, "nobody dies twice"
        self.alive -= seats
        if self.seat["sectaria"] in seats:
            self.sectaria_died = self.turn

    def end_turn(self, told, account, slain, owing, kind):
        assert all(death.role == self.roles[death.seat] for death in account.deaths)
        self.bury(slain)
        carded = owing & self.alive
        assert told.cards == dict.fromkeys(carded, kind)
        public = kind == "abstention" or self.house.inaction_cards == "public"
        assert {card.seat for card in account.cards} == (carded if public else set())
        self.cards.update((seat, kind) for seat in carded)
        scurvy = {seat for (seat, _), number in self.cards.items() if number >= 2} & self.alive
        assert {death.seat for death in account.deaths if death.cause == "scurvy"} == scurvy
        self.bury(scurvy)

        self.winner = self.find_winner()
        assert [epilogue.winner for epilogue in told.all(Epilogue)] == ([self.winner] if self.winner else [])
        if self.sectaria_died == self.turn - 1 and self.seat.get("hibrido") in self.alive:
            self.roles[self.seat["hibrido"]] = "asesino"
        self.turn, self.spared = self.turn + 1, set()

    def find_winner(self):
        evil = {seat for seat in self.alive if self.roles[seat] in EVIL}
        if not self.alive:
            return "nobody"
        if not evil:
            return "green"
        if len(self.alive) == 1:
            return "blue"
        if self.sectaria_died == self.turn and len(self.alive) == 2:
            self.seen["the ship reaches port"] += 1
            return "green"
        return None
