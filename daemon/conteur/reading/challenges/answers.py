"""Finds what a player answers to a result: a retest, a counter, a pass, or the withdrawal of a move."""

from collections.abc import Iterator, Sequence

from conteur.reading.challenges.clauses import HARMLESS, SMALL_WORDS, Clause, has, is_own, last_kind, only
from conteur.reading.challenges.lexicon import FOR_THE_RETEST, Cue, Kind
from conteur.reading.challenges.moves import Action, Claim, Move, faint
from conteur.reading.challenges.terms import Term

_BEFORE_A_VERB = {Kind.SPEND, Kind.ABILITY, Kind.DETERMINER, Kind.DECLARE, Kind.NOT, Kind.RETEST, Kind.COUNTER}
_SPENDS_IT = [[Kind.ME, pronoun, Kind.SPEND] for pronoun in (Kind.ARTICLE, Kind.WITH)]
_WITHDRAWN = {Kind.SIGN, Kind.NATURE, Kind.RETEST, Kind.COUNTER, Kind.AGAINST, Kind.ABILITY, Kind.DECLARE, Kind.NAME}


def answer_claims(clauses: Sequence[Clause]) -> Iterator[Claim]:
    abilities = [(clause, term) for clause in clauses for term in _abilities(clause)]
    is_a_declaration = any(clause.has(Kind.NATURE) for clause in clauses)
    found = False
    for number, clause in enumerate(clauses):
        if clause.is_aside and not (clause.has(Kind.MAY_I) and clause.has(Kind.ABILITY)):
            continue
        for claim in (*_refusals(clause, clauses[number + 1 : number + 2]), *_spendings(clauses, number, abilities)):
            found = found or claim.move.action != "cancel"
            yield claim
    for clause, term in abilities:
        if not found and (action := _implied_use(clause, term)):
            yield Claim(Move(action, ability=term.value), term.position, clause.doubt)
        elif not found and clause.has(Kind.SPEND) and not (clause.is_asked or is_a_declaration):
            yield from (Claim(move, term.position, "several_moves") for move in _uses(term))
        elif (
            not found
            and not clause.is_asked
            and (clause.has(Kind.ME) or is_own(clause.terms[: clause.terms.index(term)], {Kind.DEED}))
        ):
            yield from (faint(move, term.position, "several_moves") for move in _uses(term))
    if not found and not abilities:
        yield from _savings(clauses)
    for clause in clauses:
        is_own_word = (clause.has(Kind.ME) or len(clause.terms) <= 4) and not (
            clause.is_asked or clause.has(Kind.REPORT)
        )
        if is_own_word and (clause.has(Kind.OUTCOME) or (clause.has(Kind.SPEND) and clause.has(Kind.NOT))):
            yield faint(Move("pass"), clause.terms[0].position, "several_moves")
        spends = [index for index, term in enumerate(clause.terms) if term.kind is Kind.SPEND]
        if spends and not (found or abilities or clause.is_asked) and is_own(clause.terms[: spends[0]]):
            yield faint(Move("retest"), clause.terms[0].position, "unknown_ability")


def _implied_use(clause: Clause, ability: Term) -> Action | None:
    """With no verb for it: "Bagarre pour le retest", "j'oppose mon Esquive à son retest"."""
    index = clause.terms.index(ability)
    if not is_own(clause.terms[:index], _BEFORE_A_VERB):
        return None
    if _is_bare(clause) and any(term.value == FOR_THE_RETEST for term in clause.terms):
        return "retest"
    after = [term.kind for term in clause.terms[index + 1 :]]
    return "counter" if after[:1] in ([Kind.TO], [Kind.AGAINST]) and after[1:] == [Kind.THEIR, Kind.RETEST] else None


def _savings(clauses: Sequence[Clause]) -> Iterator[Claim]:
    """Whoever keeps his points, or will not spend one, passes."""
    known = HARMLESS | {Kind.KEEP, Kind.SPEND, Kind.NOT, Kind.DETERMINER}
    for number, clause in enumerate(clauses):
        if clause.is_asked or not clause.has(Kind.ME) or clause.link is Kind.BECAUSE:
            continue
        is_for_later = any(each.link is Kind.PURPOSE for each in clauses[number + 1 : number + 2])
        keeps = clause.has(Kind.KEEP) and not clause.has(Kind.NOT)
        refuses = clause.has(Kind.SPEND) and clause.has(Kind.NOT) and not clause.has(Kind.KEEP)
        is_clear = (refuses and only(clause.terms, known)) or (
            keeps
            and only(clause.terms, known | {Kind.ABILITY})
            and (clause.has(Kind.SPEND) or (clause.has(Kind.ABILITY) and is_for_later))
        )
        if is_clear:
            yield Claim(Move("pass"), clause.terms[0].position, clause.doubt)
        elif keeps and clause.has(Kind.ABILITY):
            yield faint(Move("pass"), clause.terms[0].position, "several_moves")


def _uses(ability: Term) -> tuple[Move, Move]:
    return Move("retest", ability=ability.value), Move("counter", ability=ability.value)


