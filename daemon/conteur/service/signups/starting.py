"""Closes the sign-ups, and moves the game to a topic of its own."""

from datetime import timedelta

from sqlalchemy import delete, func, select

from conteur.errors import UserError
from conteur.phrases import Phrase
from conteur.service.collect.sources import clock_lead, inbox_key, row_for, topic_key
from conteur.service.deliver.outbox import TRIES_BEFORE_REPORT, UNSENT, drop_unsent
from conteur.service.signups.dealing import check_enrolled, misfit, misfit_phrase, record_deal, setup_of
from conteur.service.signups.notices import LIST_POST
from conteur.service.signups.roll import call_roll, signup_topic
from conteur.service.starting.creation import check_topic_is_free, topic_link
from conteur.service.table import Table
from conteur.store.signups import SignupTopic
from conteur.store.tables import Outgoing, SeenPost, Source


def start_game(table: Table, topic_url: str, now: bool = False) -> None:
    """With `now`, the roles follow the greeting without waiting for answers. It also mends a wrong link."""
    game, signups = table.game, table.session.get(SignupTopic, table.game.id)
    if signups is None or game.stage not in ("signups", "preparing"):
        raise UserError(Phrase("{game} has already started.", game=game.name))
    board, link = topic_link(table.context, topic_url)
    if board != game.board:
        raise UserError(Phrase("{game} took its sign-ups on another board. Give a topic of that one.", game=game.name))
    if game.stage == "signups" and link == game.topic_url:
        raise UserError(Phrase("That is the sign-up topic. Open a new topic for the game, and give its link."))
    check_topic_is_free(table.session, link, game)
    if problem := next((holder.problem for holder in game.seats if holder.problem), None):
        raise UserError(Phrase("A seat is empty: {problem}. Replace that player, or drop him.", problem=problem))
    if reason := misfit(table):
        raise UserError(misfit_phrase(reason))
    check_enrolled(table)
    record_deal(table)
    setup_of(table).waits_for_answers = not now
    game.topic_url = link
    if game.stage == "signups":
        _close(table, signups)
    if not signups.is_leaving:
        _enter_own_topic(table)


def is_leaving(table: Table) -> bool:
    signups = table.session.get(SignupTopic, table.game.id)
    return signups is not None and signups.is_leaving


def leave_signup_topic(table: Table) -> None:
    """A post goes to the topic that its game is in, so the game stays until the last list has gone, or can't."""
    lists = (Outgoing.game_id == table.game.id, Outgoing.running_post == LIST_POST)
    unsent = table.session.scalars(select(Outgoing).where(Outgoing.status.in_(UNSENT), *lists)).all()
    board_works = row_for(table.session, Source, inbox_key(table.game.board)).failing_since is None
    is_hopeless = any(row.status == "held" or (board_works and row.attempts > TRIES_BEFORE_REPORT) for row in unsent)
    if not unsent or is_hopeless:
        drop_unsent(table.session, *lists)
        signup_topic(table).is_leaving = False
        _enter_own_topic(table)


def _close(table: Table, signups: SignupTopic) -> None:
    game = table.game
    now = (table.now + clock_lead(table.session, game)).replace(microsecond=0)
    last_post = table.session.scalar(select(func.max(SeenPost.sent_at)).filter_by(game_id=game.id, room=None))
    signups.closed_at = max(now, last_post + timedelta(seconds=1)) if last_post else now
    if game.topic_id:
        table.tell(call_roll(table).as_list(closed=True))
        signups.is_leaving = True
    game.stage = "preparing"


def _enter_own_topic(table: Table) -> None:
    table.game.topic_id = None
    # They would all look deleted from the new topic.
    table.session.execute(delete(SeenPost).filter_by(game_id=table.game.id, room=None))
    source = row_for(table.session, Source, topic_key(table.game))
    source.cursor = source.read_at = source.tried_at = source.retry_at = source.failing_since = source.error = None
    source.failures = 0
