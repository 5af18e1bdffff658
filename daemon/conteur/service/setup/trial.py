"""The write test: a reply, an edit and a private message, each read back."""

import secrets
from collections.abc import Callable, Iterator
from contextlib import closing
from datetime import timedelta
from pathlib import Path
from typing import TypeVar

from conteur.boards.board import Board, BoardError, Flooded, LoginRefused
from conteur.boards.engines import inspect_board
from conteur.boards.inspector import Inspector
from conteur.clock import Clock
from conteur.errors import UserError
from conteur.game.marker import BOLD
from conteur.phrases import Phrase, translate
from conteur.reading.votes.runs import marked_runs
from conteur.service.config import board_account, load_config
from conteur.service.context import ACTIVE_GAMES
from conteur.service.setup.findings import Finding, attempt, failure, ok, warning
from conteur.service.setup.joining import no_such_member, refused_login
from conteur.store.database import Database
from conteur.store.tables import Game
from conteur.story.markup import Draft, bold, inert, write

T = TypeVar("T")
LONGEST_WAIT = timedelta(minutes=5)
ACCENTS = "é ñ œ ¿"
"""A board in a legacy charset has some of these and lacks others."""


class Trial:
    """Making one sends nothing. `run` does."""

    def __init__(self, path: Path, topic_url: str, clock: Clock, language: str) -> None:
        config = load_config(path)
        name = config.board_of(topic_url)
        settings = config.boards[name]
        self._board: Inspector = inspect_board(settings.engine, board_account(config, name, path), clock)
        self._clock, self._language = clock, language
        self._url = topic_url.strip()
        self.master = next(iter(settings.hosts), None)
        if not settings.username or not self._board.abilities.writes:
            raise UserError(Phrase("Conteur only reads this board, so there is no write test."))
        self._topic_id = self._board.find_topic(self._url)
        with closing(Database(config.database)) as database, database.transaction() as session:
            games = session.scalars(ACTIVE_GAMES.where(Game.board == name)).all()
            in_use = [game.topic_url for game in games]
        if any(self._is_same_topic(url) for url in filter(None, [*in_use, settings.ranking_topic])):
            raise UserError(Phrase("A game or the ranking uses that topic. Name one that you can spare."))

    @property
    def question(self) -> Phrase:
        if not self.master:
            return Phrase("Post a reply in {url}, and edit it?", url=self._url)
        return Phrase("Post a reply in {url}, edit it, and send a message to {name}?", url=self._url, name=self.master)

    def run(self) -> Iterator[Finding]:
        posting, messaging = Phrase("Test reply"), Phrase("Test message")
        try:
            yield from attempt(posting, self._reply(posting))
            yield from attempt(messaging, self._message(messaging))
        except LoginRefused as error:
            yield failure(Phrase("Write test"), refused_login(error))

    def _is_same_topic(self, url: str) -> bool:
        return self._board.topic_link(url) == self._board.topic_link(self._url) or (
            self._board.find_topic(url) == self._topic_id
        )

    def _reply(self, subject: Phrase) -> Iterator[Finding]:
        earlier = {post.id for post in self._board.read_latest(self._topic_id).posts}
        mark, text = self._sample()
        posted = self._patiently(lambda: self._board.reply(self._topic_id, text))
        if not posted.visible or posted.id is None:
            yield failure(subject, Phrase("It waits for a moderator. Have the bot's posts exempted from approval."))
            return
        yield self._read_back(subject, posted.id, mark)
        subject = Phrase("Test edit")
        if posted.id in earlier:
            # An edit would wipe out what the bot had written before.
            yield warning(subject, Phrase("The board merged the reply into the bot's last post, so it was not tried."))
        else:
            yield from attempt(subject, self._edit(subject, posted.id))

    def _edit(self, subject: Phrase, post_id: str) -> Iterator[Finding]:
        mark, text = self._sample()
        self._patiently(lambda: self._board.edit(post_id, text))
        yield self._read_back(subject, post_id, mark)

    def _read_back(self, subject: Phrase, post_id: str, mark: str) -> Finding:
        url = self._board.post_url(post_id)
        posts = self._board.read_topic(self._topic_id, post_id).posts
        if any(post.id == post_id and mark in marked_runs(post.html, BOLD) for post in posts):
            return ok(subject, Phrase("It reads back as it was written: {url}", url=url))
        return failure(subject, Phrase("It does not read back with its bold type and its accents: {url}", url=url))

    def _message(self, subject: Phrase) -> Iterator[Finding]:
        board: Board = self._board
        if not self.master:
            yield warning(subject, Phrase("None was sent. Set game_master in the config."))
            return
        member = board.find_member(self.master)
        if member is None:
            raise UserError(no_such_member(self.master))
        _, text = self._sample()
        self._clock.sleep(board.abilities.flood_delay.total_seconds())
        since = self._clock.now()
        self._patiently(lambda: board.send_message(member.id, "Conteur", text))
        if board.find_message(member.id, text, since, ()) is None:
            raise BoardError(Phrase("It is not among the bot's sent messages, so a message might be sent twice."))
        yield ok(subject, Phrase("It is among the bot's sent messages. See that {name} has it.", name=member.name))

    def _sample(self) -> tuple[str, str]:
        mark = f"{ACCENTS} {secrets.randbelow(10**6):06}"
        said = translate(Phrase("This is a test by Conteur, and may be deleted."), self._language)
        return mark, write(Draft(f"{inert(said)}\n\n{bold(mark)}"), self._board.abilities.markup)

    def _patiently(self, send: Callable[[], T]) -> T:
        """A text refused as flood was not taken, so one more try can't double it."""
        try:
            return send()
        except Flooded as error:
            wait = error.retry_after or self._board.abilities.flood_delay
            if wait > LONGEST_WAIT:
                raise
        self._clock.sleep(wait.total_seconds() + 1)
        return send()
