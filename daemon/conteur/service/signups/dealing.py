"""The deal, which the game master may change until the roles go out."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from conteur.errors import UserError
from conteur.game.commands import Join, Remove
from conteur.game.ruleset import State
from conteur.game.values import RuleError, Seat
from conteur.phrases import Phrase
from conteur.service.table import BY_MASTER, Table
from conteur.store.signups import Setup
from conteur.store.takeovers import Takeover

BEFORE_THE_DEAL = ("signups", "preparing", "greeting")


@dataclass(frozen=True)
class Deal:
    cast: list[str]
    """In alphabetical order, which says nothing of who has what."""
    is_suggested: bool
    warnings: Sequence[object]
    roles: Mapping[Seat, str] = field(repr=False)
    by_hand: frozenset[Seat] = field(repr=False)


def setup_of(table: Table) -> Setup:
    setup = table.session.get(Setup, table.game.id)
    if setup is None:
        # The game was made by a version that kept only the deal itself.
        roles = sorted(table.rules.roles(table.state).values())
        setup = Setup(game_id=table.game.id, roles=roles, last_seat=len(table.game.seats))
        table.session.add(setup)
        table.session.flush()
    return setup


def check_undealt(table: Table) -> None:
    check_not_taken_over(table)
    if table.game.stage not in BEFORE_THE_DEAL:
        raise UserError(
            Phrase("The roles of {game} have gone out. You can still replace or remove a player.", game=table.game.name)
        )


def check_not_taken_over(table: Table) -> None:
    if table.game.stage in BEFORE_THE_DEAL and table.session.get(Takeover, table.game.id) is not None:
        raise UserError(
            Phrase(
                "{game} is being taken over. Mend a name by replacing that player, or cancel it and start again.",
                game=table.game.name,
            )
        )


def check_enrolled(table: Table) -> None:
    if not table.game.seats:
        raise UserError(Phrase("Nobody is enrolled in {game} yet.", game=table.game.name))


def current_deal(table: Table) -> Deal:
    check_undealt(table)
    setup = setup_of(table)
    state = _dealt(table) if table.game.stage == "signups" else table.state
    roles = table.rules.roles(state)
    return Deal(sorted(roles.values()), not setup.roles, table.rules.warnings(state), roles, frozenset(setup.given))


def change_deal(
    table: Table,
    roles: Sequence[str] | None = None,
    given: Mapping[Seat, str | None] | None = None,
    reset: bool = False,
) -> Deal:
    """Adds to her earlier choices, unless it is to `reset` them. A seat that is given None goes back to the lot."""
    check_undealt(table)
    setup = setup_of(table)
    if reset:
        setup.roles, setup.given = [], {}
    setup.roles = list(roles or setup.roles)
    setup.given = {seat: role for seat, role in {**setup.given, **(given or {})}.items() if role}
    if table.game.stage != "signups":
        record_deal(table)
    return current_deal(table)


def record_deal(table: Table) -> None:
    """While sign-ups are open the state has no seats, since the table may be too small to deal."""
    if table.rules.deals_roles:
        table.record(_dealt(table), {"type": "Deal"}, [], BY_MASTER)
    else:
        # A new state would lose what she has prepared, such as sheets.
        seats, seated = [holder.seat for holder in table.game.seats], table.overview.alive
        leaving = (Remove(seat) for seat in seated if seat not in seats)
        table.apply_together([*leaving, *(Join(seat) for seat in seats if seat not in seated)], BY_MASTER, None)
    if table.open_questions():
        # They were about another table or another cast. The lobby asks again.
        table.withdraw_questions()
        table.game.greeting_ends_at = table.now


def misfit(table: Table) -> RuleError | None:
    """Why her choices can't be dealt to the table as it now is. They are kept, since it may change again."""
    setup = setup_of(table)
    if not table.game.seats or not (setup.roles or setup.given):
        return None
    try:
        _dealt(table)
    except RuleError as error:
        return error
    return None


def misfit_phrase(reason: RuleError) -> Phrase:
    return Phrase("Your deal does not fit the table. {reason} It is kept until you change or reset it.", reason=reason)


def _dealt(table: Table) -> State:
    setup, seats = setup_of(table), [holder.seat for holder in table.game.seats]
    check_enrolled(table)
    state: State = table.rules.new_game(seats, setup.roles or None, table.state.options, table.state.seed, setup.given)
    return state
