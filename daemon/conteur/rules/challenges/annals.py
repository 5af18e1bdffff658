"""The story's memory of a chronicle. It is written from public events alone, so it can't give a sheet away.

It grows with the cast, and not with the number of challenges.
"""

from dataclasses import dataclass, field, replace

from conteur.game.events import PublicEvent
from conteur.rules.challenges.events import ChallengeResult, ScenarioEnded, WoundNoted
from conteur.rules.challenges.memories import Bout, Form, Past, Recap, Rivalry
from conteur.rules.challenges.records import ActionView


@dataclass
class Annals:
    settled: int = 0
    settled_in_scenario: int = 0
    first: Bout | None = None
    last: Bout | None = None
    forms: dict[str, Form] = field(default_factory=dict)
    rivalries: list[Rivalry] = field(default_factory=list)
    wounded: list[str] = field(default_factory=list)

    def past(self, scenario: int, action: ActionView) -> Past:
        names = [who.name for who in (action.actor, action.defender) if who]
        return Past(scenario, self.settled_in_scenario, tuple(map(self._form, names)), self._between(*names))

    def recap(self) -> Recap:
        fought = (form for form in self.forms.values() if form.won or form.lost)
        forms = tuple(sorted(fought, key=lambda form: (-form.won, form.lost)))
        rivalry = max(self.rivalries, key=lambda each: sum(each.score), default=None)
        return Recap(self.settled, self.first, self.last, forms, rivalry, tuple(self.wounded))

    def note(self, event: PublicEvent) -> None:
        if isinstance(event, ChallengeResult) and event.final and event.outcome:
            self._note_bout(Bout(event.past.scenario, event.place, event.action, event.outcome, event.narrow))
        elif isinstance(event, WoundNoted):
            self._note_wound(event)
        elif isinstance(event, ScenarioEnded):
            self.settled_in_scenario = 0

    def _note_bout(self, bout: Bout) -> None:
        self.settled += 1
        self.settled_in_scenario += 1
        self.first, self.last = self.first or bout, bout
        if winner := bout.winner:
            form = self._form(winner)
            self.forms[winner] = Form(winner, form.won + 1, form.lost, max(form.run, 0) + 1)
        if loser := bout.loser:
            form = self._form(loser)
            self.forms[loser] = Form(loser, form.won, form.lost + 1, min(form.run, 0) - 1)
        if winner and loser:
            wins = {winner: 0, loser: 0}
            if before := self._between(winner, loser):
                wins[before.leader], wins[before.trailer] = before.score
                self.rivalries.remove(before)
            wins[winner] += 1
            leader, trailer = sorted(wins, key=lambda name: -wins[name])
            self.rivalries.append(Rivalry(leader, trailer, (wins[leader], wins[trailer]), bout))

    def _note_wound(self, event: WoundNoted) -> None:
        form = self._form(event.who.name)
        if not event.healed:
            self.forms[form.name] = replace(form, fresh_wound=event.wounds[-1])
            if form.name not in self.wounded:
                self.wounded.append(form.name)
        elif form.fresh_wound in event.wounds:
            self.forms[form.name] = replace(form, fresh_wound=None)

    def _form(self, name: str) -> Form:
        return self.forms.get(name) or Form(name)

    def _between(self, *names: str) -> Rivalry | None:
        return next((each for each in self.rivalries if {each.leader, each.trailer} == set(names)), None)
