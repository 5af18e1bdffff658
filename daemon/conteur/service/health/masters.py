"""Alerts for game masters: one for each of them, however many of her games a trouble harms."""

from dataclasses import dataclass, field

from sqlalchemy.orm import Session

from conteur.phrases import Phrase, translate
from conteur.service.context import ACTIVE_GAMES, Context, offline_board
from conteur.service.health.operator import Lines
from conteur.service.health.troubles import Trouble, headline
from conteur.service.health.vitals import UrgentMessage
from conteur.service.languages import game_language
from conteur.service.narrate.master_mail import queue_mail
from conteur.service.narrate.narration import ROUTINE
from conteur.service.people.masters import masters_of
from conteur.service.table import Table
from conteur.store.letters import MasterAddress
from conteur.store.tables import Game, Outgoing
from conteur.story import markup
from conteur.story.markup import Draft

LABEL = "Alert"


@dataclass
class Master:
    """All that it takes to reach her, kept in memory for when the database fails."""

    id: int
    board: str
    remote_id: str
    language: str
    address: str | None
    takes_messages: bool = False
    """The bot writes on the board only for a live game."""
    games: set[int] = field(default_factory=set)


def current_masters(context: Context, session: Session) -> dict[str, Master]:
    """Of shadow games, for which nothing is sent, there are none."""
    found: dict[str, Master] = {}
    for game in session.scalars(ACTIVE_GAMES.where(Game.mode != "shadow")).all():
        for member in masters_of(session, game):
            if (reader := f"master:{member.id}") not in found:
                known = session.get(MasterAddress, member.id) if context.config.mail else None
                address = known.address if known and known.code is None else None
                found[reader] = Master(member.id, game.board, member.remote_id, game_language(session, game), address)
            found[reader].games.add(game.id)
            found[reader].takes_messages |= game.mode == "live"
    return found


def alert_text(context: Context, session: Session | None, her: Master, trouble: Trouble) -> Draft:
    if session and trouble.notice:
        game = session.get_one(Game, min(her.games & (trouble.games or her.games)))
        if game.problem is None:
            return Table(context, session, game).draft(trouble.notice)
    if trouble.kind == "disk":
        words = Phrase(
            "Warning: {trouble}. The games go on for now. Tell whoever runs Conteur.", trouble=trouble.headline
        )
    else:
        words = Phrase(
            "Something is wrong: {trouble}. Games may be held up until it is mended. Tell whoever runs Conteur.",
            trouble=trouble.headline,
        )
    reason = [Draft(markup.quote(markup.inert(trouble.reason)))] if trouble.reason else []
    return markup.join([Draft(markup.inert(translate(words, her.language))), *reason])


def all_clear_text(her: Master, key: str) -> Draft:
    words = Phrase("This trouble is over: “{trouble}”.", trouble=headline(key))
    return Draft(markup.inert(translate(words, her.language)))


def queue_alert(context: Context, session: Session, her: Master, draft: Draft) -> None:
    """By both of her channels, since either may be the one that fails."""
    subject, abilities = _subject(her), offline_board(context, her.board).abilities
    parts = markup.split(draft, abilities.markup, abilities.max_length, abilities.measure)
    for part in parts if her.takes_messages else []:
        fields = {"recipient": her.remote_id, "subject": subject, "text": part, "created_at": context.clock.now()}
        session.add(Outgoing(board=her.board, kind="message", label=LABEL, priority=ROUTINE, **fields))
    if her.address and (known := session.get(MasterAddress, her.id)) and known.code is None:
        queue_mail(context, session, known, subject, LABEL, draft)


def send_at_once(lines: Lines, her: Master, draft: Draft, may_mail: bool, may_log_in: bool) -> bool:
    """Without the outbox. Whether it went, or is with the board's worker."""
    if may_mail and her.address and lines.mail(her.address, _subject(her), markup.write(draft, "plain")):
        return True
    if not (her.takes_messages and may_log_in):
        return False
    text = markup.write(draft, offline_board(lines.context, her.board).abilities.markup)
    lines.context.vitals.urgent[her.board].append(UrgentMessage(her.remote_id, _subject(her), text))
    return True


def _subject(her: Master) -> str:
    return translate(Phrase("Conteur: service notice"), her.language)
