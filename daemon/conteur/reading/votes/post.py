"""Settles what the names in a post amount to."""

from collections.abc import Iterable
from dataclasses import replace

from conteur.reading.names import Roster
from conteur.reading.terms import terms_of
from conteur.reading.vocabulary import VOTE, Kind, Vocabulary
from conteur.reading.votes.ballots import Ballot, Flaw, Named, Spoiled, Withdrawn, ballot_for, question_about, spoiled
from conteur.reading.votes.clauses import AROUND_A_NAME, withdraws
from conteur.reading.votes.marked_names import with_marked_names
from conteur.reading.votes.mentions import Mention, Mentions, Stance
from conteur.reading.votes.paint import Painted


class PaintedPost:
    def __init__(self, paint: Painted, roster: Roster, vocabulary: Vocabulary, *, is_emphasis: bool = False) -> None:
        """`is_emphasis` says that people use this mark all the time, with no thought of voting."""
        terms = terms_of(paint.text, roster, vocabulary, paint.covers)
        named = with_marked_names(terms, paint, roster, in_prose=not is_emphasis)
        self._post = Mentions(paint, named, vocabulary.vote_talk)
        self._choices = {self._post.run_of(term) for term in terms if term.kind is Kind.OR}
        self._mentions = self._less_the_unvoted(self._post.found)
        if is_emphasis:
            self._mentions = self._less_emphasis()

    def marked_vote(self) -> Ballot | None:
        declared = self._with(Stance.DECLARED)
        chosen = self._marked(Stance.DECLARED, Stance.SINGLED_OUT)
        # Beside a real name, a marked word that is nobody's is emphasis, unless the post says it is a vote.
        if any(each.term.kind is Kind.NAME for each in chosen):
            chosen = [each for each in chosen if each.term.kind is Kind.NAME or self._is_voted_for(each)]
        # "FoS: Ana", beside a declared vote, is no second one.
        if any(each.stance is Stance.DECLARED for each in chosen):
            chosen = [each for each in chosen if self._is_voted_for(each) or each.term.who.why != "doubtful"]
        if chosen:
            unmarked = [each for each in declared if each.run is None and each.term.who.key]
            return ballot_for(_named([*chosen, *unmarked]))
        # A marked name that does not count must not pass in silence: others will take it for a vote.
        unsure = [each for each in self._marked(Stance.UNSURE, Stance.REFUSED) if each.term.kind is Kind.NAME]
        return question_about(_named(unsure)) if unsure and not declared else None

    def failed_as(self, flaw: Flaw) -> Spoiled | None:
        """The vote that it would have been, had this been the marker."""
        meant = self._marked(Stance.DECLARED, Stance.SINGLED_OUT)
        if flaw == "broken_tag":
            meant = meant or self._marked(Stance.UNSURE)
        else:
            meant = [each for each in meant if each.term.kind is Kind.NAME]
        return spoiled(flaw, _named(meant)) if meant else None

    def unmarked_vote(self) -> Withdrawn | Spoiled | None:
        if declared := self._with(Stance.DECLARED):
            return spoiled("not_red", _named(declared))
        for clause in self._post.clauses:
            if withdraws(clause) and not clause.is_question and clause.sentence not in self._post.hedged:
                return Withdrawn()
        return None

    def _with(self, *stances: Stance) -> list[Mention]:
        return [mention for mention in self._mentions if mention.stance in stances]

    def _marked(self, *stances: Stance) -> list[Mention]:
        return [mention for mention in self._with(*stances) if mention.run is not None]

    def _is_voted_for(self, mention: Mention) -> bool:
        return mention.stance is Stance.DECLARED or mention.clause.link is Kind.OR or mention.run in self._choices

    def _less_the_unvoted(self, mentions: list[Mention]) -> list[Mention]:
        """A marked "unvote" casts doubt on the votes above it, unless it names someone else."""
        bare = [clause.terms[0] for clause in self._post.clauses if withdraws(clause) and not clause.names]
        last = max((term.start for term in bare if self._post.run_of(term) is not None), default=0)
        left = {each.term.who.candidates: each.term.start for each in mentions if each.stance is Stance.LEFT}
        if any(start > last for start in left.values()):
            last = 0
        if len(left) > 1:
            # Nobody leaves two votes at once: "Ana -> Luis, Marta -> Luis" is a count of the others' votes.
            last = max(last, *(each.clause.terms[-1].end for each in mentions if each.stance is Stance.LEFT))
        return [
            replace(each, stance=Stance.UNSURE)
            if each.stance in (Stance.DECLARED, Stance.SINGLED_OUT)
            and each.term.start < max(last, left.get(each.term.who.candidates, 0))
            else each
            for each in mentions
        ]

    def _less_emphasis(self) -> list[Mention]:
        """What remains is marked along with a word for voting, is said to be a vote, or closes the post."""
        voting = {run for run, words in self._post.words_in.items() if any(VOTE in word.actions for word in words)}
        said = [each for each in self._mentions if each.stance is Stance.DECLARED or each.run in voting]
        if any(each.run is not None and each.stance is Stance.DECLARED for each in said):
            return said
        return said + [each for each in self._marked(Stance.SINGLED_OUT) if self._closes_the_post(each)]

    def _closes_the_post(self, mention: Mention) -> bool:
        if mention.term.kind is not Kind.NAME:
            return False
        if any(VOTE in verb.actions for verb in mention.clause.verbs):
            return True
        if mention.term.written.startswith("@"):
            return False
        last = self._post.clauses[-1]
        is_choice = last.link is Kind.OR and mention.clause is self._post.clauses[-2:][0]
        return (mention.clause is last or is_choice) and mention.clause.has_only(AROUND_A_NAME)


def _named(mentions: Iterable[Mention]) -> list[Named]:
    return [(mention.term.written, mention.term.who) for mention in mentions]
