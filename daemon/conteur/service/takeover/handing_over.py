"""Tells the table that the daemon runs the game from now on."""

from collections.abc import Iterator

from conteur.game.commands import AskStanding
from conteur.game.events import Event, Refusal
from conteur.game.lots import shuffled
from conteur.service.table import Table
from conteur.service.takeover.notices import CarriedOn, Deadlines, NowWriteToMe


def hand_over(table: Table) -> None:
    """One post, and one message for each of the living. It suits any game that is being played."""
    overview, state, through_master = table.overview, table.state, table.game.mode == "paste"
    handover = getattr(table.rules, "handover", None)
    facts = handover.public_facts(state) if handover else None
    is_vote = any(not timer.secret for timer in state.timers.values())
    post = CarriedOn(overview.turn, overview.alive, facts, deadlines(table), is_vote, through_master)
    table.tell(post, *_messages(table, through_master))


def deadlines(table: Table) -> Deadlines:
    timers = sorted(table.state.timers.values(), key=lambda timer: timer.due) if table.overview.turn else []
    return tuple((timer.turn, timer.due) for timer in timers if not timer.tentative)


def _messages(table: Table, through_master: bool) -> Iterator[Event]:
    for seat in shuffled(table.state.seed, "order of the handover's messages", table.overview.alive):
        rooms = tuple(room.name for room in table.rooms_of(seat) if table.forum_of(room.name))
        can_act = bool(table.rules.menu(table.state, seat).own)
        yield NowWriteToMe(seat, rooms, through_master, can_act and not table.rules.standing_order(table.state, seat))
        yield from (event for event in table.preview(AskStanding(seat)) if not isinstance(event, Refusal))
