"""Where the games stand. `game_reports` holds public facts only, so that an operator who plays may read it."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from zoneinfo import ZoneInfo

from sqlalchemy import select

from conteur.service.chapters.as_known import as_the_table_knows
from conteur.service.chapters.held import awaiting_her, held_chapters
from conteur.service.collect.sources import kind_of, sources_of
from conteur.service.context import ACTIVE, Context
from conteur.service.deliver.outbox import UNSENT
from conteur.service.modes.identities import is_provisional
from conteur.service.modes.keeping import LOOKED_FOR
from conteur.service.modes.pasting import waiting_rows
from conteur.service.table import Table
from conteur.store.tables import Game, Incoming, Login, Outgoing, Query

SOURCE_NAMES = {"topic": "the topic", "room": "a private forum", "inbox": "the inbox", "mail": "the mailbox"}


@dataclass(frozen=True)
class GameReport:
    name: str
    rules: str
    topic_url: str
    stage: str
    turn: str | None
    due: datetime | None
    timezone: str
    players: int
    alive: list[str]
    winner: str | None
    questions: int
    problems: list[str]
    mode: str
    paused: bool
    drafts: bool
    """Whether a chapter waits for the game master. Their number would show that an epilogue is among them."""
    to_paste: int
    """Posts only: the number of private messages would show who has acted."""
    has_messages_to_paste: bool


@dataclass(frozen=True)
class OpenQuestion:
    number: int
    game: str
    text: str
    choices: list[str]
    default_at: datetime | None


def game_reports(context: Context, include_finished: bool) -> list[GameReport]:
    with context.database.transaction() as session:
        games = session.scalars(select(Game).order_by(Game.id)).all()
        shown = [game for game in games if include_finished or _is_unfinished(Table(context, session, game))]
        return [_report(Table(context, session, game)) for game in shown or games[-1:]]


def refused_logins(context: Context) -> dict[str, str]:
    with context.database.transaction() as session:
        return {login.key: login.refusal for login in session.scalars(select(Login)) if login.refusal}


def open_questions(context: Context) -> list[OpenQuestion]:
    """Secret: for the game master."""
    with context.database.transaction() as session:
        found = []
        for question in session.scalars(select(Query).where(Query.closed_at.is_(None)).order_by(Query.id)):
            table = Table(context, session, session.get_one(Game, question.game_id))
            default_at = question.default_at.astimezone(table.state.options.zone) if question.default_at else None
            choices = [choice["name"] for choice in question.choices]
            found.append(OpenQuestion(question.id, table.game.name, question.text, choices, default_at))
        return found


def set_aside(context: Context) -> Sequence[Incoming]:
    """Secret: for the game master."""
    with context.database.transaction() as session:
        return session.scalars(select(Incoming).where(Incoming.status == "set_aside").order_by(Incoming.id)).all()


def _is_unfinished(table: Table) -> bool:
    """A game that has ended may still have its last texts to approve or to paste."""
    if table.game.stage in ACTIVE or held_chapters(table.session, table.game):
        return True
    return any(table.now - row.created_at < LOOKED_FOR for row in waiting_rows(table))


def _report(table: Table) -> GameReport:
    known = as_the_table_knows(table)
    game, overview, zone = table.game, known.overview, table.state.options.zone
    stage = game.stage if known is table else "playing"
    timer = known.state.next_timer() if stage == "playing" else None
    due = timer.due if timer else game.greeting_ends_at if game.stage == "greeting" else None
    waiting = waiting_rows(table)
    return GameReport(
        name=game.name,
        rules=game.rules,
        topic_url=game.topic_url,
        stage=stage,
        turn=timer.name if timer else None,
        due=due.astimezone(zone) if due and known is table and not game.paused_at else None,
        timezone=zone.key,
        players=len(game.seats),
        alive=[table.holder(seat).name for seat in overview.alive],
        winner=overview.winner,
        questions=len(table.open_questions()),
        problems=_problems(table, zone),
        mode=game.mode,
        paused=game.paused_at is not None and stage in ACTIVE,
        drafts=bool(awaiting_her(table.session, game)),
        to_paste=sum(row.kind in ("post", "edit") for row in waiting),
        has_messages_to_paste=any(row.kind not in ("post", "edit") for row in waiting),
    )


def _problems(table: Table, zone: ZoneInfo) -> list[str]:
    game = table.game
    problems = [f"stuck: {game.problem}"] if game.problem else []
    troubled = select(Outgoing).where(Outgoing.game_id == game.id, Outgoing.status.in_(UNSENT))
    for row in table.session.scalars(troubled):
        if row.status == "held":
            problems.append("a post waits for a moderator's approval")
        elif row.error:
            problems.append(f"a {'message' if row.kind == 'room' else row.kind} has not gone yet: {row.error}")
    if game.stage not in ACTIVE:
        return list(dict.fromkeys(problems))
    problems += [f"{holder.problem}; mend it with `conteur replace`" for holder in game.seats if holder.problem]
    if unseen := [holder.name for holder in game.seats if holder.member and is_provisional(holder.member)]:
        problems.append(f"no post yet from {', '.join(unseen)}; if a name is mistyped, mend it with `conteur replace`")
    if blocked := [room.name for room in game.rooms if room.status == "blocked"]:
        problems.append(f"doing without the forums of {', '.join(blocked)}; the game master was told why")
    for source in sources_of(table.session, table.context.config, game):
        if source.failing_since:
            name = SOURCE_NAMES[kind_of(source)]
            problems.append(f"{name} is unread since {source.failing_since.astimezone(zone):%a %H:%M}: {source.error}")
    if game.stage == "greeting" and (silent := [holder.name for holder in game.seats if not holder.heard]):
        problems.append(f"no answer to the greeting yet from {', '.join(silent)}")
    unread = select(Incoming).where(
        Incoming.game_id == game.id, Incoming.kind == "report", Incoming.status == "pending"
    )
    problems += [f"stuck: {item.outcome}" for item in table.session.scalars(unread) if item.outcome]
    return list(dict.fromkeys(problems))
