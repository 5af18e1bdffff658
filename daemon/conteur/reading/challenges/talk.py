"""Judges a message in which no move was found. Only what is plainly talk is dropped: the rest earns a question."""

from collections.abc import Sequence

from conteur.reading.challenges.clauses import HARMLESS, Clause, has, only
from conteur.reading.challenges.lexicon import SUBJECT, Cue, Kind
from conteur.reading.challenges.moves import Claim, Move, UnclearMove

_GAME_WORDS = (Kind.ABILITY, Kind.RETEST, Kind.COUNTER, Kind.OUTCOME, Kind.SPEND, Kind.PASS, Kind.DECLARE)
_LONGEST_TERSE_MESSAGE = 6


def is_chatter(claim: Claim, clauses: Sequence[Clause]) -> bool:
    """Whether a faint claim is only a common verb, said of life outside the game."""
    if claim.move.sign or claim.move.ability or claim.move.nature:
        return False
    holder = next((each for each in reversed(clauses) if each.terms and each.terms[0].position <= claim.position), None)
    return holder is not None and holder.hints(Cue.ELSEWHERE) and holder.has(Kind.UNKNOWN)


def question_about(clauses: Sequence[Clause]) -> UnclearMove | None:
    """None when it is plainly talk."""
    if any(clause.hints(Cue.YIELDING) and not clause.is_asked for clause in clauses):
        return UnclearMove("unsure", (Move("pass"),))
    talk = {clause.sentence for clause in clauses if _is_talk(clause)}
    rest = [clause for clause in clauses if clause.sentence not in talk and clause.terms]
    return UnclearMove("unsure") if rest and _may_hold_a_move(rest, is_amid_talk=bool(talk)) else None


def _is_talk(clause: Clause) -> bool:
    return clause.is_asked or clause.has(Kind.REPORT) or clause.hints(Cue.TALK, Cue.ELSEWHERE)


def _may_hold_a_move(clauses: Sequence[Clause], is_amid_talk: bool) -> bool:
    terms = [term for clause in clauses for term in clause.terms]
    is_own = has(terms, Kind.ME)
    if not is_own and _is_about_another(clauses[0]):
        return any(clause.has(*_GAME_WORDS) for clause in clauses[1:])
    if has(terms, *_GAME_WORDS):
        return True
    is_a_saying = has(terms, Kind.ORDINARY) and not any(term.value == SUBJECT for term in terms)
    if is_amid_talk or is_a_saying or all(map(_is_manners, clauses)):
        return False
    is_terse = sum(term.kind is not Kind.FILLER for term in terms) <= _LONGEST_TERSE_MESSAGE
    return is_own or (is_terse and not any(clause.hints(Cue.THANKS) for clause in clauses))


def _is_about_another(clause: Clause) -> bool:
    first = clause.terms[0]
    if first.kind is Kind.SENDER:
        return not clause.has(*_GAME_WORDS)  # A story, told in the third person.
    return first.kind in (Kind.NAME, Kind.OTHER, Kind.THEIR) or (first.kind is Kind.SIGN and bool(first.name))


def _is_manners(clause: Clause) -> bool:
    is_a_greeting = has(clause.terms[:1], Kind.COURTESY) and len(clause.terms) <= 3
    return is_a_greeting or only(clause.terms, HARMLESS | {Kind.NAME})
