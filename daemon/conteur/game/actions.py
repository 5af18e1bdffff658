"""What a player can order, described so that a reader of free text needs no rule set."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Action:
    name: str
    targets: int = 1
    takes_text: bool = False
    in_any_order: bool = False
    """Its two targets are a pair, rather than a source and a goal."""
    target_is_optional: bool = False
    """With no name, it is for tonight's victim."""
    is_vote: bool = False
    """Several players choose its target together, so "I vote for Ana" orders it."""
    is_for_tomorrow: bool = False
    """It takes effect the next day, so "tomorrow" does not put it off."""
    is_final: bool = False
    """It cannot be taken back, so a misspelt name is asked about."""

    @property
    def usage(self) -> str:
        return f"{self.name} takes {self.targets} name(s){' and a text' * self.takes_text}"

    def fits(self, names: int) -> bool:
        return names == self.targets or (self.target_is_optional and names == 0)


PASS = Action("pass", targets=0)
CANCEL = Action("cancel", targets=0)


@dataclass(frozen=True)
class Menu:
    """The orders that one player may be trying to give."""

    known: tuple[Action, ...]
    """Every action of the rule set."""
    own: frozenset[str]
    """Those that this player's role ever has. The rules, not the reader, say whether one is allowed tonight."""
    implied: str | None = None
    """The action that a bare name stands for, if there is just one."""
