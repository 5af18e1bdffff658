"""Makes an earlier state playable today: its deadlines, its running count, its rooms and its stage."""

from datetime import datetime, timedelta

from pydantic import TypeAdapter
from sqlalchemy import delete, select, update

from conteur.errors import UserError
from conteur.game.ballot import Count
from conteur.game.commands import Command, MoveDeadline, Spare
from conteur.game.match import Match
from conteur.game.ruleset import State, decide
from conteur.game.timers import Timer, next_minute
from conteur.game.voting import count
from conteur.phrases import Phrase
from conteur.service import notices
from conteur.service.context import ACTIVE
from conteur.service.deliver.outbox import drop_unsent
from conteur.service.rooms.access import plan_rooms
from conteur.service.season import ledger
from conteur.service.table import Table
from conteur.service.turns import hours
from conteur.service.undo.journal import entries, field, state_before
from conteur.service.undo.recalling import ABOUT_A_CLOSE
from conteur.store.tables import Game, JournalEntry, Mark, Outgoing, RoomTopic

SHORTEST, LONGEST = timedelta(hours=1), timedelta(hours=12)
"""Of the time that she gets to mend a turn."""


def reopened_timers(table: Table, state: State) -> list[Timer]:
    """Those that run in `state`, and not as the table last heard of them. The earliest first."""
    known = table.state.timers
    return [
        timer
        for timer in sorted(state.timers.values(), key=lambda timer: timer.due)
        if timer.running and not (timer.name in known and known[timer.name].due == timer.due)
    ]


def give_time(table: Table, state: State) -> list[tuple[Command, State]]:
    """The commands that make it fair to play on from `state`, each with the state after it."""
    steps: list[tuple[Command, State]] = []

    def give(command: Command) -> State:
        steps.append((command, decide(table.rules, state, command, table.now)[0]))
        return steps[-1][1]

    start = hours.when_awake(table.now, state.options.zone, table.timing)
    for timer in reopened_timers(table, state):
        due = next_minute(start + min(max(timer.length, SHORTEST), LONGEST))
        if timer.name not in table.state.timers:
            due = max(due, _announced(table, timer))
        elif timer.due > table.now + SHORTEST:
            continue
        if due > state.timers[timer.name].due:
            state = give(MoveDeadline(timer.name, due, announced=False))
    for timer in [timer for timer in state.timers.values() if not timer.tentative]:
        # Whoever owes something only because of the undo is not at fault.
        owing = {debt.seat for debt in table.rules.debts(state, timer) if debt.costs_a_card}
        if blameless := owing and owing - _owed_before(table, timer):
            state = give(Spare(timer.name, tuple(sorted(blameless)), by_master=False))
    return steps


def _announced(table: Table, timer: Timer) -> datetime:
    """A turn that she closed early gets back the deadline that the players knew."""
    moved = entries(table, field("type") == "MoveDeadline", field("timer") == timer.name, latest=1)
    earlier = state_before(table, moved[0].sequence).timers.get(timer.name) if moved else None
    return earlier.due if earlier and not moved[0].command["announced"] else timer.due


def _owed_before(table: Table, timer: Timer) -> set[str]:
    state = table.state
    if timer.name not in state.timers:
        closes = entries(table, field("type") == "Expire", field("timer") == timer.name, latest=1)
        state = state_before(table, closes[0].sequence) if closes else state
    if timer.name not in state.timers:
        # It is back by the undo of an undo, as it was.
        return set(table.overview.alive) | set(table.rules.roles(state))
    return {debt.seat for debt in table.rules.debts(state, state.timers[timer.name])}


def forget_closes(table: Table, before: State) -> None:
    """Reminders, marks and doubts about a deadline that no longer holds."""
    timers, game = table.state.timers, table.game.id
    names = [name for name in {*timers, *before.timers} if _due(before, name) != _due(table.state, name)]
    drop_unsent(table.session, Outgoing.game_id == game, Outgoing.timer.in_(names))
    if names:
        drop_unsent(table.session, Outgoing.game_id == game, Outgoing.label == notices.Delayed.__name__)
    for name in names:
        # A turn that is gone will open afresh, and has had nothing done for it.
        is_its = (Mark.key if name in timers else Mark.key + ":").contains(f":{name}:")
        table.session.execute(delete(Mark).filter_by(game_id=game).where(is_its))
    for question in table.open_questions():
        if question.holds in names and (question.label == ABOUT_A_CLOSE[0] or question.holds not in timers):
            question.closed_at = table.now


def _due(state: State, timer: str) -> datetime | None:
    return state.timers[timer].due if timer in state.timers else None


def mend_counts(table: Table, before: State, undo: int) -> None:
    match = table.state
    if not (isinstance(match, Match) and isinstance(before, Match)):
        return
    opened = {ballot.turn: ballot for ballot in match.ballots if ballot.opened_at}
    for ballot in before.ballots:
        if ballot.turn.number >= match.round and ballot.turn not in opened:
            # That vote will open again, under a new chapter, where its count belongs.
            is_it = (Outgoing.game_id == table.game.id, Outgoing.running_post == f"count-{ballot.turn.name}")
            drop_unsent(table.session, *is_it)
            table.session.execute(
                update(Outgoing).where(*is_it).values(running_post=f"undone-{undo}-{ballot.turn.name}")
            )
    for ballot in opened.values():
        if ballot.closed_at is None:
            table.tell(count(match))
        elif any(each.turn == ballot.turn and each.closed_at is None for each in before.ballots):
            is_close = (field("type") == "Expire", field("timer") == ballot.turn.name, JournalEntry.sequence < undo)
            final = (event for entry in entries(table, *is_close, latest=1) for event in entry.events)
            table.tell(*(TypeAdapter(Count).validate_python(event) for event in final if event["type"] == "Count"))


def set_stage(table: Table) -> None:
    game, overview = table.game, table.overview
    if game.stage == "ended" and not overview.over:
        rivals = select(Game.name).filter_by(board=game.board, topic_id=game.topic_id).where(Game.stage.in_(ACTIVE))
        if rival := table.session.scalars(rivals).first():
            raise UserError(Phrase("{rival} is now played in the topic of {game}.", rival=rival, game=game.name))
        for row in game.rooms:
            if row.name in table.rules.room_names and _can_be_used_again(table, row):
                row.status = "open"
    if overview.over or game.stage == "ended":
        ledger.credit(table.session, game, overview.earned)
    if overview.over:
        table.withdraw_questions()
    game.stage = "ended" if overview.over else "playing"
    plan_rooms(table)


def _can_be_used_again(table: Table, row: RoomTopic) -> bool:
    """Its topic is still in its forum, and no later game has been there."""
    later = select(RoomTopic.id).join(Game).where(Game.board == table.game.board, RoomTopic.id > row.id)
    if row.topic_id is None or table.session.scalars(later.where(RoomTopic.forum_id == row.forum_id)).first():
        return False
    is_archived = table.context.config.boards[table.game.board].archive_forum is not None
    return row.status == "closing" or (row.status == "closed" and not is_archived)
