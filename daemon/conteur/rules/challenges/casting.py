"""Entering, changing and showing sheets."""

from dataclasses import replace
from typing import Literal

from conteur.game.values import MASTER, Seat
from conteur.rules.challenges import queries
from conteur.rules.challenges.commands import AskSheet, DropSheet, HealWound, NoteWound, SetRemaining, SetSheets
from conteur.rules.challenges.events import ChronicleShown, SheetShown, StorytellerNoted, WoundNoted
from conteur.rules.challenges.records import Place
from conteur.rules.challenges.refusals import (
    CannotError,
    any_character,
    check_number,
    check_text,
    named_scene,
    own_character,
)
from conteur.rules.challenges.sheets import (
    LONGEST_NAME,
    LONGEST_TEXT,
    MOST_KEPT,
    NATURES,
    Ability,
    Character,
    Sheet,
    folded,
    spelling,
)
from conteur.rules.challenges.sitting import Sitting
from conteur.rules.challenges.staging import take_out
from conteur.rules.challenges.state import Chronicle


def set_sheets(sitting: Sitting, command: SetSheets) -> None:
    state = sitting.state
    sheets = [_checked(state, sheet) for sheet in command.sheets]
    _check_once([sheet.name for sheet in sheets])
    _check_seats(state, sheets)

    sitting.say(StorytellerNoted(MASTER, "sheets_set", tuple(sheet.name for sheet in sheets)))
    for sheet in sheets:
        is_new = sheet.name not in state.characters
        character = state.characters.setdefault(sheet.name, Character(sheet))
        before = replace(character)
        character.sheet = sheet
        character.spent = {spelling(name, sheet.points) or name: count for name, count in character.spent.items()}
        if command.refill:
            character.lost, character.spent = {}, {}
        if before.seat != sheet.seat:
            change_hands(sitting, character)
        if is_new or character != before:
            show_to_player(sitting, character, "new" if is_new or before.seat != sheet.seat else "changed")


def _checked(state: Chronicle, sheet: Sheet) -> Sheet:
    """A character who is already there keeps the spelling of his name."""
    check_text(sheet.name, LONGEST_NAME)
    name = spelling(sheet.name, state.characters) or sheet.name.strip()
    if sheet.seat != MASTER and sheet.seat not in state.seats:
        raise CannotError("unknown_seat", name)
    for nature in NATURES:
        check_number(sheet.pool(nature), nature, name)
    check_number(sheet.celerity, "celerity", name)
    for ability in sheet.abilities:
        check_text(ability.name, LONGEST_NAME, name)
        check_number(ability.points, ability.name, name)
    _check_once([ability.name for ability in sheet.abilities], name)
    return replace(
        sheet, name=name, abilities=tuple(Ability(each.name.strip(), each.points) for each in sheet.abilities)
    )


def _check_once(names: list[str], character: str | None = None) -> None:
    seen = set()
    for name in names:
        if folded(name) in seen:
            raise CannotError("named_twice", character, name)
        seen.add(folded(name))


def _check_seats(state: Chronicle, sheets: list[Sheet]) -> None:
    given = {sheet.name for sheet in sheets}
    played = {character.seat: name for name, character in state.characters.items() if name not in given}
    for sheet in sheets:
        if sheet.seat != MASTER and played.setdefault(sheet.seat, sheet.name) != sheet.name:
            raise CannotError("seat_taken", sheet.name, played[sheet.seat])


def change_hands(sitting: Sitting, character: Character) -> None:
    """What the last player sealed is not for the next to see, nor to be bound by. He is prompted, with a full wait."""
    name = character.name
    character.signs, character.no_retest, character.no_counter = [], False, False
    for scene in queries.scenes_of(sitting.state, name, quick=True):
        scene.signs.pop(name, None)
        for action in scene.planned:
            action.sign = None if action.actor == name else action.sign
        if scene.challenge and (side := scene.challenge.side_of(name)):
            scene.challenge.signs.pop(side, None)
        if name in queries.names_awaited(scene):
            sitting.end_wait(scene)


