"""Access to a forum is membership of its group."""

from collections.abc import Collection

from conteur.boards.board import Board, Group, NotAllowed
from conteur.store.tables import RoomTopic


def make_group_hold(board: Board, room: RoomTopic, member_ids: Collection[str], masters: Collection[str] = ()) -> Group:
    """Anybody else goes, but for its leaders and the game masters. Returns the group as it was."""
    if room.group_id is None:
        raise NotAllowed("the room has no group")
    group = board.read_group(room.group_id)
    present, leaders = ({member.id for member in members} for members in (group.members, group.leaders))
    if intruders := present - set(member_ids) - _masters_unless_playing(room, masters):
        board.remove_from_group(room.group_id, sorted(intruders))
    if missing := set(member_ids) - present - leaders:
        board.add_to_group(room.group_id, sorted(missing))
    return group


def _masters_unless_playing(room: RoomTopic, masters: Collection[str]) -> set[str]:
    lead = [room.game.master.remote_id] if room.game.master else []
    return {*lead, *masters} - set(room.granted)
