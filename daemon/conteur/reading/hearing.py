"""Relabels terms by who is speaking and by their neighbours, so that one grammar serves every language."""

from collections.abc import Sequence
from dataclasses import replace

from rapidfuzz import process
from rapidfuzz.distance import OSA

from conteur.game.actions import CANCEL
from conteur.reading.clauses import PADDING
from conteur.reading.frames import with_frame_settled
from conteur.reading.names import Roster
from conteur.reading.pairs import with_pairs_joined
from conteur.reading.rephrasing import rephrased, without_props
from conteur.reading.terms import VERBS, Term, is_stranger, terms_of
from conteur.reading.vocabulary import ANY_ACTION, VOTE, Kind, Meaning
from conteur.reading.wishes import Speaker
from conteur.reading.words import fold

_REACH = 8
"""How many terms back a word can matter."""
_BETWEEN_SUBJECT_AND_VERB = PADDING | {Kind.NOT, Kind.ME, Kind.DOUBT}
_PERSONS = (Kind.NAME, Kind.MYSELF)
_OBJECTS = (*_PERSONS, Kind.TO, Kind.HIM, Kind.NOBODY, Kind.NOT, Kind.VICTIM)
_CLAUSE_EDGES = (Kind.MARK, Kind.AND, Kind.BUT, Kind.SO)


def heard(text: str, roster: Roster, speaker: Speaker) -> list[Term]:
    terms = _with_requests_granted(_with_slips_mended(terms_of(text, roster, speaker.vocabulary), speaker), speaker)
    terms = rephrased(terms, speaker)
    terms = _with_vague_verbs_settled(with_first_persons(_with_plain_verbs(terms, speaker)), speaker)
    terms = with_frame_settled(without_props(_with_votes_settled(terms, speaker), speaker), speaker)
    return with_pairs_joined(terms) if any(action.in_any_order for action in speaker.aimed_actions) else terms


def with_first_persons(terms: Sequence[Term]) -> list[Term]:
    """After "je", "I" or "voy a", a verb is as firm as one whose ending shows the first person."""
    return [
        replace(term, kind=Kind.FIRM) if term.kind is Kind.LOOSE and _follows_first_person(terms, index) else term
        for index, term in enumerate(terms)
    ]


def _follows_first_person(terms: Sequence[Term], verb: int) -> bool:
    intends = False
    for index in reversed(range(max(0, verb - _REACH), verb)):
        term = terms[index]
        if term.kind is Kind.SUBJECT:
            return True
        if intends and index and (terms[index - 1].kind, term.kind) == (Kind.ME, Kind.ORDINARY):
            continue  # "je m'en vais protéger"
        if term.kind not in _BETWEEN_SUBJECT_AND_VERB:
            return intends and term.kind in _CLAUSE_EDGES
        intends |= term.kind is Kind.INTENT
    return intends


def _with_slips_mended(terms: Sequence[Term], speaker: Speaker) -> list[Term]:
    """Right before a name, "protjeo" is a verb, and the "a" of "va a" marks the target."""
    mended = list(terms)
    for index, term in enumerate(terms):
        ahead = [near.kind for near in terms[index + 1 : index + 3]]
        if term.kind is Kind.INTENT and ahead[:1] == [Kind.NAME]:
            if fold(term.written).split()[-1] in speaker.vocabulary.object_markers:
                mended[index] = replace(term, kind=Kind.TO)
        elif term.kind is Kind.UNKNOWN and (ahead[:1] == [Kind.NAME] or ahead == [Kind.TO, Kind.NAME]):
            meaning = _misspelt_verb(fold(term.written), speaker)
            mended[index] = replace(term, kind=meaning.kind, actions=meaning.actions) if meaning else term
    return mended


def _misspelt_verb(word: str, speaker: Speaker) -> Meaning | None:
    """The ending must be right, since it tells who acts and when."""
    verbs = speaker.vocabulary.long_verbs
    word = word[:-1] if word[-1:] == word[-2:-1] else word
    near = process.extract(word, verbs.keys(), scorer=OSA.distance, score_cutoff=1)
    meanings = [verbs[verb] for verb, _, _ in near if len(word) > 5 and (verb[0], verb[-1]) == (word[0], word[-1])]
    is_sure = meanings and all(each.kind in (Kind.FIRM, Kind.LOOSE) and each.actions & speaker.own for each in meanings)
    return meanings[0] if is_sure else None


