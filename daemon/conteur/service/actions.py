"""What the game master can do to a game. Every door to the daemon calls these, inside one transaction."""

import re
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from difflib import get_close_matches

from sqlalchemy import select, update

from conteur.errors import UserError
from conteur.game.commands import Begin, Clue, MoveDeadline, Pardon, Remove, Spare
from conteur.game.options import parse_duration, parse_hour
from conteur.game.timers import Timer
from conteur.game.values import MASTER, Words
from conteur.reading.claims import names_a_role
from conteur.reading.limits import check_length
from conteur.reading.names import Fit
from conteur.reading.text import count_words
from conteur.reading.words import folded_words
from conteur.service import notices, questions
from conteur.service.context import ACTIVE, Context
from conteur.service.creation import check_players, member_name
from conteur.service.deadlines import forced_key, review_key
from conteur.service.hours import next_occurrence
from conteur.service.outbox import drop_unsent
from conteur.service.rooms.access import rooms_are_ready
from conteur.service.signups.commitments import Commitments
from conteur.service.signups.wishes import signed_up_at
from conteur.service.sources import clock_lead
from conteur.service.table import Table
from conteur.store.tables import FreeText, Game, Holder, Login, Outgoing, Query, Source

ACTOR = "master"
LONGEST_TURN = timedelta(days=366)


@contextmanager
def table_named(context: Context, name: str) -> Iterator[Table]:
    with context.database.transaction() as session:
        games = {game.name.casefold(): game for game in session.scalars(select(Game))}
        game = games.get(name.strip().casefold())
        if game is None:
            active = ", ".join(game.name for game in games.values() if game.stage in ACTIVE) or "none"
            raise UserError(f"There is no game named {name}. Under way: {active}.")
        if game.stage not in ACTIVE:
            raise UserError(f"{game.name} is over.")
        if game.board not in context.config.boards:
            raise UserError(f"{game.name} is played on [boards.{game.board}], which the config no longer has.")
        yield Table(context, session, game)


def find_player(table: Table, name: str) -> Holder:
    """Takes no guess: a command on the wrong player can't be taken back."""
    holders = {holder.name.casefold(): holder for holder in table.game.seats}
    holders = {holder.wanted.casefold(): holder for holder in table.game.seats if holder.wanted} | holders
    if holder := holders.get(name.strip().casefold()):
        return holder
    near = [holders[key].name for key in get_close_matches(name.casefold(), holders)]
    choices = ", ".join(near or [holder.name for holder in table.game.seats])
    advice = f"Did you mean: {choices}?" if choices else "Nobody is enrolled yet."
    raise UserError(f"{table.game.name} has no player named {name}. {advice}")


def answer(context: Context, number: int, choice: str) -> list[str]:
    with context.database.transaction() as session:
        question = session.get(Query, number)
        if question is None:
            raise UserError(f"There is no question {number}. `conteur questions` lists the open ones.")
        if question.closed_at:
            fate = f"was already answered: {question.answer}" if question.answer else "no longer matters"
            raise UserError(f"Question {number} {fate}.")
        table = Table(context, session, session.get_one(Game, question.game_id))
        return questions.settle(table, question, choice, ACTOR)


def pardon(table: Table, player: str, kind: str | None) -> None:
    table.apply(Pardon(find_player(table, player).seat, kind), ACTOR)


def move_deadline(table: Table, written: str) -> Timer:
    timer = _open_timer(table)
    due = _parse_time(table, timer, written.strip())
    if due <= table.now:
        raise UserError("That time has passed. To close the turn now, use `conteur close`.")
    if due - table.now > LONGEST_TURN:
        raise UserError("That is more than a year away. Check the date.")
    table.apply(MoveDeadline(timer.name, due), ACTOR)
    # Who owes what will be judged again at the new deadline.
    _withdraw_card_questions(table, timer)
    return _open_timer(table)


def close_turn(table: Table, with_cards: bool, force: bool = False) -> Timer | None:
    """It closes once every channel has been read; with `force`, every one that works. Before the deal, it deals."""
    if with_cards and force:
        raise UserError("A forced close may miss what players sent, so it gives no cards.")
    if table.game.stage == "greeting" and not any(holder.wanted for holder in table.game.seats):
        if not rooms_are_ready(table):
            raise UserError("The private forums are not ready yet. Try again once the daemon has opened them.")
        table.apply(Begin(), ACTOR)
        return None
    timer = _open_timer(table)
    if not timer.running:
        raise UserError("The post that opens this turn is not visible yet. `conteur status` says why.")
    if timer.due > table.now:
        now = min(table.now + clock_lead(table.session, table.game), timer.due)
        table.apply(MoveDeadline(timer.name, now - table.timing.grace, announced=False), ACTOR)
    if not with_cards:
        table.apply(Spare(timer.name, table.overview.alive), ACTOR)
    _withdraw_card_questions(table, timer)
    for question in table.open_questions():
        if question.holds == timer.name:
            questions.apply_default(table, question)
    timer = _open_timer(table)
    table.first_time(review_key(timer))
    if force:
        table.first_time(forced_key(timer))
    return timer


