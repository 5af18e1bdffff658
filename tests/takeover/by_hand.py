"""A game that its master has been running by hand."""

from conteur.service.actions.perform import WITHOUT_ASKING
from conteur.service.starting.creation import NewGame
from conteur.service.takeover.creating import Situation, example, take_over
from tests.service.scene import MARISA, Play


class ByHand(Play):
    def __init__(self, scene, rules="titanic", table=None, missing=()):
        self.rules, self.written = rules, table or example(rules, "fr")
        names = [line.split(";")[0] for line in self.written.split("\n")[1:] if not line.startswith("PNJ")]
        for name in set(names) - set(missing):
            scene.member(name)
        super().__init__(scene, "Reprise", scene.board.new_topic(scene.member("Marisa"), "Reprise", "Hop."), names)
        self.opening = None

    def open_turn(self):
        self.opening = self.post("Marisa", "Votad.")

    def offer(self, turn="day 2", deadline="+6h", agreed=None, link=None, **plan):
        link = link or (f"{self.topic.url}#p{self.opening.id}" if self.opening else "")
        plan = NewGame(self.topic.url, (), self.rules, self.name, "Marisa", seed="s", by=MARISA, **plan)
        return take_over(self.scene.context, plan, Situation(self.written, turn, link, deadline), agreed)

    def hand_over(self, *situation, **more):
        self.offer(*situation, agreed=WITHOUT_ASKING, **more)
        self.scene.wait()
        return self