def _abilities(clause: Clause) -> Iterator[Term]:
    """Those that the sender offers to spend."""
    if clause.link in (Kind.INSTEAD_OF, Kind.BECAUSE) or (clause.is_about_rules and not clause.has(Kind.MAY_I)):
        return
    for index, term in enumerate(clause.terms):
        before = clause.terms[:index]
        is_shortened = term.kind is Kind.UNKNOWN and term.value and only(clause.terms[index + 1 :], HARMLESS)
        is_expected = last_kind(before, SMALL_WORDS) in (Kind.RETEST, Kind.COUNTER, Kind.AGAINST, Kind.SPEND)
        if term.kind is not Kind.ABILITY and not (is_shortened and is_expected):
            continue
        is_theirs = last_kind(before, {Kind.OF, Kind.RETEST, Kind.SPEND}) is Kind.THEIR
        is_theirs = is_theirs or (last_kind(before) is Kind.OF and _is_countered(clause.terms[index + 1 :], before))
        is_told = has(before, Kind.NOT, Kind.REPORT, Kind.KEEP) or (
            has(before[:1], Kind.OTHER) and not has(before, Kind.ME)
        )
        if not is_theirs and not is_told:
            yield term


def _is_countered(after: Sequence[Term], before: Sequence[Term]) -> bool:
    """In "je contre son retest de Bagarre avec Esquive", Bagarre is the opponent's."""
    return has(before[-2:], Kind.COUNTER, Kind.RETEST) and has(after[:1], Kind.WITH)


def _refusals(clause: Clause, following: Sequence[Clause]) -> Iterator[Claim]:
    for index, term in enumerate(clause.terms):
        if term.kind not in (Kind.PASS, Kind.GIVE_UP, Kind.CANCEL):
            continue
        before, after = clause.terms[:index], clause.terms[index + 1 :]
        move = Move("cancel" if term.kind is Kind.CANCEL else "pass")
        if has(before, Kind.NOT) or has(after[:1], Kind.NOT):
            if is_own(before, {Kind.NOT}):
                yield faint(move, term.position, "negation")
        elif not is_own(before):
            is_request = term.kind is Kind.CANCEL and has(after, Kind.MY, Kind.DECLARE)
            if is_request or (term.kind is Kind.PASS and not has(before, Kind.REPORT, Kind.OTHER)):
                yield faint(move, term.position)
        elif _stops_a_retest(clause):
            return
        elif term.kind is Kind.CANCEL:
            is_clear = only(after, HARMLESS | _WITHDRAWN | {Kind.REPORT})
            # "Annule le retest avec Esquive" may well be a counter.
            is_clear = is_clear and (has(after, Kind.MY) or not has(after, Kind.ABILITY))
            yield Claim(move, term.position, clause.doubt) if is_clear else faint(move, term.position)
        elif _may_be_no_pass(clause, term, following):
            if term.kind is Kind.PASS or only(after, HARMLESS):
                yield faint(move, term.position)
        elif term.kind is Kind.PASS or only(
            after, HARMLESS - {Kind.ACTION, Kind.THROW} | {Kind.RETEST, Kind.AGAINST, Kind.DOUBT, Kind.OUTCOME}
        ):
            yield Claim(move, term.position, clause.doubt)
        return


def _may_be_no_pass(clause: Clause, term: Term, following: Sequence[Clause]) -> bool:
    """As in "sans retest ce jeu est cruel", "je passe pour saluer" or "j'abandonne, ce forum rame"."""
    if term.kind is Kind.PASS:
        return not clause.has(Kind.ME) and sum(each.kind is Kind.UNKNOWN for each in clause.terms) > 1
    rest = [each for each in following if each.sentence == clause.sentence]
    has_an_errand = any(
        each.link is Kind.PURPOSE and each.has(Kind.UNKNOWN) and not each.has(Kind.KEEP) for each in rest
    )
    return has_an_errand or any(each.hints(Cue.ELSEWHERE) for each in (clause, *rest))


