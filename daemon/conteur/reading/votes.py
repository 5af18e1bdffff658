"""Reads a post as a vote: a name in red."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from typing import Literal

from conteur.reading.clauses import PADDING, Clause, clauses_of, is_part_of_longer_name, target_after
from conteur.reading.colours import Shade
from conteur.reading.names import Fit, Match, Roster
from conteur.reading.paint import Painted, as_tags_meant
from conteur.reading.paint import shaded as painted
from conteur.reading.spans import spans_of
from conteur.reading.terms import Term, terms_of
from conteur.reading.vocabulary import VOTE, Kind, Vocabulary

Flaw = Literal["unknown_name", "ambiguous_name", "several_names", "not_red", "broken_tag"]

_LONGEST_WRITTEN = 60
_AROUND_A_NAME = PADDING | {Kind.NAME, Kind.TO}


@dataclass(frozen=True)
class Voted:
    target: str


@dataclass(frozen=True)
class Withdrawn:
    """The author takes his vote back and gives no other."""


@dataclass(frozen=True)
class Spoiled:
    """A likely vote that cannot be counted. "ambiguous_name" with one candidate: it is unclear that it is a vote."""

    reason: Flaw
    written: str
    candidates: tuple[str, ...] = ()


Ballot = Voted | Withdrawn | Spoiled


def read_vote(html: str, roster: Roster, vocabulary: Vocabulary) -> Ballot | None:
    spans = spans_of(html)
    red = painted(spans, Shade.MARKED)
    post = _Post(red, roster, vocabulary)
    if ballot := post.coloured_vote():
        return ballot
    attempts: list[tuple[Flaw, Painted]] = [
        ("broken_tag", as_tags_meant(red.text, vocabulary.colour_tags)),
        ("broken_tag", painted(spans, Shade.UNKNOWN)),
        ("not_red", painted(spans, Shade.NEARLY)),
    ]
    for flaw, attempt in attempts:
        if attempt.runs and (spoiled := _Post(attempt, roster, vocabulary).failed_as(flaw)):
            return spoiled
    return post.uncoloured_vote()


class _Stance(Enum):
    DECLARED = auto()  # "voto a Ana"
    SINGLED_OUT = auto()  # The name alone is coloured.
    UNSURE = auto()  # "ayer voté a Ana", "¿Ana?", "Ana miente"
    ASIDE = auto()  # "... porque Ana miente"
    REFUSED = auto()  # "no voto a Ana"


@dataclass(frozen=True)
class _Mention:
    term: Term
    stance: _Stance
    is_coloured: bool


class _Post:
    def __init__(self, paint: Painted, roster: Roster, vocabulary: Vocabulary) -> None:
        self._paint = paint
        terms = terms_of(paint.text, roster, vocabulary, paint.covers)
        self._clauses = clauses_of(terms)
        self._hedged = {clause.sentence for clause in self._clauses if _hedges_its_sentence(clause)}
        self._words_in: dict[int | None, list[Term]] = {}
        for term in terms:
            if term.kind is not Kind.MARK:
                self._words_in.setdefault(self._run_of(term), []).append(term)
        self._name_runs = {run for run, words in self._words_in.items() if run is not None and _is_a_name(words)}
        self._mentions = list(self._find_mentions())

    def coloured_vote(self) -> Voted | Spoiled | None:
        declared = self._with(_Stance.DECLARED)
        chosen = [mention for mention in declared if mention.is_coloured] + self._with(_Stance.SINGLED_OUT)
        # Beside a real name, a coloured word that is nobody's is emphasis, unless the post says it is a vote.
        if any(mention.term.who.candidates for mention in chosen):
            chosen = [each for each in chosen if each.term.who.candidates or each.stance is _Stance.DECLARED]
        if not chosen:
            return self._doubtful_vote()
        chosen += [mention for mention in declared if not mention.is_coloured and mention.term.who.key]
        if len({mention.term.who.candidates for mention in chosen}) > 1:
            return _spoiled("several_names", chosen)
        who = chosen[0].term.who
        if who.key is None:
            return _spoiled("ambiguous_name" if len(who.candidates) > 1 else "unknown_name", chosen[:1])
        return Voted(who.key)

    def failed_as(self, flaw: Flaw) -> Spoiled | None:
        """The vote that it would have been, had this colour been red."""
        meant = [each for each in self._with(_Stance.DECLARED, _Stance.SINGLED_OUT) if each.is_coloured]
        if flaw == "broken_tag":
            meant = meant or [each for each in self._with(_Stance.UNSURE) if each.is_coloured]
        else:
            meant = [each for each in meant if each.term.who.candidates]
        return _spoiled(flaw, meant) if meant else None

    def uncoloured_vote(self) -> Withdrawn | Spoiled | None:
        if declared := self._with(_Stance.DECLARED):
            return _spoiled("not_red", declared)
        for clause in self._clauses:
            is_hedged = clause.is_question or clause.sentence in self._hedged
            if clause.has(Kind.WITHDRAWAL) and not is_hedged and not clause.has(Kind.NOT, Kind.DOUBT, Kind.EARLIER):
                return Withdrawn()
        return None

    def _doubtful_vote(self) -> Spoiled | None:
        unsure = [each for each in self._with(_Stance.UNSURE) if each.is_coloured and each.term.who.candidates]
        if not unsure or self._with(_Stance.DECLARED):
            return None
        is_one = len({mention.term.who.candidates for mention in unsure}) == 1
        return _spoiled("ambiguous_name" if is_one else "several_names", unsure)

    def _with(self, *stances: _Stance) -> list[_Mention]:
        return [mention for mention in self._mentions if mention.stance in stances]

    def _run_of(self, term: Term) -> int | None:
        """A name of which only a part is coloured counts as coloured."""
        run = self._paint.run_at(term.start)
        return self._paint.run_at(term.end - 1) if run is None else run

    def _find_mentions(self) -> Iterator[_Mention]:
        last: _Mention | None = None
        for position, clause in enumerate(self._clauses):
            following = self._clauses[position + 1] if position + 1 < len(self._clauses) else None
            target, stance = self._object_of_vote(clause)
            if stance is _Stance.DECLARED and any(map(_takes_back, self._same_colour_after(position))):
                stance = _Stance.UNSURE
            is_listed = clause.has_only(_AROUND_A_NAME | {Kind.UNKNOWN}) and _is_a_name(clause.terms)
            previous, last = last, None
            for index, term in enumerate(clause.terms):
                run = self._run_of(term)
                if not self._may_be_a_name(clause, index, is_object=index == target or (is_listed and bool(previous))):
                    continue
                if is_part_of_longer_name(clause.terms, index) and self._run_of(clause.terms[index + 1]) == run:
                    written = self._paint.text[term.start : clause.terms[index + 1].end]
                    term = replace(term, written=written, who=Match(term.who.candidates, Fit.NEAR))
                if index == target:
                    last = _Mention(term, stance, run is not None)
                elif last and last.term.end + 3 >= term.start and term.kind is Kind.NAME:
                    last = _Mention(term, last.stance, run is not None)  # "Ana/Luis"
                elif is_listed and previous and self._continues(previous, clause, run):
                    stance = _Stance.DECLARED if clause.link is Kind.BUT else previous.stance
                    last = _Mention(term, stance, run is not None)
                elif run is not None:
                    last = _Mention(term, self._stance_without_verb(clause, following, term, run), True)
                else:
                    continue
                yield last

    def _same_colour_after(self, position: int) -> list[Clause]:
        """The next few clauses, as far as they are in the same run as the start of this one."""
        run = self._run_of(self._clauses[position].terms[0])
        following = self._clauses[position + 1 : position + 3]
        return [each for each in following if run is not None and each.terms and self._run_of(each.terms[0]) == run]

    def _continues(self, previous: _Mention, clause: Clause, run: int | None) -> bool:
        """As in "voto a Ana y a Luis", "no voto a Ana sino a Luis"."""
        if previous.stance is _Stance.REFUSED:
            return clause.link in (Kind.BUT, Kind.AND, Kind.OR)
        is_joined = clause.link in (Kind.AND, Kind.OR) or (run is not None and run == self._run_of(previous.term))
        return previous.stance is _Stance.DECLARED and is_joined and clause.link is not Kind.INSTEAD_OF

    def _may_be_a_name(self, clause: Clause, index: int, is_object: bool) -> bool:
        term = clause.terms[index]
        if term.kind is Kind.NAME or (term.kind is Kind.MYSELF and is_object and clause.verbs):
            return True
        if term.kind not in (Kind.UNKNOWN, Kind.ROLE) or (index and clause.terms[index - 1].kind is Kind.NAME):
            return False
        run = self._run_of(term)
        if run is None:
            return is_object and term.written.istitle()
        if is_object:
            return term.written.istitle() or bool(clause.verbs)
        stands_alone = None not in self._words_in
        follows_its_first_word = index > 0 and clause.terms[index - 1].kind is Kind.UNKNOWN
        is_first = not follows_its_first_word or self._run_of(clause.terms[index - 1]) != run
        return run in self._name_runs and is_first and (term.written.istitle() or stands_alone)

    def _object_of_vote(self, clause: Clause) -> tuple[int | None, _Stance]:
        terms = clause.terms
        verbs = [index for index, term in enumerate(terms) if VOTE in term.actions]
        if not verbs:
            return None, _Stance.UNSURE
        verb = verbs[-1]
        target = target_after(terms, verb)
        if target is None:
            return None, _Stance.UNSURE
        lead = [term.kind for term in terms[:verb] if term.kind not in PADDING and term.kind is not Kind.ME]
        if lead[-1:] == [Kind.NOT] or clause.link is Kind.INSTEAD_OF:
            return target, _Stance.REFUSED
        is_someone_else = terms[verb].kind is Kind.LOOSE and bool(lead)
        is_past = terms[verb].kind in (Kind.DONE, Kind.REPORTED) or Kind.EARLIER in lead
        if is_past or clause.is_question or Kind.NOT in lead:
            return target, _Stance.UNSURE
        is_hedged = clause.sentence in self._hedged or clause.has(Kind.DOUBT, Kind.LATER, Kind.HEARSAY)
        if is_hedged or is_someone_else:
            # Whoever colours the name and nothing else means it, however he hums and haws.
            return target, _Stance.SINGLED_OUT if self._run_of(terms[target]) in self._name_runs else _Stance.UNSURE
        return target, _Stance.DECLARED

    def _stance_without_verb(self, clause: Clause, following: Clause | None, term: Term, run: int) -> _Stance:
        is_bare = clause.has_only(_AROUND_A_NAME | {Kind.NOT})
        is_unvoted = clause.has(Kind.WITHDRAWAL) or (
            clause.has(Kind.NOT) and any(VOTE in v.actions for v in clause.verbs)
        )
        lead = [before.kind for before in clause.terms if before.end <= term.start][-2:]
        is_withdrawn = lead in ([Kind.WITHDRAWAL, Kind.TO], [Kind.WITHDRAWAL, Kind.OF])
        if is_withdrawn or clause.link is Kind.INSTEAD_OF or (is_bare and clause.has(Kind.NOT)):
            return _Stance.REFUSED
        if clause.is_question or is_unvoted:
            return _Stance.UNSURE
        if run in self._name_runs:
            return _Stance.SINGLED_OUT if _is_deliberate(clause, term) else _Stance.UNSURE
        if clause.is_reason:
            return _Stance.ASIDE
        ends_the_run = following is None or not following.terms or self._run_of(following.terms[0]) != run
        is_choice = following is not None and (following.link in (Kind.AND, Kind.OR) or _gives_a_reason(following))
        is_greeted = self._words_in[run][0].kind is Kind.GREETING
        is_plain = is_bare and not is_greeted and clause.sentence not in self._hedged
        return _Stance.SINGLED_OUT if is_plain and (ends_the_run or is_choice) else _Stance.UNSURE


def _hedges_its_sentence(clause: Clause) -> bool:
    """A condition, or the "dice:" before someone else's words."""
    return len(clause.terms) > 1 and (clause.has(Kind.IF) or clause.terms[-1].kind is Kind.HEARSAY)


