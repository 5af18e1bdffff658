"""Works out who should be in which room. The keeper then makes the board agree."""

from typing import TYPE_CHECKING

from sqlalchemy import select

from conteur.game.rooms import WAITING_ROOM, Room
from conteur.service.chapters.held import held_chapters
from conteur.service.rooms.notices import RoomCountsPosts
from conteur.store.tables import Outgoing, RoomTopic

if TYPE_CHECKING:
    from conteur.service.table import Table


def plan_rooms(table: "Table") -> None:
    game = table.game
    forums = table.context.config.boards[game.board].rooms if game.board in table.context.config.boards else {}
    if not forums and not table.rules.room_names:
        return
    if held_chapters(table.session, game):
        # Who leaves a room would tell who has died. Only an account that has lost its seat leaves before the chapter.
        seated = {holder.member.remote_id for holder in game.seats if holder.member}
        for row in game.rooms:
            row.wanted = [member for member in row.wanted if member in seated]
        return
    is_live = game.mode == "live"
    rooms, rows = {room.name: room for room in _rooms_in_use(table)}, {row.name: row for row in game.rooms}
    for name in (name for name in rooms if is_live and name in forums and name not in rows):
        forum, group = forums[name].forum, forums[name].group
        rows[name] = RoomTopic(
            name=name,
            forum_id=str(forum),
            group_id=str(group) if group else None,
            takes_orders=rooms[name].takes_orders,
            status="new",
            granted=[],
        )
        game.rooms.append(rows[name])
    for name, row in rows.items():
        holders = [table.holder(seat) for seat in rooms[name].seats] if name in rooms else []
        row.wanted = sorted(holder.member.remote_id for holder in holders if holder.member)
        if name not in rooms and row.status not in ("closing", "closed"):
            row.status, row.retry_at = "closing" if row.status == "open" and is_live else "closed", None
        elif name in rooms and row.status == "closed":
            # The game master has changed the cast back.
            row.status, row.topic_id = "new", None


def rooms_are_ready(table: "Table") -> bool:
    """Each role's message says where to send orders, so the deal waits until that is known, and she has been warned."""
    plan_rooms(table)
    if not table.game.rooms or table.game.mode != "live":
        return True
    warnings = select(Outgoing.id).filter_by(game_id=table.game.id, label=RoomCountsPosts.__name__, status="pending")
    return all(row.status != "new" for row in table.game.rooms) and not table.session.scalars(warnings).first()


def _rooms_in_use(table: "Table") -> list[Room]:
    game = table.game
    is_waiting = game.stage in ("preparing", "greeting") and any(row.name == WAITING_ROOM for row in game.rooms)
    waiting = [Room(WAITING_ROOM, tuple(holder.seat for holder in game.seats))]
    of_roles = table.rules.rooms(table.state) if game.stage in ("greeting", "playing") else ()
    return [*(waiting if is_waiting or game.stage == "signups" else []), *of_roles]