def show_to_player(sitting: Sitting, character: Character, cause: Literal["new", "changed"]) -> None:
    if character.seat != MASTER and sitting.state.phase != "lobby":
        sitting.say(SheetShown(character.seat, queries.sheet_view(sitting.state, character), cause))


def drop_sheet(sitting: Sitting, command: DropSheet) -> None:
    character = any_character(sitting.state, command.character)
    sitting.say(StorytellerNoted(MASTER, "sheet_dropped", (character.name,)))
    for scene in queries.scenes_of(sitting.state, character.name, quick=True):
        take_out(sitting, scene, character)
    del sitting.state.characters[character.name]


def set_remaining(sitting: Sitting, command: SetRemaining) -> None:
    character = any_character(sitting.state, command.character)
    name, sheet = character.name, character.sheet
    what: str
    if command.nature:
        what, full = command.nature, sheet.pool(command.nature)
        check_number(command.left, what, name, full)
        character.lost[command.nature] = full - command.left
    elif what := spelling(command.ability or "", sheet.points) or "":
        check_number(command.left, what, name, sheet.points[what])
        character.spent[what] = sheet.points[what] - command.left
    else:
        raise CannotError("unknown_ability", name, command.ability or "", sheet.points)
    sitting.say(StorytellerNoted(MASTER, "remaining_set", (name, what), number=command.left))
    show_to_player(sitting, character, "changed")


def _where_told(state: Chronicle, character: Character, written: str | None) -> Place:
    if state.phase == "lobby":
        raise CannotError("not_begun")
    if written is not None:
        return named_scene(state, written).place
    scenes = queries.scenes_of(state, character.name)
    return scenes[0].place if len(scenes) == 1 else Place("")


def note_wound(sitting: Sitting, command: NoteWound) -> None:
    character = any_character(sitting.state, command.character)
    place, wound = _where_told(sitting.state, character, command.scene), command.text.strip()
    check_text(wound, LONGEST_TEXT, character.name)
    if len(character.wounds) >= MOST_KEPT:
        raise CannotError("too_many", character.name, number=MOST_KEPT)
    character.wounds.append(wound)
    sitting.say(StorytellerNoted(MASTER, "wound_noted", (character.name,)))
    sitting.say(WoundNoted(place, character.who, (wound,), healed=False))


def heal_wound(sitting: Sitting, command: HealWound) -> None:
    character = any_character(sitting.state, command.character)
    place, wounds = _where_told(sitting.state, character, command.scene), character.wounds
    healed = list(wounds)
    if command.text is not None:
        exact = spelling(command.text, wounds)
        healed = [exact] if exact else list({wound for wound in wounds if folded(command.text) in folded(wound)})
    if not healed or (command.text is not None and len(healed) > 1):
        raise CannotError("no_such_wound", character.name, command.text, wounds)
    for wound in healed:
        wounds.remove(wound)
    sitting.say(StorytellerNoted(MASTER, "wound_healed", (character.name,)))
    sitting.say(WoundNoted(place, character.who, tuple(healed), healed=True))


def show_sheet(sitting: Sitting, command: AskSheet) -> None:
    state, seat = sitting.state, command.by
    if command.character is not None:
        written = command.character
        character = any_character(state, written) if seat == MASTER else own_character(state, seat, written)
    elif seat == MASTER:
        sitting.say(_chronicle(state))
        return
    else:
        character = _played_by(state, seat)
    sitting.say(SheetShown(seat, queries.sheet_view(state, character, with_signs=character.seat == seat), "asked"))


def _played_by(state: Chronicle, seat: Seat) -> Character:
    character = queries.character_of(state, seat)
    if character is None:
        raise CannotError("no_character")
    return character


def _chronicle(state: Chronicle) -> ChronicleShown:
    return ChronicleShown(
        MASTER,
        state.scenario,
        state.title,
        state.phase == "scenario",
        tuple(queries.sheet_view(state, character) for character in state.characters.values()),
        tuple(queries.scene_view(state, scene) for scene in state.scenes.values()),
        tuple(queries.pending_requests(state)),
        tuple(state.pairs),
    )
