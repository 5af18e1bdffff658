"""Finds what a player adds to a move for later: that he wants no retest, or the sign that he defends with."""

from conteur.reading.challenges.lexicon import Kind, Marker
from conteur.reading.challenges.markers import Words, without
from conteur.reading.challenges.series import find_series
from conteur.reading.challenges.terms import tokens_in_place

_BEFORE_A_SIGN = {Kind.ME, Kind.THROW, Kind.TAKE}
_OPENINGS = {Kind.COURTESY, Kind.FILLER, Kind.CORRECTION}


def take_no_retest(text: str, words: Words) -> tuple[bool, str] | None:
    """Whether it opens the message, and the rest. "Pas de retest en Bagarre" leaves the other abilities open."""
    for span in words.stated(text, Marker.NO_RETEST):
        after = tokens_in_place(text[span[1] :].partition("\n")[0])
        if not after or not after[0].is_word or words.sign_at(after, 0):
            return words.holds_only(text[: span[0]], _OPENINGS), without(text, [span])
    return None


def take_defence(text: str, words: Words) -> tuple[str, str] | None:
    """The sign in "papier en défense" or "si on m'attaque : papier", and the rest of the text."""
    spans = words.spans(text, Marker.IN_DEFENCE)
    if len(spans) != 1:
        return None
    ((start, end),) = spans
    before, after = tokens_in_place(text[:start]), tokens_in_place(text[end:])
    has_comma = bool(after) and after[0].written == ","
    index = int(has_comma or (bool(after) and after[0].written == ":"))
    while lead := words.kind_at(after, index, _BEFORE_A_SIGN):
        index += lead[0]
    following = words.sign_at(after, index)
    preceding = words.sign_at(before, len(before) - 1) if before else None
    if len(before) > 1 and words.kind_at(before, len(before) - 2, {Kind.DETERMINER, Kind.ARTICLE, Kind.MY}):
        preceding = None  # "Je lance une pierre pour me défendre."
    if following and not (preceding and has_comma):
        if find_series(text[end + after[index].start :], words):
            return None  # A series is left in its own order.
        sign, span = following[1], (start, end + after[index + following[0] - 1].end)
    elif preceding:
        sign, span = preceding[1], (before[-1].start, end)
    else:
        return None
    return sign, without(text, [span, *words.spans(text, Marker.IN_ATTACK)])
