"""The words that mail programs use, from `config/vocabulary/mail.toml`, which explains each list."""

import re
from functools import cache
from pathlib import Path

from conteur.reading.word_lists import ANY_KEY, read_lists, under
from conteur.resources import shipped_folder

FULL_DATE = r"(?:\b20\d\d\b|\b\d\d?[/.-]\d\d?[/.-]\d\d\b)"
_TIME = r"\b\d\d?[:h]\d\d\b"
_HEADER_KINDS = ("from", "date", "subject", "other")
_LISTS = (
    *("attribution_openers", "attribution_verbs", "separators", "dated_separators", "program_signatures"),
    *("automatic_subjects", "bounce_subjects", "footers"),
    *(f"{kind}_headers" for kind in _HEADER_KINDS),
)


class MailWords:
    """The patterns that the words make, in all languages at once."""

    def __init__(self, listed: list[tuple[str, str]]) -> None:
        def any_of(key: str) -> str:
            words = {word for word, name in listed if name == key and word}
            longest_first = sorted(words, key=lambda word: (-len(word), word))
            return "(?:" + "|".join(re.sub("['’]", "['’]", re.escape(word)) for word in longest_first) + ")"

        opener, verb, separator = any_of("attribution_openers"), any_of("attribution_verbs"), any_of("separators")
        # "El lun, 2 mar 2026", "On Monday, March 2, 2026", or the date alone at the start of a line.
        self.dated_opening = re.compile(
            rf"(?:^-+ )?\b{opener} (?:[^\W\d]+[.,]* ){{0,3}}(?=\d)(?:(?!\b{opener} ).){{0,25}}?"
            rf"(?:{FULL_DATE}|\d,? [^\W\d]+ {_TIME})"
            r"|^(?=20\d\d-\d\d-\d\d)"
        )
        self.verb = re.compile(rf"\b{verb}(?: ?:| ?-+$|$)", re.IGNORECASE)
        self.separator = re.compile(
            rf"(?<![-_=‐—])[-_=‐—]{{2,}}+ ?{separator} ?[-_=‐—]{{2,}}|^{separator} ?:$"
            rf"|^{any_of('dated_separators')}(?: ?:)? [\d/.-]{{6,10}} {_TIME}$",
            re.IGNORECASE,
        )
        self.program_signature = re.compile(rf"{any_of('program_signatures')}(?:\b|(?<=\W))", re.IGNORECASE)
        self.footer = re.compile(any_of("footers"), re.IGNORECASE)
        # Samsung's plain text loses its line breaks, so the signature sticks to the last word.
        self.stuck_signature = re.compile(rf"(?<=[\w.!?]){any_of('program_signatures')}\b.{{0,60}}$")
        self.headers = {
            kind: re.compile(rf"\*?{any_of(f'{kind}_headers')} ?\*? ?:", re.IGNORECASE) for kind in _HEADER_KINDS
        }
        self.automatic_subject = re.compile(rf"[\[(* ]*{any_of('automatic_subjects')}", re.IGNORECASE)
        self.bounce_subject = re.compile(rf"[\[(* ]*{any_of('bounce_subjects')}", re.IGNORECASE)


@cache
def mail_words(extra: Path | None = None) -> MailWords:
    """`extra` is a community's own folder, whose `mail.toml` adds to the lists."""
    paths = [folder / "mail.toml" for folder in (shipped_folder("config") / "vocabulary", extra) if folder]
    allowed = [(ANY_KEY, name) for name in _LISTS]
    # Programs write brackets of their own, as in "Absent(e)".
    files = [read_lists(path, allowed, literal=True) for path in paths if path.exists()]
    return MailWords([entry for file in files for entry in under(file)])
