"""Cuts out the text that an order carries, such as a whisper, so that nothing in it is read as an order."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from conteur.game.actions import Action
from conteur.reading.clauses import PADDING
from conteur.reading.terms import Term
from conteur.reading.vocabulary import Kind
from conteur.reading.wishes import NAMING, Speaker
from conteur.reading.words import Token, tokenize

_QUOTES = {'"': '"', "«": "»", "“": "”", "'": "'", "‘": "’"}
_OPENERS = set(":,.;\n-–—")
_CLAUSE_ENDS = set(",.;:!?\n")
_AFTER_A_QUOTE = {Kind.MARK, Kind.TO, Kind.AND, Kind.OR, Kind.BUT, Kind.IF, Kind.GREETING, Kind.COURTESY, Kind.NOW}
_BEFORE_THE_VERB = PADDING | {Kind.NAME, Kind.ROLE, Kind.TO, Kind.THAT, Kind.NOT, Kind.MARK}
_MOST_VERBS_TRIED = 5


@dataclass(frozen=True)
class Dictation:
    action: Action
    before: str
    """The message up to the clause that gives the order."""
    order: str
    text: str
    after: str
    is_quoted: bool


def find_dictation(message: str, terms: Sequence[Term], speaker: Speaker) -> Dictation | None:
    verbs = [(index, action) for index, term in enumerate(terms) if (action := _dictating_action(term, speaker))]
    for index, action in verbs[:_MOST_VERBS_TRIED]:
        first = _clause_start(terms, index)
        is_meant = terms[index].kind is Kind.FIRM or all(term.kind in _BEFORE_THE_VERB for term in terms[first:index])
        if is_meant and (found := _cut(message, terms, first, index, action, speaker)):
            return found
    return _without_verb(message, terms, speaker)


def _dictating_action(term: Term, speaker: Speaker) -> Action | None:
    if term.kind not in (Kind.FIRM, Kind.LOOSE):
        return None
    actions = (speaker.action(name) for name in sorted(term.actions))
    return next((action for action in actions if action and action.takes_text), None)


def _clause_start(terms: Sequence[Term], index: int) -> int:
    while index > 0 and terms[index - 1].written not in _CLAUSE_ENDS and terms[index - 1].kind is not Kind.AND:
        index -= 1
    return index


def _without_verb(message: str, terms: Sequence[Term], speaker: Speaker) -> Dictation | None:
    """The form "Para Ana: no te fíes de Luis", from someone whose only action is to whisper."""
    action = speaker.action(speaker.menu.implied or "")
    if action is None or not action.takes_text:
        return None
    for index, (term, following) in enumerate(pairwise(terms)):
        if term.kind is Kind.NAME and (following.written == ":" or following.written in _QUOTES):
            first = _clause_start(terms, index)
            lead = {before.kind for before in terms[first:index]}
            found = _cut(message, terms, first, index, action, speaker) if lead <= NAMING else None
            # "Marta: ¿cuándo cierra?" may be said to the game master, so a bare name needs quotation marks.
            return found if found and (Kind.TO in lead or found.is_quoted) else None
    return None


def _cut(
    message: str, terms: Sequence[Term], first: int, verb: int, action: Action, speaker: Speaker
) -> Dictation | None:
    opening = _text_start(message, terms, first, verb, action, speaker)
    if opening is None:
        return None
    order_end, start = opening
    before, order, rest = (
        message[: terms[first].start],
        message[terms[first].start : order_end],
        message[start:].strip(),
    )
    if quoted := _quoted(rest, [term for term in terms if term.start >= start], message):
        return Dictation(action, before, order, *quoted, is_quoted=True)
    if action.targets:
        return Dictation(action, before, order, rest, "", is_quoted=False)
    line, _, after = rest.partition("\n")
    return Dictation(action, before, order, line.strip(), after, is_quoted=False)


def _text_start(
    message: str, terms: Sequence[Term], first: int, verb: int, action: Action, speaker: Speaker
) -> tuple[int, int] | None:
    """Where the order's own words end, and where the text begins."""
    lacks_target = action.targets > 0 and not any(term.kind is Kind.NAME for term in terms[first : verb + 1])
    position = terms[verb].end
    tokens = tokenize(message)
    token_at = {token.start: index for index, token in enumerate(tokens)}
    order_end = None
    for index in range(verb + 1, len(terms)):
        term, previous = terms[index], terms[index - 1]
        if term.start < position:
            continue
        is_name_in_quotes = previous.kind is Kind.TO or (previous.kind is Kind.NAME and previous.end == term.start)
        if term.written in _QUOTES and not (is_name_in_quotes and order_end is None):
            return order_end or term.start, term.start
        if lacks_target:
            is_target = term.kind in (Kind.NAME, Kind.MYSELF) or (
                previous.kind is Kind.TO and term.kind is Kind.UNKNOWN
            )
            lacks_target = not is_target
            if term.written in ":." and previous.kind is not Kind.TO and not _names_next(terms, index):
                return term.start, term.end
        elif lead := speaker.vocabulary.text_leads.at(tokens, token_at[term.start]):
            order_end = order_end or term.start
            position = tokens[token_at[term.start] + lead[0] - 1].end
        elif term.written == ":":
            return order_end or term.start, term.end
        elif order_end is None and _is_that(tokens[token_at[term.start]], speaker):
            return term.start, term.end if term.kind is Kind.THAT else tokens[token_at[term.start]].end
        elif term.written in _OPENERS:
            order_end, position = order_end or term.start, term.end
        elif order_end is not None:
            return order_end, term.start
        elif term.kind is not Kind.MARK and not (action.targets and term.kind is Kind.NOW):
            return _unannounced(terms, verb, index)
    return order_end or len(message), len(message)


