from conteur.game.commands import Order
from conteur.rules.titanic.night import Night
from conteur.rules.titanic.roles.role import BLOCK, KILL, PROTECT, Role


class Stripper(Role):
    """Blocks one player a night. A killer is not stopped, and kills her too, unless she is protected."""

    actions = (BLOCK,)

    def act(self, order: Order, night: Night) -> None:
        (target,) = order.targets
        is_killer = target in night.orders and night.orders[target].action == KILL.name
        harmless = night.ship.options.stripper_killed_by == "blue" and night.role(target) == "justiciera"
        if is_killer and not harmless:
            night.seduced[target] = order.by
        else:
            night.blocked.add(target)


def settle_seduction(night: Night) -> None:
    """Comes after every block, since the Sectaria may have stopped the Doctora, or the killer himself."""
    for killer, stripper in list(night.seduced.items()):
        if any(night.orders[visitor].action == PROTECT.name for visitor in night.visitors(stripper)):
            night.blocked.add(killer)
        if killer in night.blocked:
            del night.seduced[killer]
