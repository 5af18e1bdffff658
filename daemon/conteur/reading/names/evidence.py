"""The kinds of sign that a text stands for a name, and what each weighs."""

from dataclasses import dataclass

from conteur.reading.names.match import Fit

ENOUGH = 50
MARGIN = 10
"""The lead that a winner needs. Weights that lie closer than this are meant to tie."""


@dataclass(frozen=True)
class Evidence:
    weight: int
    why: str
    fit: Fit


EXACT = Evidence(120, "exact", Fit.WHOLE)
SPELLING = Evidence(105, "accents_or_spacing", Fit.WHOLE)
UNDECORATED = Evidence(92, "decoration", Fit.WHOLE)
STRETCHED = Evidence(87, "doubled_letters", Fit.TYPO)
WORD = Evidence(84, "word", Fit.PART)
INITIALS = Evidence(80, "initials", Fit.PART)
SOUND = Evidence(78, "sound", Fit.TYPO)
LOOK_ALIKE = Evidence(77, "look_alike", Fit.TYPO)
PREFIX = Evidence(76, "prefix", Fit.PART)
SHORT_FORM = Evidence(75, "short_form", Fit.PART)
DIMINUTIVE = Evidence(74, "diminutive", Fit.PART)
TYPO = Evidence(70, "typo", Fit.TYPO)
ANOTHER_NAME = Evidence(69, "another_name", Fit.NEAR)
"""Luis, for Luisa. It wins nothing, but a rival must do better than begin the same way."""
LATER_PREFIX = Evidence(67, "prefix", Fit.PART)
CONTRACTION = Evidence(64, "contraction", Fit.PART)
PREFIX_SOUND = Evidence(64, "sound", Fit.TYPO)
WORD_TYPO = Evidence(64, "typo", Fit.TYPO)
PET_NAME = Evidence(63, "pet_name", Fit.PART)
FULL_FORM = Evidence(62, "full_form", Fit.PART)
SOME_INITIALS = Evidence(61, "initials", Fit.PART)
BURIED = Evidence(60, "inside", Fit.PART)
ROUGH_TYPO = Evidence(58, "typo", Fit.TYPO)
BURIED_SYLLABLE = Evidence(52, "inside", Fit.PART)
HIDDEN_INITIALS = Evidence(51, "hidden_initials", Fit.PART)
OTHER_NUMBER = Evidence(50, "other_number", Fit.TYPO)
LIKENESS = Evidence(50, "likeness", Fit.TYPO)
RESEMBLANCE = Evidence(45, "resemblance", Fit.NEAR)
"""Wins nothing, but is worth a question and keeps weak evidence for a rival from winning."""
