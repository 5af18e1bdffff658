"""Reads a declaration: its deed, its opponent, and the extra actions that Celerity gives."""

from dataclasses import replace

from conteur.dialects.challenges.intents import Act, Intent, Unsure
from conteur.dialects.challenges.speaker import Speaker, known
from conteur.reading.challenges import Move, UnclearMove
from conteur.reading.challenges.celerity import stretches_of
from conteur.reading.challenges.lexicon import Kind, Marker
from conteur.reading.challenges.markers import without
from conteur.reading.challenges.secrecy import deed_in
from conteur.rules.challenges.sheets import LONGEST_TEXT, NATURES, SIGNS

LACKS_A_PART = ("missing_nature", "missing_deed", "unclear_target")
"""The reader's doubts that leave no doubt that it is a declaration."""
_MOST_STRETCHES = 20


def moves_in(reading: Move | UnclearMove | None) -> tuple[Move, ...]:
    return (reading,) if isinstance(reading, Move) else reading.options if reading else ()


def act_of(speaker: Speaker, text: str, reading: Move | UnclearMove | None, prose: str | None = None) -> Act:
    """Whatever the readings don't agree on is left open, to be asked about."""
    moves, gist = moves_in(reading), speaker.gist(text)
    declared = [move for move in moves if move.action == "declare"]
    natures = {move.nature for move in declared} or {None if gist.has(Kind.NOT) else gist.sole(Kind.NATURE)}
    signs: set[str | None] = {move.sign for move in moves if move.sign} or {gist.sign_after_nature}
    prose = text if prose is None else prose
    deed = deed_in(without(prose, speaker.words.spans(prose, Marker.NOBODY)), speaker.words)
    act = Act(
        deed if len(deed) <= LONGEST_TEXT else deed[: LONGEST_TEXT - 1] + "…",
        known(natures.pop(), NATURES) if len(natures) == 1 else None,
        sign=known(signs.pop(), SIGNS) if len(signs) == 1 else None,
    )
    if speaker.words.spans(text, Marker.NOBODY):
        return act
    targets = _nearest(speaker, [name for move in declared for name in move.targets])
    is_doubted = isinstance(reading, UnclearMove) and reading.reason == "unclear_target"
    if len(targets) == 1 and (not is_doubted or len(declared) > len({move.nature for move in declared})):
        return replace(act, against=targets[0])
    if named := targets or _nearest(speaker, gist.names):
        if len(named) == 1 and gist.is_terse:
            return replace(act, against=named[0])
        # A near miss must not show him a character whom he has yet to meet.
        shown = [name for name in named if name in speaker.others() or name in gist.names]
        return _ask_among(act, shown or speaker.others())
    is_unknown = isinstance(reading, UnclearMove) and reading.reason == "unknown_name"
    return _ask_among(act, speaker.others()) if is_unknown or gist.has_pronoun or gist.is_terse else act


def several_actions(speaker: Speaker, text: str, wanted: Intent) -> Intent | Unsure | None:
    """None unless he declares more than one."""
    parts = _parts(speaker, text)
    if len(parts) < 2:
        return None
    readings = [speaker.read(part) for part in parts]
    if not wanted.celerity and not all(isinstance(each, Move) and each.action == "declare" for each in readings):
        return None
    acts = [act_of(speaker, part, reading) for part, reading in zip(parts, readings, strict=True)]
    for index in range(1, len(acts)):
        # "Physique" said once goes for the extra actions, which can be nothing else.
        if acts[index].nature is None and acts[0].nature == "physical":
            acts[index] = replace(acts[index], nature="physical")
        gist = speaker.gist(parts[index])
        if acts[index - 1].against and gist.has_pronoun and not gist.names:
            acts[index] = replace(acts[index], against=acts[index - 1].against, maybe_against=())
    wanted = replace(wanted, acts=tuple(acts))
    if not wanted.celerity and speaker.character.sheet.celerity >= len(acts) - 1:
        return Unsure("needs_celerity", (replace(wanted, celerity=len(acts) - 1),))
    is_hedged = any(isinstance(each, UnclearMove) and each.reason in ("condition", "negation") for each in readings)
    return Unsure("condition", (wanted,)) if is_hedged else wanted


def _parts(speaker: Speaker, text: str) -> list[str]:
    stretches = list(stretches_of(text, speaker.words))
    parts: list[str] = []
    has_an_action = False
    for stretch, is_brought_in in stretches if 1 < len(stretches) <= _MOST_STRETCHES else ():
        gist = speaker.gist(stretch)
        acts = gist.has(Kind.DEED) or bool(gist.names and gist.has(Kind.NATURE))
        acts = acts or (gist.has(Kind.UNKNOWN, Kind.NAME) and (is_brought_in or gist.has(Kind.NATURE)))
        if parts and not (acts and has_an_action):
            parts[-1] += f"\n{stretch}"
        else:
            parts.append(stretch)
        has_an_action = has_an_action or acts
    return parts


def _nearest(speaker: Speaker, names: list[str]) -> list[str]:
    """Of two guards, the one who is in his scene."""
    names = [name for name in dict.fromkeys(names) if name != speaker.name]
    return [name for name in names if name in speaker.others()] or names


def _ask_among(act: Act, names: list[str]) -> Act:
    return replace(act, maybe_against=(*names, None)) if names else act
