"""Finds a declared action. The player must name its nature, which is never guessed from the deed."""

from collections.abc import Iterator, Sequence

from conteur.reading.challenges.clauses import HARMLESS, Clause, has, is_own, last_kind, only
from conteur.reading.challenges.lexicon import Kind
from conteur.reading.challenges.moves import Claim, Move, faint
from conteur.reading.challenges.targets import Aim, find_aim
from conteur.reading.names import Roster

_LEADS = {Kind.DECLARE, Kind.DETERMINER, Kind.DEED, Kind.SPEND}
_BESIDE_A_NATURE = HARMLESS | _LEADS | {Kind.NATURE, Kind.SIGN, Kind.AGAINST, Kind.NAME, Kind.DOUBT}


def declaration_claims(clauses: Sequence[Clause], roster: Roster, sender: str) -> Iterator[Claim]:
    natures = [(clause, claim) for clause in clauses if not clause.is_aside for claim in _natures(clause)]
    deeds = [clause for clause in clauses if _tells_a_deed(clause)]
    if not natures and not deeds:
        yield from (faint(Move("declare"), each.terms[0].position, "missing_nature") for each in clauses if _aims(each))
        return
    sentences = {clause.sentence for clause, claim in natures if not claim.is_faint}
    aim = find_aim(clauses, sentences, {clause.sentence for clause in deeds}, roster, sender)
    if not sentences:
        yield from (faint(Move("declare", aim.keys[:1], claim.move.nature), claim.position) for _, claim in natures)
        if deeds:
            # With nobody named, a deed beside a sign or a retest is only colour.
            is_faint = not (aim.keys and not aim.doubt) and not any(clause.has(Kind.DECLARE) for clause in deeds)
            yield Claim(Move("declare", aim.keys[:1]), deeds[0].terms[0].position, "missing_nature", is_faint)
        return
    is_told = bool(aim.keys or deeds) or any(clause.has(Kind.UNKNOWN, Kind.ABILITY) for clause in clauses)
    hesitation = next((clause.doubt for clause in deeds if clause.doubt), None)
    # "C'est très physique, dis donc" opens a remark, unless somebody goes on to act.
    has_an_actor = deeds or any(each.has(Kind.ME, Kind.SENDER, Kind.ACTION, Kind.DECLARE) for each in clauses)
    if not has_an_actor and natures[0][0] is clauses[0] and has(clauses[0].terms[:1], Kind.FILLER):
        hesitation = "unsure"
    for _, claim in natures:
        doubt = claim.doubt or hesitation or aim.doubt or (None if is_told else "missing_deed")
        position = max(claim.position, aim.corrected_at) if claim is natures[-1][1] else claim.position
        for targets in _choices(aim):
            yield Claim(Move("declare", targets, claim.move.nature), position, doubt, claim.is_faint)


def _choices(aim: Aim) -> list[tuple[str, ...]]:
    return [(key,) for key in aim.keys] or [()]


def _natures(clause: Clause) -> Iterator[Claim]:
    for index, term in enumerate(clause.terms):
        if term.kind is not Kind.NATURE or (clause.is_asked and not clause.has(Kind.ME)):
            continue
        before, after = clause.terms[:index], clause.terms[index + 1 :]
        move = Move("declare", nature=term.value)
        if clause.has(Kind.REPORT) and (has(before, Kind.REPORT) or not has(before, Kind.ME)):
            continue
        if has(before, Kind.NOT):
            if is_own(before, _LEADS | {Kind.NOT}):
                yield faint(move, term.position, "negation")
            continue
        lead = last_kind(before, {Kind.FILLER})
        is_labelled = lead in (Kind.ACTION, Kind.DECLARE, Kind.DEED) or has(after[:1], Kind.ACTION, Kind.DEED)
        is_remark = has(before[:1], Kind.ARTICLE, Kind.THEIR) and has(after, Kind.UNKNOWN)
        stands_alone = only(after, _BESIDE_A_NATURE) or has(after[:1], Kind.ME, Kind.AGAINST, Kind.TO)
        is_deed = has(before, Kind.DEED) and has(before, Kind.ME, Kind.SENDER) and not has(before, Kind.THAT)
        if is_remark or lead is Kind.THEIR or (lead is Kind.MY and not is_labelled):
            continue
        if has(before[:1], Kind.MY) and has(after, Kind.UNKNOWN) and not clause.has(Kind.DEED, Kind.ME):
            yield faint(move, term.position)  # "Mes traits physiques fondent."
        elif (is_own(before, _LEADS | {Kind.NATURE}) and (is_labelled or stands_alone)) or (
            (is_deed or has(before[:1], Kind.ME)) and (lead is Kind.ACTION or (is_deed and stands_alone))
        ):
            yield Claim(move, term.position, clause.doubt)
        elif not clause.is_asked and (is_labelled or lead is Kind.WITH or has(before, Kind.ME) or not before):
            yield faint(move, term.position)


def _aims(clause: Clause) -> bool:
    """The sender does something to a player, with a verb that is not listed."""
    is_plain = not (clause.is_aside or clause.is_asked or clause.has(Kind.NOT, Kind.REPORT, Kind.THAT, Kind.COURTESY))
    return is_plain and has(clause.terms[:1], Kind.ME) and clause.has(Kind.NAME) and clause.has(Kind.UNKNOWN)


def _tells_a_deed(clause: Clause) -> bool:
    if clause.is_aside or clause.link is Kind.BECAUSE:
        return False
    for index, term in enumerate(clause.terms):
        before = clause.terms[:index]
        if term.kind in (Kind.DEED, Kind.DECLARE) and is_own(before):
            return not has(clause.terms[index + 1 : index + 2], Kind.NOT) and not has(before[-1:], Kind.ARTICLE)
    return False
