"""Access to a forum is membership of its group."""

from collections.abc import Collection

from conteur.boards.board import Board, Group, NotAllowed
from conteur.store.tables import RoomTopic


def make_group_hold(board: Board, room: RoomTopic, member_ids: Collection[str]) -> Group:
    """Anybody else goes, but for its leaders and the game master. Returns the group as it was."""
    if room.group_id is None:
        raise NotAllowed("the room has no group")
    group = board.read_group(room.group_id)
    present, leaders = ({member.id for member in members} for members in (group.members, group.leaders))
    if intruders := present - set(member_ids) - _master_unless_playing(room):
        board.remove_from_group(room.group_id, sorted(intruders))
    if missing := set(member_ids) - present - leaders:
        board.add_to_group(room.group_id, sorted(missing))
    return group


def _master_unless_playing(room: RoomTopic) -> set[str]:
    master = room.game.master
    return {master.remote_id} - set(room.granted) if master else set()
