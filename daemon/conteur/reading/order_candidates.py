"""Lists every order that a message could be, for the odds to weigh."""

from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations

from conteur.game.actions import Action
from conteur.reading.names import Roster
from conteur.reading.odds import ASK, TALK, Candidate, Case, Word
from conteur.reading.readings import Ordered, Reading, Unclear, orders_in
from conteur.reading.terms import Term, is_stranger
from conteur.reading.vocabulary import Kind
from conteur.reading.wishes import Speaker

_MOST_MENTIONS = 8
_SHORTEST_GUESS = 3
_VETOES = ("negation", "unknown_name", "ambiguous_name", "not_your_action", "several_actions")


@dataclass(frozen=True)
class _Mention:
    place: int
    key: str | None
    """None for a name that is nobody's, or several players'."""
    evidence: str


def case_of(terms: Sequence[Term], parsed: Reading, roster: Roster, speaker: Speaker) -> Case:
    mentions = [each for place, term in enumerate(terms) if (each := _mention(place, term, roster, speaker))]
    mentions = sorted(mentions, key=lambda mention: terms[mention.place].kind is not Kind.NAME)[:_MOST_MENTIONS]
    mentions.sort(key=lambda mention: mention.place)
    candidates = [Candidate(ASK), Candidate(TALK)]
    for action in filter(None, map(speaker.action, sorted(speaker.own))):
        candidates += _candidates(action, mentions, parsed)
    if isinstance(parsed, Ordered) and all(
        candidate.meaning != comparable(parsed, speaker) for candidate in candidates
    ):
        candidates.append(Candidate(comparable(parsed, speaker), parsed.action, notes=("agrees", "unanchored")))
    people = {mention.key for mention in mentions if terms[mention.place].kind is Kind.NAME}
    notes = (
        parsed.reason if isinstance(parsed, Unclear) else type(parsed).__name__,
        "implied" if speaker.menu.implied else "to be named" if speaker.can_aim else "powerless",
        f"people {min(3, len(people))}",
        f"options {min(2, len(orders_in(parsed)))}",
        *(f"names {mention.evidence}" for mention in mentions),
    )
    words, is_vetoed = tuple(_word(term, speaker) for term in terms), notes[0] in _VETOES
    return Case(words, tuple(candidates), comparable(parsed, speaker), notes, is_vetoed)


def comparable(reading: Reading, speaker: Speaker) -> Hashable:
    if not isinstance(reading, Ordered):
        return ASK if isinstance(reading, Unclear) else TALK
    action = speaker.action(reading.action)
    return Ordered(reading.action, tuple(sorted(reading.targets))) if action and action.in_any_order else reading


def _word(term: Term, speaker: Speaker) -> Word:
    if term.kind is Kind.NAME:
        return Word("", "sender" if term.who.key == speaker.key else "name" if term.who.key else "doubtful")
    is_foreign = term.actions and term.actions.isdisjoint(speaker.own | {"any"})
    return Word(term.written, f"foreign_{term.kind}" if is_foreign else term.kind, term.actions)


def _mention(place: int, term: Term, roster: Roster, speaker: Speaker) -> _Mention | None:
    case = "capital" if term.written[:1].isupper() else "small"
    if term.kind is Kind.NAME:
        who = "sender" if term.who.key == speaker.key else term.who.fit.name if term.who.key else "doubtful"
        return _Mention(place, term.who.key, f"{who} {case}")
    if term.who.key:
        return _Mention(place, term.who.key, f"also a word {case}")
    if term.kind in (Kind.ME, Kind.MYSELF):
        return _Mention(place, speaker.key, term.kind)
    if term.kind in (Kind.UNKNOWN, Kind.ORDINARY, Kind.ROLE) and len(term.written) >= _SHORTEST_GUESS:
        guess = roster.match(term.written)
        if guess.key:
            return _Mention(place, guess.key, f"guessed {guess.fit.name} {term.kind} {case}")
    return _Mention(place, None, "stranger") if place and is_stranger(term) else None


def _candidates(action: Action, mentions: Sequence[_Mention], parsed: Reading) -> Iterator[Candidate]:
    choices: list[tuple[_Mention, ...]] = list(combinations(mentions, action.targets))
    if action.targets == 2 and not action.in_any_order:
        choices += [choice[::-1] for choice in choices]
    if action.target_is_optional:
        choices.append(())
    for choice in choices:
        keys = tuple(mention.key for mention in choice if mention.key)
        if len(set(keys)) < len(keys):
            continue
        ways = [Ordered(action.name, keys), *([Ordered(action.name, keys[::-1])] if action.in_any_order else [])]
        is_whole = len(keys) == len(choice) and not action.takes_text
        is_misspelt = action.is_final and any("TYPO" in mention.evidence for mention in choice)
        standing = "agrees" if parsed in ways else "offered" if any(way in orders_in(parsed) for way in ways) else "new"
        order = min(ways, key=lambda way: way.targets)
        yield Candidate(
            order if is_whole and not is_misspelt else ASK,
            action.name,
            tuple(mention.place for mention in choice),
            (standing, *(mention.evidence for mention in choice)),
        )
