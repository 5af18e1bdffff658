"""Small questions about the clauses of a post, which decide whether a name in one is voted for."""

import re
from collections.abc import Sequence

from conteur.reading.clauses import PADDING, Clause, is_part_of_longer_name
from conteur.reading.terms import Term
from conteur.reading.vocabulary import VOTE, Kind
from conteur.reading.votes.marked_names import looks_like_a_handle
from conteur.reading.votes.talk import speaks_otherwise
from conteur.reading.words import Phrases

AROUND_A_NAME = PADDING | {Kind.NAME, Kind.TO}
_NAMED = (Kind.NAME, Kind.UNKNOWN)
_COUNT = re.compile(r" ?[(\[]\d\d?[)\]] ?[:–—-]")


def hedges_its_sentence(clause: Clause) -> bool:
    """A condition, or the "dice:" before someone else's words."""
    return len(clause.terms) > 1 and (clause.has(Kind.IF) or clause.terms[-1].kind is Kind.HEARSAY)


def is_a_name(words: Sequence[Term]) -> bool:
    """Whether these words are names, or a word or two that could be one, and nothing else."""
    kinds = [word.kind for word in words]
    allowed = AROUND_A_NAME | {Kind.AND, Kind.OR}
    rest = [index for index, kind in enumerate(kinds) if kind not in allowed]
    if Kind.GREETING in kinds[:1]:
        return False
    if Kind.OR in kinds:
        return all(kinds[index] is Kind.UNKNOWN and looks_like_a_handle(words[index].written) for index in rest)
    if Kind.NAME in kinds:
        return all(
            index > 0 and kinds[index - 1] is Kind.NAME and is_part_of_longer_name(words, index - 1) for index in rest
        )
    return 0 < len(rest) <= 2 and all(kinds[index] in (Kind.UNKNOWN, Kind.ROLE) for index in rest)


def gives_a_reason(clause: Clause) -> bool:
    """A "porque miente" or a "por mentirosa"."""
    return clause.is_reason or [term.kind for term in clause.terms[:2]] == [Kind.TO, Kind.UNKNOWN]


def takes_back(clause: Clause) -> bool:
    """A "bueno, no" or an "es broma" on its own."""
    doubts = {Kind.NOT, Kind.DOUBT}
    return clause.has(*doubts) and clause.has_only(PADDING | doubts)


def withdraws(clause: Clause) -> bool:
    """The author does, that is: not in "you should unvote", nor in "no retiro mi voto"."""
    said = [term.kind for term in clause.terms if term.kind not in PADDING and term.kind is not Kind.ME]
    return said[:1] == [Kind.WITHDRAWAL] and not clause.has(Kind.NOT, Kind.DOUBT, Kind.EARLIER, Kind.LATER)


def is_left_behind(clause: Clause, index: int) -> bool:
    """The first name of "Ana --> Luis", or of "cambio mi voto de Ana a Luis"."""
    ahead = clause.terms[index + 1 : index + 3]
    if len(ahead) < 2 or ahead[0].kind is not Kind.TO or ahead[1].kind not in _NAMED:
        return False
    if not ahead[0].written[0].isalpha():
        return True
    before = clause.terms[max(0, index - 2) : index]
    is_a_change = len(before) == 2 and VOTE in before[0].actions and before[0].kind is Kind.FIRM
    return is_a_change and before[1].kind is Kind.OF


def heads_a_count(text: str, name: Term) -> bool:
    """The first name of "Ana (2): Luis, Marta"."""
    return bool(_COUNT.match(text, name.end))


def is_anothers_words(clauses: Sequence[Clause], position: int) -> bool:
    """What follows "Ana dijo:"."""
    before = clauses[position - 1] if position else None
    if before is None or before.sentence != clauses[position].sentence or len(before.terms) < 2:
        return False
    return before.terms[-1].kind is Kind.HEARSAY and before.terms[0].kind is Kind.NAME


def is_asked(text: str, clauses: Sequence[Clause], position: int) -> bool:
    """A question's mark reaches back over "I vote Dan, who's with me?", of which only the end is asked."""
    clause = clauses[position]
    following = clauses[position + 1] if position + 1 < len(clauses) else None
    if not clause.is_question or following is None or following.link is not None or not following.terms:
        return clause.is_question
    is_opened = position > 0 and clauses[position - 1].is_question
    is_opened = is_opened or "¿" in text[max(0, clause.terms[0].start - 3) : clause.terms[0].start]
    return is_opened or "?" in text[clause.terms[-1].end : following.terms[0].start] or takes_back(following)


def is_spoken_to(text: str, clauses: Sequence[Clause], position: int, talk: Phrases[str]) -> bool:
    """A name on its own, beside a question or thanks: "Ana, ¿por qué votaste a Luis?"."""
    clause = clauses[position]
    if not clause.has_only(AROUND_A_NAME):
        return False
    if clause.has(Kind.GREETING):
        return True
    for other in (*clauses[max(0, position - 1) : position], *clauses[position + 1 : position + 2]):
        if not other.terms or other.sentence != clause.sentence:
            continue
        first, second = sorted((clause, other), key=lambda each: each.terms[0].start)
        if second.link is not None or "\n" in text[first.terms[-1].end : second.terms[0].start]:
            continue
        is_asked_something = other is second and other.is_question and not other.has_only(PADDING)
        if is_asked_something or (not other.names and speaks_otherwise(text, other.terms, talk)):
            return True
    return False