def remove_player(table: Table, player: str) -> None:
    table.apply(Remove(find_player(table, player).seat), ACTOR)


def set_clue(table: Table, text: str | None) -> None:
    """Writes the next clue, or with None vetoes it."""
    words = None
    if text is not None:
        check_length(text)
        if not text.strip():
            raise UserError("The clue is empty. To have none given, use --veto.")
        if any(unicodedata.category(character) == "Cs" for character in text):
            raise UserError("The clue has a character that can't be read. Type it again.")
        stored = FreeText(member_id=table.game.master_id, text=text.strip())
        table.session.add(stored)
        table.session.flush()
        words = Words(stored.id, count_words(text), any(names_a_role(text, each) for each in table.vocabularies))
    table.apply(Clue(words), ACTOR)


def replace_player(table: Table, player: str, newcomer: str) -> None:
    """The seat changes hands once the daemon has found the newcomer on the board."""
    holder = find_player(table, player)
    holder.wanted, holder.problem = check_newcomer(table, holder, newcomer), None


def check_newcomer(table: Table, holder: Holder, written: str) -> str:
    name = member_name(written)
    seated = [other.name.casefold() for other in table.game.seats if other is not holder or other.member]
    if name.casefold() in seated:
        raise UserError(f"{name} already has a seat in {table.game.name}.")
    check_players([name], table.context.config.boards[table.game.board].username)
    Commitments(table.session, table.game).check_free(name, signed_up_at(table, name))
    return name


def teach_nickname(table: Table, player: str, written: str, forget: bool = False) -> Holder:
    holder, nickname = find_player(table, player), member_name(written)
    others = [known for known in holder.nicknames if folded_words(known) != folded_words(nickname)]
    if forget and others == holder.nicknames:
        raise UserError(f"{holder.name} has no such nickname. Taught so far: {', '.join(others) or 'none'}.")
    match = table.roster.match(nickname)
    rivals = [key for key in match.candidates if key != holder.seat] if match.fit is Fit.WHOLE else []
    if rivals and not forget:
        rival = table.game.master_name if rivals[0] == MASTER else table.holder(rivals[0]).name
        raise UserError(f"{nickname} already stands for {rival}.")
    holder.nicknames = others if forget else [*others, nickname]
    return holder


def cancel_game(table: Table) -> None:
    table.game.stage, table.game.next_due = "cancelled", None
    table.withdraw_questions()
    drop_unsent(table.session, Outgoing.game_id == table.game.id)
    table.record(table.state, {"type": "Cancel"}, [], ACTOR)


def retry_logins(context: Context) -> list[str]:
    with context.database.transaction() as session:
        refused = session.scalars(select(Login).where(Login.refusal.is_not(None))).all()
        for login in refused:
            login.refusal = None
        session.execute(update(Source).where(Source.retry_at.is_not(None)).values(retry_at=context.clock.now()))
        return [login.key for login in refused]


def _withdraw_card_questions(table: Table, timer: Timer) -> None:
    for question in table.open_questions():
        if question.holds == timer.name and question.label == notices.CardsInDoubt.__name__:
            question.closed_at = table.now


def _open_timer(table: Table) -> Timer:
    if table.game.stage == "signups":
        raise UserError(f"{table.game.name} is taking sign-ups. `conteur start` closes them.")
    timer = table.state.next_timer()
    if timer is None:
        raise UserError(f"{table.game.name} has no open turn yet. `conteur status` says what it is waiting for.")
    return timer


def _parse_time(table: Table, timer: Timer, written: str) -> datetime:
    zone = table.state.options.zone
    try:
        if written.startswith("+"):
            return max(timer.due, table.now.replace(second=0, microsecond=0)) + parse_duration(written[1:])
        if re.fullmatch(r"\d{4}-\d\d-\d\d[ T]\d\d:\d\d", written):
            return datetime.fromisoformat(written).replace(tzinfo=zone).astimezone(UTC)
        return next_occurrence(parse_hour(written), table.now, zone)
    except ValueError:
        raise UserError(f'Write the time as "+6h", "22:00" or "2027-01-31 22:00". Hours are those of {zone}.') from None