def _is_a_name(words: Sequence[Term]) -> bool:
    """Whether these words are names, or a word or two that could be one, and nothing else."""
    kinds = [word.kind for word in words]
    rest = [index for index, kind in enumerate(kinds) if kind not in _AROUND_A_NAME | {Kind.AND, Kind.OR}]
    if Kind.GREETING in kinds[:1]:
        return False
    if Kind.NAME in kinds:
        return all(
            index > 0 and kinds[index - 1] is Kind.NAME and is_part_of_longer_name(words, index - 1) for index in rest
        )
    return 0 < len(rest) <= 2 and all(kinds[index] in (Kind.UNKNOWN, Kind.ROLE) for index in rest)


def _is_deliberate(clause: Clause, term: Term) -> bool:
    """Whether a name that alone is coloured is the author's choice, rather than emphasis or another's deed."""
    if clause.verbs and clause.terms[0].kind is Kind.NAME and clause.terms[0].who != term.who:
        return False  # "Luis vota a Ana"
    return term.who.fit is Fit.WHOLE or not term.written.islower() or _is_a_name(clause.terms)


def _gives_a_reason(clause: Clause) -> bool:
    """A "porque miente" or a "por mentirosa"."""
    return clause.is_reason or [term.kind for term in clause.terms[:2]] == [Kind.TO, Kind.UNKNOWN]


def _takes_back(clause: Clause) -> bool:
    """A "bueno, no" or an "es broma" on its own."""
    doubts = {Kind.NOT, Kind.DOUBT}
    return clause.has(*doubts) and clause.has_only(PADDING | doubts)


def _spoiled(flaw: Flaw, mentions: Sequence[_Mention]) -> Spoiled:
    written = ", ".join(dict.fromkeys(" ".join(mention.term.written.split()) for mention in mentions))
    if len(written) > _LONGEST_WRITTEN:
        written = written[: _LONGEST_WRITTEN - 1] + "…"
    return Spoiled(flaw, written, tuple(dict.fromkeys(key for each in mentions for key in each.term.who.candidates)))
