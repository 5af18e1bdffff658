"""Plain Mafia, with one role of its own: the Concierge, who learns whether a neighbour went out in the night."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from conteur.rulekit import Action, Night, NightAndDay, PrivateEvent, Role, Seat

CAST = {
    "mafioso": Role(actions=(Action("kill", is_vote=True),), is_team=True),
    "medecin": Role(actions=(Action("protect"),)),
    "concierge": Role(actions=(Action("watch"),)),
    "citoyen": Role(),
}


@dataclass(frozen=True)
class DoorWatched(PrivateEvent):
    night: int
    neighbour: Seat
    went_out: bool


class Mafia(NightAndDay):
    name = "mafia"
    language = "fr"
    folder = Path(__file__).parent
    cast = CAST
    plain_role = "citoyen"
    events = (DoorWatched,)

    def usual_roles(self, players: int) -> list[str]:
        return ["mafioso"] * max(1, players // 4) + ["medecin", "concierge"]

    def play_night(self, night: Night) -> None:
        victim = night.most_named("kill")
        protected = [order.targets[0] for order in night.orders("protect")]
        if victim and victim not in protected:
            night.kill(victim)
        # The doctor goes out too, so an open door is a clue and no proof.
        out = [order.by for order in night.orders("kill") + night.orders("protect")]
        for order in night.orders("watch"):
            (neighbour,) = order.targets
            night.tell(DoorWatched(order.by, night.number, neighbour, went_out=neighbour in out))

    def winner(self, living: Sequence[str]) -> str | None:
        mafiosi = living.count("mafioso")
        if mafiosi == 0:
            return "town"
        return "mafia" if 2 * mafiosi >= len(living) else None
