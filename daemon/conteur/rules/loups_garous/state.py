"""The state of a game of Loups-Garous."""

from dataclasses import dataclass, field
from datetime import datetime
from typing import Literal

from conteur.game.cards import ABSTENTION, Card
from conteur.game.commands import Clue, Order
from conteur.game.match import Match, Seated
from conteur.game.values import Seat, Turn
from conteur.rules.loups_garous.cast import HEAL, POISON, WOLF
from conteur.rules.loups_garous.options import LoupsGarousOptions
from conteur.rules.loups_garous.records import Couple, DayRecord, Hint, Hunt, NightRecord, Verdict, Vision, Winner


@dataclass(kw_only=True)
class Player(Seated):
    dealt: str
    """His `role`, unless he was the first Angel and has passed that on."""
    dawns: int = 0


@dataclass(kw_only=True)
class Village(Match):
    options: LoupsGarousOptions
    players: dict[Seat, Player]
    phase: Literal["lobby", "dealing", "cupid", "night", "day", "over"] = "lobby"
    winner: Winner | None = None

    succession: list[Seat] = field(default_factory=list)
    """Every seat, in its order of claim to be Chef."""
    angel: Seat | None = None
    """The last to hold the status, dead or alive."""
    silenced: Seat | None = None
    revealed_idiot: Seat | None = None
    """By a council that was held before the game was taken over."""

    link: Order | None = None
    """Cupid's choice. It makes the `couple` as the first night falls."""
    couple: Couple | None = None
    cupid_closed_at: datetime | None = None

    hunt: Hunt | None = None
    """Set from the wolves' lock until dawn."""
    locked_at: datetime | None = None
    idle_wolves: list[Seat] = field(default_factory=list)
    """Those whom the lock found owing a vote. Their cards come at dawn."""

    potions: list[str] = field(default_factory=lambda: [HEAL.name, POISON.name])
    last_protected: Seat | None = None
    last_immune: list[Seat] = field(default_factory=list)
    visions: list[Vision] = field(default_factory=list)
    hints: list[Hint] = field(default_factory=list)
    """Those that the Tavernier has been given."""
    proposed_hint: Hint | None = None
    hint_question: str | None = None
    masters_clue: Clue | None = None

    nights: list[NightRecord] = field(default_factory=list)
    days: list[DayRecord] = field(default_factory=list)

    @property
    def turn(self) -> Turn:
        return Turn("cupid", 1) if self.phase == "cupid" else super().turn

    @property
    def cast(self) -> list[str]:
        return [player.dealt for player in self.players.values()]

    @property
    def chef(self) -> Seat | None:
        alive = self.alive
        return next((seat for seat in self.succession if seat in alive), None)

    @property
    def lovers(self) -> tuple[Seat, ...]:
        return self.couple.lovers if self.couple else ()

    @property
    def victim(self) -> Seat | None:
        return self.hunt.victim if self.hunt and self.hunt.victim in self.alive else None

    @property
    def verdicts(self) -> tuple[Verdict, ...]:
        return tuple(day.verdict for day in self.days)

    @property
    def known_idiot(self) -> Seat | None:
        return next((day.verdict.spared for day in self.days if day.verdict.spared), self.revealed_idiot)

    def role(self, seat: Seat) -> str:
        return self.players[seat].role

    def living(self, role: str) -> tuple[Seat, ...]:
        return tuple(seat for seat in self.alive if self.players[seat].role == role)

    def pack_of(self, seat: Seat) -> tuple[Seat, ...]:
        wolves = [wolf for wolf in self.players if self.role(wolf) == WOLF]
        return tuple(wolf for wolf in wolves if wolf != seat) if seat in wolves else ()

    def lover_of(self, seat: Seat) -> Seat | None:
        return next(lover for lover in self.lovers if lover != seat) if seat in self.lovers else None

    def is_void(self, order: Order) -> bool:
        return not set(order.targets) <= set(self.alive)

    def let_off(self, seat: Seat) -> bool:
        if seat not in self.idle_wolves:
            return False
        self.idle_wolves.remove(seat)
        return True

    def is_public(self, card: Card) -> bool:
        return card.kind == ABSTENTION or self.options.inaction_cards == "public"

    def weights(self) -> dict[Seat, int]:
        chef = self.chef
        return {seat: 2 if seat == chef else 1 for seat in self.players}

    def why_no_vote(self, seat: Seat) -> str | None:
        if seat not in self.alive:
            return "you_are_dead"
        return "silenced" if seat == self.silenced else None

    def costs_a_card(self, kind: str) -> bool:
        return self.options.cards in ("both", "votes" if kind == ABSTENTION else "actions")
