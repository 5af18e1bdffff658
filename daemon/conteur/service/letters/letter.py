"""One message or mail from somebody who runs games, and the way back to her."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from sqlalchemy import select
from sqlalchemy.orm import Session

from conteur.errors import UserError
from conteur.phrases import translate
from conteur.reading.master.grammar import Grammar, load_grammar
from conteur.reading.master.lines import Line, Reader
from conteur.reading.text import own_text, with_whole_links
from conteur.reading.words import folded_words
from conteur.service.actions.finding import find_player
from conteur.service.actions.request import Actor
from conteur.service.context import ACTIVE, Context, offline_board
from conteur.service.languages import game_language
from conteur.service.letters.listening import CLOCK_SKEW
from conteur.service.narrate.master_mail import queue_mail
from conteur.service.narrate.narration import URGENT
from conteur.service.people.masters import games_run_by, may_create_games
from conteur.service.table import Table
from conteur.store.letters import MasterAddress
from conteur.store.tables import Game, Incoming, Member, Outgoing
from conteur.story import markup
from conteur.story.markup import Draft

LABEL = "MasterAnswer"
SHORTEST_ECHO = 25
TEXTS_COMPARED = 10
_QUOTED = re.compile("«[^»]*»?|“[^”]*”?")
_STYLE = re.compile(r"<(/?)(strong|b|em|i)(?: [^<>]*)?>")


@dataclass
class Letter:
    context: Context
    session: Session
    item: Incoming
    member: Member
    language: str = "en"
    game: Game | None = None
    """Once it is known which one she means."""

    def __post_init__(self) -> None:
        if self.likely_games:
            self.language = game_language(self.session, self.likely_games[-1])

    @cached_property
    def games(self) -> list[Game]:
        """What she wrote before a game existed is not meant for it."""
        hers = games_run_by(self.session, self.member.id)
        return [game for game in hers if game.created_at < self.item.sent_at + CLOCK_SKEW]

    @property
    def likely_games(self) -> list[Game]:
        return [game for game in self.games if game.stage in ACTIVE] or self.games[-1:]

    @property
    def is_host(self) -> bool:
        config, member = self.context.config, self.member
        return member.board in config.boards and may_create_games(config, member.board, member.name)

    @property
    def actor(self) -> Actor:
        return Actor(self.member.name, "mail" if self.item.kind == "mail" else "message")

    @property
    def grammar(self) -> Grammar:
        return load_grammar(self.context.config.vocabulary)

    def table(self, game: Game) -> Table:
        return Table(self.context, self.session, game)

    def turn_to(self, game: Game) -> Table:
        table = self.table(game)
        self.game, self.language = game, game_language(self.session, game)
        return table

    def read(self, text: str, games: Iterable[Game]) -> list[Line]:
        tables = [self.table(game) for game in games]
        reader = Reader(
            self.grammar, lambda name: any(_has_player(table, name) for table in tables), self._ends_here, self.language
        )
        return reader.lines(text)

    def typed(self) -> str:
        """With whole links. A chapter that she rewrites keeps its bold and italics."""
        body = with_whole_links(self.item.body)
        text = own_text(body)
        if not _STYLE.search(body):
            return text
        styled = own_text(_STYLE.sub(lambda tag: f"[{tag[1]}{'b' if tag[2] in ('strong', 'b') else 'i'}]", body))
        return styled if [line.intent for line in self.read(styled, ())] == ["rewrite"] else text

    def _ends_here(self, line: str) -> bool:
        words = " ".join(folded_words(line))
        return words == " ".join(folded_words(self.member.name)) or (
            len(words) >= SHORTEST_ECHO and words in self._ours
        )

    @cached_property
    def _ours(self) -> str:
        """What she was last sent, which may come back below her answer with no mark of quotation."""
        known = self.session.get(MasterAddress, self.member.id)
        hers = [self.member.remote_id, *([known.address] if known else [])]
        sent = select(Outgoing.text).where(Outgoing.recipient.in_(hers), Outgoing.board == self.member.board)
        texts = self.session.scalars(sent.order_by(Outgoing.id.desc()).limit(TEXTS_COMPARED))
        # Her own lines are repeated to her between these marks, and she may well send one again.
        return " ".join(word for text in texts for word in folded_words(_QUOTED.sub(" ", text)))

    def draft(self, said: Iterable[object]) -> Draft:
        """Each is a phrase, an error, a plain text or a draft, on a line of its own."""
        lines = (
            each.text if isinstance(each, Draft) else markup.inert(translate(each, self.language)) for each in said
        )
        return Draft("\n".join(lines).strip())

    def reply(self, *said: object, by_message: bool = False) -> None:
        """It belongs to no game, so that it goes out whatever becomes of hers."""
        subject = self.game.name if self.game else "Conteur"
        is_one_of_several = self.game is not None and len(self.likely_games) > 1
        draft = self.draft([Draft(markup.bold(markup.inert(subject))), *said] if is_one_of_several else said)
        known = self.session.get(MasterAddress, self.member.id) if self.item.kind == "mail" and not by_message else None
        if known and queue_mail(self.context, self.session, known, subject, LABEL, draft, self.item):
            return
        for part in self._parts(draft):
            row = Outgoing(board=self.member.board, kind="message", label=LABEL, recipient=self.member.remote_id)
            row.subject, row.text, row.priority = subject, part, URGENT
            row.answers_id, row.created_at = self.item.id, self.context.clock.now()
            self.session.add(row)

    def _parts(self, draft: Draft) -> list[str]:
        abilities = offline_board(self.context, self.member.board).abilities
        return markup.split(draft, abilities.markup, abilities.max_length, abilities.measure)


def _has_player(table: Table, name: str) -> bool:
    try:
        find_player(table, name)
    except UserError:
        return False
    return True
