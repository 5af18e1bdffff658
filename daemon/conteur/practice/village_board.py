"""Gives a practice board the private forums of a Loups-Garous site."""

from collections.abc import Mapping
from typing import Any

from conteur.practice.board import PracticeBoard
from conteur.practice.board.records import Member


def add_private_forums(
    board: PracticeBoard, bot: Member, titles: Mapping[str, str], archive: str = "Archives"
) -> dict[str, Any]:
    """`titles` are by room. Returns the keys that tell the board's config of them."""
    bot.may_move_topics, rooms = True, {}
    for room, title in titles.items():
        group = board.add_group(title, [bot])
        rooms[room] = {"forum": board.add_forum(title, group, counts_posts=False).id, "group": group.id}
    return {"rooms": rooms, "archive_forum": board.add_forum(archive, board.add_group(archive, [bot])).id}
