"""Puts roundabout ways of giving an order into the plain one: subject, verb, target."""

from collections.abc import Sequence
from dataclasses import replace

from conteur.reading.clauses import PADDING
from conteur.reading.terms import VERBS, Term
from conteur.reading.vocabulary import Kind
from conteur.reading.wishes import Speaker

_EDGES = (Kind.MARK, Kind.AND, Kind.OR, Kind.BUT, Kind.SO, Kind.BECAUSE)
_REACH = 8


def rephrased(terms: Sequence[Term], speaker: Speaker) -> list[Term]:
    plain = list(terms) if speaker.action_on_two else _without_common_nouns(terms)
    for index in range(len(plain)):
        _settle_homonym(plain, index)
        _settle_preference(plain, index)
        _grant_polite_question(plain, index, speaker)
        _undo_cleft(plain, index, speaker)
    return plain


def without_props(terms: Sequence[Term], speaker: Speaker) -> list[Term]:
    """Past the target, another role's word only says how or why: "mato a Ana para protegerme"."""
    plain = list(terms)
    has_verb = has_target = False
    for index, term in enumerate(terms):
        if term.kind in _EDGES:
            has_verb = has_target = False
        elif has_target and term.kind is Kind.LOOSE and term.actions.isdisjoint(speaker.own):
            is_led = terms[index - 1].kind in (Kind.TO, Kind.ORDINARY)
            if is_led and term.actions <= speaker.vocabulary.role_actions:
                plain[index] = replace(term, kind=Kind.ORDINARY, actions=frozenset())
        has_verb |= term.kind is Kind.FIRM and not term.actions.isdisjoint(speaker.own)
        has_target |= has_verb and term.kind is Kind.NAME
    return plain


def _kinds(terms: Sequence[Term], start: int, count: int) -> list[Kind]:
    """Beyond either end of the text there are only marks."""
    return [terms[index].kind if 0 <= index < len(terms) else Kind.MARK for index in range(start, start + count)]


def _without_common_nouns(terms: Sequence[Term]) -> list[Term]:
    """Whoever gives the target a capital does not mean a player by "hasta que salga el sol, ..."."""
    capitalised = [index for index, term in enumerate(terms) if term.kind is Kind.NAME and term.written.istitle()]
    plain = list(terms)
    for index, term in enumerate(terms[: max(capitalised, default=0)]):
        earlier, before = _kinds(terms, index - 2, 2)
        is_noun = before in (Kind.ARTICLE, Kind.DETERMINER, Kind.OF) and earlier is Kind.UNKNOWN
        if term.kind is Kind.NAME and is_noun and term.written.islower() and term.written.isalpha():
            plain[index] = replace(term, kind=Kind.UNKNOWN)
    return plain


def _settle_homonym(terms: list[Term], index: int) -> None:
    """Where the target is due, what looks like a second verb is a person."""
    term = terms[index]
    earlier, before, _, after = _kinds(terms, index - 2, 4)
    if term.kind not in (*VERBS, Kind.VAGUE) or after is not Kind.MARK:
        return
    if term.who.key and term.kind in (Kind.DONE, Kind.REPORTED) and (earlier, before) == (Kind.FIRM, Kind.TO):
        terms[index] = replace(term, kind=Kind.NAME, actions=frozenset())
    elif before in VERBS and term.written.istitle() and term.actions.isdisjoint(terms[index - 1].actions):
        terms[index] = replace(term, kind=Kind.NAME if term.who.key else Kind.UNKNOWN, actions=frozenset())


def _settle_preference(terms: list[Term], index: int) -> None:
    """As in "protège plutôt Ana que Luis"."""
    if terms[index].kind is Kind.THAT and _kinds(terms, index - 1, 1) == [Kind.NAME]:
        around = [kind for kind in _kinds(terms, index - 3, 7) if kind is not Kind.TO]
        at = around.index(Kind.THAT)
        if at > 1 and around[at - 2 : at + 3] == [Kind.CORRECTION, Kind.NAME, Kind.THAT, Kind.NAME, Kind.MARK]:
            terms[index] = replace(terms[index], kind=Kind.INSTEAD_OF)


def _grant_polite_question(terms: list[Term], index: int, speaker: Speaker) -> None:
    """Nobody says "please" in a question on the rules: "may I check Ana, please?"."""
    if terms[index].kind is not Kind.MAY_I or _kinds(terms, index - 1, 1) != [Kind.MARK]:
        return
    ahead = terms[index + 1 : index + _REACH]
    end = next((at for at, term in enumerate(ahead) if term.written == "?"), 0)
    kinds = [term.kind for term in ahead[:end] if term.kind not in (Kind.TO, Kind.NOW) and term.written != ","]
    if kinds == [Kind.LOOSE, Kind.NAME, Kind.COURTESY] and ahead[0].actions & speaker.own:
        terms[index] = replace(terms[index], kind=Kind.SUBJECT)
        terms[index + 1 + end] = replace(ahead[end], written=".")
        if index and terms[index - 1].written == "¿":
            terms[index - 1] = replace(terms[index - 1], written=",")


def _undo_cleft(terms: list[Term], index: int, speaker: Speaker) -> None:
    """As in "c'est Ana qu'il faut manger" or "it's Ana I want silenced"."""
    edge, opening, focus = _kinds(terms, index - 2, 3)
    if edge not in _EDGES or opening is not Kind.FILLER or focus not in (Kind.NAME, Kind.OTHERS):
        return
    start = index + 1 + (_kinds(terms, index + 1, 1) == [Kind.THAT])
    ahead = _kinds(terms, start, _REACH)
    length = next((at for at, kind in enumerate(ahead) if kind not in (Kind.SUBJECT, Kind.INTENT)), 0)
    if not length or ahead[length] not in (Kind.LOOSE, Kind.REPORTED):
        return
    verb = terms[start + length]
    is_wished = verb.kind is Kind.LOOSE or ahead[:length] == [Kind.SUBJECT, Kind.INTENT]
    is_mine = Kind.SUBJECT in ahead[:length] or start > index + 1
    is_last = next((kind for kind in ahead[length + 1 :] if kind not in PADDING), None) in _EDGES
    if is_wished and is_mine and is_last and verb.actions & speaker.own:
        target = terms[index] if focus is Kind.NAME else replace(terms[index], kind=Kind.HIM)
        lead = [replace(term, kind=Kind.FILLER) for term in terms[index + 1 : start + length]]
        terms[index : start + length + 1] = [*lead, replace(verb, kind=Kind.FIRM), target]
