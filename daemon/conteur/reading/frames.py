"""Reads the frame of a whisper: what is left of the message once the text is cut out."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from conteur.game.actions import PASS, Action
from conteur.reading.clauses import Clause, clauses_of, is_part_of_longer_name
from conteur.reading.terms import VERBS, Term, is_stranger
from conteur.reading.vocabulary import ANY_ACTION, Kind
from conteur.reading.wishes import NAMING, Speaker

GAP = "\ufdd0"
"""Stands in a frame where the text was. Unicode keeps this character for a program's own use."""

_TOLD = (Kind.HEARSAY, Kind.MAY_I, Kind.EARLIER, Kind.DONE, Kind.REPORTED, Kind.TABLE_TALK)
_HEDGES = (Kind.NOT, Kind.IF, Kind.DOUBT, Kind.OR, Kind.LATER, Kind.NOBODY, Kind.CORRECTION, Kind.INSTEAD_OF)


def whisper_of(speaker: Speaker) -> Action | None:
    return next((action for action in speaker.aimed_actions if action.takes_text), None)


def with_frame_settled(terms: Sequence[Term], speaker: Speaker) -> list[Term]:
    """A text and one addressee make a whisper, whatever the verb: "una voz le llega a Ana: «...»"."""
    frame = [term for term in terms if term.written != GAP]
    action = whisper_of(speaker)
    if action is None or len(frame) == len(terms):
        return frame
    gap = next(term for term in terms if term.written == GAP)
    verb = replace(gap, kind=Kind.FIRM, actions=frozenset({action.name}))
    clauses = clauses_of(frame)
    if not clauses:
        return [verb]
    has_verb = any(term.kind in VERBS and action.name in term.actions for term in frame)
    names = _addressable(frame, speaker)
    if not names or any(_is_about_something_else(clause, action) for clause in clauses):
        return frame
    aimed = [name for name in names if _is_addressee(name, clauses, has_verb)]
    target = min(aimed or names, key=lambda name: abs(name.start - gap.start))
    others = [name for name in names if name.who != target.who]
    order = [verb, replace(gap, kind=Kind.TO), target]
    if aimed and not others and not _is_hedged(frame, target):
        return order
    # The grammar weighs a hedge beside words that it knows. Beside others, it is asked about.
    is_known = has_verb or all(clause.has_only(NAMING) for clause in clauses if target in clause.terms)
    follows_of = any(first.kind is Kind.OF and second is target for first, second in pairwise(frame))
    is_gossip = not aimed and (follows_of or bool(others))
    if is_gossip or (is_known and not _may_take_back(clauses[-1], gap)):
        return frame
    if is_known:
        return [replace(gap, kind=Kind.DOUBT), *order, *others]
    # As an unknown verb, whose question gives way to a language that does know the words.
    return [*(replace(gap, kind=kind) for kind in (Kind.NOW, Kind.UNKNOWN, Kind.TO)), target, *others]


def _is_about_something_else(clause: Clause, whisper: Action) -> bool:
    """A question, a report or another action. "Pass this to Ana" is no pass."""
    meant = {whisper.name, ANY_ACTION, *([PASS.name] if clause.has(Kind.TO) and clause.names else [])}
    return clause.is_question or clause.has(*_TOLD) or any(verb.actions.isdisjoint(meant) for verb in clause.verbs)


def _may_take_back(clause: Clause, gap: Term) -> bool:
    """As in "no lo mandes", after the text."""
    refuses = any(term.kind is Kind.NOT and term.start > gap.start for term in clause.terms)
    return refuses and not (clause.names or clause.is_reason)


def _addressable(frame: Sequence[Term], speaker: Speaker) -> list[Term]:
    """The names, less a signature and whoever is greeted."""
    words = [term for term in frame if term.written != ","]
    return [
        term
        for before, term in zip([None, *words], words, strict=False)
        if term.kind is Kind.NAME
        and term.who.key != speaker.key
        and not (before and before.kind in (Kind.GREETING, Kind.COURTESY))
    ]


def _is_addressee(name: Term, clauses: Sequence[Clause], has_verb: bool) -> bool:
    clause = next(clause for clause in clauses if any(term is name for term in clause.terms))
    lead = [term for term in clause.terms if term.end <= name.start and term.kind is not Kind.ARTICLE]
    kinds = [term.kind for term in lead]
    if clause.link is Kind.BECAUSE or kinds[-2:] in ([Kind.GREETING, Kind.TO], [Kind.COURTESY, Kind.TO]):
        return False
    if kinds[-1:] == [Kind.TO] or (lead and lead[-1].kind in VERBS):
        return True
    # "Al oído de Ana" needs a verb to tell it from gossip: "lo de Ana".
    return clause.has_only(NAMING) or (has_verb and kinds[-1:] == [Kind.OF])


def _is_hedged(frame: Sequence[Term], target: Term) -> bool:
    has_stranger = any(first.kind in (Kind.TO, Kind.AND) and is_stranger(second) for first, second in pairwise(frame))
    has_another = any(first.kind is Kind.AND and second.kind is Kind.TO for first, second in pairwise(frame))
    is_longer = is_part_of_longer_name(frame, frame.index(target))
    return has_stranger or has_another or is_longer or any(term.kind in _HEDGES for term in frame)
