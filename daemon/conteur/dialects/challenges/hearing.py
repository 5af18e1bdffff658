"""Reads what a message wants, in the light of what is awaited from its sender."""

from collections.abc import Callable
from dataclasses import replace

from conteur.dialects.challenges.declaring import LACKS_A_PART, act_of, moves_in, several_actions
from conteur.dialects.challenges.intents import Doubt, Intent, Unsure
from conteur.dialects.challenges.speaker import USES, Speaker, known
from conteur.reading.challenges import Move, UnclearMove
from conteur.reading.challenges.celerity import take_celerity
from conteur.reading.challenges.gist import Gist, read_choice
from conteur.reading.challenges.lexicon import Kind, Marker
from conteur.reading.challenges.markers import without
from conteur.reading.challenges.provisos import take_defence, take_no_retest
from conteur.reading.challenges.series import find_series
from conteur.rules.challenges.records import Use
from conteur.rules.challenges.sheets import SIGNS, Sign

Heard = Intent | Unsure | None
"""None is talk."""

_DOUBTS: dict[str, Doubt] = {
    "condition": "condition",
    "negation": "negation",
    "several_moves": "several_moves",
    "missing_sign": "which_sign",
    "too_long": "too_long",
}
_BESIDE_ANY_MOVE = {Kind.ME, Kind.MY, Kind.ARTICLE, Kind.OF, Kind.FILLER, Kind.COURTESY, Kind.MARK}
_HIS_OWN_NAME = ([Kind.SENDER], [Kind.ARTICLE, Kind.SENDER])
_IN_A_WITHDRAWAL = _BESIDE_ANY_MOVE | {Kind.CANCEL, Kind.RETEST, Kind.COUNTER, Kind.AGAINST, Kind.CORRECTION}
_IN_A_SPENDING = _BESIDE_ANY_MOVE | {Kind.SPEND, Kind.DETERMINER, Kind.WITH, Kind.ABILITY, Kind.SIGN}


def hear(speaker: Speaker, text: str) -> Heard:
    comes_first, rest = take_no_retest(text, speaker.words) or (False, "")

    def forgoing(intent: Intent) -> Intent | None:
        if intent.kind not in ("declare", "throw"):
            return None
        return replace(intent, no_retest=True, may_answer_an_offer=comes_first and intent.kind == "declare")

    return (_amended(_with_defence(speaker, rest), forgoing) if rest else None) or _with_defence(speaker, text)


def _amended(heard: Heard, amend: Callable[[Intent], Intent | None]) -> Heard:
    """None unless every reading can take the amendment."""
    if not isinstance(heard, Unsure):
        return heard and amend(heard)
    options = tuple(filter(None, map(amend, heard.options)))
    return replace(heard, options=options) if options and len(options) == len(heard.options) else None


def _with_defence(speaker: Speaker, text: str) -> Heard:
    defence = take_defence(text, speaker.words)
    if defence is None or (sign := known(defence[0], SIGNS)) is None:
        return _hear(speaker, text)

    def defended(intent: Intent) -> Intent | None:
        is_signed = intent.kind in ("declare", "skip") and all(act.sign for act in intent.acts)
        return replace(intent, later_signs=(*intent.later_signs, sign)) if is_signed else None

    rest = _hear(speaker, defence[1])
    if heard := _amended(rest, defended):
        return heard
    if isinstance(rest, Intent) and rest.kind == "declare":
        # A sign that is left would be thrown for this attack too.
        return Unsure("unsure", (rest,))
    return _hear(speaker, text)


def _hear(speaker: Speaker, text: str) -> Heard:
    words = speaker.words
    celerity, text = take_celerity(text, words, full=max(1, speaker.character.sheet.celerity))
    quick, advance = words.stated(text, Marker.QUICK), words.stated(text, Marker.IN_ADVANCE)
    text = without(text, [*quick, *advance])
    if celerity and words.is_manners(text):
        return Unsure("celerity_alone")
    wanted = Intent(speaker.name, "declare", celerity=celerity or 0, quick=bool(quick))
    heard = _with_series(speaker, text, wanted, is_announced=bool(advance)) or _in_scene(speaker, text, wanted)
    if advance and isinstance(heard, Intent) and heard.kind == "cancel":
        return replace(heard, kind="leave")
    if advance and isinstance(heard, Intent) and heard.kind == "throw":
        return _as_left(heard)
    return heard


def _with_series(speaker: Speaker, text: str, wanted: Intent, *, is_announced: bool) -> Heard:
    series = find_series(text, speaker.words)
    if series is None:
        return None
    first, *later = (sign for each in series.signs if (sign := known(each, SIGNS)))
    heard = _in_scene(speaker, series.with_first_only, wanted)
    readings = heard.options if isinstance(heard, Unsure) else (heard,) if heard else ()
    options = tuple(_followed_by(each, later) for each in readings if first in _signs_of(each))
    if not options:
        return None
    if isinstance(heard, Unsure):
        return replace(heard, options=options)
    # "Pierre, papier" may be said to a character of that name.
    may_be_a_name = any(
        term.kind is Kind.SIGN and term.name and term.is_capitalised for term in speaker.gist(text).terms
    )
    return Unsure("unsure", options) if (series.is_the_games_name or may_be_a_name) and not is_announced else options[0]


