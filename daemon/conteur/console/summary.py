"""Where a game stands, and what in it waits for its game master."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import datetime

from sqlalchemy import select

from conteur.game.match import Match
from conteur.phrases import Phrase
from conteur.service.actions.finding import local, turn_title
from conteur.service.collect.sources import kind_of, login_key, sources_of
from conteur.service.context import ACTIVE
from conteur.service.modes.identities import is_provisional
from conteur.service.signups.dealing import BEFORE_THE_DEAL
from conteur.service.signups.roll import call_roll
from conteur.service.table import Table
from conteur.service.views import unsent
from conteur.service.views.drafts import WaitingChapter, waiting_chapters
from conteur.service.views.forecast import winner_title
from conteur.service.views.status import OpenQuestion
from conteur.store.tables import Login, Outgoing

STAGES = {
    "signups": Phrase("sign-ups are open"),
    "preparing": Phrase("looking for the topic and the players"),
    "greeting": Phrase("greeting the players"),
    "playing": Phrase("under way"),
    "ended": Phrase("over"),
    "cancelled": Phrase("cancelled"),
}
SECRET_QUESTIONS = ("AnswerToReview", "CardsInDoubt", "ClueToReview", "PardonOffered", "TieToSettle")
"""They tell of a role or an order."""
SOURCES = {
    "topic": Phrase("The topic"),
    "room": Phrase("A private forum"),
    "inbox": Phrase("The bot's inbox"),
    "mail": Phrase("The mailbox"),
}


@dataclass(frozen=True)
class Heading:
    """Public facts alone."""

    id: int
    name: str
    rules: str
    topic_url: str
    mode: str
    stage: str
    title: Phrase
    due: datetime | None
    is_overdue: bool
    is_unannounced: bool
    zone: str
    is_paused: bool
    is_active: bool
    is_undealt: bool
    has_roles: bool
    has_votes: bool
    players: list[str]
    alive: list[str]
    winner: object


@dataclass(frozen=True)
class Needs:
    questions: list[OpenQuestion]
    secret_questions: set[int]
    clue_questions: set[int]
    drafts: list[WaitingChapter]
    failed: list[unsent.Unsent]
    to_paste: int
    candidates: int
    troubles: list[Phrase]
    lost: list[str]
    is_paused: bool

    @property
    def count(self) -> int:
        listed = len(self.questions) + len(self.drafts) + len(self.failed) + len(self.troubles)
        return listed + bool(self.to_paste) + bool(self.candidates) + bool(self.lost) + self.is_paused


def heading_of(table: Table) -> Heading:
    game, overview, has_roles = table.game, table.overview, table.rules.deals_roles
    timer = table.state.next_timer() if game.stage == "playing" else None
    due = timer.due if timer and timer.running else game.greeting_ends_at if game.stage == "greeting" else None
    is_undealt = game.stage in BEFORE_THE_DEAL
    return Heading(
        id=game.id,
        name=game.name,
        rules=game.rules,
        topic_url=game.topic_url,
        mode=game.mode,
        stage=game.stage,
        title=turn_title(timer.turn) if timer and has_roles else STAGES[game.stage],
        due=local(table, due) if due and not game.paused_at else None,
        is_overdue=due is not None and due <= table.now,
        is_unannounced=timer is not None and timer.awaits is not None,
        zone=table.state.options.timezone,
        is_paused=game.paused_at is not None and game.stage in ACTIVE,
        is_active=game.stage in ACTIVE,
        is_undealt=is_undealt,
        has_roles=has_roles,
        has_votes=isinstance(table.state, Match),
        players=[holder.name for holder in game.seats],
        alive=[holder.name for holder in game.seats if is_undealt or holder.seat in overview.alive],
        winner=winner_title(table, overview.winner) if overview.winner else None,
    )


def needs_of(table: Table) -> Needs:
    game, asked = table.game, table.open_questions()
    questions = [
        OpenQuestion(
            each.id,
            game.name,
            each.text,
            [choice["name"] for choice in each.choices],
            local(table, each.default_at) if each.default_at else None,
        )
        for each in asked
    ]
    return Needs(
        questions=questions,
        secret_questions={each.id for each in asked if each.label in SECRET_QUESTIONS},
        clue_questions={each.id for each in asked if each.label == "ClueToReview"},
        drafts=waiting_chapters(table),
        failed=[replace(each, text="") for each in unsent.failed(table)] if game.stage != "cancelled" else [],
        to_paste=len(unsent.to_paste(table)),
        candidates=len(call_roll(table).proposed) if game.stage == "signups" else 0,
        troubles=list(_troubles(table)) if game.stage in ACTIVE else [],
        lost=[holder.wanted or holder.name for holder in game.seats if holder.problem and game.stage in ACTIVE],
        is_paused=game.paused_at is not None and game.stage in ACTIVE,
    )


def _troubles(table: Table) -> Iterator[Phrase]:
    game, session = table.game, table.session
    if game.problem:
        yield Phrase("The game is held up: {cause}", cause=game.problem)
    if (login := session.get(Login, login_key(game.board))) and login.refusal:
        yield Phrase("The forum refuses the bot's login. Tell whoever installed Conteur. {cause}", cause=login.refusal)
    for source in sources_of(session, table.context.config, game):
        if source.failing_since:
            facts = {"source": SOURCES[kind_of(source)], "since": local(table, source.failing_since)}
            yield Phrase("{source} has been out of reach since {since}. {cause}", cause=source.error or "", **facts)
    if session.scalars(select(Outgoing.id).filter_by(game_id=game.id, status="held")).first():
        yield Phrase("One of the bot's posts waits for a moderator's approval.")
    if unseen := [holder.name for holder in game.seats if holder.member and is_provisional(holder.member)]:
        yield Phrase("No post yet from {players}. If a name is mistyped, replace that player.", players=unseen)
    if blocked := [room.name for room in game.rooms if room.status == "blocked"]:
        yield Phrase("The game is doing without these private forums: {rooms}.", rooms=blocked)
