"""Tells a thrown sign from prose that holds the same word, and from a player of that name."""

from collections.abc import Iterator, Sequence

from conteur.reading.challenges.clauses import HARMLESS, Clause, has, is_own, last_kind, only
from conteur.reading.challenges.lexicon import MAY_CORRECT, Kind
from conteur.reading.challenges.moves import Claim, Move, faint
from conteur.reading.challenges.terms import Term

_AROUND_A_SIGN = HARMLESS | {Kind.SIGN, Kind.NATURE, Kind.DOUBT, Kind.MAY_I, Kind.ABILITY, Kind.RETEST}
_PREPOSITIONS = (Kind.TO, Kind.AGAINST, Kind.BESIDE)
_PROSE_MARKERS = (Kind.DETERMINER, Kind.THEIR, Kind.OF, Kind.MY, Kind.NUMBER)


def sign_claims(clauses: Sequence[Clause]) -> Iterator[Claim]:
    # A greeting and a farewell, each in a sentence of its own, leave "Pierre." alone.
    with_signs = {clause.sentence for clause in clauses if clause.has(Kind.SIGN)}
    is_terse = all(
        only(clause.terms, _AROUND_A_SIGN - {Kind.COURTESY} if clause.sentence in with_signs else HARMLESS)
        for clause in clauses
    )
    says_no_more = not any(clause.has(Kind.SIGN, Kind.ABILITY) for clause in clauses)
    for number, clause in enumerate(clauses):
        if clause.is_aside:
            continue
        if _promises_a_sign(clause) and says_no_more:
            yield faint(Move("throw"), clause.terms[0].position, "missing_sign")
        for index, term in enumerate(clause.terms):
            if term.kind is Kind.SIGN and (claim := _claim(clauses, number, index, is_terse)):
                yield claim
            elif term.kind is Kind.ODD_SIGN and is_own(clause.terms[:index], {Kind.DETERMINER}):
                yield Claim(Move("throw"), term.position, "missing_sign")


def _promises_a_sign(clause: Clause) -> bool:
    """As in "je joue le même signe"."""
    leads = [index for index, term in enumerate(clause.terms) if term.kind is Kind.THROW]
    if not leads or clause.doubt or clause.has(Kind.NOT, Kind.NATURE, Kind.GIVE_UP):
        return False
    return is_own(clause.terms[: leads[0]]) and not (clause.has(Kind.TAKE) and clause.has(Kind.UNKNOWN))


