"""Reads a player's answer to the greeting: his character, its gender and his mail address."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from conteur.reading.vocabulary import Gender, Kind, Vocabulary
from conteur.reading.words import LONGEST_MESSAGE, Token, tokenize, visible

LONGEST_CHARACTER = 40

_ADDRESS = re.compile(
    r"(?=.{6,254}$)(?=[^@]{1,64}@)[a-z0-9_][a-z0-9_+-]*(?:\.[a-z0-9_+-]+)*"
    r"@(?:[a-z0-9](?:[a-z0-9-]{0,61}[a-z0-9])?\.)+[a-z]{2,24}"
)
_GENDERS: dict[str, Gender] = {"female": "f", "male": "m", "female_code": "f", "male_code": "m"}
_ENDS_A_NAME = set(",;:.!?¿¡\n/|()–—")
_WITHIN_A_NAME = set("'’-.")
_QUOTES = set('"«»“”*')


@dataclass(frozen=True)
class Introduction:
    character: str | None = None
    gender: Gender | None = None
    address: str | None = None


@dataclass(frozen=True)
class _Cue:
    """A phrase of the vocabulary's [introduction], with the tokens that it takes."""

    kind: str
    first: int
    after: int


def read_introduction(text: str, vocabulary: Vocabulary) -> Introduction:
    address, rest = _split_address(visible(text[:LONGEST_MESSAGE]))
    tokens = tokenize(rest)
    cues = list(_cues(tokens, vocabulary))
    names = (
        _characters_after("character_label", cues, rest, tokens, vocabulary)
        or _characters_after("character_lead", cues, rest, tokens, vocabulary)
        or {_leading_character(cues, rest, tokens, vocabulary)}
    )
    genders = {_GENDERS[cue.kind] for index, cue in enumerate(cues) if _states_gender(cues, index, tokens)}
    return Introduction(names.pop() if len(names) == 1 else None, genders.pop() if len(genders) == 1 else None, address)


def offered_address(text: str, vocabulary: Vocabulary) -> str | None:
    """The address, if the message does nothing but give the sender's own."""
    if len(text) > LONGEST_MESSAGE or "?" in text:
        return None
    address, rest = _split_address(visible(text))
    words = [token for token in tokenize(rest) if token.is_word]
    index = 0
    while index < len(words):
        label, manners = vocabulary.introduction.at(words, index), vocabulary.meanings.at(words, index)
        if label and label[1] == "address_label":
            index += label[0]
        elif manners and manners[1].kind in (Kind.GREETING, Kind.COURTESY, Kind.FILLER):
            index += manners[0]
        else:
            return None
    return address


def _split_address(text: str) -> tuple[str | None, str]:
    """The one valid address, if there is just one, and the text without anything that looks like an address."""
    pieces = re.split(r"([\s,;:<>()\[\]\"«»“”]+)", text)
    written = {piece.rstrip(".!") for piece in pieces if "@" in piece[1:]}
    # Checked before folding, which would turn some letters outside ASCII into letters inside it.
    addresses = {each.casefold() if each.isascii() else "" for each in written}
    address = addresses.pop() if len(addresses) == 1 else ""
    rest = "".join(";" if "@" in piece[1:] else piece for piece in pieces)
    return address if _ADDRESS.fullmatch(address) else None, rest


def _cues(tokens: Sequence[Token], vocabulary: Vocabulary) -> Iterator[_Cue]:
    index = 0
    while index < len(tokens):
        length, kind = vocabulary.introduction.at(tokens, index) or (1, "")
        if kind:
            yield _Cue(kind, index, index + length)
        index += length


def _is_clause_edge(tokens: Sequence[Token], index: int) -> bool:
    return not 0 <= index < len(tokens) or not tokens[index].is_word


def _states_gender(cues: Sequence[_Cue], index: int, tokens: Sequence[Token]) -> bool:
    cue = cues[index]
    if cue.kind not in _GENDERS:
        return False
    lead = _cues_leading_to(cues, index, tokens)
    following = cues[index + 1].kind if index + 1 < len(cues) and cues[index + 1].first == cue.after else None
    # The greeting's "mujer u hombre" may be sent back as it came.
    if "choice" in (following, *lead) or "denial" in lead:
        return False
    if lead[:1] == ["gender_label"]:
        return True
    # "Hombre, claro" is an exclamation.
    if cue.kind.endswith("_code") or (cue.first < 2 and not lead and _goes_on_in_lower_case(tokens, cue.after)):
        return False
    # "Hombre Lobo" and "la mujer del fogonero" are names.
    is_opened = _is_clause_edge(tokens, cue.first - 1) or lead[:1] in (["and"], ["character_lead"], ["character_label"])
    has_its_article = cue.after - cue.first > 1 and tokens[cue.after - 1].written.islower()
    return is_opened and (
        has_its_article or _is_clause_edge(tokens, cue.after) or following in ("and", "character_lead")
    )


