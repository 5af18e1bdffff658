"""Carries on a voyage that was begun by hand."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from datetime import datetime

from conteur.game import resuming
from conteur.game.takeover import CHARACTER, GENDER, Column, Line, TakeOver
from conteur.game.timers import Timer, deadline
from conteur.game.values import Seat, Turn
from conteur.phrases import Phrase
from conteur.rules.titanic import ending
from conteur.rules.titanic.events import Aboard
from conteur.rules.titanic.state import Player, Ship, Whisper

TITLES = {
    "sectaria": "Sectaria",
    "doctora": "Doctora",
    "espia": "Espía",
    "hibrido": "Híbrido",
    "politico": "Político",
    "stripper": "Stripper",
    "justiciera": "Justiciera",
    "ermitano": "Ermitaño",
    "susurrante": "Susurrante",
    "pasajero": "Pasajero",
    "asesino": "Asesino",
}
SPENT = {"bullet": "justiciera", "lazaro": "sectaria"}
KILLS_ON_ODD_NIGHTS = {"odd": True, "even": False, "undecided": None}


class TitanicHandover:
    roles: Mapping[str, str] = TITLES
    turns: tuple[str, ...] = ("day", "night")
    has_deadline = True
    columns: tuple[Column, ...] = (
        resuming.PLAYER,
        resuming.ROLE,
        resuming.died(),
        resuming.CARDS,
        Column(
            "used",
            "words",
            Phrase('Used: "1 bullet" or "2 bullets" for the Justiciera; "Lázaro" if the Sectaria has survived a shot.'),
            tuple(SPENT),
        ),
        Column(
            "target",
            "players",
            Phrase(
                "Target: last night's, for the Doctora; for the Susurrante, if the whisper has no answer yet; "
                'for the Político, "voter > candidate".'
            ),
        ),
        Column(
            "status",
            "words",
            Phrase('Status: the nights on which the Sectaria kills: "odd", "even" or "undecided".'),
            tuple(KILLS_ON_ODD_NIGHTS),
        ),
        CHARACTER,
        GENDER,
    )
    example: tuple[Phrase, ...] = (
        Phrase("Player; Role; Died; Cards; Used; Target; Status"),
        Phrase("Ana; Sectaria; ; ; ; ; odd"),
        Phrase("Bea; Doctora; ; vote; ; Carlos"),
        Phrase("Carlos; Justiciera; ; ; 1 bullet"),
        Phrase("Dani; Espía; night 1"),
        Phrase("Eva; Pasajero; day 1"),
        Phrase("Gala; Pasajero"),
    )

    def deal(self, lines: Sequence[Line]) -> dict[Seat, str]:
        roles = {line.seat: "hibrido" if (role := line.words("role")[0]) == "asesino" else role for line in lines}
        return resuming.checked_cast(lines, roles, TITLES, "sectaria", ["pasajero"])

    def resume(self, state: Ship, command: TakeOver, now: datetime) -> None:
        state.players = {seat: Player(role) for seat, role in self.deal(command.lines).items()}
        resuming.restore(state, command)
        _change_hibrido(state, resuming.line_of(state, command, "hibrido"))
        reached_port = state.turns_since_sectaria_died(state.turn) == 1 and len(state.alive) == 2
        resuming.refuse_if_won(ending.find_winner(state) or reached_port)
        resuming.check_owners(state, command.lines, "used", SPENT, TITLES)
        resuming.check_owners(state, command.lines, "status", dict.fromkeys(KILLS_ON_ODD_NIGHTS, "sectaria"), TITLES)
        _restore_powers(state, command)
        _restore_last_night(state, command)
        _set_timers(state, command, now)

    def describe(self, state: Ship, line: Line, names: Mapping[Seat, str]) -> Sequence[object]:
        role = state.players[line.seat].role
        powers = _powers(state, role, names) if line.seat in state.alive else ()
        return [TITLES[role], *resuming.describe(state, line.seat), *powers]

    def public_facts(self, state: Ship) -> Aboard:
        return ending.aboard(state)


def _change_hibrido(ship: Ship, line: Line) -> None:
    """He is the Asesino if he has lived through the whole turn that followed the Sectaria's death."""
    death = next((death for death in ship.deaths if death.seat == line.seat), None)
    turns = ship.turns_since_sectaria_died(death.turn if death else ship.turn)
    if line.seat and turns is not None and turns >= 2:
        ship.players[line.seat].role = "asesino"
        ship.deaths = [replace(each, role="asesino") if each is death else each for each in ship.deaths]
    elif line.word("role") == "asesino":
        raise line.refusal(Phrase("the Híbrido becomes the Asesino only a whole turn after the Sectaria's death."))


