"""Judges a message in which no move was found. Only what is plainly talk is dropped: the rest earns a question."""

from collections.abc import Sequence

from conteur.reading.challenges.clauses import HARMLESS, Clause, has, only
from conteur.reading.challenges.lexicon import MAY_BE_NOW, SUBJECT, Cue, Kind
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
    is_a_bare_no = all(clause.link is Kind.CORRECTION or _is_manners(clause) for clause in clauses) and any(
        clause.link is Kind.CORRECTION for clause in clauses
    )
    if is_a_bare_no or any(clause.hints(Cue.YIELDING) and not clause.is_asked for clause in clauses):
        return UnclearMove("unsure", (Move("pass"),))
    if any(map(_stands_out, clauses)):
        return UnclearMove("unsure")
    talk = {clause.sentence for clause in clauses if _is_talk(clause)}
    rest = [clause for clause in clauses if clause.sentence not in talk and clause.terms]
    return UnclearMove("unsure") if rest and _may_hold_a_move(rest, is_amid_talk=bool(talk)) else None


def _is_talk(clause: Clause) -> bool:
    return clause.is_asked or clause.has(Kind.REPORT) or clause.hints(Cue.TALK, Cue.ELSEWHERE)


def _stands_out(clause: Clause) -> bool:
    """The sender speaks of himself and of the game as it is now, whatever talk surrounds it."""
    words = [term for term in clause.terms if term.kind is not Kind.FILLER]
    is_past = any(term.kind is Kind.REPORT and term.value != MAY_BE_NOW for term in words)
    if clause.is_asked or is_past or any(term.cues & {Cue.TALK, Cue.ELSEWHERE} for term in words):
        return False
    if not has(words[:1], Kind.ME, Kind.MY, Kind.SENDER, Kind.REPORT):
        return False
    ends_on_a_sign = has(words[-1:], Kind.SIGN) and not has(words[-2:], Kind.DETERMINER, Kind.MY, Kind.THEIR)
    refuses = words[0].value == SUBJECT and has(words, Kind.NOT) and len(words) <= _LONGEST_TERSE_MESSAGE
    return (
        (ends_on_a_sign and words[0].kind is not Kind.SENDER)
        or refuses
        or has(words, Kind.THROW, Kind.CANCEL, *_GAME_WORDS)
    )


def _may_hold_a_move(clauses: Sequence[Clause], is_amid_talk: bool) -> bool:
    terms = [term for clause in clauses for term in clause.terms]
    is_own = has(terms, Kind.ME) or has(terms[1:], Kind.SENDER)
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