def _cues_leading_to(cues: Sequence[_Cue], index: int, tokens: Sequence[Token]) -> list[str]:
    """The kinds of the last two cues before this one, nearest first, as long as at most a colon stands between."""
    kinds = []
    for earlier in range(index - 1, max(-1, index - 3), -1):
        if any(token.written not in ":=-" for token in tokens[cues[earlier].after : cues[earlier + 1].first]):
            break
        kinds.append(cues[earlier].kind)
    return kinds


def _goes_on_in_lower_case(tokens: Sequence[Token], index: int) -> bool:
    return index + 1 < len(tokens) and tokens[index].written in ",!" and tokens[index + 1].written.islower()


def _characters_after(
    kind: str, cues: Sequence[_Cue], text: str, tokens: Sequence[Token], vocabulary: Vocabulary
) -> set[str | None]:
    names: set[str | None] = set()
    for index, cue in enumerate(cues):
        if cue.kind == kind and "denial" not in _cues_leading_to(cues, index, tokens):
            marks = [token.written for token in tokens[cue.after : cue.after + 2]]
            skipped = 2 if marks == [":", "\n"] else int(marks[:1] in ([":"], ["="]))
            names.add(_name_from(cue.after + skipped, text, tokens, vocabulary, is_labelled=skipped > 0))
    return names - {None}


def _leading_character(cues: Sequence[_Cue], text: str, tokens: Sequence[Token], vocabulary: Vocabulary) -> str | None:
    """As in "Lady Margaret, mujer": the three answers in their order, with no labels."""
    gender = next((cue for cue in cues if cue.kind in ("female", "male")), None)
    if gender is None or vocabulary.meanings.at(tokens, 0):
        return None
    name = _name_from(0, text, tokens, vocabulary, is_labelled=False)
    words_before = sum(token.is_word for token in tokens[: gender.first])
    return name if name and sum(token.is_word for token in tokenize(name)) == words_before else None


def _name_from(first: int, text: str, tokens: Sequence[Token], vocabulary: Vocabulary, is_labelled: bool) -> str | None:
    taken: list[Token] = []
    for index in range(first, min(len(tokens), first + LONGEST_CHARACTER)):
        token = tokens[index]
        is_abbreviation = token.written == "." and bool(taken) and _is_abbreviation(taken[-1], vocabulary)
        if token.written in _ENDS_A_NAME and not is_abbreviation:
            break
        if _starts_next_answer(tokens, index, vocabulary):
            break
        if token.is_word or token.written in _WITHIN_A_NAME:
            taken.append(token)
        elif token.written not in _QUOTES:
            if token.written.isascii():
                return None  # Markup or template code.
            break
    words = [token for token in taken if token.is_word]
    if not words or not _is_a_name(words, vocabulary, is_labelled):
        return None
    name = " ".join("".join(c for c in text[words[0].start : words[-1].end] if c not in _QUOTES).split())
    return name if len(name) <= LONGEST_CHARACTER else None


def _starts_next_answer(tokens: Sequence[Token], index: int, vocabulary: Vocabulary) -> bool:
    length, kind = vocabulary.introduction.at(tokens, index) or (0, "")
    following = tokens[index + length].written if index + length < len(tokens) else ""
    if kind == "and":
        return not following.istitle()  # "Ortega y Gasset"
    return kind in ("gender_label", "address_label") and (following == ":" or tokens[index].written.islower())


def _is_abbreviation(word: Token, vocabulary: Vocabulary) -> bool:
    cue = vocabulary.introduction.at([word], 0)
    return (len(word.written) == 1 and word.written.isupper()) or (cue is not None and cue[1] == "abbreviation")


def _is_a_name(words: Sequence[Token], vocabulary: Vocabulary, is_labelled: bool) -> bool:
    cue = vocabulary.introduction.at(words, 0)
    if cue and (cue[1] in ("no_character", "denial") or (cue[1] in _GENDERS and cue[0] == len(words))):
        return False
    if is_labelled:
        return True
    # With no label, only capitals tell "soy Lady Margaret" from "soy nuevo en Madrid".
    is_shouted = all(word.written.isupper() for word in words)
    cues = [vocabulary.introduction.at([word], 0) for word in words]
    kinds = [cue[1] if cue else None for cue in cues]
    fits = [word.written[0].isupper() or kind in ("title", "particle") for word, kind in zip(words, kinds, strict=True)]
    return all(fits) and kinds[0] != "particle" and words[-1].written[0].isupper() and not is_shouted
