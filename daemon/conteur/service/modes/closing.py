"""What closing a turn takes when the orders go to the game master, and the daemon sees only those that she enters."""

from collections.abc import Sequence

from sqlalchemy import select

from conteur.game.commands import Spare
from conteur.game.timers import Timer
from conteur.game.values import Seat
from conteur.service.modes.identities import is_provisional
from conteur.service.modes.notices import AllOrdersIn
from conteur.service.table import Table
from conteur.store.tables import Mark, Query


def may_close(table: Table, timer: Timer, review_key: str) -> bool:
    """`review_key` is marked once the turn's cards are decided, as they are when she closes it herself."""
    if table.session.get(Mark, (table.game.id, review_key)):
        return True
    if table.game.mode == "shadow":
        # Where there are no cards to spare him, the silent player would lose his move.
        if timer.secret and not table.rules.deals_roles:
            return False
        _spare(table, timer, table.overview.alive)
        return table.first_time(review_key)
    if timer.secret:
        return _has_all_orders(table, timer)
    # His name may be mistyped, and his votes ignored for it.
    _spare(table, timer, [each.seat for each in table.game.seats if each.member and is_provisional(each.member)])
    return True


def _spare(table: Table, timer: Timer, seats: Sequence[Seat]) -> None:
    if unspared := tuple(seat for seat in seats if seat not in timer.spared):
        table.apply(Spare(timer.name, unspared, by_master=False))


def _has_all_orders(table: Table, timer: Timer) -> bool:
    question = AllOrdersIn(timer.turn, timer.due)
    asked = select(Query).filter_by(game_id=table.game.id, subject=question.subject).order_by(Query.id.desc())
    last = table.session.scalars(asked).first()
    if last is None or (last.closed_at and last.answer is None):
        table.tell(question)
        return False
    return last.answer is not None


def withdraw_moot_questions(table: Table) -> None:
    """The deadline has moved, or the game has left paste mode."""
    timers = table.state.timers.values() if table.game.mode == "paste" else ()
    current = {AllOrdersIn(timer.turn, timer.due).subject for timer in timers}
    for question in table.open_questions():
        if question.label == AllOrdersIn.__name__ and question.subject not in current:
            question.closed_at = table.now