def _spendings(clauses: Sequence[Clause], number: int, abilities: list[tuple[Clause, Term]]) -> Iterator[Claim]:
    clause = clauses[number]
    verb = _verb(clause)
    if verb is None:
        return
    before, term, after = clause.terms[:verb], clause.terms[verb], clause.terms[verb + 1 :]
    action: Action = "retest" if term.kind is Kind.RETEST else "counter"
    if _stops_a_retest(clause):
        action, before = "counter", before[: [term.kind for term in before].index(Kind.CANCEL)]
    if has(after, Kind.REPORT) and not has(before, Kind.ME) and before:
        return
    if has(before, Kind.REPORT, Kind.CANCEL, Kind.GIVE_UP, Kind.PASS) or last_kind(before) is Kind.THEIR:
        return
    is_mine = is_own(before, _BEFORE_A_VERB) and not has(after, Kind.REPORT)
    if has(before, Kind.NOT) or has(after[:1], Kind.NOT):
        if is_mine:
            # "Pas de retest en Bagarre" leaves the other abilities open.
            is_plain = only(after, HARMLESS | {Kind.NOT, Kind.THEIR, Kind.RETEST, Kind.NAME, Kind.AGAINST})
            is_plain = is_plain and not has(before, Kind.MAY_I)
            yield Claim(Move("pass"), term.position, clause.doubt) if is_plain else faint(Move("pass"), term.position)
        elif has(before, Kind.ME) or has(before[:1], Kind.NOT, Kind.UNKNOWN):
            yield faint(Move("pass"), term.position)
        return
    near = [pair for pair in abilities if pair[0].sentence == clause.sentence or _is_bare(pair[0])]
    near = near or _ability_spoken_of(clauses, clause)
    if any(each is clause for each, _ in near):
        near = [pair for pair in near if pair[0] is clause or _is_bare(pair[0])]
    if (
        term.kind is Kind.AGAINST
        and not near
        and not has(before[-1:], Kind.ME)
        and len(clause.terms) > 1
        and not has(after[:1], Kind.WITH)
    ):
        return
    if not is_mine or clause.link is Kind.BECAUSE:
        if not has(before, Kind.OTHER) and (near or has(before, Kind.ME)):
            yield faint(Move(action, ability=near[0][1].value if near else None), term.position)
        return
    if not near:
        if has(before[:1], Kind.ARTICLE, Kind.DETERMINER) and has(after, Kind.UNKNOWN) and len(after) > 2:
            return  # A remark on some retest.
        # "Je bloque la porte" has an object, where a counter has an ability.
        is_loose = not has(before, Kind.ME) or has(after[:1], Kind.ARTICLE, Kind.NAME, Kind.TO)
        if has(after, Kind.UNKNOWN) and is_loose and not has(after[:1], Kind.WITH, Kind.OF):
            yield faint(Move(action), term.position, "unknown_ability")
        else:
            yield Claim(
                Move(action), term.position, "unknown_ability" if has(after, Kind.UNKNOWN) else "missing_ability"
            )
    for holder, ability in near:
        doubt = clause.doubt or holder.doubt
        # "Retest en Occultisme, ma Bagarre est vide" asks for an ability that is not on the sheet.
        is_elsewhere = holder is not clause and not _is_bare(holder) and not holder.has(Kind.SPEND)
        is_remark = not has(before, Kind.ME, Kind.SPEND) and _goes_on(holder, ability) and has(before, Kind.ARTICLE)
        if is_elsewhere or is_remark or (holder is not clause and has(after, Kind.UNKNOWN) and has(after, Kind.WITH)):
            doubt = doubt or "unsure"
        yield Claim(Move(action, ability=ability.value), ability.position, doubt)


def _ability_spoken_of(clauses: Sequence[Clause], clause: Clause) -> list[tuple[Clause, Term]]:
    """In "Il me reste un point d'Esquive, je le dépense pour relancer", a pronoun stands for it."""
    named = [(each, term) for each in clauses for term in each.terms if term.kind is Kind.ABILITY]
    if len(named) != 1 or named[0][0].has(Kind.NOT, Kind.THEIR, Kind.NAME, Kind.OTHER, Kind.KEEP):
        return []
    for each in clauses:
        # "J'en dépense un pour retester en Conduite" names an ability of its own.
        if (
            each.sentence == clause.sentence
            and not clause.has(Kind.UNKNOWN)
            and [term.kind for term in each.terms[:3]] in _SPENDS_IT
        ):
            return [(each, named[0][1])]
    return []


def _stops_a_retest(clause: Clause) -> bool:
    """To say "J'annule le retest de Vlad" counters it, and withdraws nothing."""
    kinds = [term.kind for term in clause.terms if term.kind is not Kind.ARTICLE]
    wanted = [Kind.CANCEL, Kind.RETEST, Kind.OF, Kind.NAME]
    return any(kinds[index : index + 4] == wanted for index in range(len(kinds))) and not has(
        clause.terms[: [term.kind for term in clause.terms].index(Kind.CANCEL)], Kind.RETEST, Kind.COUNTER, Kind.AGAINST
    )


def _verb(clause: Clause) -> int | None:
    """Where the clause says to retest or to counter. In "je contre son retest" the first word counts."""
    for index, term in enumerate(clause.terms):
        if term.kind in (Kind.RETEST, Kind.COUNTER):
            return index
        following = clause.terms[index + 1 : index + 2]
        is_preposition = any(each.name or each.kind is Kind.OTHER or each.is_capitalised for each in following)
        is_verb = has(clause.terms[index - 1 : index], Kind.ME) or has(following, Kind.ABILITY) or not is_preposition
        if term.kind is Kind.AGAINST and is_verb and is_own(clause.terms[:index], _BEFORE_A_VERB):
            return index
    return None


def _is_bare(clause: Clause) -> bool:
    return all(term.kind in HARMLESS | {Kind.ABILITY, Kind.SPEND, Kind.DETERMINER} for term in clause.terms)


def _goes_on(clause: Clause, ability: Term) -> bool:
    return any(term.kind is Kind.UNKNOWN and term.position > ability.position for term in clause.terms)
