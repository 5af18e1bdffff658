"""Tries what the bot will need on one board. It sends no form but the login's, and opens no message."""

from collections.abc import Iterator, Sequence
from datetime import timedelta

from conteur.boards.board import BoardError, LoginRefused
from conteur.boards.inspector import Inspector
from conteur.phrases import Phrase
from conteur.service.config import BoardConfig
from conteur.service.setup.check_extras import check_extras
from conteur.service.setup.findings import Finding, attempt, failure, ok, warning
from conteur.service.setup.joining import master_is_the_bot, no_such_member, refused_login

CLOCKS_AGREE = timedelta(seconds=10)
CLOCKS_TOO_FAR = timedelta(minutes=2)
NEARLY_FULL = 0.8


class BoardCheck:
    def __init__(self, board: Inspector, settings: BoardConfig, writes: bool) -> None:
        """It `writes` unless every game under way is only watched, or pasted by hand."""
        self.board, self.settings = board, settings
        self._if_unable_to_write = failure if writes else warning

    def run(self, topics: Sequence[tuple[str, bool]], masters: Sequence[str]) -> Iterator[Finding]:
        """Each topic comes with whether the bot is to post in it."""
        subject = Phrase("Login to {url}", url=self.settings.url)
        try:
            if not (self.settings.logs_in and self.board.abilities.writes):
                yield from self._as_guest(topics)
                return
            yield ok(subject, Phrase("The bot is logged in as {name}.", name=self.board.me().name))
            yield self._clock()
            yield from self._topics(topics)
            inbox, sending = Phrase("Bot's inbox"), Phrase("Sending messages")
            yield from attempt(inbox, self._inbox(inbox))
            yield from attempt(sending, self._messages(sending, masters))
            yield from check_extras(self.board, self.settings)
        except LoginRefused as error:
            yield failure(subject, refused_login(error))
        except BoardError as error:
            yield failure(subject, Phrase("{cause} Open that address in a browser to compare.", cause=error))

    def _as_guest(self, topics: Sequence[tuple[str, bool]]) -> Iterator[Finding]:
        text = Phrase("It is only read, which is enough for shadow and paste games.")
        yield ok(Phrase("Board {url}", url=self.settings.url), text)
        was_read = False
        for finding in self._topics([(url, False) for url, _ in topics]):
            was_read |= finding.outcome == "ok"
            yield finding
        if was_read:
            yield self._clock()

    def _topics(self, topics: Sequence[tuple[str, bool]]) -> Iterator[Finding]:
        for url, posts in topics:
            topic = Phrase("Topic {url}", url=url)
            yield from attempt(topic, self._topic(topic, url, posts))
        if not topics:
            yield warning(Phrase("Game topic"), Phrase('None was tried. Give one: conteur check "LINK"'))

    def _clock(self) -> Finding:
        subject, gap = Phrase("This computer's clock"), abs(self.board.clock_lead())
        if gap <= CLOCKS_AGREE:
            return ok(subject, Phrase("It agrees with the board's."))
        text = Phrase(
            "It is {seconds} seconds away from the board's, so deadlines will seem early or late. "
            "Turn on automatic time here; if it is on, tell the board's administrator.",
            seconds=round(gap.total_seconds()),
        )
        return (warning if gap < CLOCKS_TOO_FAR else failure)(subject, text)

    def _topic(self, subject: Phrase, url: str, posts: bool) -> Iterator[Finding]:
        topic_id = self.board.find_topic(url)
        topic = self.board.read_latest(topic_id)
        if not posts:
            yield ok(subject, Phrase("The bot can read it."))
        elif topic.locked:
            yield failure(subject, Phrase("It is locked. Ask a moderator to unlock it."))
        elif self.board.may_reply(topic_id):
            yield ok(subject, Phrase("The bot can read it and reply."))
        else:
            text = Phrase("The bot can read it but not reply. Ask an administrator for that right, or use paste mode.")
            yield failure(subject, text)

    def _inbox(self, subject: Phrase) -> Iterator[Finding]:
        inbox, limit = self.board.list_inbox(), self.board.inbox_limit()
        held = len(inbox.message_ids)
        if inbox.holding_back or (limit and held >= NEARLY_FULL * limit):
            text = Phrase(
                "It is full or nearly so ({held}). During a game the bot makes room by deleting messages that it has "
                "copied: save any that you want to keep.",
                held=f"{held}/{limit}" if limit else held,
            )
            yield warning(subject, text)
        else:
            yield ok(subject, Phrase("Messages in it: {held}.", held=f"{held}/{limit}" if limit else held))

    def _messages(self, subject: Phrase, masters: Sequence[str]) -> Iterator[Finding]:
        may_send = self.board.may_send_messages()
        if may_send:
            yield ok(subject, Phrase("The bot may send private messages."))
        else:
            text = Phrase(
                "The bot may not send private messages. Ask an administrator to take it out of the group of newly "
                "registered users, whose posts also wait for approval."
            )
            yield self._if_unable_to_write(subject, text)
        for name in masters:
            master = Phrase("Game master {name}", name=name)
            yield from attempt(master, self._master(master, name, may_send))
        if not masters:
            text = Phrase("None is named. Set game_master in the config, to create games by message or in the console.")
            yield warning(Phrase("Who runs the games"), text)

    def _master(self, subject: Phrase, name: str, may_send: bool) -> Iterator[Finding]:
        member = self.board.find_member(name)
        if member is None:
            yield failure(subject, no_such_member(name))
        elif member.id == self.board.me().id:
            yield failure(subject, master_is_the_bot(name))
        elif may_send and not self.board.takes_messages(member.id):
            text = Phrase("This account takes no private messages. Turn them on in its preferences on the board.")
            yield self._if_unable_to_write(subject, text)
        else:
            yield ok(subject, Phrase("The board knows this member."))
