"""Finds the names that a post marks or votes for, and how its author stands to each."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import cached_property
from itertools import takewhile

from conteur.reading.clauses import PADDING, Clause, clauses_of, is_part_of_longer_name, target_after
from conteur.reading.names import Fit, Match
from conteur.reading.terms import Term
from conteur.reading.vocabulary import VOTE, Kind
from conteur.reading.votes.clauses import (
    AROUND_A_NAME,
    gives_a_reason,
    heads_a_count,
    hedges_its_sentence,
    is_a_name,
    is_anothers_words,
    is_asked,
    is_left_behind,
    is_spoken_to,
    takes_back,
    withdraws,
)
from conteur.reading.votes.marked_names import looks_like_a_handle
from conteur.reading.votes.paint import Painted
from conteur.reading.votes.talk import disclaims, promises, speaks_otherwise
from conteur.reading.words import Phrases


class Stance(Enum):
    DECLARED = auto()  # "voto a Ana"
    SINGLED_OUT = auto()  # The name alone is marked.
    UNSURE = auto()  # "ayer voté a Ana", "¿Ana?", "confío en Ana"
    ASIDE = auto()  # "... porque Ana miente"
    REFUSED = auto()  # "no voto a Ana"
    LEFT = auto()  # "retiro mi voto a Ana", "Ana --> ..."


@dataclass(frozen=True)
class Mention:
    term: Term
    stance: Stance
    run: int | None
    """The marked stretch that it is in."""
    clause: Clause


class Mentions:
    def __init__(self, paint: Painted, terms: Sequence[Term], talk: Phrases[str]) -> None:
        self._paint = paint
        self._talk = talk
        self.clauses = clauses_of(terms)
        self.hedged = {clause.sentence for clause in self.clauses if hedges_its_sentence(clause)}
        self.words_in: dict[int | None, list[Term]] = {}
        for term in terms:
            if term.kind is not Kind.MARK:
                self.words_in.setdefault(self.run_of(term), []).append(term)
        self._name_runs = {run for run, words in self.words_in.items() if run is not None and is_a_name(words)}
        self.found = list(self._find())

    @cached_property
    def _disclaimed(self) -> set[int]:
        return {clause.sentence for clause in self.clauses if disclaims(self._paint.text, clause.terms, self._talk)}

    def run_of(self, term: Term) -> int | None:
        return self._paint.run_of(term.start, term.end)

    def _find(self) -> Iterator[Mention]:
        last: Mention | None = None
        for position, clause in enumerate(self.clauses):
            target, stance = self._object_of_vote(position)
            is_listed = clause.has_only(AROUND_A_NAME | {Kind.UNKNOWN}) and is_a_name(clause.terms)
            previous, last = last, None
            for index, term in enumerate(clause.terms):
                run = self.run_of(term)
                is_next = last is not None and last.stance is Stance.LEFT and clause.terms[index - 1].kind is Kind.TO
                is_object = index == target or is_next or (is_listed and bool(previous))
                if not self._may_be_a_name(clause, index, is_object):
                    continue
                if is_part_of_longer_name(clause.terms, index) and self.run_of(clause.terms[index + 1]) == run:
                    written = self._paint.text[term.start : clause.terms[index + 1].end]
                    term = replace(term, written=written, who=Match(term.who.candidates, Fit.NEAR))
                if is_left_behind(clause, index) or self._is_unvoted(position, index):
                    own = Stance.LEFT
                elif is_next:
                    own = Stance.UNSURE if self._is_in_doubt(position) else Stance.DECLARED
                elif index == target:
                    own = stance
                elif last and last.term.end + 3 >= term.start and term.kind is Kind.NAME:
                    own = last.stance  # "Ana/Luis"
                elif is_listed and previous and self._continues(previous, clause, run):
                    own = Stance.DECLARED if clause.link is Kind.BUT else previous.stance
                elif run is not None:
                    own = self._stance_without_verb(position, index, run)
                else:
                    continue
                if own is Stance.SINGLED_OUT and self._is_said_to_be_no_vote(clause, term):
                    own = Stance.UNSURE
                last = Mention(term, own, run, clause)
                yield last

    def _is_said_to_be_no_vote(self, clause: Clause, name: Term) -> bool:
        is_disclaimed = not self._disclaimed.isdisjoint((clause.sentence, clause.sentence + 1))
        return is_disclaimed or heads_a_count(self._paint.text, name)

    def _is_unvoted(self, position: int, index: int) -> bool:
        clause = self.clauses[position]
        lead = [term.kind for term in clause.terms[:index] if term.kind not in (Kind.TO, Kind.OF, Kind.ARTICLE)]
        if lead or position == 0:
            return lead[-1:] == [Kind.WITHDRAWAL] and not clause.has(Kind.NOT)
        before = self.clauses[position - 1].terms[-1]
        gap = self._paint.text[before.end : clause.terms[0].start]
        return before.kind is Kind.WITHDRAWAL and gap.strip(" ") == ":"  # "Unvote: Ana"

    def _is_in_doubt(self, position: int) -> bool:
        clause = self.clauses[position]
        is_hedged = clause.sentence in self.hedged or clause.has(Kind.NOT, Kind.EARLIER, Kind.DONE, Kind.REPORTED)
        return is_hedged or clause.is_question

    def _is_taken_back(self, position: int, target: Term) -> bool:
        """By the next few clauses, as far as they are marked along with it."""
        run = self.run_of(target)
        following = self.clauses[position + 1 : position + 3]
        return run is not None and any(
            takes_back(each) for each in following if each.terms and self.run_of(each.terms[0]) == run
        )

    def _continues(self, previous: Mention, clause: Clause, run: int | None) -> bool:
        """As in "voto a Ana y a Luis", "no voto a Ana sino a Luis"."""
        if previous.stance is Stance.REFUSED:
            return clause.link in (Kind.BUT, Kind.AND, Kind.OR)
        is_joined = clause.link in (Kind.AND, Kind.OR) or (run is not None and run == previous.run)
        return previous.stance is Stance.DECLARED and is_joined and clause.link is not Kind.INSTEAD_OF

    def _may_be_a_name(self, clause: Clause, index: int, is_object: bool) -> bool:
        term = clause.terms[index]
        if term.kind is Kind.NAME or (term.kind is Kind.MYSELF and is_object and clause.verbs):
            return True
        if term.kind is Kind.NOBODY:
            return is_object and bool(clause.verbs) and self.run_of(term) is not None
        if term.kind not in (Kind.UNKNOWN, Kind.ROLE) or (index and clause.terms[index - 1].kind is Kind.NAME):
            return False
        run = self.run_of(term)
        if run is None:
            return is_object and term.written.istitle()
        if is_object:
            return looks_like_a_handle(term.written) or bool(clause.verbs)
        stands_alone = None not in self.words_in or (clause is self.clauses[-1] and len(clause.terms) == 1)
        follows_its_first_word = index > 0 and clause.terms[index - 1].kind is Kind.UNKNOWN
        is_first = not follows_its_first_word or self.run_of(clause.terms[index - 1]) != run
        return run in self._name_runs and is_first and (looks_like_a_handle(term.written) or stands_alone)

    def _object_of_vote(self, position: int) -> tuple[int | None, Stance]:
        clause = self.clauses[position]
        terms = clause.terms
        verbs = [index for index, term in enumerate(terms) if VOTE in term.actions]
        target = self._target_of(terms, verbs[-1]) if verbs else None
        if target is None:
            return None, Stance.UNSURE
        verb = terms[verbs[-1]]
        # What was unvoted before it, with no comma between, is not this verb's business.
        own = list(takewhile(lambda term: term.kind is not Kind.WITHDRAWAL, reversed(terms[: verbs[-1]])))[::-1]
        lead = [term.kind for term in own if term.kind not in PADDING and term.kind is not Kind.ME]
        if len(own) < verbs[-1]:
            lead = [kind for kind in lead if kind not in (Kind.NAME, Kind.TO)]
        if lead[-1:] == [Kind.NOT] or clause.link is Kind.INSTEAD_OF:
            return target, Stance.REFUSED
        is_past = verb.kind in (Kind.DONE, Kind.REPORTED) or Kind.EARLIER in lead
        is_question = is_asked(self._paint.text, self.clauses, position) if not lead else clause.is_question
        if is_past or is_question or Kind.NOT in lead or self._is_taken_back(position, terms[target]):
            return target, Stance.UNSURE
        is_a_threat = clause.sentence in self.hedged and promises(self._paint.text, [verb], self._talk)
        if is_a_threat or is_anothers_words(self.clauses, position):
            return target, Stance.UNSURE
        is_someone_else = verb.kind is Kind.LOOSE and bool(lead)
        if is_someone_else and not {Kind.NAME, Kind.OTHERS}.isdisjoint(lead[-3:]):
            return target, Stance.UNSURE  # "Paul vote contre Léa"
        is_hedged = clause.sentence in self.hedged or clause.has(Kind.DOUBT, Kind.LATER, Kind.HEARSAY)
        if is_hedged or is_someone_else:
            # Whoever marks the name and nothing else means it, however he hums and haws.
            is_meant = self.run_of(terms[target]) in self._name_runs and not clause.has(Kind.LATER)
            return target, Stance.SINGLED_OUT if is_meant else Stance.UNSURE
        return target, Stance.DECLARED

    def _target_of(self, terms: Sequence[Term], verb: int) -> int | None:
        """French and English need no word before the name, so the mark is all that shows a stranger's."""
        target = target_after(terms, verb)
        if target is not None or verb + 1 == len(terms):
            return target
        word = terms[verb + 1]
        is_set_off = looks_like_a_handle(word.written) or ":" in self._paint.text[terms[verb].end : word.start]
        return verb + 1 if word.kind is Kind.UNKNOWN and is_set_off and self.run_of(word) is not None else None

    def _stance_without_verb(self, position: int, index: int, run: int) -> Stance:
        clause = self.clauses[position]
        following = self.clauses[position + 1] if position + 1 < len(self.clauses) else None
        is_bare = clause.has_only(AROUND_A_NAME | {Kind.NOT})
        is_unvoted = clause.has(Kind.NOT) and any(VOTE in verb.actions for verb in clause.verbs)
        if clause.link is Kind.INSTEAD_OF or (is_bare and clause.has(Kind.NOT)):
            return Stance.REFUSED
        if clause.is_question or is_unvoted or withdraws(clause):
            return Stance.UNSURE
        if run in self._name_runs:
            is_addressed = is_spoken_to(self._paint.text, self.clauses, position, self._talk)
            is_meant = self._is_deliberate(clause, index) and not is_addressed
            return Stance.SINGLED_OUT if is_meant else Stance.UNSURE
        if clause.is_reason:
            return Stance.ASIDE
        ends_the_run = following is None or not following.terms or self.run_of(following.terms[0]) != run
        is_choice = following is not None and (following.link in (Kind.AND, Kind.OR) or gives_a_reason(following))
        is_greeted = self.words_in[run][0].kind is Kind.GREETING
        is_plain = is_bare and not is_greeted and clause.sentence not in self.hedged
        return Stance.SINGLED_OUT if is_plain and (ends_the_run or is_choice) else Stance.UNSURE

    def _is_deliberate(self, clause: Clause, index: int) -> bool:
        """Whether a name that alone is marked is the author's choice, rather than emphasis or another's deed."""
        term = clause.terms[index]
        if clause.verbs and clause.terms[0].kind is Kind.NAME and clause.terms[0].who != term.who:
            return False  # "Luis vota a Ana"
        before = list(takewhile(lambda each: each.kind is not Kind.NAME, reversed(clause.terms[:index])))[::-1]
        after = list(takewhile(lambda each: each.kind is not Kind.NAME, clause.terms[index + 1 :]))
        # In "Ana defiende a Luis" it is Luis who is defended.
        is_about_another = index + 1 + len(after) < len(clause.terms)
        if speaks_otherwise(self._paint.text, before, self._talk) or (
            not is_about_another and speaks_otherwise(self._paint.text, after, self._talk)
        ):
            return False
        return term.who.fit is Fit.WHOLE or not term.written.islower() or is_a_name(clause.terms)
