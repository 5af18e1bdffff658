"""Reads the votes of a post where a prefix marks them."""

import re
from functools import cache

from conteur.reading.clauses import clauses_of
from conteur.reading.names import Match, Roster
from conteur.reading.terms import terms_of
from conteur.reading.vocabulary import Kind, Vocabulary
from conteur.reading.votes.ballots import Ballot, Named, Withdrawn, ballot_for, question_about, spoiled
from conteur.reading.votes.prefixes import prefixed_in

_LONGEST_LEAD = 80
_MOST_LINES = 10
"""More different votes than this are a list, and not worth the time that matching each would take."""
_ARROW = re.compile(r"[-=]>|[→➡]")
_SENTENCE_END = re.compile(r"(?<=[.!;,]) ")
_ASKED = re.compile(r"[^.,;!?]*\?[?! ]*")
_HEDGES = (Kind.NOT, Kind.IF, Kind.HEARSAY, Kind.EARLIER, Kind.REPORTED)


def prefixed_vote(text: str, prefix: str, roster: Roster, vocabulary: Vocabulary) -> Ballot | None:
    @cache
    def target_in(line: str) -> Named:
        written = " ".join(_ARROW.split(line)[-1].split())
        who = roster.match_vote(written)
        if who.why == "too_long":
            written = _SENTENCE_END.split(written, maxsplit=1)[0]
            who = roster.match_vote(written)
        return written or prefix, who

    meant: list[str] = []
    unsure: list[str] = []
    is_withdrawn = False
    done = 0
    for each in prefixed_in(text, prefix):
        lead = text[max(done, each.start - _LONGEST_LEAD) : each.start].rpartition("\n")[2]
        line, done = text[each.target_start : each.end], each.end
        is_hedged = bool(lead.strip()) and _hedges(lead, roster, vocabulary)
        if not each.withdraws:
            (unsure if is_hedged or _ASKED.fullmatch(line) else meant).append(line)
        elif not is_hedged:
            meant, is_withdrawn = [], True
    if len({*meant, *unsure}) > _MOST_LINES:
        return spoiled("several_names", [(line, Match()) for line in (*meant, *unsure)])
    if meant:
        return ballot_for([target_in(line) for line in meant])
    if doubted := [target for target in map(target_in, unsure) if target[1].candidates]:
        return question_about(doubted)
    return Withdrawn() if is_withdrawn else None


def _hedges(lead: str, roster: Roster, vocabulary: Vocabulary) -> bool:
    """Whether the words just before the prefix make it a refusal, a condition or someone else's vote."""
    clauses = clauses_of(terms_of(lead, roster, vocabulary))
    if not clauses or not clauses[-1].terms or lead.rstrip().endswith((".", "!", "?")):
        return False
    last = clauses[-1]
    if any(clause.has(Kind.IF) for clause in clauses if clause.sentence == last.sentence):
        return True
    runs_on = not lead.rstrip().endswith((",", ";", ":"))
    is_anothers = any(term.kind is Kind.NAME for term in last.terms[-2:]) and lead.rstrip()[-2:-1] in ("'", "’")
    return last.terms[-1].kind is Kind.HEARSAY or (runs_on and (last.has(*_HEDGES) or is_anothers))
