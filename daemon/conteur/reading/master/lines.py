"""Fits each line of a message to a command. A line that fits none, or that doubts or asks, stays unread."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace

from conteur.reading.master.grammar import Grammar, Pattern, Words
from conteur.reading.master.intents import ASKED_FOR, MEMBERS, PLAYERS, TEXTS
from conteur.reading.words import fold, folded_words, visible

LINK = re.compile(r"(?:https?://|\.{0,2}/?\w+\.php\?)[^\s<>]*[^\s<>.,;!)]")
_ADDRESS = re.compile(r"(?<![\w.+-])[\w.+-]+@[\w-]+(?:\.[\w-]+)+")
_WORD = re.compile(rf"{LINK.pattern}|{_ADDRESS.pattern}|[^\W_](?:[^\W_]|[\u0300-\u036f])*")
_QUOTED = re.compile(r'["«“]\s*([^"«»“”]+?)\s*["»”]')
_LONGEST_BLANK = 10
_ONE_WORD = {"number": re.compile(r"[0-9]{1,9}"), "step": re.compile(r"[0-9]{1,9}"), "link": LINK, "address": _ADDRESS}
_NEW_NAMES = ("name", "names", "newcomer", "nickname")
_HOURS = re.compile(r"\w+ heures?|\d+ ?h", re.IGNORECASE)
_VALUES = {"kind": ("inaction", "abstention"), "mode": ("live", "shadow", "paste")}


@dataclass(frozen=True)
class Line:
    text: str
    intent: str | None = None
    blanks: dict[str, str] = field(default_factory=dict)
    language: str | None = None
    unclear: tuple[str, ...] = ()
    """The blanks that hold no player's name."""
    hesitates: bool = False
    """It would be a command, but for a question mark or a word of doubt."""

    @property
    def is_clear(self) -> bool:
        return self.intent is not None and not self.unclear


@dataclass(frozen=True)
class Reader:
    grammar: Grammar
    is_player: Callable[[str], bool] = lambda _: False
    ends_here: Callable[[str], bool] = lambda _: False
    """Whether a line that is no command is her signature, or begins a quotation of the bot."""
    language: str = "en"
    """It settles a tie."""

    def lines(self, text: str) -> list[Line]:
        """Without those that are mere manners."""
        typed = [line.strip() for line in visible(text).splitlines()]
        lines: list[Line] = []
        for index, written in enumerate(typed):
            if written.startswith(">") or (line := self._line(written)) is None:
                continue
            if not line.is_clear and self.ends_here(written):
                break
            if slot := next((slot for slot in ("passage", "form") if slot in line.blanks), None):
                rest = "\n".join([line.blanks[slot], *typed[index + 1 :]]).rstrip()
                return [*lines, replace(line, blanks=line.blanks | {slot: rest})]
            lines.append(line)
        return lines

    def _line(self, text: str) -> Line | None:
        found = list(_WORD.finditer(text))
        words = tuple(fold(word[0]) for word in found)
        first = self._manners(words, from_end=False)
        if first == len(words):
            return None
        last, present = len(words) - self._manners(words[first:], from_end=True), set(words)
        attempt = _Attempt(self, text, found, words, last)
        fits = [
            (attempt.rank(pattern, line), line)
            for pattern in self.grammar.patterns
            if pattern.words <= present
            for start in {0, first}
            for blanks in attempt.fill(pattern.parts, start, 0 if start == 0 else found[start].start())
            if (line := attempt.judge(pattern, blanks))
        ]
        return min(fits, key=lambda fit: fit[0])[1] if fits else Line(text)

    def _manners(self, words: Words, from_end: bool) -> int:
        """How many words of them stand at that end."""
        for size in range(min(4, len(words)), 0, -1):
            if (words[-size:] if from_end else words[:size]) in self.grammar.words["manners"]:
                return size + self._manners((words[:-size][-40:] if from_end else words[size:][:40]), from_end)
        return 0


