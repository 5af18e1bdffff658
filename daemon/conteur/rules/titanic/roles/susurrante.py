from conteur.game.commands import Order
from conteur.rules.titanic.night import Night
from conteur.rules.titanic.records import Finding
from conteur.rules.titanic.roles.role import WHISPER, Role
from conteur.rules.titanic.state import Whisper


class Susurrante(Role):
    """Sends one player an unsigned text, which that player may answer once."""

    actions = (WHISPER,)

    def act(self, order: Order, night: Night) -> None:
        (target,) = order.targets
        night.tell(target, Finding(night.number, "whisper", text=order.text))
        night.ship.whisper = Whisper(order.by, target, night.number)
