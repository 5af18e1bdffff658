"""Makes the rules' commands of one line. Each function raises `BadLine` or `BrokenSheet` rather than guess."""

import re
from collections.abc import Callable, Sequence

from rapidfuzz.distance import DamerauLevenshtein

from conteur.dialects.challenges.sheets.casting import check_together, sheet_of, untouched
from conteur.dialects.challenges.sheets.entry import build_entry, fields_in, is_a_name, tidy
from conteur.dialects.challenges.sheets.words import LEVELS, key_of, meaning
from conteur.dialects.challenges.storyteller.events import BadLine
from conteur.dialects.challenges.storyteller.lines import Line
from conteur.dialects.challenges.storyteller.links import take_link
from conteur.dialects.challenges.storyteller.names import character_names
from conteur.dialects.challenges.storyteller.parts import Reader, one
from conteur.dialects.challenges.storyteller.words import Verb, words_of
from conteur.game.commands import Command
from conteur.game.values import MASTER
from conteur.rules.challenges import commands as rules
from conteur.rules.challenges.sheets import NATURES, Nature, Pair, Sign

_PLAYER = re.compile(r"(?P<name>[^(]*)\((?P<player>.*)\)\s*")
_BEFORE_THE_CAST = r",|\s[-–—]\s|\((?=[^()]*(?:,[^()]*\)|\)\W*$))"


def commands_of(line: Line, reader: Reader) -> Sequence[Command]:
    if line.verb is None:
        raise BadLine("no_command")
    return _READERS[line.verb](line, reader)


def _nothing_to_confirm(line: Line, reader: Reader) -> Sequence[Command]:
    raise BadLine("nothing_to_confirm")


def _alone(*commands: Command) -> Callable[[Line, Reader], Sequence[Command]]:
    def read(line: Line, reader: Reader) -> Sequence[Command]:
        reader.parts(line.rest)
        return commands

    return read


def _show(line: Line, reader: Reader) -> Sequence[Command]:
    names = reader.parts(line.rest, "character", "scene").characters
    return [rules.AskSheet(MASTER, name) for name in names] or [rules.AskSheet(MASTER)]


def _sheet(line: Line, reader: Reader) -> Sequence[Command]:
    state, setting = reader.state, reader.setting
    head, body = _head_and_traits(line.rest, reader)
    given = _PLAYER.fullmatch(head)
    if not given and not key_of(body):
        return _show(line, reader)
    name, player = (given["name"], given["player"]) if given else (head, "")
    name = name.strip(" -–—,«»\"'’\N{NO-BREAK SPACE}")
    bare = re.sub(f"^(?:{reader.known.joints['of']})", "", name)
    name = _known_character((name, bare), reader, by_player=not given) or bare
    entry = build_entry(name, player, fields_in(body), setting.own_words)
    sheet = sheet_of(entry, state, setting.names, setting.own_words, amends=True)
    check_together(sheet, untouched(state, [entry]), setting.names)
    return [rules.SetSheets((sheet,))]


def _known_character(spellings: Sequence[str], reader: Reader, by_player: bool) -> str | None:
    # "fiche Garde" may be for a new character, beside "Garde Noir".
    characters = character_names(reader.state, reader.setting, reader.known, first_names=False)
    for written in spellings:
        tokens = words_of(written)
        if not tokens or characters.length_at(tokens, 0) < len(tokens):
            continue
        try:
            name = characters.name_of(tokens)
        except BadLine as bad:
            if bad.cause != "no_sheet":
                raise
        else:
            # "fiche Ana (Ana)" is for a character named after her player.
            return name if by_player or key_of(name).endswith(key_of(written)) else None
    return None


def _head_and_traits(text: str, reader: Reader) -> tuple[str, str]:
    """They part at a colon, or else after the player or before the first pool."""
    text = text.lstrip(" :\N{NO-BREAK SPACE}")
    pools = (word.start for word in words_of(text)[1:] if meaning(word.written, reader.setting.own_words) in LEVELS)
    first_pool = next((start for start in pools if re.match(r"\w+\W*[0-9]", text[start:])), len(text))
    head, colon, _ = text[:first_pool].partition(":")
    if not colon and ")" in head:
        head = head[: head.rindex(")") + 1]
    return head, text[len(head) :].lstrip(" :\N{NO-BREAK SPACE}")


def _drop_sheet(line: Line, reader: Reader) -> Sequence[Command]:
    return [rules.DropSheet(name) for name in _some(reader.parts(line.rest, "character").characters)]


def _refill(line: Line, reader: Reader) -> Sequence[Command]:
    names = _some(reader.parts(line.rest, "character").characters)
    return [rules.SetSheets(tuple(reader.state.characters[name].sheet for name in names), refill=True)]


