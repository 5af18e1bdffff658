"""Where everybody stands in a game's sign-ups."""

from dataclasses import dataclass

from sqlalchemy import select

from conteur.service.collect.sources import row_for, topic_key
from conteur.service.context import Context
from conteur.service.signups.commitments import Commitments
from conteur.service.signups.notices import Line, SignupList
from conteur.service.signups.wishes import all_wishes, standing_wishes
from conteur.service.table import Table
from conteur.store.signups import SignupTopic, Wish
from conteur.store.tables import Game, Holder, Source


@dataclass(frozen=True)
class Roll:
    """Each list is in the order of signing up."""

    size: int | None
    enrolled: list[Holder]
    candidates: list[Wish]
    busy: list[tuple[Wish, str]]
    """With the name of the game that holds him."""
    unsure: list[Wish]
    old: list[Wish]

    @property
    def proposed(self) -> list[Wish]:
        """The candidates for whom there is room."""
        return self.candidates[: max(0, self.size - len(self.enrolled))] if self.size else self.candidates

    def as_list(self, closed: bool = False) -> SignupList:
        return SignupList(
            # A name that the board has yet to find may be a slip, so it is not published.
            enrolled=tuple(Line(holder.name) for holder in self.enrolled if holder.member),
            candidates=tuple(Line(wish.member.name, wish.post_id) for wish in self.candidates),
            busy=tuple(Line(wish.member.name, wish.post_id, game) for wish, game in self.busy),
            unsure=tuple(Line(wish.member.name, wish.post_id) for wish in self.unsure),
            size=self.size,
            closed=closed,
        )


@dataclass(frozen=True)
class RollReport:
    """Names alone, for the command line."""

    size: int | None
    enrolled: list[str]
    candidates: list[str]
    busy: dict[str, str]
    unsure: dict[str, str]
    """With what each of them wrote."""
    old: list[str]
    talkers: list[str]
    """They posted, and nothing was made of it. One of them may have signed up in words of his own."""
    is_read: bool
    """False until the daemon has read the topic."""


def signup_topic(table: Table) -> SignupTopic:
    return table.session.get_one(SignupTopic, table.game.id)


def call_roll(table: Table) -> Roll:
    wishes = [
        wish for wish in standing_wishes(table.session, table.game.id).values() if not table.holder_for(wish.member_id)
    ]
    commitments = Commitments(table.session, table.game)
    joining = [(wish, commitments.busy_in(wish.member, wish.said_at)) for wish in wishes if wish.kind == "join"]
    return Roll(
        size=signup_topic(table).size,
        enrolled=list(table.game.seats),
        candidates=[wish for wish, game in joining if game is None],
        busy=[(wish, game) for wish, game in joining if game],
        unsure=[wish for wish in wishes if wish.kind == "unsure"],
        old=[wish for wish in wishes if wish.kind == "old"],
    )


def is_read(table: Table) -> bool:
    return row_for(table.session, Source, topic_key(table.game)).read_at is not None


def report_roll(table: Table) -> RollReport:
    roll, standing = call_roll(table), standing_wishes(table.session, table.game.id)
    talk = [wish for wish in all_wishes(table.session, table.game.id) if wish.member_id not in standing]
    return RollReport(
        size=roll.size,
        enrolled=[holder.name for holder in roll.enrolled],
        candidates=[wish.member.name for wish in roll.candidates],
        busy={wish.member.name: game for wish, game in roll.busy},
        unsure={wish.member.name: wish.excerpt for wish in standing.values() if wish.kind == "unsure"},
        old=[wish.member.name for wish in roll.old],
        talkers=list(dict.fromkeys(wish.member.name for wish in talk if wish.excerpt)),
        is_read=is_read(table),
    )


def roll_reports(context: Context) -> dict[str, RollReport]:
    """By name, for each game that is taking sign-ups."""
    with context.database.transaction() as session:
        games = session.scalars(select(Game).filter_by(stage="signups")).all()
        return {game.name: report_roll(Table(context, session, game)) for game in games}
