"""Weighs what the clauses of a message ask for: one move, a question back, or talk."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from conteur.reading.challenges.answers import answer_claims
from conteur.reading.challenges.candidates import case_of
from conteur.reading.challenges.clauses import HARMLESS, Clause, clauses_of, only
from conteur.reading.challenges.declarations import declaration_claims
from conteur.reading.challenges.lexicon import NATURES, SIGNS, Kind, load_lexicons
from conteur.reading.challenges.moves import Claim, Move, Reason, UnclearMove
from conteur.reading.challenges.signs import sign_claims
from conteur.reading.challenges.talk import is_chatter, question_about
from conteur.reading.challenges.terms import Tagger, Term, tokens_of
from conteur.reading.names import Roster
from conteur.reading.odds import MOST_WORDS, TALK, Case, judge
from conteur.reading.words import LONGEST_MESSAGE

# Each word is weighed against its clause, and each verb against each ability, so both are bounded.
LONGEST_CLAUSE = 120
MOST_ABILITY_MENTIONS = 30


def read_move(
    text: str, roster: Roster, abilities: Sequence[str], sender: str, extra: Path | None = None
) -> Move | UnclearMove | None:
    """None is talk. `sender` is a key of the roster, and `abilities` are the names on his sheet."""
    parsed, case = parse_move(text, roster, abilities, sender, extra)
    if case is None:
        return parsed
    judgement = judge(case)
    if isinstance(judgement.meaning, Move):
        return judgement.meaning
    if judgement.meaning == TALK:
        return None
    if isinstance(parsed, UnclearMove) and (parsed.options or parsed.reason != "unsure"):
        return parsed
    likely = (move for move in (parsed, *judgement.likely) if isinstance(move, Move))
    return UnclearMove("unsure", tuple(dict.fromkeys(likely)))


def parse_move(
    text: str, roster: Roster, abilities: Sequence[str], sender: str, extra: Path | None = None
) -> tuple[Move | UnclearMove | None, Case | None]:
    """What the grammar alone finds, and the case for the odds if they have a say."""
    if len(text) > LONGEST_MESSAGE:
        return UnclearMove("too_long"), None
    versions = likeliest_terms(text, roster, abilities, sender, extra)
    parsed = _read_any(versions, roster, abilities, sender)
    # One word leaves nothing to weigh.
    return parsed, case_of(versions[0], parsed) if 1 < len(versions[0]) <= MOST_WORDS else None


def likeliest_terms(
    text: str, roster: Roster, abilities: Sequence[str], sender: str, extra: Path | None = None
) -> list[list[Term]]:
    """The text as it reads in the language that fits it best, or in each of those that fit equally."""
    tokens = tokens_of(text)
    versions = [Tagger(lexicon, roster, abilities, sender).terms(tokens) for lexicon in load_lexicons(extra)]
    best = max(map(_known_letters, versions))
    return [terms for terms in versions if _known_letters(terms) == best]


def _read_any(
    versions: Sequence[Sequence[Term]], roster: Roster, abilities: Sequence[str], sender: str
) -> Move | UnclearMove | None:
    if reading := next(filter(None, (_read(terms, roster, abilities, sender) for terms in versions)), None):
        return reading
    questions = [question_about(clauses_of(terms)) for terms in versions]
    # Where no language fits better than another, the one that knows it for talk is believed.
    return next((each for each in questions if each and (each.options or all(questions))), None)


def _known_letters(terms: Sequence[Term]) -> int:
    """How well a language fits. Long words tell more than short ones, which languages share."""
    return sum(3 * (term.words - 1) + len(term.written) for term in terms if term.kind not in (Kind.UNKNOWN, Kind.MARK))


def _read(terms: Sequence[Term], roster: Roster, abilities: Sequence[str], sender: str) -> Move | UnclearMove | None:
    clauses = clauses_of(terms)
    mentions = sum(term.kind is Kind.ABILITY for term in terms)
    if mentions > MOST_ABILITY_MENTIONS or any(len(clause.terms) > LONGEST_CLAUSE for clause in clauses):
        return UnclearMove("too_long")
    claims = [*sign_claims(clauses), *answer_claims(clauses), *declaration_claims(clauses, roster, sender)]
    claims.sort(key=lambda claim: claim.position)
    firm = [claim for claim in claims if not claim.is_faint]
    if not firm:
        claims = [claim for claim in claims if not is_chatter(claim, clauses)]
        return _question(claims[0].doubt or "unsure", claims, abilities) if claims else None
    corrections = [term.position for term in terms if term.kind in (Kind.CORRECTION, Kind.WAIT)]
    corrections += _lone_noes(terms, clauses)
    standing = _standing(firm, corrections)
    doubt = next((claim.doubt for claim in standing if claim.doubt), None)
    if doubt := doubt or _afterthought(standing, claims, corrections, clauses):
        return _question(doubt, standing, abilities)
    moves = _merged(standing)
    return moves[0] if len(moves) == 1 else _question("several_moves", standing, abilities)


def _lone_noes(terms: Sequence[Term], clauses: Sequence[Clause]) -> list[int]:
    """A "no" that negates no other word takes back what came before."""
    negating = {term.position for clause in clauses for term in clause.terms}
    return [term.position for term in terms if term.kind is Kind.NOT and term.position not in negating]


def _standing(claims: list[Claim], corrections: list[int]) -> list[Claim]:
    """Without those that the sender took back further on."""
    last = claims[-1]
    turn = max((position for position in corrections if position < last.position), default=-1)
    later = [claim for claim in claims if claim.position > turn]
    replaced = {_family(claim.move) for claim in later}
    standing = [claim for claim in claims if claim.position <= turn and _family(claim.move) not in replaced] + later
    # "J'annule pierre, je joue papier" is a throw.
    if last.move.action != "cancel":
        cancel = max((claim.position for claim in claims if claim.move.action == "cancel"), default=-1)
        return [claim for claim in standing if claim.position > cancel]
    return standing


def _family(move: Move) -> str:
    return move.action if move.action in ("declare", "throw", "cancel") else "answer"


def _afterthought(
    standing: list[Claim], claims: list[Claim], corrections: list[int], clauses: Sequence[Clause]
) -> Reason | None:
    """A reason to doubt a move that is clear in itself."""
    end = standing[-1].position
    later = [clause for clause in clauses if clause.terms and clause.terms[0].position > end]
    if any(clause.link is Kind.ONLY_IF for clause in clauses):
        return "condition"
    if standing[-1].move.action == "cancel":
        # Whoever withdraws a move may well go on to say that he is still thinking.
        later = [clause for clause in later if not clause.has(Kind.WAIT)]
        waits = {term.position for clause in clauses for term in clause.terms if term.kind is Kind.WAIT}
        corrections = [position for position in corrections if position not in waits]
    if any(clause.has(Kind.WAIT) for clause in later):
        return "condition"
    if standing[-1].move.action == "pass" or any(clause.has(Kind.KEEP) for clause in clauses):
        later = [clause for clause in later if clause.link is not Kind.PURPOSE]  # Points are kept "for later".
    for clause in later:
        is_bare = only(clause.terms, HARMLESS | {Kind.DOUBT})
        if clause.link is Kind.OR or (is_bare and clause.has(Kind.DOUBT)):
            return "condition"
    if later and later[0].link is Kind.IF and not any(clause.is_asked for clause in later):
        is_whole_sentence = all(clause.sentence != later[0].sentence for clause in later[1:])
        if is_whole_sentence and sum(clause.sentence == later[0].sentence for clause in clauses) == 1:
            return "condition"
    if any(position > end for position in corrections):
        return "unsure"
    moves = {claim.move for claim in standing}
    if any(claim.doubt == "negation" and claim.move in moves and claim.position > end for claim in claims):
        return "negation"
    families = {_family(move) for move in moves}
    for claim in claims:
        if claim.is_faint and claim.doubt == "unsure":
            is_rival = claim.position > end and _family(claim.move) in families and claim.move not in moves
            if is_rival or (claim.move.nature and families == {"throw"}):
                return "unsure"
    return None


def _merged(claims: Sequence[Claim]) -> list[Move]:
    """The distinct moves. A sign goes with the declaration or the retest that it comes with."""
    moves = list(dict.fromkeys(claim.move for claim in claims))
    throws = [move for move in moves if move.action == "throw"]
    others = [move for move in moves if move.action != "throw"]
    if len(throws) == 1 and others and all(move.action in ("declare", "retest") for move in others):
        return [replace(move, sign=throws[0].sign) for move in others]
    return moves


def _question(reason: Reason, claims: Sequence[Claim], abilities: Sequence[str]) -> UnclearMove:
    options = [option for move in _merged(claims) for option in _completions(move, abilities)]
    return UnclearMove(reason, () if reason in ("negation", "unknown_name") else tuple(dict.fromkeys(options)))


def _completions(move: Move, abilities: Sequence[str]) -> list[Move]:
    """Every option is a whole move, ready to be played if the sender picks it."""
    if move.action == "throw" and not move.sign:
        return [replace(move, sign=sign) for sign in SIGNS]
    if move.action == "declare" and not move.nature:
        return [replace(move, nature=nature) for nature in NATURES]
    if move.action in ("retest", "counter") and not move.ability:
        return [replace(move, ability=ability) for ability in abilities]
    return [move]
