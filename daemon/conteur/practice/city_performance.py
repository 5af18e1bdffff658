"""A scenario of Challenges. Everybody, the storyteller too, says his lines in order."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import timedelta

from conteur.practice.performance import Performance, Said


class CityPerformance(Performance):
    rules = "challenges"

    def _act(self) -> Iterator[Said]:
        links = [self.board.new_topic(self.master, title, text).url for title, text in self.script["scenes"]]
        self._create()
        yield from self._let_pass(timedelta(minutes=3))
        for beat in self.script["beats"]:
            for name, text in beat.get("lines", ()):
                said = self.send(self.members.get(name, self.master), text.format(*links))
                yield replace(said, text=self._shown(said.text))
            yield from self._let_pass(timedelta(hours=beat.get("hours", 0), minutes=12))
