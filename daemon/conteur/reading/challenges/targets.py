"""Finds whom a declared action is aimed at."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from conteur.reading.challenges.clauses import SMALL_WORDS, Clause, has, last_kind, only
from conteur.reading.challenges.lexicon import Kind
from conteur.reading.challenges.moves import Reason
from conteur.reading.challenges.terms import Term
from conteur.reading.names import Fit, Match, Roster

_AIMING = (Kind.DEED, Kind.TO, Kind.AGAINST)


@dataclass(frozen=True)
class Aim:
    keys: tuple[str, ...] = ()
    """The target, or with a doubt those who may be."""
    doubt: Reason | None = None
    corrected_at: int = 0
    """Where a second thought names the target."""


@dataclass(frozen=True)
class _Mention:
    match: Match
    clause: Clause
    is_object: bool
    """Not a bystander, an owner or somebody who acts."""
    is_corrected_to: bool
    position: int


def find_aim(clauses: Sequence[Clause], stated: set[int], told: set[int], roster: Roster, sender: str) -> Aim:
    """`stated` are the sentences that give the nature, and `told` those that tell a deed."""
    mentions = [each for each in _mentions(clauses, roster) if each.match.key != sender]
    objects = [mention for mention in mentions if mention.is_object]
    corrected = [index for index, mention in enumerate(objects) if mention.is_corrected_to]
    if corrected:
        objects = objects[corrected[-1] :]
    objects = [mention for mention in objects if mention.clause.sentence in stated | told] or objects
    if not objects and not any(map(has_pronoun, clauses)):
        mentions = [mention for mention in mentions if mention.clause.sentence in stated | told or not told]
    keys = tuple(dict.fromkeys(key for mention in objects or mentions for key in mention.match.candidates))
    if any(not mention.match.candidates for mention in objects):
        return Aim(keys, "unknown_name")
    if not objects:
        return Aim(keys, "unclear_target" if keys else None)
    if len(keys) > 1 or any(not mention.match.key or mention.clause.doubt for mention in objects):
        return Aim(keys, "unclear_target")
    return Aim(keys, corrected_at=objects[0].position if objects[0].is_corrected_to else 0)


def has_pronoun(clause: Clause) -> bool:
    """Both "Je le frappe" and "I hit him" aim at somebody who was named elsewhere."""
    pairs = pairwise(term.kind for term in clause.terms)
    return clause.has(Kind.HIM) or (Kind.ARTICLE, Kind.DEED) in pairs


def _mentions(clauses: Sequence[Clause], roster: Roster) -> Iterator[_Mention]:
    is_corrected = False
    for number, clause in enumerate(clauses):
        is_corrected = is_corrected or clause.link is Kind.CORRECTION
        if clause.is_aside:
            continue
        for index, term in enumerate(clause.terms):
            before = clause.terms[:index]
            match = _name(term, before, roster)
            if match is None or last_kind(before) is Kind.COURTESY or has(before, Kind.NOT):
                continue
            if only(before, {Kind.FILLER}):
                # A name that opens a clause acts or is spoken to, unless it is all that the clause holds.
                follows = number > 0 and clauses[number - 1].sentence == clause.sentence
                is_alone = only(clause.terms[index + 1 :], SMALL_WORDS | {Kind.NATURE, Kind.ACTION})
                is_object = is_alone and (bool(clause.link) or (follows and clauses[number - 1].has(Kind.NATURE)))
                is_object = is_object or (is_alone and is_corrected)
            else:
                has_own_deed = any(each.has(Kind.DEED, Kind.UNKNOWN) for each in clauses[max(number - 1, 0) : number])
                is_the_deed = clause.link is Kind.PURPOSE and before[-1].kind is Kind.DEED and not has_own_deed
                is_object = is_the_deed or _is_object(clause, before)
            yield _Mention(match, clause, is_object, is_corrected and is_object, term.position)
            is_corrected = is_corrected and not is_object


def _is_object(clause: Clause, before: Sequence[Term]) -> bool:
    if clause.link in (Kind.BECAUSE, Kind.PURPOSE) or has(before, Kind.REPORT, Kind.THAT, Kind.BESIDE):
        return False
    if before[-1].kind is Kind.OF:
        return has(before[-2:], Kind.BODY, Kind.DEED)  # "La main de Vlad" is Vlad, but his desk is not.
    return before[-1].kind is not Kind.WITH


def _name(term: Term, before: Sequence[Term], roster: Roster) -> Match | None:
    is_aimed_at = last_kind(before) in _AIMING
    if term.kind is Kind.NAME:
        return term.name
    if term.name and term.kind is not Kind.SENDER:
        # "Je frappe le garde", where a character goes by a common noun.
        is_aimed_at = is_aimed_at or (term.kind is not Kind.SIGN and last_kind(before, {Kind.ARTICLE}) in _AIMING)
        is_word = not before or last_kind(before, {Kind.FILLER}) in (Kind.THROW, Kind.TAKE, Kind.ARTICLE, None)
        return term.name if is_aimed_at or (term.is_capitalised and not is_word) else None
    if term.kind is not Kind.UNKNOWN or (before and before[-1].kind in (Kind.NAME, Kind.SENDER)):
        return None
    match = roster.match(term.written)
    if term.is_capitalised and before:
        return match
    if match.fit is Fit.NONE or len(term.written) < 3 or last_kind(before) is Kind.DETERMINER:
        return None
    if (is_aimed_at or term.is_capitalised) and match.fit is not Fit.NEAR:
        return match
    # An ordinary word may happen to begin a name.
    return Match(match.candidates, Fit.NEAR) if match.fit is Fit.PART and len(term.written) > 3 else None