@dataclass(frozen=True)
class _Attempt:
    reader: Reader
    text: str
    found: list[re.Match[str]]
    words: Words
    last: int
    """Only manners follow."""

    def fill(self, parts: Words, index: int, position: int) -> Iterator[dict[str, str]]:
        """Each way to fill the blanks, from that word and that character on."""
        if not parts:
            if index >= self.last:
                yield {}
            return
        part, rest, slot = parts[0], parts[1:], parts[0][1:-1]
        if part == ":":
            if (colon := self.text.find(":", position, self._start(index))) >= 0:
                yield from self.fill(rest, index, colon + 1)
        elif not part.startswith("{"):
            if self.words[index : index + 1] == (part,):
                yield from self.fill(rest, index + 1, self.found[index].end())
        elif slot in TEXTS:
            yield {slot: self.text[position:].strip()}
        else:
            # A player may be called Merci.
            limit = len(self.words) if slot in (*PLAYERS, "choice") else self.last
            most = 1 if slot in _ONE_WORD else limit if slot in ("names", "roles") else _LONGEST_BLANK
            for end in range(index + 1, min(index + most, limit) + 1):
                for others in self.fill(rest, end, self.found[end - 1].end()):
                    written = self.found[index][0] if slot in _ONE_WORD else self.text[position : self._start(end)]
                    yield {slot: written, **others}

    def _start(self, index: int) -> int:
        return self.found[index].start() if index < len(self.found) else len(self.text)

    def judge(self, pattern: Pattern, written: dict[str, str]) -> Line | None:
        grammar, blanks, unclear, doubts = self.reader.grammar, {}, [], False
        for slot, whole in written.items():
            value = whole if slot in (*TEXTS, *_ONE_WORD) else _trimmed(whole, keep_quotes=slot in ("names", "roles"))
            if slot in _ONE_WORD and not _ONE_WORD[slot].fullmatch(value):
                return None
            if slot in _VALUES and (value := grammar.values.get(folded_words(value), "")) not in _VALUES[slot]:
                return None
            is_unknown = slot in PLAYERS and not self.reader.is_player(value)
            if slot in ("time", "hour", "length", "delay") and not (value := _time(slot, value, grammar)):
                return None
            if slot in _NEW_NAMES and not self.reader.is_player(value) and _is_about_the_game(whole, grammar):
                return None
            unclear += [slot] if is_unknown else []
            if (slot in MEMBERS and not self.reader.is_player(value)) or (slot in PLAYERS and is_unknown):
                doubts = doubts or _holds(folded_words(_QUOTED.sub("", whole)), grammar.words["doubts"])
            blanks[slot] = value
        if pattern.intent == "order" and "target" in blanks:
            # "Bruno protege a Elena": the order reader gets her own words, from the verb on.
            if unclear:
                return None
            blanks = {"player": blanks["player"], "text": self.text.partition(written["player"])[2].strip()}
        free = next((value for slot, value in written.items() if slot in TEXTS), "")
        asks = re.search("[?¿]", LINK.sub("", self.text[: len(self.text) - len(free)]))
        if doubts or (asks and pattern.intent not in ASKED_FOR):
            return Line(self.text, None, blanks, pattern.language, tuple(unclear), hesitates=True)
        return Line(self.text, pattern.intent, blanks, pattern.language, tuple(unclear))

    def rank(self, pattern: Pattern, line: Line) -> tuple[int, ...]:
        """Known names first, then whichever leaves the least to its blanks."""
        own = sum(not part.startswith("{") for part in pattern.parts)
        filled = sum(len(value) for slot, value in line.blanks.items() if slot != "form")
        return len(line.unclear), -own, filled, "form" not in line.blanks, pattern.language != self.reader.language


def _trimmed(written: str, keep_quotes: bool) -> str:
    # A name keeps its own signs, but not those of the sentence around it.
    bare = re.sub(r"^(?:[\s,:;'’¡¿•*]|- )+", "", written).rstrip(" \u00a0,:;.!?'’")
    bare = re.sub(r"(?:\s+[^\w\s\"»”\]]+)+$", "", bare)
    quoted = _QUOTED.fullmatch(bare)
    return quoted[1] if quoted and not keep_quotes else bare


def _time(slot: str, written: str, grammar: Grammar) -> str:
    """The actions read it. They take a length with a "+", and this is empty if it can't be what the blank wants."""
    words = folded_words(written)
    if slot == "length" or (slot == "delay" and _HOURS.fullmatch(written)):
        is_a_length = any(map(str.isdigit, written)) or words[-1:] in grammar.words["units"] or len(words) == 2
        return f"+{written.lstrip('+')}" if is_a_length else ""
    if slot == "hour" and re.fullmatch(r"(?:\w+ (?:jour|nuit|tour|d[ií]a|noche|turno|day|night) )?\d+", written):
        return ""
    return f"+{written}" if len(words) == 2 and words[1:] in grammar.words["units"] and written[0] != "+" else written


def _is_about_the_game(written: str, grammar: Grammar) -> bool:
    """As in "apunta el voto de Ana", which enrols nobody."""
    return _holds(folded_words(_QUOTED.sub("", written)), grammar.words["not_names"])


def _holds(words: Words, phrases: set[Words]) -> bool:
    return any(words[start : start + size] in phrases for start in range(len(words)) for size in (1, 2))


def listed(text: str, grammar: Grammar) -> list[str]:
    """ "Ana, Luis y Bea". Quotation marks keep a name whole."""
    joins = "|".join(sorted((r"\s+".join(words) for words in grammar.words["and"]), key=len, reverse=True))
    names = []
    for index, piece in enumerate(_QUOTED.split(text)):
        names += [piece] if index % 2 else re.split(rf"[,;\n]|(?<!\S)(?:{joins})(?!\S)", piece)
    return [name.strip() for name in names if name.strip()]


def heading(text: str, grammar: Grammar) -> tuple[Words, str]:
    """What stands before the first colon, or alone on the first line, and the text after it. Greetings are skipped."""
    lines = text.strip().splitlines()
    while len(lines) > 1 and (not (words := folded_words(lines[0])) or words in grammar.words["manners"]):
        del lines[0]
    head, _, rest = (lines[0] if lines else "").partition(":")
    return folded_words(head), "\n".join([rest, *lines[1:]]).strip()
