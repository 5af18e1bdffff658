"""A verb that is not the sender's says what to do to a player, and his role must not say otherwise: "echa a Diego"."""

from conteur.reading.clauses import PADDING, Clause, clauses_of
from conteur.reading.hearing import heard
from conteur.reading.master.grammar import load_grammar
from conteur.reading.master.lines import Reader
from conteur.reading.names import Roster
from conteur.reading.readings import Ordered
from conteur.reading.vocabulary import ANY_ACTION, Kind
from conteur.reading.wishes import Speaker

_SANCTIONS = ("kill", "replace", "card", "pardon", "excuse", "drop", "vote", "void")
_FIRST_PERSON = ("o", "ré")


def has_foreign_verb(text: str, order: Ordered, roster: Roster, speaker: Speaker) -> bool:
    terms = heard(text, roster, speaker)
    if not order.targets or any(term.actions & {order.action, ANY_ACTION} for term in terms):
        return False
    if any(_is_bare_command(clause, order) for clause in clauses_of(terms)):
        return True
    as_master = Reader(load_grammar(), lambda name: roster.match(name).key is not None)
    return any(line.is_clear and line.intent in _SANCTIONS for line in as_master.lines(text))


def _is_bare_command(clause: Clause, order: Ordered) -> bool:
    """One unknown word and then the target. What he says that he does himself is left to the odds: "amurallo a Ana"."""
    said = [term for term in clause.terms if term.kind not in PADDING | {Kind.TO}]
    if len(said) != 2 or clause.has(Kind.SUBJECT) or said[0].written.casefold().endswith(_FIRST_PERSON):
        return False
    return said[0].kind is Kind.UNKNOWN and said[1].who.key in order.targets
