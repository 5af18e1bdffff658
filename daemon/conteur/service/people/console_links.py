"""One-time links to the console, and the sessions that they open."""

import hashlib
import secrets
from datetime import timedelta
from difflib import get_close_matches

from sqlalchemy import delete, func, select
from sqlalchemy.orm import Session

from conteur.errors import UserError
from conteur.phrases import Phrase, translate
from conteur.service.context import Context, offline_board
from conteur.service.modes.identities import is_provisional
from conteur.service.narrate.narration import ROUTINE
from conteur.service.people.masters import games_run_by, masters_of, may_create_games
from conteur.store.console import ConsoleAddress, Pass
from conteur.store.tables import Game, Member, Outgoing
from conteur.story import markup

LINK_LIFE = timedelta(minutes=30)
SESSION_LIFE = timedelta(days=30)
MOST_LINKS_AN_HOUR = 3
"""Sent to one member from the login page, where anybody can type her name."""
LINK_LABEL = "ConsoleLink"


def console_address(context: Context, session: Session) -> str:
    """With no slash at its end."""
    settings = context.config.console
    if not settings.enabled:
        raise UserError(Phrase("The console is switched off in the config."))
    if settings.url:
        return settings.url
    port = settings.port or session.scalar(select(ConsoleAddress.port))
    if not port:
        raise UserError(Phrase("The console has no address until the daemon has started."))
    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(settings.host, settings.host)
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def new_link(context: Context, session: Session, board: str, name: str, member: Member | None = None) -> str:
    """For the game master of that name on that board. A `UserError` says why there can be none.

    Give `member` if it is known who asks: a name can pass from one member to another.
    """
    address, names = console_address(context, session), master_names(context, session, board)
    known = next((each for each in names if each.casefold() == name.strip().casefold()), None)
    if known is None:
        near = get_close_matches(name, names) or names or Phrase("none")
        raise UserError(Phrase("{name} runs no game here. Game masters: {choices}.", name=name, choices=near))
    member = member or member_named(session, board, known)
    link = Pass(kind="link", board=board, name=known, member=member)
    return f"{address}/login/{_issue(context, session, link, LINK_LIFE)}"


def master_names(context: Context, session: Session, board: str) -> list[str]:
    names = list(context.config.boards[board].hosts)
    for game in session.scalars(select(Game).filter_by(board=board)):
        names += [master.name for master in masters_of(session, game)] or [game.master_name]
    return list({name.casefold(): name for name in names}.values())


def member_named(session: Session, board: str, name: str) -> Member | None:
    """Of two who have borne that name, the one who runs games."""
    everybody = session.execute(select(Member.id, Member.name).filter_by(board=board).order_by(Member.id.desc()))
    ids = [member_id for member_id, known in everybody if known.casefold() == name.strip().casefold()]
    ids.sort(key=lambda member_id: not games_run_by(session, member_id))
    return session.get(Member, ids[0]) if ids else None


def send_link(context: Context, session: Session, name: str, language: str) -> None:
    """To her account on each board where she is a game master. Nothing tells the caller whether there is one."""
    now = context.clock.now()
    for board in context.config.boards:
        member = member_named(session, board, name)
        if member is None or is_provisional(member):
            continue
        if not (games_run_by(session, member.id) or may_create_games(context.config, board, member.name)):
            continue
        hers = {"board": board, "game_id": None, "label": LINK_LABEL, "recipient": member.remote_id}
        recent = select(func.count(Outgoing.id)).filter_by(**hers).where(Outgoing.created_at > now - timedelta(hours=1))
        if session.scalars(recent).one() >= MOST_LINKS_AN_HOUR:
            continue
        link = new_link(context, session, board, member.name, member)
        words = Phrase(
            "Here is your link to the console. It works once, within {minutes} minutes. "
            "If you did not ask for it, ignore it, and give it to nobody.",
            minutes=LINK_LIFE // timedelta(minutes=1),
        )
        draft = markup.Draft(f"{translate(words, language)}\n\n{markup.link(link, link)}")
        message = Outgoing(
            kind="message",
            subject=translate(Phrase("Your link to the console"), language),
            text=markup.write(draft, offline_board(context, board).abilities.markup),
            priority=ROUTINE,
            created_at=now,
            expires_at=now + LINK_LIFE,
            **hers,
        )
        session.add(message)


def find_pass(context: Context, session: Session, kind: str, secret: str, lapses: bool = True) -> Pass | None:
    """None `lapses` in a practice game, whose clock jumps by days."""
    found = session.get(Pass, _digest(secret))
    if not found or found.kind != kind or (lapses and found.expires_at <= context.clock.now()):
        return None
    if found.member is None:
        found.member = member_named(session, found.board, found.name)
    return found if found.board in context.config.boards else None


def open_session(context: Context, session: Session, link: Pass) -> str:
    """Uses up the link, and returns the session's secret."""
    opened = Pass(kind="session", board=link.board, name=link.name, member=link.member)
    session.delete(link)
    return _issue(context, session, opened, SESSION_LIFE)


def end_sessions(session: Session, board: str, name: str, member: Member | None) -> int:
    """On every device, and her unused links with them. Returns how many there were."""
    passes = session.scalars(select(Pass).filter_by(board=board)).all()
    hers = [
        each for each in passes if (each.member is member if each.member else each.name.casefold() == name.casefold())
    ]
    for each in hers:
        session.delete(each)
    return len(hers)


def _issue(context: Context, session: Session, new: Pass, life: timedelta) -> str:
    secret, now = secrets.token_hex(20), context.clock.now()
    session.execute(delete(Pass).where(Pass.expires_at <= now))
    new.digest, new.expires_at = _digest(secret), now + life
    session.add(new)
    return secret


def _digest(secret: str) -> str:
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()