def _claim(clauses: Sequence[Clause], number: int, index: int, is_terse: bool) -> Claim | None:
    clause = clauses[number]
    before, term, after = clause.terms[:index], clause.terms[index], clause.terms[index + 1 :]
    move = Move("throw", sign=term.value)
    firm, unsure = Claim(move, term.position, clause.doubt), faint(move, term.position)
    lead = last_kind(before, {Kind.FILLER, Kind.ARTICLE, Kind.DOUBT, Kind.NOT})
    may_be_name = term.name is not None and term.is_capitalised and last_kind(before) is not Kind.ARTICLE
    if _is_someone_elses(before):
        return None
    if has(before, Kind.REPORT):
        return unsure if has(before, Kind.THROW) and has(before, Kind.ME) else None
    if has(before, Kind.SWAP) and only(clause.terms, _AROUND_A_SIGN):
        is_replaced = has(after, Kind.SIGN) or not (has(before, Kind.SIGN) or lead in (Kind.THROW, Kind.TO))
        return unsure if is_replaced else firm
    if number and len(before) == 1 and before[0].value == MAY_CORRECT:
        return Claim(move, term.position, "negation")
    if lead in _PROSE_MARKERS or (may_be_name and lead in (*_PREPOSITIONS, Kind.DEED, Kind.COURTESY)):
        is_bare = only(clause.terms, _AROUND_A_SIGN - {Kind.COURTESY, Kind.SENDER} | {Kind.DETERMINER})
        return unsure if is_bare or has(before[-2:], Kind.THROW) else None
    if has(before, Kind.NOT) or has(after[:1], Kind.NOT):
        return faint(move, term.position, "negation") if is_own(before, {Kind.NOT}) else None
    if has(after, Kind.REPORT):
        return unsure if lead in (Kind.THROW, Kind.TAKE) else None
    is_clean = _ends_well(after)
    has_article = last_kind(before) is Kind.ARTICLE
    if not is_own(before, _AROUND_A_SIGN):
        is_prose = may_be_name or not is_clean or (has_article and lead not in (Kind.THROW, Kind.TAKE))
        if is_clean and has(before[:1], Kind.ME) and not (may_be_name or clause.has(Kind.DEED, Kind.NATURE)):
            return unsure
        return None if is_prose and lead is not Kind.THROW else unsure
    if clause.link in (Kind.BECAUSE, Kind.PURPOSE) and lead is not Kind.THROW:
        return unsure if _ends_well(after) else None
    if lead is Kind.THROW:
        return firm if is_clean or not (has_article or has(after[:1], Kind.OF)) else unsure
    if not is_clean:
        # "Pierre va encore perdre" and "les ciseaux brillent" are talk; "papier mon vieux" may not be.
        is_subject = lead is not Kind.TAKE and (may_be_name or has_article) and len(after) > 1
        return None if is_subject else unsure
    neighbours = [each for each in clauses[max(number - 1, 0) : number + 2] if each.sentence == clause.sentence]
    if lead is Kind.TAKE and (has_article or may_be_name):
        # "Je prends la pierre et je la jette au loin."
        tells_more = any(each.has(Kind.UNKNOWN, Kind.DEED) and each.link is not Kind.BECAUSE for each in neighbours)
        return unsure if tells_more or has(after, *_PREPOSITIONS) else firm
    if may_be_name and not is_terse and lead is None and not clause.has(Kind.FILLER):
        return _name_or_sign(clauses, number, firm, unsure)
    if lead in _PREPOSITIONS and not is_terse:
        return unsure
    return unsure if lead is None and any(map(_is_list_item, neighbours)) else firm


def _name_or_sign(clauses: Sequence[Clause], number: int, firm: Claim, unsure: Claim) -> Claim | None:
    clause = clauses[number]
    if any(each.link in (Kind.CORRECTION, Kind.OR) for each in clauses[max(number - 1, 0) : number + 2]):
        return Claim(firm.move, firm.position, "unsure")
    is_addressed = any(
        each.has(Kind.OTHER) for each in clauses[number : number + 2] if each.sentence == clause.sentence
    )
    return None if is_addressed else unsure


def _is_someone_elses(before: Sequence[Term]) -> bool:
    subjects = [term.kind for term in before if term.kind in (Kind.ME, Kind.SENDER, Kind.OTHER, Kind.NAME)]
    if subjects == [Kind.NAME] and before[0].kind is Kind.NAME and has(before, Kind.THROW, Kind.TAKE):
        return True
    return subjects[-1:] == [Kind.OTHER] and last_kind(before, {Kind.ARTICLE}) not in (Kind.THROW, Kind.TAKE)


def _ends_well(after: Sequence[Term]) -> bool:
    """Whether nothing follows but small words and an opponent."""
    if has(after[:1], *_PREPOSITIONS) and len(after) <= 3 and after[0].kind is Kind.AGAINST:
        return True
    return only(after, _AROUND_A_SIGN | {Kind.AGAINST}) or (has(after[:1], Kind.TO) and has(after[1:2], Kind.NAME))


def _is_list_item(clause: Clause) -> bool:
    """As a list, "Encre, plume et papier" throws nothing."""
    words = [term for term in clause.terms if term.kind not in (Kind.ARTICLE, Kind.DETERMINER)]
    starts_unknown = has(words[:1], Kind.UNKNOWN) and not words[0].is_capitalised
    return (starts_unknown and clause.link is Kind.AND) or (len(words) == 1 and words[0].kind is Kind.UNKNOWN)
