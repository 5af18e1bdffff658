"""Keeps signs out of whatever somebody else will read. Here a word is a sign whenever it could be one."""

import re
from collections.abc import Sequence

from conteur.reading.challenges.lexicon import Kind, Marker, load_lexicons
from conteur.reading.challenges.markers import Words, between
from conteur.reading.challenges.terms import SHORTEST_TYPO, is_slip, tokens_in_place, tokens_of, without_styles
from conteur.reading.words import Token, fold

_PIECE = re.compile(r"(\s*(?:[,;:()\[\]{}\n|/+=—–]|[.!?…]+|\s-\s|[-=]*>)\s*)")
_ASIDE_END = re.compile(r"[)\]\n]")
_MECHANICAL = {Kind.SIGN, Kind.NATURE, Kind.THROW, Kind.DECLARE, Kind.ACTION, Kind.COURTESY, Kind.CORRECTION}
_GLUE = {Kind.FILLER, Kind.ME, Kind.MY, Kind.WITH, Kind.AND, Kind.ARTICLE, Kind.DETERMINER, Kind.OF, Kind.TAKE}
_LABELS = {Kind.ACTION, Kind.DECLARE, Kind.NATURE}
_LEADS_TO_A_NATURE = _LABELS | {Kind.WITH, Kind.AND, Kind.DETERMINER}
_LEADS_TO_A_SIGN = _LEADS_TO_A_NATURE | {Kind.THROW, Kind.TAKE, Kind.ME, Kind.MY, Kind.ARTICLE, Kind.SIGN}
_CLOSING_QUOTES = {"»", "”", '"'}
_LONGEST_TAIL = 12


def may_show_a_sign(text: str, words: Words) -> bool:
    if words.spans(text, Marker.OF_SIGNS):
        return True
    spellings = _spellings(words)
    # As typed, where struck words still show, and as read, where a style may sit inside a word.
    for tokens in (tokens_in_place(text), tokens_of(text)):
        if any(words.sign_at(tokens, index) for index in range(len(tokens))):
            return True
        long_words = {token.folded for token in tokens if len(token.folded) >= SHORTEST_TYPO}
        if any(is_slip(word, known) for word in long_words for known in spellings):
            return True
    return False


def _spellings(words: Words) -> list[str]:
    lexicons = load_lexicons(words.extra)
    return [word for lexicon in lexicons for word, of in lexicon.key_words.items() if of.kind is Kind.SIGN]


def _is_a_mangled_sign(piece: str, words: Words) -> bool:
    """Cut short, spaced out or mistyped: "C", "pap", "pi erre", "papeir"."""
    letters = "".join(filter(str.isalpha, fold(piece)))
    is_long = len(letters) >= SHORTEST_TYPO
    return bool(letters) and any(
        known.startswith(letters) or (is_long and is_slip(letters, known)) for known in _spellings(words)
    )


def deed_in(text: str, words: Words) -> str:
    """What a declaration says that its character does, fit to be published. It is empty if that can't be made safe."""
    text = _without_asides(without_styles(text), words)
    speaks_of_retests = _speaks_of_retests(text, words)
    lines = (line for line in text.split("\n") if not _names_the_target(line, words))
    pieces = _PIECE.split("\n".join(lines))
    kept: list[str] = []
    for index in range(0, len(pieces), 2):
        # "Si je perds" belongs to the retest that follows it.
        is_a_plan = speaks_of_retests and words.kind_at(tokens_in_place(pieces[index]), 0, {Kind.IF})
        if not is_a_plan and (prose := _prose_of(pieces[index], words)):
            kept += [prose, _pause("".join(pieces[index + 1 : index + 2]))]
        elif kept and kept[-1] == ", ":
            kept[-1] = _pause("".join(pieces[index + 1 : index + 2]))
    deed = " ".join("".join(kept).split()).rstrip(",.;: ")
    return "" if may_show_a_sign(deed, words) else deed


def _without_asides(text: str, words: Words) -> str:
    spans = words.spans(text, Marker.ASIDE)
    return "".join(between(text, [(start, start + len(_ASIDE_END.split(text[start:], 1)[0])) for start, _ in spans]))


def _speaks_of_retests(text: str, words: Words) -> bool:
    tokens = tokens_in_place(text)
    return any(words.kind_at(tokens, index, {Kind.RETEST}) for index in range(len(tokens)))


def _names_the_target(line: str, words: Words) -> bool:
    """A line of a form: "Cible : Ana"."""
    label, colon, name = line.partition(":")
    is_labelled = bool(colon and label.strip()) and words.holds_only(label, {Kind.TO, Kind.AGAINST})
    return is_labelled and len(name.split()) <= 3


def _pause(mark: str) -> str:
    """Brackets may have lost their other half, so only plain punctuation is kept."""
    plain = mark.strip(" ")
    return ". " if plain == "\n" else mark if plain[:1] in set(".!?…;:") else ", "


def _prose_of(piece: str, words: Words) -> str:
    if piece.strip() in _CLOSING_QUOTES:
        return piece
    tokens = tokens_in_place(piece)
    is_a_code = piece.strip().isdigit() or _is_a_mangled_sign(piece, words)
    if _speaks_of_retests(piece, words) or is_a_code or _is_mechanical(piece, words):
        return ""
    for first in range(max(1, len(tokens) - _LONGEST_TAIL), len(tokens)):
        if _is_tail(piece[tokens[first].start :], tokens[first:], words):
            return piece[: tokens[first].start].rstrip(" '’")
    return piece.strip()


def _is_mechanical(piece: str, words: Words) -> bool:
    """Also "physique contre Ana": whom it is aimed at is announced anyway."""
    tokens = tokens_in_place(piece)
    against = next((each.start for at, each in enumerate(tokens) if words.kind_at(tokens, at, {Kind.AGAINST})), None)
    return words.holds_only(piece[:against], _MECHANICAL | _GLUE) and (against is None or len(tokens) <= 7)


def _is_tail(tail: str, tokens: Sequence[Token], words: Words) -> bool:
    """As in "... en physique" or "... et je joue pierre". The stone that ends "je ramasse une pierre" is not one."""
    if words.holds_only(tail, _LEADS_TO_A_NATURE):
        return bool(words.kind_at(tokens, len(tokens) - 1, {Kind.NATURE}))
    opens_well = words.kind_at(tokens, 0, _LABELS | {Kind.AND, Kind.WITH, Kind.ME, Kind.THROW})
    return bool(opens_well and words.sign_at(tokens, len(tokens) - 1)) and words.holds_only(tail, _LEADS_TO_A_SIGN)
