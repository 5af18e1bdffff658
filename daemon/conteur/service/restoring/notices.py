"""What a game master is told after a restore."""

from dataclasses import dataclass
from datetime import datetime

from conteur.game.events import MasterEvent


@dataclass(frozen=True)
class Restored(MasterEvent):
    taken_at: datetime
    is_compared: bool
    """False for a game whose texts the daemon does not send itself."""
    new_posts: int
    recognised: tuple[str, ...]
    """The bot's posts since the backup that the game has come to again."""
    strays: tuple[str, ...]
    unsent: int
    ignored_commands: int
    is_over: bool
