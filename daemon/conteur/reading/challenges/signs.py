"""Tells a thrown sign from prose that holds the same word, and from a player of that name."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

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
            if term.kind is Kind.SIGN and (claim := _Mention(clauses, number, index).claim(is_terse)):
                yield claim
            elif term.kind is Kind.ODD_SIGN and is_own(clause.terms[:index], {Kind.DETERMINER}):
                yield Claim(Move("throw"), term.position, "missing_sign")


def _promises_a_sign(clause: Clause) -> bool:
    """As in "je joue le même signe"."""
    leads = [index for index, term in enumerate(clause.terms) if term.kind is Kind.THROW]
    if not leads or clause.doubt or clause.has(Kind.NOT, Kind.NATURE, Kind.GIVE_UP):
        return False
    return is_own(clause.terms[: leads[0]]) and not (clause.has(Kind.TAKE) and clause.has(Kind.UNKNOWN))


class _Mention:
    """A sign's word, with the words around it."""

    def __init__(self, clauses: Sequence[Clause], number: int, index: int) -> None:
        self.clause = clause = clauses[number]
        self.is_in_first_clause = number == 0
        self.nearby = clauses[max(number - 1, 0) : number + 2]
        self.neighbours = [each for each in self.nearby if each.sentence == clause.sentence]
        two_away = (*clauses[max(number - 2, 0) : max(number - 1, 0)], *clauses[number + 2 : number + 3])
        self.has_many_clauses = len(self.neighbours) + sum(each.sentence == clause.sentence for each in two_away) > 2
        is_last_word = number == len(clauses) - 1 and len(self.neighbours) == len(clause.terms) == 1
        self.ends_a_story = is_last_word and has(clauses[0].terms[:1], Kind.SENDER)
        self.before, term, self.after = clause.terms[:index], clause.terms[index], clause.terms[index + 1 :]
        self.lead = last_kind(self.before, {Kind.FILLER, Kind.ARTICLE, Kind.DOUBT, Kind.NOT})
        self.has_article = last_kind(self.before) is Kind.ARTICLE
        self.may_be_name = term.name is not None and term.is_capitalised and not self.has_article
        self.ends_well = _ends_well(self.after)
        self.firm = Claim(Move("throw", sign=term.value), term.position, clause.doubt)
        self.unsure = faint(self.firm.move, term.position)

    def claim(self, is_terse: bool) -> Claim | None:
        before, after, lead = self.before, self.after, self.lead
        if _is_someone_elses(before):
            return None
        if has(before, Kind.REPORT):
            return self.unsure if has(before[:2], Kind.THROW) and has(before[:1], Kind.ME) else None
        if has(before, Kind.SWAP) and only(self.clause.terms, _AROUND_A_SIGN):
            is_replaced = has(after, Kind.SIGN) or not (has(before, Kind.SIGN) or lead in (Kind.THROW, Kind.TO))
            return self.unsure if is_replaced else self.firm
        if not self.is_in_first_clause and len(before) == 1 and before[0].value == MAY_CORRECT:
            return replace(self.firm, doubt="negation")
        if lead in (Kind.DETERMINER, Kind.MY) and self._is_played_with_a_determiner():
            return self.firm
        if lead in _PROSE_MARKERS or (self.may_be_name and lead in (*_PREPOSITIONS, Kind.DEED, Kind.COURTESY)):
            is_bare = only(self.clause.terms, _AROUND_A_SIGN - {Kind.COURTESY, Kind.SENDER} | {Kind.DETERMINER})
            if is_bare and lead is Kind.DETERMINER and len(self.nearby) == 1 and self.clause.has(Kind.FILLER):
                return self.firm
            return self.unsure if is_bare or has(before[-2:], Kind.THROW) else None
        if has(before, Kind.NOT) or has(after[:1], Kind.NOT):
            return replace(self.unsure, doubt="negation") if is_own(before, {Kind.NOT}) else None
        if lead is Kind.COURTESY and self.has_article:
            return self.unsure  # "Merci le papier !"
        if has(after, Kind.REPORT):
            return self.unsure if lead in (Kind.THROW, Kind.TAKE) else None
        return self._after_known_words(is_terse) if is_own(before, _AROUND_A_SIGN) else self._after_other_words()

    def _is_played_with_a_determiner(self) -> bool:
        """ "Je joue une feuille" is a throw, where "je prends une feuille" may be a story."""
        verb = last_kind(self.before, {Kind.FILLER, Kind.DETERMINER, Kind.MY})
        return verb is Kind.THROW and is_own(self.before, {Kind.DETERMINER}) and only(self.after, HARMLESS)

    def _after_other_words(self) -> Claim | None:
        if self.lead is Kind.THROW:
            return self.unsure
        if self.may_be_name or not self.ends_well:
            return None
        is_own_choice = has(self.before[:1], Kind.ME) and not self.clause.has(Kind.DEED, Kind.NATURE)
        return self.unsure if is_own_choice or self.lead is Kind.TAKE or not self.has_article else None

    def _after_known_words(self, is_terse: bool) -> Claim | None:
        lead, is_a_thing = self.lead, self.has_article or self.may_be_name
        if lead is Kind.THROW:
            return (
                self.firm if self.ends_well or not (self.has_article or has(self.after[:1], Kind.OF)) else self.unsure
            )
        if self.clause.link in (Kind.BECAUSE, Kind.PURPOSE):
            return self.unsure if self.ends_well else None
        if not self.ends_well:
            # "Pierre va encore perdre" and "les ciseaux brillent" are talk; "papier mon gars" may not be.
            return None if lead is not Kind.TAKE and is_a_thing and len(self.after) > 1 else self.unsure
        if lead is Kind.TAKE and is_a_thing:
            # "Je prends la pierre et je la jette au loin."
            goes_on = any(
                each.has(Kind.UNKNOWN, Kind.DEED) and each.link is not Kind.BECAUSE and not _is_about_a_rival(each)
                for each in self.neighbours
            )
            return self.unsure if goes_on or has(self.after, *_PREPOSITIONS) else self.firm
        if self.may_be_name and not is_terse and lead is None and not self.clause.has(Kind.FILLER):
            return self._name_or_sign()
        if lead in _PREPOSITIONS and not is_terse:
            return self.unsure
        # One strange word beside a sign is a war cry. A list takes more.
        is_list = self.has_many_clauses or any(each.link is Kind.AND for each in self.neighbours)
        return self.unsure if lead is None and is_list and any(map(_is_list_item, self.neighbours)) else self.firm

    def _name_or_sign(self) -> Claim | None:
        if any(each.link in (Kind.CORRECTION, Kind.OR) for each in self.nearby):
            return replace(self.firm, doubt="unsure")
        if self.ends_a_story:
            return self.firm
        is_addressed = self.neighbours[-1].has(Kind.OTHER)
        return None if is_addressed else self.unsure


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


def _is_about_a_rival(clause: Clause) -> bool:
    return any(term.name and term.kind is not Kind.SENDER for term in clause.terms[:1])


def _is_list_item(clause: Clause) -> bool:
    """As a list, "Encre, plume et papier" throws nothing."""
    words = [term for term in clause.terms if term.kind not in (Kind.ARTICLE, Kind.DETERMINER)]
    starts_unknown = has(words[:1], Kind.UNKNOWN) and not words[0].is_capitalised
    return (starts_unknown and clause.link is Kind.AND) or (len(words) == 1 and words[0].kind is Kind.UNKNOWN)
