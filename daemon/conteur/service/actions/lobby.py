"""From sign-ups to the deal."""

from collections import Counter
from collections.abc import Mapping, Sequence

from conteur.errors import UserError
from conteur.game.values import Seat
from conteur.phrases import Phrase
from conteur.reading.words import fold
from conteur.service.actions.finding import find_player
from conteur.service.actions.request import Report
from conteur.service.narrate.wording import Wording
from conteur.service.people.masters import secrets_warning
from conteur.service.signups import dealing, enrolment
from conteur.service.signups.starting import start_game
from conteur.service.table import Table


def enrol(table: Table, names: list[str] | None = None) -> Report:
    """By default, the proposed roster, which she is shown first."""
    chosen = names or enrolment.proposed_names(table)
    if not chosen:
        raise UserError(Phrase("No candidate is waiting, or the table is full. Name the members to enrol."))
    holders = enrolment.enrol(table, chosen)
    lines = [Phrase("Enrolled: {players}.", players=[holder.name for holder in holders])]
    if unknown := [holder.name for holder in holders if holder.wanted]:
        lines.append(Phrase("The daemon will look on the board for {players}.", players=unknown))
    return Report([*lines, *_about_the_table(table)], [] if names else [Phrase("Proposed: {players}.", players=chosen)])


def drop(table: Table, names: list[str]) -> Report:
    """Off the table, or off the waiting list."""
    if not names:
        raise UserError(Phrase("Whom? Give their names."))
    had_roles = enrolment.drop(table, names)
    lots = (Phrase("The role that you gave {player} goes back to the lot.", player=name) for name in had_roles)
    return Report([Phrase("Dropped: {players}.", players=names), *lots, *_about_the_table(table)])


def deal(
    table: Table,
    roles: list[str] | None = None,
    given: dict[str, str] | None = None,
    reset: bool = False,
    show: bool = False,
) -> Report:
    """`given` has roles by player; an empty one goes back to the lot. With no argument, it only reports."""
    if not table.rules.deals_roles:
        raise UserError(Phrase("{game} has no roles to deal.", game=table.game.name))
    changes = bool(roles or given or reset)
    if changes:
        dealt = dealing.change_deal(table, list(map(_role, roles or ())), _by_seat(table, given or {}), reset)
    elif reason := dealing.misfit(table):
        raise UserError(dealing.misfit_phrase(reason))
    else:
        dealt = dealing.current_deal(table)
    return Report([*_cast(table, dealt, show), *warnings(table, dealt.warnings)], is_logged=changes or show)


def start(table: Table, link: str, now: bool = False) -> Report:
    """Closes the sign-ups, and moves the game to that topic."""
    start_game(table, link, now)
    names = [holder.name for holder in table.game.seats]
    if not table.rules.deals_roles:
        then = Phrase("The daemon will open the game in that topic.")
    elif now:
        then = Phrase("The daemon will greet them, and send the roles.")
    else:
        then = Phrase("The daemon will greet them, and send the roles once they have answered.")
    roster = Phrase(
        "{game} starts, with {count} players: {players}.", game=table.game.name, count=len(names), players=names
    )
    lines = [roster, *warnings(table, table.rules.warnings(table.state)), then]
    return Report(lines, [*lines[:-1], Phrase("The sign-ups close, and can't be opened again.")])


def warnings(table: Table, about_the_deal: Sequence[object]) -> list[Phrase]:
    return [
        *(Phrase("Warning: {warning}", warning=each) for each in about_the_deal),
        *secrets_warning(table.session, table.game),
    ]


def _about_the_table(table: Table) -> list[Phrase]:
    about_the_deal: list[object] = [*table.rules.warnings(table.state)] if table.game.stage != "signups" else []
    if reason := dealing.misfit(table):
        about_the_deal.insert(0, dealing.misfit_phrase(reason))
    size = Phrase("Players in {game}: {count}.", game=table.game.name, count=len(table.game.seats))
    return [size, *warnings(table, about_the_deal)]


def _cast(table: Table, dealt: dealing.Deal, show: bool) -> list[Phrase]:
    roles = [f"{role} ×{count}" if count > 1 else role for role, count in Counter(dealt.cast).items()]
    if dealt.is_suggested:
        lines = [Phrase("Suggested cast for {count} players: {roles}.", count=len(dealt.cast), roles=roles)]
    else:
        lines = [Phrase("Your cast for {count} players: {roles}.", count=len(dealt.cast), roles=roles)]
    if not show:
        return [*lines, Phrase("Dealt by hand: {count}.", count=len(dealt.by_hand))]
    words = Wording(table)
    for holder in table.game.seats:
        line = Phrase("{player}: {role}", player=holder.name, role=words.role(dealt.roles[holder.seat]))
        lines.append(Phrase("{role} (by hand)", role=line) if holder.seat in dealt.by_hand else line)
    return lines


def _by_seat(table: Table, given: Mapping[str, str]) -> dict[Seat, str | None]:
    by_seat: dict[Seat, str | None] = {}
    for name, role in given.items():
        holder = find_player(table, name)
        if holder.seat in by_seat:
            raise UserError(Phrase("{player} is on the list twice.", player=holder.name))
        by_seat[holder.seat] = _role(role) or None
    return by_seat


def _role(written: str) -> str:
    """Roles go by names with no capitals or accents."""
    return "-".join(fold(written).split())
