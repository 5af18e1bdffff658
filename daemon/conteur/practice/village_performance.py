"""A game of Loups-Garous, from the sign-up topic to the ranking."""

from collections.abc import Iterator
from datetime import timedelta
from typing import Any

from conteur.practice.performance import Said
from conteur.practice.turn_performance import TurnPerformance
from conteur.practice.village_board import add_private_forums
from conteur.practice.village_players import VillagePlayers
from conteur.service.signups.enrolment import enrol
from conteur.service.signups.opening import open_signups
from conteur.service.signups.starting import start_game
from conteur.service.table import open_table

A_WHILE = timedelta(minutes=10)


class VillagePerformance(TurnPerformance):
    rules, troupe = "loups-garous", VillagePlayers
    poll = "4m"
    """Each poll reads seven topics, which is most of the demo's work."""

    def furnish_board(self) -> dict[str, Any]:
        board, script = self.board, self.script
        self.signups = board.new_topic(self.master, script["signups_title"], script["signups_post"])
        self.ranking = board.new_topic(self.master, script["ranking_title"], script["ranking_post"])
        board.profile_labels.add("XP")
        self.bot.may_edit_profiles = True
        for name, part in self.parts.items():
            if "reminders" in part:
                self.members[name].profile[script["reminder_field"]] = part["reminders"]
        season = {"ranking_topic": self.ranking.url, "xp_field": "XP", "reminder_field": script["reminder_field"]}
        return add_private_forums(board, self.bot, script["forums"], script["archive"]) | season

    def _act(self) -> Iterator[Said]:
        yield from self._gather()
        yield from self._play_turns()
        for post in self.ranking.posts[1:]:
            yield Said(post.sent_at, post.author.name, "topic", "post", "Ranking", post.text, self.ranking.title)

    def _gather(self) -> Iterator[Said]:
        context = self.rehearsal.context
        self.game = open_signups(context, self._plan(self.signups.url, []), size=len(self.parts))
        posts = [(name, part["signup"]) for name, part in self.parts.items()]
        for place, post in enumerate(self.script["onlookers"]):
            posts.insert(3 * place + 1, post)
        for name, text in posts:
            self.clock.advance_to(self.clock.now() + A_WHILE)
            self.board.post(self.board.member_named(name) or self.board.add_member(name), self.signups, text)
            yield Said(self.clock.now(), name, "topic", "post", None, text)
        yield from self._let_pass(A_WHILE)
        with open_table(context, self.game.id) as table:
            enrol(table)
        self._learn_seats()
        yield from self._let_pass(A_WHILE)
        with open_table(context, self.game.id) as table:
            start_game(table, self.topic.url)