def _signs_of(intent: Intent) -> list[Sign | None]:
    return [intent.sign, *(act.sign for act in intent.acts), *intent.later_signs]


def _followed_by(intent: Intent, later: list[Sign]) -> Intent:
    intent = replace(intent, later_signs=(*intent.later_signs, *later))
    return _as_left(intent) if intent.kind == "throw" else intent


def _as_left(throw: Intent) -> Intent:
    return replace(throw, kind="leave", sign=None, later_signs=(*filter(None, [throw.sign]), *throw.later_signs))


def _in_scene(speaker: Speaker, text: str, wanted: Intent) -> Heard:
    mention = speaker.scene_in(text)
    if mention is None:
        return _move(speaker, text, text, wanted)
    heard = _move(
        speaker, mention.rest, mention.rest if mention.is_label else text, replace(wanted, scene=mention.scene)
    )
    if mention.is_label:
        return heard

    def placed(intent: Intent) -> Intent:
        # In "je cours à la taverne" he may be anywhere but there.
        is_there = intent.kind != "declare" or intent.acts[0].against in speaker.state.scenes[mention.scene].cast
        return intent if is_there else replace(intent, scene=None)

    if isinstance(heard, Unsure):
        return replace(heard, options=tuple(map(placed, heard.options)))
    return heard and placed(heard)


def _move(speaker: Speaker, text: str, prose: str, wanted: Intent) -> Heard:
    gist = speaker.gist(text)
    if heard := _withdrawal(speaker, text, wanted) or _skip(speaker, text, wanted):
        return heard
    if heard := _answer_to_an_offer(speaker, text, gist, wanted):
        return heard
    if heard := several_actions(speaker, text, wanted):
        return heard
    reading = speaker.read(text)
    moves = moves_in(reading)
    actions = {move.action for move in moves}
    reason = reading.reason if isinstance(reading, UnclearMove) else None
    if reason in ("missing_ability", "unknown_ability"):
        return _spending(speaker, gist, moves, wanted, is_unknown=reason == "unknown_ability")
    if reason == "too_long":
        return Unsure("too_long")

    def declaration() -> Intent:
        return replace(wanted, acts=(act_of(speaker, text, reading, prose),))

    if reason == "several_moves" and "pass" in actions and len(actions) == len(moves) and _forgoes_retests(gist):
        if actions == {"pass", "throw"}:
            return replace(_intent(next(move for move in moves if move.sign), wanted), no_retest=True)
        if actions <= {"pass", "throw", "declare"}:
            return replace(declaration(), no_retest=True)
    if actions == {"declare"} and (reason is None or reason in LACKS_A_PART):
        return declaration()
    if reason == "unknown_name":
        return Unsure("unknown_name", _with_each_opponent(declaration()))
    if (wanted.quick or wanted.celerity) and (gist.is_terse or (reason is None and actions == {"throw"})):
        return declaration()
    must_declare = bool(speaker.awaited_in("declare", named=wanted.scene)) or wanted.quick
    if isinstance(reading, Move):
        has_no_use = reading.action == "throw" and not speaker.awaited_in("throw", "counter")
        if must_declare and has_no_use and gist.may_tell_a_deed and declaration().acts[0].text:
            return declaration()
        if reading.action == "pass" and not speaker.challenges() and gist.has(Kind.RETEST):
            return Unsure("for_good", (Intent(speaker.name, "never_retest"),))
        if reading.action == "pass" and not speaker.challenges() and speaker.words.stated(text, Marker.SKIP):
            return Intent(speaker.name, "skip", wanted.scene)
        return _intent(reading, wanted)
    if reason is None:
        return None
    options = [declaration() if move.action == "declare" else _intent(move, wanted) for move in moves]
    if reason == "unsure" and gist.sole(Kind.NATURE) and "declare" not in actions:
        options.insert(0, declaration())
    if reason == "unsure" and not options and must_declare and gist.may_tell_a_deed:
        return Unsure("maybe_action", (declaration(),))
    if not speaker.challenges():
        options = [option for option in options if option.kind not in ("pass", *USES)]
    return Unsure(_DOUBTS.get(reason, "unsure"), tuple(dict.fromkeys(options)))


def _intent(move: Move, wanted: Intent) -> Intent:
    return Intent(wanted.character, move.action, wanted.scene, ability=move.ability, sign=known(move.sign, SIGNS))


def _forgoes_retests(gist: Gist) -> bool:
    return gist.has(Kind.RETEST, Kind.PASS, Kind.COUNTER, Kind.AGAINST)


