"""Cuts out the text that an order carries, such as a whisper, so that nothing in it is read as an order."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from conteur.game.actions import Action
from conteur.reading.clauses import PADDING
from conteur.reading.frames import GAP, whisper_of
from conteur.reading.terms import VERBS, Term
from conteur.reading.vocabulary import Kind
from conteur.reading.wishes import NAMING, Speaker
from conteur.reading.words import Token, tokenize

_QUOTES = {'"': '"', "«": "»", "“": "”", "'": "'", "‘": "’", "„": "“", "”": "”", "‹": "›", "「": "」"}
_OPENERS = set(":,.;\n-–—")
_CLAUSE_ENDS = set(",.;:!?\n")
_BEFORE_A_QUOTE = VERBS | {Kind.MARK, Kind.NAME, Kind.INTENT, Kind.COURTESY}
_AFTER_A_QUOTE = {Kind.MARK, Kind.TO, Kind.AND, Kind.OR, Kind.BUT, Kind.IF, Kind.GREETING, Kind.COURTESY, Kind.NOW}
_BEFORE_THE_VERB = PADDING | {Kind.NAME, Kind.ROLE, Kind.TO, Kind.THAT, Kind.NOT, Kind.MARK}
_MOST_VERBS_TRIED = 5
_MOST_QUOTES = 3
_LONGEST_ADDRESS = 6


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
    whisper = whisper_of(speaker)
    if whisper and (found := _set_apart(message, terms, whisper, speaker)):
        return found
    return _announced(message, terms, speaker)


def _set_apart(message: str, terms: Sequence[Term], action: Action, speaker: Speaker) -> Dictation | None:
    """A text that its quotation marks or a label mark out, wherever it stands and whatever the verb."""
    quote, label = _only_quote(message, terms), _label(message, terms, speaker)
    if label and (quote is None or message[label[1] : quote[0]].strip()) and not (quote and quote[0] < label[1]):
        cut, start = label
        if message[start - 1] != ":":
            return None
        end = _address_start(message, terms, start) or len(message)
        text, is_quoted = message[start:end].strip(), False
    elif quote:
        start, end = quote
        cut = label[0] if label and label[1] <= start else start
        text, is_quoted = message[start + 1 : end - 1].strip(), True
    else:
        return None
    before, after = [term for term in terms if term.end <= cut], [term for term in terms if term.start >= end]
    verbs = {verb for term in (*before, *after) if (verb := _dictating_action(term, speaker))}
    if not text or verbs - {action} or _has_begun(before):
        return None
    opens_with_label = cut < start and not before
    if not (verbs or opens_with_label or any(term.kind is Kind.NAME for term in (*before, *after))):
        return None
    if is_quoted:
        # The text itself is blanked, so that it has no say in where it begins.
        marks = [term for term in terms if term.start == start or term.end == end]
        blanked = message[: start + 1] + "_" * (end - start - 2) + message[end - 1 :]
        lead = [term for term in terms if term.end <= start]
        found = _announced(blanked, [*lead, *marks, *after], speaker)
        if found and found.is_quoted and set(found.text) == {"_"}:
            return replace(found, order=f"{found.order} {GAP}", text=text)
        is_in_text = found is not None and "_" in found.text
        if cut == start and not _stands_apart(before, after, is_in_text, bool(verbs)):
            return None
    return Dictation(action, "", f"{message[:cut]} {GAP} {message[end:]}", text, "", is_quoted)


def _only_quote(message: str, terms: Sequence[Term]) -> tuple[int, int] | None:
    """Where the one quoted text stands, with its marks. A name in quotation marks is not one."""
    names = {(term.start, term.end) for term in terms if term.kind is Kind.NAME}
    quotes: list[tuple[int, int]] = []
    for start, mark in enumerate(message):
        is_apostrophe = mark in "'‘" and message[start - 1 : start].isalnum()
        if mark in _QUOTES and not is_apostrophe and not (quotes and start < quotes[-1][1]):
            closing = _closing_quote(message[start:])
            if closing is None or len(quotes) == _MOST_QUOTES:
                return None
            quotes.append((start, start + closing + 1))
    texts = [(start, end) for start, end in quotes if (start + 1, end - 1) not in names]
    return texts[0] if len(texts) == 1 else None


def _label(message: str, terms: Sequence[Term], speaker: Speaker) -> tuple[int, int] | None:
    """Where the first "Mensaje:" or "lo siguiente:" starts and ends. Before a quotation it needs no colon."""
    tokens = tokenize(message)
    determiners = {term.end for term in terms if term.kind is Kind.DETERMINER}
    for index, token in enumerate(tokens):
        lead = speaker.vocabulary.text_leads.at(tokens, index)
        if lead is None or index + lead[0] == len(tokens) or (index and tokens[index - 1].end in determiners):
            continue  # "Gracias por tu mensaje: ..."
        mark = tokens[index + lead[0]]
        if mark.written == ":" or mark.written in _QUOTES:
            return token.start, mark.end if mark.written == ":" else mark.start
    return None


def _address_start(message: str, terms: Sequence[Term], text_start: int) -> int | None:
    """A form may end on its addressee, "Para: Ana", if it has named nobody before the text."""
    start = message.rstrip().rfind("\n")
    if start < text_start or any(term.kind is Kind.NAME for term in terms if term.end <= text_start):
        return None
    line = [term for term in terms if term.start > start and term.written not in ".\n"]
    if not 1 < len(line) <= _LONGEST_ADDRESS or line[-1].kind is not Kind.NAME:
        return None
    return start if line[-2].written == ":" or [term.kind for term in line] == [Kind.TO, Kind.NAME] else None


def _has_begun(before: Sequence[Term]) -> bool:
    """After "a Ana:" or "a Ana que", words are the text, and a later quotation or label is part of it."""
    return any(
        term.kind is Kind.NAME
        and (following.written == ":" or following.kind is Kind.THAT)
        and any(later.kind is not Kind.MARK for later in before[index + 2 :])
        for index, (term, following) in enumerate(pairwise(before))
    )


def _stands_apart(before: Sequence[Term], after: Sequence[Term], is_in_text: bool, has_verb: bool) -> bool:
    """Not so a quoted word in a sentence: 'Ana es una "santa"', 'dile a Ana: "Luis miente" es lo que oí'."""
    opens = not before or before[-1].kind in _BEFORE_A_QUOTE or before[-1].written.endswith((">", "→"))
    goes_on = set() if before else {Kind.HIM, Kind.FILLER}  # "«...» se lo mandas a Ana"
    closes = not after or after[0].kind in _AFTER_A_QUOTE | goes_on
    is_addressed = [term.kind for term in after[:2]] == [Kind.TO, Kind.NAME]
    return (opens and closes) or ((has_verb or is_addressed) and not is_in_text)


def _announced(message: str, terms: Sequence[Term], speaker: Speaker) -> Dictation | None:
    """A text that follows its verb and its target."""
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
