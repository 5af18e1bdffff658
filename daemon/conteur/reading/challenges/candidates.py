"""Lists every move that a message could be, for the odds to weigh."""

from collections.abc import Iterator, Sequence

from conteur.reading.challenges.lexicon import Kind
from conteur.reading.challenges.moves import Move, UnclearMove
from conteur.reading.challenges.terms import Term
from conteur.reading.odds import ASK, TALK, Candidate, Case, Word

_ACTIONS = {
    Kind.THROW: "throw",
    Kind.ACTION: "declare",
    Kind.DECLARE: "declare",
    Kind.RETEST: "retest",
    Kind.COUNTER: "counter",
    Kind.PASS: "pass",
    Kind.GIVE_UP: "pass",
    Kind.CANCEL: "cancel",
}
_MOST_ANCHORS = 12
_VETOES = ("negation", "several_moves", "missing_nature", "missing_deed", "unknown_ability", "unknown_name")


def case_of(terms: Sequence[Term], parsed: Move | UnclearMove | None) -> Case:
    offered = parsed.options if isinstance(parsed, UnclearMove) else (parsed,) if parsed else ()
    candidates = [Candidate(ASK), Candidate(TALK)]
    anchored = [(move, (place,)) for place, term in enumerate(terms) for move in _moves_on(term)][:_MOST_ANCHORS]
    for move, anchors in [*anchored, (Move("pass"), ()), (Move("cancel"), ())]:
        # The grammar's own version also holds the target, and a sign that came along.
        fuller = [each for each in offered if _core(each) == move]
        standing = "new" if not fuller else "agrees" if isinstance(parsed, Move) else "offered"
        evidence = (standing, *(_evidence(terms[place]) for place in anchors))
        is_whole = len(fuller) == 1 or not (fuller or _leaves_out(move, terms))
        candidates.append(Candidate((*fuller, move)[0] if is_whole else ASK, move.action, anchors, evidence))
    if isinstance(parsed, Move) and all(candidate.meaning != parsed for candidate in candidates):
        candidates.append(Candidate(parsed, parsed.action, notes=("agrees", "unanchored")))
    ending = parsed.reason if isinstance(parsed, UnclearMove) else "Ordered" if parsed else "Talk"
    meaning = ASK if isinstance(parsed, UnclearMove) else parsed or TALK
    counts = (f"moves {min(3, len({move for move, _ in anchored}))}", f"options {min(2, len(offered))}")
    notes = (f"move {ending}", "challenge", *counts)
    return Case(tuple(map(_word, terms)), tuple(candidates), meaning, notes, is_vetoed=ending in _VETOES)


def _moves_on(term: Term) -> Iterator[Move]:
    if term.kind is Kind.SIGN:
        yield Move("throw", sign=term.value)
    elif term.kind is Kind.NATURE:
        yield Move("declare", nature=term.value)
    elif term.kind is Kind.ABILITY or (term.kind is Kind.UNKNOWN and term.value):
        yield from (Move("retest", ability=term.value), Move("counter", ability=term.value))


def _core(move: Move) -> Move:
    return move if move.action == "throw" else Move(move.action, nature=move.nature, ability=move.ability)


def _leaves_out(move: Move, terms: Sequence[Term]) -> bool:
    """Only the grammar can tell whom a deed is aimed at."""
    return move.action == "declare" and any(term.kind is Kind.NAME for term in terms)


def _evidence(term: Term) -> str:
    return f"{term.kind} {'or name ' if term.name else ''}{'capital' if term.is_capitalised else 'small'}"


def _word(term: Term) -> Word:
    is_proper = term.kind in (Kind.NAME, Kind.SENDER, Kind.ABILITY, Kind.SIGN, Kind.NATURE)
    actions = frozenset({_ACTIONS[term.kind]} if term.kind in _ACTIONS else ())
    return Word("" if is_proper else term.written, term.kind, actions)
