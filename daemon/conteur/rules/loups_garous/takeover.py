"""Carries on a game of Loups-Garous that was begun by hand."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from datetime import datetime, timedelta

from conteur.game import resuming
from conteur.game.commands import Order
from conteur.game.takeover import CHARACTER, GENDER, Column, Line, TakeOver
from conteur.game.timers import Timer
from conteur.game.values import RuleError, Seat, Turn
from conteur.phrases import Phrase
from conteur.rules.loups_garous import clues, ending, hours, opening
from conteur.rules.loups_garous.cast import DEVOUR, HEAL, POISON, VILLAGER, WOLF
from conteur.rules.loups_garous.records import Couple, Hunt, Square
from conteur.rules.loups_garous.state import Player, Village

TITLES = {
    WOLF: "Loup-Garou",
    "voyante": "Voyante",
    "sorciere": "Sorcière",
    "salvateur": "Salvateur",
    "cupidon": "Cupidon",
    "institutrice": "Institutrice",
    "ange": "Ange",
    "idiot": "Idiot du village",
    "tavernier": "Tavernier",
    VILLAGER: "Villageois",
}
POTIONS = dict.fromkeys((HEAL.name, POISON.name), "sorciere")


class LoupsGarousHandover:
    roles: Mapping[str, str] = TITLES
    turns: tuple[str, ...] = ("day", "night")
    has_deadline = True
    columns: tuple[Column, ...] = (
        resuming.PLAYER,
        resuming.ROLE,
        resuming.died("grief", "tie", "devoured", "poisoned"),
        resuming.CARDS,
        Column("used", "words", Phrase('Used: the potions that the witch has spent: "heal", "poison".'), (*POTIONS,)),
        Column(
            "target",
            "players",
            Phrase(
                "Target: last night's, for the Salvateur; tonight's victim, for a wolf, once their vote has locked."
            ),
        ),
        Column(
            "status",
            "words",
            Phrase(
                'Status: "chef"; "lover" (two players); "angel" (who holds the wings now); "revealed" (the Idiot); '
                '"silenced" (has no vote today); "failed" (the Salvateur, if last night\'s protection did nothing).'
            ),
            ("chef", "lover", "angel", "revealed", "silenced", "failed"),
        ),
        CHARACTER,
        GENDER,
    )
    example: tuple[Phrase, ...] = (
        Phrase("Player; Role; Died; Cards; Used; Target; Status"),
        Phrase("Luc; Loup-Garou"),
        Phrase("Ana; Sorcière; ; ; poison; ; chef, lover"),
        Phrase("Bob; Salvateur; ; ; ; Ana"),
        Phrase("Chloé; Cupidon; night 1"),
        Phrase("Denis; Loup-Garou; day 1"),
        Phrase("Emma; Villageois; ; ; ; ; lover"),
    )

    def deal(self, lines: Sequence[Line]) -> dict[Seat, str]:
        roles = {line.seat: line.words("role")[0] for line in lines}
        resuming.refuse_if_won(set(roles.values()) == {WOLF})
        return resuming.checked_cast(lines, roles, TITLES, WOLF, (WOLF, VILLAGER))

    def resume(self, state: Village, command: TakeOver, now: datetime) -> None:
        state.players = {seat: Player(role, dealt=role) for seat, role in self.deal(command.lines).items()}
        opening.give_titles(state, command.records)
        _pass_wings(state, command)
        resuming.restore(state, command)
        _count_dawns(state)
        _link_lovers(state, command)
        resuming.refuse_if_won(ending.find_winner(state))
        _name_chef(state, command)
        _restore_powers(state, command)
        _set_timers(state, command, now)
        resuming.spare_first_turn(state, now)
        if state.phase == "night" and not state.hunt:
            clues.propose(state)
            # She has been giving the clues, so nothing awaits her review.
            state.hint_question = None

    def describe(self, state: Village, line: Line, names: Mapping[Seat, str]) -> Sequence[object]:
        seat = line.seat
        powers = _powers(state, seat, names) if seat in state.alive else ()
        return [TITLES[state.role(seat)], *resuming.describe(state, seat), *powers]

    def public_facts(self, state: Village) -> Square:
        return ending.square(state)


def _marked(command: TakeOver, status: str) -> Line | None:
    lines = [line for line in command.lines if status in line.words("status")]
    if len(lines) > 1:
        raise lines[1].refusal(Phrase("only one player has that status. See line {other}.", other=lines[0].number))
    return next(iter(lines), None)


def _pass_wings(village: Village, command: TakeOver) -> None:
    holder, first = _marked(command, "angel"), village.angel
    if holder is None:
        return
    # A first Angel who has lost the wings and won them back is a villager by now, and may be written as one.
    if first is None and village.role(holder.seat) != VILLAGER:
        raise holder.refusal(Phrase("that goes with the role {role}, which nobody has.", role=TITLES["ange"]))
    village.angel = holder.seat
    if first and first != holder.seat:
        village.players[first].role = VILLAGER


def _count_dawns(village: Village) -> None:
    last_turns = dict.fromkeys(village.players, village.turn) | {death.seat: death.turn for death in village.deaths}
    for seat, turn in last_turns.items():
        village.players[seat].dawns = turn.number - (turn.kind == "night")
    if village.options.night_causes != "public":
        secret = ("devoured", "poisoned")
        village.deaths = [replace(each, cause="killed") if each.cause in secret else each for each in village.deaths]


def _link_lovers(village: Village, command: TakeOver) -> None:
    lines = [line for line in command.lines if "lover" in line.words("status")]
    for line in command.lines:
        if "grief" in line.words("died") and line not in lines:
            raise line.refusal(Phrase('only a lover dies of grief. Write "lover" under Status for both.'))
    if not village.holder("cupidon"):
        if lines:
            raise lines[0].refusal(Phrase("that goes with the role {role}, which nobody has.", role=TITLES["cupidon"]))
        return
    if not lines and village.turn == Turn("night", 1):
        village.phase = "cupid"
        return
    if len(lines) != 2:
        raise RuleError(Phrase('Cupid has made a couple. Write "lover" under Status for exactly two players.'))
    village.couple = Couple((lines[0].seat, lines[1].seat), by_lot=False)
    if lines[0].cells.get("died", ())[:1] != lines[1].cells.get("died", ())[:1]:
        raise lines[1].refusal(Phrase("the lovers live and die together. See line {other}.", other=lines[0].number))


def _name_chef(village: Village, command: TakeOver) -> None:
    chef = _marked(command, "chef")
    if chef is None:
        raise RuleError(Phrase('Who is the Chef? Write "chef" under Status on that line.'))
    if chef.seat not in village.alive:
        raise chef.refusal(Phrase("the Chef is a living player. Mark whoever holds the title now."))
    village.succession.sort(key=lambda seat: seat != chef.seat)


def _restore_powers(village: Village, command: TakeOver) -> None:
    resuming.check_owners(village, command.lines, "used", POTIONS, TITLES)
    resuming.check_owners(village, command.lines, "status", {"revealed": "idiot", "failed": "salvateur"}, TITLES)
    witch, salvateur = (resuming.line_of(village, command, role) for role in ("sorciere", "salvateur"))
    nights, spent = village.coming_night.number - 1, [witch.count("used", potion) for potion in POTIONS]
    if max(spent) > 1 or sum(spent) > nights:
        raise witch.refusal(Phrase("the witch has one potion of each kind, and uses at most one a night."))
    village.potions = [potion for potion in POTIONS if not witch.count("used", potion)]
    if nights and (target := resuming.one_target(salvateur)):
        village.last_protected = target
        if "failed" not in salvateur.words("status"):
            village.last_immune = list(village.lovers) if target in village.lovers else [target]
    if idiot := _marked(command, "revealed"):
        village.revealed_idiot = idiot.seat
    if silenced := _marked(command, "silenced"):
        if not village.holder("institutrice"):
            title = TITLES["institutrice"]
            raise silenced.refusal(Phrase("that goes with the role {role}, which nobody has.", role=title))
        village.silenced = silenced.seat if village.is_day and silenced.seat in village.alive else None


def _set_timers(village: Village, command: TakeOver, now: datetime) -> None:
    """At night her deadline is the dawn."""
    assert command.due is not None
    options, dawn = village.options, command.due
    lock = dawn - options.witch_window

    def add(kind: str, due: datetime, length: timedelta) -> None:
        turn = Turn(kind, village.coming_night.number)
        village.timers[turn.name] = Timer(turn, due, now, length, "messages", tentative=village.is_day)

    if village.phase == "cupid":
        add("cupid", command.due, options.cupid_time)
        return
    if village.is_day:
        resuming.open_vote(village, command, now, options.votes != "final").length = options.council_length
        lock, dawn = hours.lock_and_dawn(command.due, options)
    elif votes := _locked_votes(village, command, min(lock, now)):
        village.orders = list(votes)
        village.hunt, village.locked_at = Hunt(votes, votes[0].targets[0], by_lot=False), votes[0].sent_at
    if not village.hunt:
        add("wolves", lock, options.hunt_length)
    add("night", dawn, options.witch_window)


def _locked_votes(village: Village, command: TakeOver, at: datetime) -> tuple[Order, ...]:
    wolves, votes = village.living(WOLF), list[Order]()
    for line in command.lines:
        if line.seat in wolves and (victim := resuming.one_target(line)):
            votes.append(Order(line.seat, DEVOUR.name, (victim,), at))
            if victim not in village.alive or victim in wolves or votes[0].targets != (victim,):
                raise line.refusal(
                    Phrase("at night a wolf's target is tonight's victim: one living player, and no wolf.")
                )
    return tuple(votes)


def _powers(village: Village, seat: Seat, names: Mapping[Seat, str]) -> Iterator[Phrase]:
    role = village.role(seat)
    facts = (
        (seat == village.chef, Phrase("is the Chef")),
        (seat == village.angel, Phrase("holds the Angel's wings")),
        (seat == village.known_idiot, Phrase("was revealed by a council")),
        (seat == village.silenced, Phrase("may not vote today")),
        (seat == village.victim, Phrase("is the wolves' victim tonight")),
        (role == "sorciere" and HEAL.name in village.potions, Phrase("still has the healing potion")),
        (role == "sorciere" and POISON.name in village.potions, Phrase("still has the poison")),
        (role == "sorciere" and not village.potions, Phrase("has used both potions")),
    )
    yield from (fact for holds, fact in facts if holds)
    if lover := village.lover_of(seat):
        yield Phrase("loves {player}", player=names[lover])
    if role == "salvateur" and village.last_protected:
        yield Phrase("protected {player} last night", player=names[village.last_protected])
