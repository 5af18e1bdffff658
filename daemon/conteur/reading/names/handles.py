"""Takes a name apart into the shapes under which people write it."""

import re
from dataclasses import dataclass
from functools import lru_cache, partial

from conteur.reading.names.lexicon import Lexicon
from conteur.reading.words import folded_words, lowered

_MOST_PARTS = 6
_DECORATION = re.compile(r"\[[^\]]*\]|\([^)]*\)|\{[^}]*\}|\d+|^[xX]{2,3}(?=[_\WA-Z])|(?<=[_\W])[xX]{2,3}$")
_FRAME = re.compile(r"^([xXoO]{2,3})(.{3,}?)(?i:\1|xx|oo)$|^([xX])(.{3,})[xX]$")
_HUMP = re.compile(r"(?<=[a-zà-ÿ])(?=[A-ZÀ-Þ])|(?<=[A-Z])(?=[A-Z][a-zà-ÿ]{2})|(?<=\D)(?=\d)|(?<=\d)(?=\D)")
_LETTER = r"[^\W\d_]"
_LEET = re.compile(
    rf"(?<={_LETTER})[0134579@$]{{1,2}}(?={_LETTER})|(?<![^\W_])[013457](?={_LETTER}{{2}})"
    rf"|(?<=[^\W_]{_LETTER})[0134@$](?![^\W_])"
)
_LEET_LETTERS = str.maketrans("0134579@$", "oieastgas")
_LOOK_ALIKES = str.maketrans("I1|0", "lllo")
# Unicode does not see these as a letter and an accent.
_LIGATURES = str.maketrans({"œ": "oe", "Œ": "Oe", "æ": "ae", "Æ": "Ae", "ø": "o", "Ø": "O", "ł": "l", "Ł": "L"})


@dataclass(frozen=True)
class Handle:
    """A name of the roster, or a text that may be one. "xX_ElL0bo_Gris88_Xx" serves as the example."""

    written: str
    literal: str
    joined: str
    """xxell0bogris88xx"""
    parts: tuple[str, ...]
    """el, lobo, gris"""
    words: tuple[str, ...]
    """lobo, gris: the parts that are no article."""
    number: str
    """88"""
    cores: frozenset[str]
    """ellobogris, lobogris"""
    pieces: frozenset[str]
    """The cores, and ellobo, lobo, gris: every run of parts."""

    @property
    def letters(self) -> str:
        return "".join(self.parts)

    @property
    def shape(self) -> str:
        """The same for letters that a screen draws alike."""
        return self.written.translate(_LOOK_ALIKES).lower()


def handle_of(name: str, lexicon: Lexicon) -> Handle:
    name = name.strip()
    spelt = name.translate(_LIGATURES)
    unframed = _FRAME.sub(lambda found: found[2] or found[4], spelt)
    # A last digit is a number ("Lobo1") unless it is a zero or the name has other digits for letters ("L0b0").
    unleeted = _LEET.sub(_as_letters, unframed)
    is_leet = bool(re.search(rf"[\d@$]{_LETTER}|{_LETTER}0$", unframed))
    plain = unleeted if is_leet else unframed
    parts = _parts(_DECORATION.sub(" ", plain)) or _parts(plain)
    words = tuple(part for part in parts if part not in lexicon.articles and part not in lexicon.of) or parts
    cores = {"".join(_parts(_DECORATION.sub(" ", each))) for each in (spelt, unframed, unleeted)}
    cores.add("".join(_parts(_LEET.sub(lambda found: _as_letters(found, one="l"), unframed))))
    if len(parts) > 1 and (parts[0] in lexicon.articles or parts[0] in lexicon.titles):
        cores.add("".join(parts[1:]))
    cores = {core for core in (*cores, "".join(parts)) if len(core) > 1}
    runs = {"".join(parts[start:end]) for end in range(min(len(parts), _MOST_PARTS) + 1) for start in range(end)}
    return Handle(
        written=name,
        literal=lowered(name),
        joined="".join(folded_words(spelt)),
        parts=parts,
        words=words,
        number="".join(re.findall(r"\d", plain)),
        cores=frozenset(cores),
        pieces=frozenset(cores | (runs - lexicon.articles - lexicon.of)),
    )


def without_leet(name: str, lexicon: Lexicon) -> set[str]:
    """How it reads if its digits are letters: "Sh4dow" as Shadow. Nothing if they are not: "Luis4" is a Luis."""
    stem, last = name[:-1], name[-1:]
    if not _LEET.search(name) or (last.isdigit() and lexicon.is_a_name("".join(folded_words(stem)))):
        return set()
    return {_LEET.sub(partial(_as_letters, one=one), name) for one in "il"}


@lru_cache(maxsize=4096)
def single(word: str) -> str:
    """Doubled letters are the commonest slip, and shouting ("Luiiis") is no other name."""
    return re.sub(r"([^\W\d])\1+", r"\1", word)


def _parts(name: str) -> tuple[str, ...]:
    return tuple(part for part in folded_words(_HUMP.sub(" ", name)) if not part.isdigit())


def _as_letters(found: re.Match[str], one: str = "i") -> str:
    letters = found[0].replace("1", one).translate(_LEET_LETTERS)
    return letters.upper() if found.string.isupper() else letters
