"""Tries everything that a config names, and posts nothing."""

import os
import socket
from collections.abc import Iterator, Sequence
from contextlib import closing
from pathlib import Path

from sqlalchemy import select

from conteur.boards.engines import engine_named, inspect_board
from conteur.clock import Clock
from conteur.errors import UserError
from conteur.mail.mailbox import Mailbox, MailError, MailLoginRefused
from conteur.phrases import Phrase, verbatim
from conteur.service.config import MailConfig, board_account, load_config, mail_account
from conteur.service.context import ACTIVE_GAMES, Context
from conteur.service.process.daemon import build_daemon, is_running
from conteur.service.setup.check_board import BoardCheck
from conteur.service.setup.findings import Finding, attempt, failure, ok, warning
from conteur.service.starting.creation import topic_link
from conteur.store.database import Database
from conteur.store.tables import Game, Login


def check_everything(path: Path, topic_url: str | None, clock: Clock) -> Iterator[Finding]:
    """It yields as it goes, since a slow board takes a while."""
    subject = Phrase("Config {file}", file=path)
    if not os.path.lexists(path):
        yield failure(subject, Phrase("There is no such file. Write it with `conteur init`, or give --config."))
        return
    try:
        config = load_config(path)
        yield ok(subject, Phrase("It has no mistake."))
        subject = Phrase("Database {file}", file=config.database)
        database = Database(config.database)
    except UserError as error:
        yield failure(subject, error)
        return
    with closing(database):
        context = Context(config, database, clock)
        with database.transaction() as session:
            games = session.scalars(ACTIVE_GAMES).all()
            refused = session.scalars(select(Login.key).where(Login.refusal.is_not(None))).all()
        yield ok(subject, Phrase("Games under way: {games}.", games=len(games)))
        yield from _with_database(context, path, topic_url, games)
        if refused:
            text = Phrase("It stopped logging in after a refusal. Once the login works, run `conteur retry-login`.")
            yield failure(Phrase("The daemon"), text)


def untried_writers(path: Path) -> list[str]:
    """The addresses of the boards where the bot is to write through an engine that was never run live."""
    boards = load_config(path).boards.values()
    return [board.url for board in boards if board.logs_in and _writes_untried(board.engine)]


def _writes_untried(name: str) -> bool:
    engine = engine_named(name)
    return engine.defaults.writes and not engine.tried_live


def _with_database(context: Context, path: Path, topic_url: str | None, games: Sequence[Game]) -> Iterator[Finding]:
    given: dict[str, str] = {}
    if topic_url:
        try:
            given = dict([topic_link(context, topic_url)])
        except UserError as error:
            yield failure(Phrase("Game topic"), error)
    told = set()
    for finding in _outside(context, path, given, games):
        told.add(str(finding.text))
        yield finding
    if context.config.console.enabled:
        yield _console(context)
    try:
        # Whatever else would stop it at its start, such as a mistake in the community's own words.
        build_daemon(context, path)
    except UserError as error:
        if str(error) not in told:
            yield failure(Phrase("The daemon"), error)


def _outside(context: Context, path: Path, given: dict[str, str], games: Sequence[Game]) -> Iterator[Finding]:
    for name, settings in context.config.boards.items():
        if not (engine := engine_named(settings.engine)).tried_live:
            text = Phrase("Conteur was never run on a live board of this kind. Watch your first game closely.")
            yield warning(verbatim(engine.title), text)
        own = [game for game in games if game.board == name]
        yield from attempt(
            Phrase("Login to {url}", url=settings.url), _board(context, path, name, given.get(name), own)
        )
    if mail := context.config.mail:
        yield from attempt(Phrase("Mailbox {address}", address=mail.address), _mail(context, path, mail))


def _board(context: Context, path: Path, name: str, topic_url: str | None, games: Sequence[Game]) -> Iterator[Finding]:
    settings = context.config.boards[name]
    board = inspect_board(settings.engine, board_account(context.config, name, path), context.clock)
    topics = ({topic_url: True} if topic_url else {}) | {game.topic_url: game.mode == "live" for game in games}
    names = [*settings.hosts, *(game.master.name if game.master else game.master_name for game in games)]
    masters = list({each.casefold(): each for each in names}.values())
    yield from BoardCheck(board, settings, writes=not topics or any(topics.values())).run(list(topics.items()), masters)
    if settings.password_file:
        yield from _privacy(path.parent / settings.password_file)


def _mail(context: Context, path: Path, settings: MailConfig) -> Iterator[Finding]:
    mailbox = Mailbox(mail_account(settings, path), context.clock)
    for subject, log_in in (
        (Phrase("Reading mail (IMAP)"), lambda: mailbox.fetch(None, context.clock.now())),
        (Phrase("Sending mail (SMTP)"), mailbox.try_sending),
    ):
        try:
            log_in()
        except MailLoginRefused as error:
            text = Phrase("The server refused the user name or the password. Some providers ask for an app password.")
            yield failure(subject, error if settings.oauth else text)
            # The other server would be given the same password.
            break
        except MailError as error:
            text = Phrase("Compare the host, port and security under [mail] with your provider's. {cause}", cause=error)
            yield failure(subject, text)
        else:
            yield ok(subject, Phrase("The login works."))
    if mailbox.tokens and mailbox.tokens.trouble:
        yield failure(verbatim("OAuth2"), MailError(mailbox.tokens.trouble))
    if settings.password_file:
        yield from _privacy(path.parent / settings.password_file)


def _privacy(file: Path) -> Iterator[Finding]:
    if os.name == "posix" and "CREDENTIALS_DIRECTORY" not in os.environ and file.stat().st_mode & 0o004:
        text = Phrase("Other users of this computer can read it. Run: chmod 600 {file}", file=file)
        yield warning(Phrase("Password file"), text)


def _console(context: Context) -> Finding:
    host, port = context.config.console.host, context.config.console.port
    subject = Phrase("Console, port {port}", port=port)
    if is_running(context):
        return ok(subject, Phrase("The daemon is running, so the port was not tried."))
    try:
        socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET).close()
    except (OSError, ValueError):
        text = Phrase(
            "It is taken, or {host} is not this computer. Set another port or host under [console].", host=host
        )
        return failure(subject, text)
    return ok(subject, Phrase("It is free."))