def _with_each_opponent(intent: Intent) -> tuple[Intent, ...]:
    (act,) = intent.acts
    choices = act.maybe_against or (act.against,)
    return tuple(replace(intent, acts=(replace(act, against=name, maybe_against=()),)) for name in choices)


def _withdrawal(speaker: Speaker, text: str, wanted: Intent) -> Heard:
    """While his own request awaits approval, "j'annule" can't be a counter."""
    is_waiting = any(speaker.has_asked(scene) for scene in speaker.scenes(wanted.scene))
    if not is_waiting or speaker.awaited_in("counter", named=wanted.scene) or "?" in text:
        return None
    gist = speaker.gist(text)
    is_plain = all(term.kind in _IN_A_WITHDRAWAL for term in gist.terms)
    return Intent(speaker.name, "cancel", wanted.scene) if is_plain and gist.has(Kind.CANCEL) else None


def _skip(speaker: Speaker, text: str, wanted: Intent) -> Heard:
    """To pass gives up a retest if one is offered, and otherwise the round."""
    spans = speaker.words.stated(text, Marker.SKIP)
    # "Le garde passe" is his "je passe".
    if spans and [term.kind for term in speaker.gist(text[: spans[0][0]]).terms] in _HIS_OWN_NAME:
        spans = [(0, spans[0][1]), *spans[1:]]
    rest = without(text, spans)
    if not spans or not speaker.words.holds_only(rest, {Kind.COURTESY, Kind.FILLER, Kind.AND, Kind.SIGN}):
        return None
    sign = known(speaker.gist(rest).sole(Kind.SIGN), SIGNS)
    skip = Intent(speaker.name, "skip", wanted.scene, later_signs=(sign,) if sign else ())
    passing = Intent(speaker.name, "throw" if sign else "pass", wanted.scene, sign=sign, no_retest=bool(sign))
    if not speaker.challenges(wanted.scene):
        return skip
    is_offered = speaker.awaited_in(*USES, named=wanted.scene)
    if is_offered and not speaker.awaited_in("declare", named=wanted.scene):
        return passing
    return Unsure("several_moves", (passing, skip))


def _answer_to_an_offer(speaker: Speaker, text: str, gist: Gist, wanted: Intent) -> Heard:
    """While a retest or a counter is offered, "non" or an ability's name is a whole answer."""
    offers = [(use, scene) for use in USES for scene in speaker.awaited_in(use, named=wanted.scene)]
    if not offers:
        return None
    choice = read_choice(text, speaker.words.extra)
    if choice == "no":
        return Intent(speaker.name, "pass", wanted.scene)
    sign, ability = known(gist.sole(Kind.SIGN), SIGNS), gist.sole(Kind.ABILITY)
    # "Je dépense un point de Bagarre" needs no word for what it buys.
    kinds = {term.kind for term in gist.terms}
    spends = {Kind.ME, Kind.SPEND} <= kinds <= _IN_A_SPENDING and "?" not in text
    is_plain = gist.is_terse or (spends and len(gist.values(Kind.SIGN)) < 2)
    is_a_sigh = text.rstrip().endswith(("...", "…"))  # "Mon dernier point de Bagarre…"
    if ability and is_plain and not is_a_sigh and not gist.has(Kind.RETEST, Kind.COUNTER, Kind.AGAINST, Kind.NATURE):
        uses = tuple(Intent(speaker.name, use, scene.name, ability=ability, sign=sign) for use, scene in offers)
        return uses[0] if len(uses) == 1 else Unsure("which_scene", uses)
    options = tuple(
        Intent(speaker.name, use, scene.name, ability=each)
        for use, scene in offers
        for each in speaker.usable(scene, use)
    )
    if choice == "yes":
        # "Ok" may as well accept the result.
        return Unsure("which_ability", (*options, Intent(speaker.name, "pass", wanted.scene)))
    if gist.lone_word and (meant := gist.values(Kind.UNKNOWN)[0]):
        return Unsure("unsure", tuple(option for option in options if option.ability == meant))
    if gist.lone_word and speaker.read(text) == UnclearMove("unsure"):
        return Unsure("unknown_ability", options, name=gist.lone_word)
    return None


def _spending(speaker: Speaker, gist: Gist, moves: tuple[Move, ...], wanted: Intent, *, is_unknown: bool) -> Heard:
    """A retest or a counter that names no ability of his."""
    use: Use = "retest" if (moves[0].action == "retest" if moves else gist.has(Kind.RETEST)) else "counter"
    if not gist.has(Kind.RETEST, Kind.COUNTER, Kind.AGAINST):
        use = "counter" if speaker.awaited_in("counter", named=wanted.scene) else "retest"
    intent = Intent(speaker.name, use, wanted.scene, sign=known(moves[0].sign if moves else None, SIGNS))
    if not is_unknown:
        return intent
    options = tuple(
        replace(intent, scene=scene.name, ability=ability)
        for scene in speaker.awaited_in(use, named=wanted.scene)
        for ability in speaker.usable(scene, use)
    )
    return Unsure("unknown_ability", options, name=gist.strange_ability)