def _remaining(line: Line, reader: Reader) -> Sequence[Command]:
    head, body = _character_and_text(line.rest, reader)
    name = one(reader.parts(head, "character").characters)
    entry = build_entry(name, "", fields_in(body), reader.setting.own_words)
    if "celerity" in entry.levels or not (entry.levels or entry.abilities):
        raise BadLine("incomplete")
    own = {key_of(ability): ability for ability in reader.state.characters[name].sheet.points}
    return [
        *(rules.SetRemaining(name, entry.levels[nature], nature) for nature in NATURES if nature in entry.levels),
        *(
            rules.SetRemaining(name, left, ability=own.get(key_of(each), each))
            for each, left in entry.abilities.items()
        ),
    ]


def _open_scene(line: Line, reader: Reader) -> Sequence[Command]:
    text, topic = take_link(line.rest, reader.setting.topic_link)
    text, difficulty = _take_difficulty(text, reader)
    text = text.lstrip(" :\N{NO-BREAK SPACE}")
    if ":" not in text:
        text = re.sub(rf"(?i),?\s(?:{reader.known.joints['with']})|{_BEFORE_THE_CAST}", ":", text, count=1)
    head, colon, cast_list = text.partition(":")
    name = _unquoted(head).rstrip(" ,.")
    if not colon or not is_a_name(re.sub("[()]", "", name)):
        raise BadLine("incomplete")
    name = next((taken for taken in reader.state.scenes if key_of(taken) == key_of(name)), name)
    return [
        rules.OpenScene(name, topic, tuple(dict.fromkeys(reader.parts(cast_list, "character").characters)), difficulty)
    ]


def _take_difficulty(text: str, reader: Reader) -> tuple[str, int | None]:
    tokens = words_of(text)
    for index in range(1, len(tokens) - 1):
        if reader.known.commands.at(tokens, index) == (1, "difficulty") and tokens[index + 1].folded.isdecimal():
            keyword, number = tokens[index : index + 2]
            level = one(reader.parts(text[keyword.end : number.end], "number").numbers)
            return text[: keyword.start].rstrip("( ") + text[number.end :].lstrip(")"), level
    return text, None


def _about_a_scene(make: Callable[[str | None], Command]) -> Callable[[Line, Reader], Sequence[Command]]:
    return lambda line, reader: [make(reader.parts(line.rest, "scene").scene or line.scene)]


def _about_the_cast(make: Callable[[str, str | None], Command]) -> Callable[[Line, Reader], Sequence[Command]]:
    def read(line: Line, reader: Reader) -> Sequence[Command]:
        parts = reader.parts(line.rest, "character", "scene")
        return [make(name, parts.scene or line.scene) for name in _some(parts.characters)]

    return read


def _difficulty(line: Line, reader: Reader) -> Sequence[Command]:
    """Also the house's signs alone."""
    head, signs = _take_signs(line.rest, reader)
    parts = reader.parts(head, "character", "scene", "number", "sign")
    level = one(parts.numbers) if parts.numbers or line.verb == "difficulty" else None
    if level is None and not (parts.signs or signs):
        raise BadLine("incomplete")
    return [
        rules.SetOpposition(parts.character, level, house_signs=(*parts.signs, *signs), scene=parts.scene or line.scene)
    ]


def _take_signs(text: str, reader: Reader) -> tuple[str, list[Sign]]:
    """Alone after a colon, "pierre" is a sign even if a character has that name."""
    head, colon, tail = text.rpartition(":")
    try:
        return (head, reader.parts(tail, "sign").signs) if colon else (text, [])
    except BadLine:
        return text, []


def _defender(line: Line, reader: Reader) -> Sequence[Command]:
    parts = reader.parts(line.rest, "character", "scene")
    actor = one(parts.marked) if parts.marked else None
    defender = one([name for name in parts.characters if name != actor])
    return [rules.SetOpposition(actor, defender=defender, scene=parts.scene or line.scene)]


def _unopposed(line: Line, reader: Reader) -> Sequence[Command]:
    parts = reader.parts(line.rest, "character", "scene")
    return [rules.SetOpposition(parts.character, unopposed=True, scene=parts.scene or line.scene)]


def _nature(line: Line, reader: Reader) -> Sequence[Command]:
    parts = reader.parts(line.rest, "character", "scene", "nature")
    return [rules.CorrectNature(one(parts.characters), one(parts.natures), parts.scene or line.scene)]


def _ruling(line: Line, reader: Reader) -> Sequence[Command]:
    parts = reader.parts(line.rest, "character", "scene")
    names: list[str | None] = [*parts.characters] or [None]
    return [
        rules.RuleOnAbility(line.verb != "no", name, parts.scene or line.scene, line.verb == "always") for name in names
    ]


