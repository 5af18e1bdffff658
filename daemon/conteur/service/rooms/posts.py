"""Reads a post in a room as its author's order."""

from conteur.game.marker import parse_marker
from conteur.game.values import MASTER
from conteur.reading.orders import Ordered, Reading
from conteur.reading.text import own_text
from conteur.reading.votes import Voted, read_vote_in_any_language
from conteur.service.read.conversation import read, respond
from conteur.service.route.waiting import must_wait
from conteur.service.table import Table
from conteur.store.tables import Holder, Incoming


def handle_room_post(table: Table, item: Incoming) -> str | None:
    holder = table.holder_for(item.member_id)
    rooms = table.rooms_of(holder.seat) if holder else []
    room = next((room for room in rooms if room.name == item.room), None)
    if holder is None or room is None or item.kind == "deletion":
        return "ignored"
    _give_benefit_of_doubt(table, item)
    if must_wait(table, "messages", item.sent_at):
        return None
    holder.heard, readings = True, _read(table, holder, item.body)
    if item.previous and readings == _read(table, holder, item.previous):
        return "talk"
    return respond(table, holder, item, own_text(item.body), readings, among_others=room.is_shared)


def _give_benefit_of_doubt(table: Table, item: Incoming) -> None:
    """An edit that may have been made in time was. Its author can have learnt nothing since."""
    timer = table.state.next_timer()
    if timer and timer.secret and item.not_before and item.not_before <= table.cutoff(timer) < item.sent_at:
        item.sent_at = timer.due


def _read(table: Table, holder: Holder, html: str) -> list[Reading]:
    """Where the order is a vote, players also cast it as they do in public: in red."""
    readings, rules = read(table, holder, own_text(html)), table.rules
    menu = rules.menu(table.state, holder.seat)
    action = next((action for action in menu.known if action.name == menu.implied and action.is_vote), None)
    if action is None or any(isinstance(reading, Ordered) and not reading.targets for reading in readings):
        return readings
    marker = parse_marker(table.state.options.marker)
    vote = read_vote_in_any_language(html, table.roster, rules.name, marker, table.language, table.own_words)
    return [Ordered(action.name, (vote.target,))] if isinstance(vote, Voted) and vote.target != MASTER else readings