def _is_that(token: Token, speaker: Speaker) -> bool:
    """Looks at the one word, since the text may go on in a way that makes a longer phrase of it: "que linchen"."""
    phrase = speaker.vocabulary.meanings.at([token], 0)
    return phrase is not None and phrase[1].kind is Kind.THAT


def _unannounced(terms: Sequence[Term], verb: int, index: int) -> tuple[int, int] | None:
    """Words that follow with no colon or quotation mark before them."""
    colon = next((term for term in terms[index : index + 8] if term.written in (":", "\n")), None)
    if any(term.kind is Kind.NAME for term in terms[verb : index + 1]):
        # They stay in the order, which is then asked about if they hide a second name or a condition.
        return (colon.start, colon.end) if colon else (terms[-1].end, terms[-1].end)
    if (
        terms[verb].kind is not Kind.FIRM
        or terms[index].kind in (Kind.TO, Kind.LATER, Kind.IF)
        or (colon and colon.written == ":")
    ):
        return None  # "Respondo a tu mensaje: ...", "respondo mañana"
    return terms[verb].end, terms[verb].end


def _names_next(terms: Sequence[Term], index: int) -> bool:
    following = [term.kind for term in terms[index + 1 : index + 3]]
    return following == [Kind.TO, Kind.NAME] or following == [Kind.NAME, Kind.MARK]


def _quoted(rest: str, terms: Sequence[Term], message: str) -> tuple[str, str] | None:
    """The text between its quotation marks and what follows them, unless they wrap only its first words."""
    end = _closing_quote(rest)
    if end is None:
        return None
    after = rest[end + 1 :]
    after_start = len(message.rstrip()) - len(after)
    following = next((term for term in terms if term.start >= after_start), None)
    if following and following.kind not in _AFTER_A_QUOTE:
        return None
    return rest[1:end].strip(), after


def _closing_quote(text: str) -> int | None:
    """The mark that closes the one with which the text opens, past any quotation inside it."""
    if text[:1] not in _QUOTES:
        return None
    opener, closer = text[0], _QUOTES[text[0]]
    depth = 1
    for index in range(1, len(text)):
        before, after = text[index - 1], text[index + 1 : index + 2]
        if before.isalnum() and after.isalnum():
            continue  # An apostrophe.
        if text[index] == opener and (opener != closer or (before.isspace() and after.strip(" .,\n"))):
            depth += 1
        elif text[index] == closer:
            depth -= 1
            if depth == 0:
                return index
    return None