def _restore_powers(ship: Ship, command: TakeOver) -> None:
    justiciera, sectaria = (resuming.line_of(ship, command, role) for role in ("justiciera", "sectaria"))
    nights = ship.coming_night.number - 1
    if (fired := justiciera.count("used", "bullet")) > min(ship.bullets, nights):
        raise justiciera.refusal(Phrase("the Justiciera has two bullets, and fires at most one a night."))
    ship.bullets -= fired
    ship.lazaro = not sectaria.count("used", "lazaro")
    said = set(sectaria.words("status"))
    if len(said) > 1 or (not said and nights and sectaria.seat in ship.alive):
        raise sectaria.refusal(
            Phrase('say under Status on which nights the Sectaria kills: "odd", "even" or "undecided".')
        )
    ship.kills_on_odd_nights = KILLS_ON_ODD_NIGHTS[said.pop()] if said else None


def _restore_last_night(ship: Ship, command: TakeOver) -> None:
    if not (last_night := ship.coming_night.number - 1):
        return
    ship.last_protected = resuming.one_target(resuming.line_of(ship, command, "doctora"))
    susurrante, politico = (resuming.line_of(ship, command, role) for role in ("susurrante", "politico"))
    if listener := resuming.one_target(susurrante):
        ship.whisper = Whisper(susurrante.seat, listener, last_night)
    if (pair := politico.words("target")) and ship.is_day:
        if len(pair) != 2 or pair[0] == politico.seat:
            raise politico.refusal(Phrase('give another player\'s vote and where it goes, as in "Ana > Bea".'))
        ship.redirect = (pair[0], pair[1])


def _set_timers(ship: Ship, command: TakeOver, now: datetime) -> None:
    assert command.due is not None
    options, due = ship.options, command.due
    if ship.is_day:
        resuming.open_vote(ship, command, now).length = options.day
        due = deadline(due + options.tiebreak if options.politico_hour == "always" else due, options.night, options)
    night = ship.coming_night
    length = options.first_night if night == Turn("night", 1) else options.night
    ship.timers[night.name] = Timer(night, due, now, length, "messages", tentative=ship.is_day)
    resuming.spare_first_turn(ship, now)


def _powers(ship: Ship, role: str, names: Mapping[Seat, str]) -> Iterator[Phrase]:
    if role == "justiciera":
        yield Phrase("{count} bullet left|{count} bullets left", count=ship.bullets)
    elif role == "sectaria":
        yield {
            True: Phrase("kills on odd nights"),
            False: Phrase("kills on even nights"),
            None: Phrase("has yet to settle which nights she kills on"),
        }[ship.kills_on_odd_nights]
        yield Phrase("will survive one shot") if ship.lazaro else Phrase("has already survived a shot")
    elif role == "doctora" and ship.last_protected:
        yield Phrase("protected {player} last night", player=names[ship.last_protected])
    elif role == "susurrante" and ship.whisper:
        yield Phrase("awaits an answer from {player}", player=names[ship.whisper.to])
    elif role == "politico" and ship.redirect:
        voter, candidate = (names[seat] for seat in ship.redirect)
        yield Phrase("sends the vote of {voter} to {candidate} today", voter=voter, candidate=candidate)