def _with_vague_verbs_settled(terms: Sequence[Term], speaker: Speaker) -> list[Term]:
    """For a seer "I see Ana" is an order, but "I see that Ana is dead" and "I see" are not."""
    settled = list(terms)
    for index, term in enumerate(terms):
        if term.kind is Kind.VAGUE:
            ahead = [near for near in terms[index + 1 : index + 5] if near.kind not in PADDING - {Kind.HIM}]
            has_pronoun = index > 0 and terms[index - 1].kind in (Kind.HIM, Kind.ARTICLE, Kind.ME)
            has_object = has_pronoun or (bool(ahead) and (ahead[0].kind in _OBJECTS or is_stranger(ahead[0])))
            is_meant = has_object and not term.actions.isdisjoint(speaker.own)
            settled[index] = replace(term, kind=Kind.LOOSE if is_meant else Kind.UNKNOWN)
    return settled


def _with_plain_verbs(terms: Sequence[Term], speaker: Speaker) -> list[Term]:
    """Turns "Ana dies" into "kill Ana", and "protegerme" into "proteger a mí"."""
    plain: list[Term] = []
    for index, term in enumerate(terms):
        if term.kind is Kind.REFLEXIVE:
            plain += [replace(term, kind=Kind.LOOSE), replace(term, kind=Kind.ME, actions=frozenset())]
        elif term.kind is not Kind.FATE:
            plain.append(term)
        elif (subject := _subject_at_end(plain)) is not None and term.actions & {*speaker.own, ANY_ACTION}:
            plain.insert(subject, replace(term, kind=Kind.LOOSE))
        elif term.actions & speaker.own and _names_next(terms[index + 1 : index + 4]):
            plain.append(replace(term, kind=Kind.LOOSE))
        else:
            plain.append(replace(term, kind=Kind.UNKNOWN, actions=frozenset()))
    return plain


def _names_next(ahead: Sequence[Term]) -> bool:
    kinds = [term.kind for term in ahead if term.kind not in (Kind.TO, Kind.FILLER, Kind.NOW) and term.written != ":"]
    return kinds[:1] == [Kind.NAME]


def _subject_at_end(terms: Sequence[Term]) -> int | None:
    for index in range(len(terms) - 1, max(-1, len(terms) - _REACH), -1):
        if terms[index].kind not in (Kind.NOW, Kind.FILLER) and terms[index].written not in (",", ":"):
            return index if terms[index].kind is Kind.NAME or is_stranger(terms[index]) else None
    return None


def _with_votes_settled(terms: Sequence[Term], speaker: Speaker) -> list[Term]:
    """A wolf's vote is his order, and a politician speaks of another's. Anyone else's belongs in the topic."""
    by_vote = frozenset(action.name for action in speaker.aimed_actions if action.is_vote)
    if any(term.kind is Kind.DAY for term in terms):
        by_vote = frozenset()
    names_two = sum(term.kind in (*_PERSONS, Kind.HIMSELF, Kind.ME) for term in terms) > 1
    settled = []
    for term in terms:
        if term.kind is Kind.WITHDRAWAL and by_vote:
            settled.append(replace(term, kind=Kind.FIRM, actions=frozenset({CANCEL.name})))
        elif term.kind in VERBS and VOTE in term.actions:
            of_another = term.actions & speaker.own if names_two and term.kind is Kind.LOOSE else None
            settled.append(replace(term, actions=by_vote or of_another or frozenset({VOTE})))
        else:
            settled.append(term)
    return settled


def _with_requests_granted(terms: Sequence[Term], speaker: Speaker) -> list[Term]:
    """The polite "could you protect Ana?" is no question."""
    granted: list[Term] = []
    is_request = False
    for index, term in enumerate(terms):
        if term.kind is Kind.REQUEST and index and [near.written for near in terms[index + 1 : index + 2]] == ["?"]:
            is_request = True  # "Follow Ana, would you?"
            granted.append(replace(term, kind=Kind.COURTESY))
        elif term.kind is Kind.REQUEST:
            verb = next((near for near in terms[index + 1 : index + 4] if near.kind not in PADDING | {Kind.ME}), term)
            is_request = verb.kind in (Kind.FIRM, Kind.LOOSE, Kind.VAGUE) and not verb.actions.isdisjoint(speaker.own)
            if is_request and granted and granted[-1].written == "¿":
                granted.pop()
            granted.append(replace(term, kind=Kind.SUBJECT if is_request else Kind.OTHERS))
        elif is_request and term.written in ("?", ".", "!", "\n"):
            granted.append(replace(term, written="."))
            is_request = False
        else:
            granted.append(term)
    return granted
