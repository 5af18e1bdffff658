"""What all games of hidden roles do alike when they are taken over: the cast, the dead, the cards and the vote."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from datetime import datetime

from conteur.game.ballot import Ballot
from conteur.game.cards import ABSTENTION, INACTION, Card
from conteur.game.match import FAIR_NOTICE, Match
from conteur.game.records import Death
from conteur.game.takeover import Column, Line, TakeOver
from conteur.game.timers import Timer
from conteur.game.values import RuleError, Seat, Turn
from conteur.phrases import Phrase

PLAYER = Column("player", "name", Phrase("Player: the name on the board. List the dead too."), required=True)
ROLE = Column("role", "role", Phrase("Role: the one that was dealt."), required=True)
CARDS = Column(
    "cards",
    "words",
    Phrase('Cards: "vote" for a missed vote, "order" for a missed order, or both.'),
    (ABSTENTION, INACTION),
)
_AT_NIGHT, _BY_DAY = ("killed", "devoured", "poisoned"), ("lynched", "tie")


def died(*causes: str) -> Column:
    takes = Phrase('Died: "night 2" or "day 1", and any unusual cause, as in "day 2 scurvy". Empty for the living.')
    return Column("died", "death", takes, ("killed", "lynched", "scurvy", "removed", *causes))


def position(turn: Turn) -> int:
    return 2 * turn.number + (turn.kind == "day")


def checked_cast(
    lines: Sequence[Line],
    roles: Mapping[Seat, str],
    titles: Mapping[str, str],
    needed: str,
    repeatable: Collection[str],
) -> dict[Seat, str]:
    first: dict[str, Line] = {}
    for line in lines:
        role = roles[line.seat]
        if first.setdefault(role, line) is not line and role not in repeatable:
            raise line.refusal(
                Phrase("there is only one {role}, who is on line {other}.", role=titles[role], other=first[role].number)
            )
    if needed not in first:
        raise RuleError(Phrase("Nobody has the role {role}. List the dead too.", role=titles[needed]))
    return dict(roles)


def restore(match: Match, command: TakeOver) -> None:
    """The turn, the deaths and the cards."""
    assert command.turn is not None
    match.phase, match.round = command.turn.kind, command.turn.number
    deaths = [_death(match, line) for line in command.lines if line.cells.get("died")]
    match.deaths = sorted(deaths, key=lambda death: (position(death.turn), death.cause == "grief"))
    for line in command.lines:
        for kind, turn in ((ABSTENTION, Turn("day", 0)), (INACTION, Turn("night", 0))):
            count, is_alive = line.count("cards", kind), line.seat in match.alive
            if count > (1 if is_alive else 2):
                raise line.refusal(Phrase("too many cards: the second of one kind is death by scurvy."))
            match.cards += [Card(line.seat, kind, turn.name)] * count


def _death(match: Match, line: Line) -> Death:
    when, *how = line.cells["died"]
    turn, now = Turn(when.word, when.count), position(match.turn)
    usual = "removed" if position(turn) == now else "killed" if turn.kind == "night" else "lynched"
    cause = how[0].word if how else usual
    if position(turn) > now or (position(turn) == now and not (how and cause in ("removed", "grief"))):
        raise line.refusal(Phrase('that turn has not ended yet. If you took the player out, add "removed".'))
    if cause in (_BY_DAY if turn.kind == "night" else _AT_NIGHT):
        raise line.refusal(Phrase("that cause of death does not go with that turn."))
    return Death(line.seat, match.players[line.seat].role, cause, turn)


def check_owners(
    match: Match, lines: Sequence[Line], column: str, owners: Mapping[str, str], titles: Mapping[str, str]
) -> None:
    """`owners` gives the role on whose line each word belongs."""
    for line in lines:
        for role in (owners[word] for word in line.words(column) if word in owners):
            if match.players[line.seat].role == role:
                continue
            if match.holder(role) is None:
                raise line.refusal(Phrase("that goes with the role {role}, which nobody has.", role=titles[role]))
            raise line.refusal(Phrase("that belongs on the line of the role {role}.", role=titles[role]))


def line_of(match: Match, command: TakeOver, role: str) -> Line:
    """An empty one if nobody has that role."""
    return next((line for line in command.lines if line.seat == match.holder(role)), Line(0, ""))


def one_target(line: Line) -> Seat | None:
    if len(line.words("target")) > 1:
        raise line.refusal(Phrase("give one target only: last night's."))
    return line.word("target")


def refuse_if_won(is_won: object) -> None:
    if is_won:
        raise RuleError(Phrase("With these deaths the game is already over. Check who is alive."))


def open_vote(match: Match, command: TakeOver, now: datetime, changeable: bool = False) -> Timer:
    """Her own post opened it and gave its deadline, so it waits for none of ours."""
    assert command.due is not None
    opened_at = command.opened_at or now
    match.ballots = [Ballot(match.turn, opened_at, changeable=changeable)]
    timer = Timer(match.turn, command.due, now, command.due - now, "posts", opened_at=opened_at)
    match.timers[timer.name] = timer
    return timer


def spare_first_turn(match: Match, now: datetime) -> None:
    """An order for the coming night may lie in her own inbox, and a vote that is about to close leaves no time."""
    for timer in match.timers.values():
        if timer.secret or timer.due - now < FAIR_NOTICE:
            timer.spared = list(match.players)


def describe(match: Match, seat: Seat) -> Iterator[Phrase]:
    for death in (death for death in match.deaths if death.seat == seat):
        number = death.turn.number
        if death.turn.kind == "day":
            yield Phrase("died on day {number}", number=number)
        else:
            yield Phrase("died in night {number}", number=number)
    kinds = {card.kind for card in match.cards_of(seat)} if seat in match.alive else set()
    if ABSTENTION in kinds:
        yield Phrase("has a card for a missed vote")
    if INACTION in kinds:
        yield Phrase("has a card for a missed order")