def _pairs(line: Line, reader: Reader) -> Sequence[Command]:
    """The natures come last: "Bagarre, Esquive pour physique"."""
    tokens, natures = words_of(line.rest), list[Nature]()
    while tokens and (
        found := reader.known.natures.at(tokens, len(tokens) - 1) or reader.known.words.at(tokens, len(tokens) - 1)
    ):
        tokens.pop()
        natures += [nature for nature in NATURES if nature == found[1]]
        if found[1] == "for":
            break
    if not tokens or not natures:
        raise BadLine("incomplete")
    abilities = _abilities(line.rest[tokens[0].start : tokens[-1].end], reader)
    pairs = tuple(Pair(ability, nature) for ability in abilities for nature in reversed(natures))
    return [rules.ApprovePairs(pairs, approved=line.verb == "approve")]


def _abilities(text: str, reader: Reader) -> list[str]:
    """One that is on no sheet yet may be approved, unless it looks like a slip."""
    on_sheets = (name for character in reader.state.characters.values() for name in character.sheet.points)
    known = {key_of(name): name for name in (*(pair.ability for pair in reader.state.pairs), *on_sheets)}
    pieces, joint = re.split(r"[,;]", text), f"(?i) (?:{reader.known.joints['and']})"
    names = [each for piece in pieces for each in ([piece] if key_of(piece) in known else re.split(joint, piece))]
    for name in names:
        near = [known[key] for key in known if DamerauLevenshtein.distance(key, key_of(name)) <= 1 + (len(key) > 7)]
        inside = [known[key] for key in known if f" {key} " in f" {key_of(name)} "]
        if key_of(name) not in known and (near or inside):
            raise BadLine("misspelt_ability", tidy(name), tuple(near or inside))
    return [known.get(key_of(name), _unquoted(name)) for name in names if key_of(name)]


def _wound(line: Line, reader: Reader) -> Sequence[Command]:
    head, text = _character_and_text(line.rest, reader)
    parts = reader.parts(head, "character", "scene")
    name, scene, text = one(parts.characters), parts.scene or line.scene, _unquoted(text).rstrip(". ")
    if line.verb == "heal":
        return [rules.HealWound(name, text or None, scene)]
    if not text:
        raise BadLine("incomplete")
    return [rules.NoteWound(name, text, scene)]


def _character_and_text(text: str, reader: Reader) -> tuple[str, str]:
    """They part at a colon, or else after the name."""
    text = text.lstrip(" :\N{NO-BREAK SPACE}")
    head, colon, tail = text.partition(":")
    tokens = words_of(text)
    for start in range(0 if colon else len(tokens)):
        if length := reader.characters.length_at(tokens, start):
            end = tokens[start + length - 1].end
            return text[:end], text[end:].lstrip(" ,;-–—")
    return head, tail


def _open_scenario(line: Line, reader: Reader) -> Sequence[Command]:
    title = _unquoted(line.rest.lstrip(" :-–—\N{NO-BREAK SPACE}"))
    return [rules.OpenScenario(title if key_of(title) else None)]


def _unquoted(text: str) -> str:
    quoted = re.fullmatch(r'[«"“]([^«»"“”]*)[»"”]\.?', tidy(text))
    return tidy(quoted[1] if quoted else text)


def _some(names: list[str]) -> list[str]:
    if not names:
        raise BadLine("incomplete")
    return list(dict.fromkeys(names))


_READERS: dict[Verb, Callable[[Line, Reader], Sequence[Command]]] = {
    "help": _alone(),
    "status": _show,
    "sheet": _sheet,
    "drop_sheet": _drop_sheet,
    "remaining": _remaining,
    "refill": _refill,
    "open_scene": _open_scene,
    "close_scene": _about_a_scene(rules.CloseScene),
    "enter": _about_the_cast(rules.EnterScene),
    "leave": _about_the_cast(rules.LeaveScene),
    "difficulty": _difficulty,
    "house_signs": _difficulty,
    "defender": _defender,
    "unopposed": _unopposed,
    "nature": _nature,
    "yes": _ruling,
    "always": _ruling,
    "no": _ruling,
    "approve": _pairs,
    "withdraw": _pairs,
    "wound": _wound,
    "heal": _wound,
    "move_on": _about_a_scene(rules.MoveSceneOn),
    "give_time": _about_a_scene(rules.GiveSceneTime),
    "end_scenario": _alone(rules.EndScenario()),
    "open_scenario": _open_scenario,
    "end_chronicle": _alone(rules.EndChronicle()),
    "confirm": _nothing_to_confirm,
}
