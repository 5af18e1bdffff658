"""The words that players use, loaded from `config/vocabulary/LANGUAGE/`. `es/common.toml` explains each list."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from enum import StrEnum, auto
from functools import cache, partial
from pathlib import Path
from typing import Literal

from conteur.errors import UserError
from conteur.reading.menus import cast_of, find_cast
from conteur.reading.word_lists import ANY_KEY, Key, Lists, read_lists, under
from conteur.reading.words import Phrases, fold
from conteur.resources import installed_rules, outside_rules, shipped_folder

Gender = Literal["f", "m"]

LANGUAGES = ("es", "fr", "en")
BROUGHT = "vocabulary.toml"
"""The words of a rule set from another package, in each language's folder."""


class Kind(StrEnum):
    """What a word or phrase does in a sentence."""

    # The lists under [words].
    TO = auto()
    OF = auto()
    ARTICLE = auto()
    DETERMINER = auto()
    THAT = auto()
    AND = auto()
    OR = auto()
    BUT = auto()
    SO = auto()
    BECAUSE = auto()
    INSTEAD_OF = auto()
    NOT = auto()
    IF = auto()
    DOUBT = auto()
    HEARSAY = auto()
    MAY_I = auto()
    CORRECTION = auto()
    NOW = auto()
    EARLIER = auto()
    LATER = auto()
    INTENT = auto()
    SUBJECT = auto()
    ME = auto()
    MYSELF = auto()
    HIM = auto()
    HIMSELF = auto()
    NOBODY = auto()
    VICTIM = auto()
    SAME = auto()
    OTHERS = auto()
    DAY = auto()
    REQUEST = auto()
    GREETING = auto()
    COURTESY = auto()
    FILLER = auto()
    STATUS = auto()
    I_AM = auto()
    WITHDRAWAL = auto()
    TABLE_TALK = auto()
    ORDINARY = auto()
    # The forms of an action's verbs.
    FIRM = auto()
    LOOSE = auto()
    VAGUE = auto()
    FATE = auto()
    REFLEXIVE = auto()
    DONE = auto()
    REPORTED = auto()
    # The rest is not listed as such.
    ROLE = auto()
    NAME = auto()
    UNKNOWN = auto()
    MARK = auto()


VOTE = "vote"
ANY_ACTION = "any"
"""Stands for whatever the sender's role does: "elijo a Ana"."""


@dataclass(frozen=True)
class Meaning:
    kind: Kind
    actions: frozenset[str] = frozenset()
    """Those that a verb may stand for, or that a role has."""


@dataclass(frozen=True)
class Vocabulary:
    meanings: Phrases[Meaning]
    voting: Phrases[Meaning]
    """Those of the meanings that can cast a vote or take one back."""
    role_names: Phrases[str]
    role_actions: frozenset[str]
    colour_tags: tuple[str, ...]
    object_markers: frozenset[str]
    plain_ifs: frozenset[str]
    manner_leads: frozenset[str]
    banter: frozenset[str]
    copulas: frozenset[str]
    long_verbs: Mapping[str, Meaning]
    """The verbs that are long enough to be told through a typo, by their folded spelling."""
    text_leads: Phrases[str]
    game_labels: Phrases[str]
    code_labels: Phrases[str]
    introduction: Phrases[str]
    """Each phrase gives the name of its list under [introduction]."""
    vote_talk: Phrases[str]
    """Each phrase gives the name of its list in `vote_talk.toml`, whatever its language."""


_FORMS = (Kind.VAGUE, Kind.FIRM, Kind.LOOSE, Kind.FATE, Kind.REFLEXIVE, Kind.DONE, Kind.REPORTED)
_WORD_LISTS = list(Kind)[: list(Kind).index(Kind.FIRM)]
_INTRODUCTION = (
    *("character_label", "character_lead", "no_character", "particle", "title", "abbreviation", "gender_label"),
    *("female", "male", "female_code", "male_code", "address_label", "and", "choice", "denial"),
)


@cache
def load_vocabulary(language: str, rules: str | None, extra: Path | None = None) -> Vocabulary:
    """With no rule set, only the common words. `extra` is a community's own folder, laid out like the shipped one."""
    if language not in LANGUAGES:
        raise UserError(f"There is no vocabulary config/vocabulary/{language}/. Choose one of: {', '.join(LANGUAGES)}.")
    if extra and not extra.is_dir():
        raise UserError(f"{extra} is not a folder. It should hold your own words, as in {language}/common.toml.")
    shipped = shipped_folder("config") / "vocabulary"
    if rules and find_cast(rules) is None:
        if rules not in installed_rules():
            raise UserError(f"There is no vocabulary config/vocabulary/{language}/{rules}.toml. Check the rule set.")
        # Its dialect reads its own words.
        return load_vocabulary(language, None, extra)
    names = [f"{name}.toml" for name in (rules, "votes", "common") if name]
    usual = [shipped / language / name for name in names]
    if rules and (outside := outside_rules(rules)):
        # In a language that it has no words for, the common ones still read "I choose Ana".
        usual[:1] = outside.folder.glob(f"{language}/{BROUGHT}")
    added = [extra / language / name for name in names if (extra / language / name).exists()] if extra else []
    # Of two meanings for one phrase the first wins, so a community's own come first.
    paths = [*added, *usual, shipped / "borrowed.toml"]
    own = (f"{rules}.toml", BROUGHT)
    files = [read_lists(path, _allowed_keys(rules if path.name in own else None)) for path in paths]
    return _build(files, rules, _vote_talk(extra))


@cache
def _vote_talk(extra: Path | None) -> Phrases[str]:
    paths = [folder / "vote_talk.toml" for folder in (extra, shipped_folder("config") / "vocabulary") if folder]
    allowed = [(ANY_KEY, name) for name in ("trust", "mention", "denial", "suspicion", "disclaimer", "promise")]
    return Phrases([entry for path in paths if path.exists() for entry in under(read_lists(path, allowed))])


def _allowed_keys(rules: str | None) -> list[Key]:
    actions = [action.name for action in cast_of(rules).actions] if rules else []
    return [
        *(
            (name,)
            for name in (
                "colour_tags",
                "object_markers",
                "plain_ifs",
                "manner_leads",
                "banter",
                "copulas",
                "text_leads",
                "game_labels",
                "code_labels",
            )
        ),
        *(("words", kind.value) for kind in _WORD_LISTS),
        *(("actions", name, form.value) for name in (*actions, VOTE, ANY_ACTION, "pass", "cancel") for form in _FORMS),
        *(("roles", role) for role in (cast_of(rules).roles if rules else ())),
        *(("introduction", name) for name in _INTRODUCTION),
    ]


def _build(files: list[Lists], rules: str | None, vote_talk: Phrases[str]) -> Vocabulary:
    def listed(*heading: str) -> list[tuple[str, str]]:
        return [entry for file in files for entry in under(file, *heading)]

    roles = {role: frozenset(own) - {"pass"} for role, own in cast_of(rules).roles.items()} if rules else {}
    articles = ["", *(article for article, _ in listed("words", "article"))]
    # A sender is known only by his actions, so a role that shares them with another may be someone else's.
    telling = {role: own if list(roles.values()).count(own) == 1 else frozenset() for role, own in roles.items()}
    role_meanings = [
        (f"{article} {name}", Meaning(Kind.ROLE, telling[role]))
        for name, role in listed("roles")
        for article in articles
    ]
    plain = {kind.value: Meaning(kind) for kind in _WORD_LISTS}
    actions_of = _actions_by_verb(files)

    def meanings() -> Iterator[tuple[str, Meaning]]:
        # One by one: the process would keep the megabytes that a list of them takes.
        yield from _verbs(files, actions_of)
        yield from ((phrase, plain[kind]) for file in files for phrase, kind in under(file, "words"))
        yield from role_meanings

    long_verbs = [(verb, meaning) for verb, meaning in _verbs(files, actions_of) if len(verb) > 5 and verb.isalpha()]
    return Vocabulary(
        meanings=Phrases(meanings()),
        voting=Phrases(each for each in meanings() if _bears_on_votes(*each)),
        role_names=Phrases(listed("roles")),
        role_actions=frozenset(action for own in roles.values() for action in own),
        colour_tags=tuple(tag for tag, _ in listed("colour_tags")),
        object_markers=frozenset(fold(marker) for marker, _ in listed("object_markers")),
        plain_ifs=frozenset(fold(word) for word, _ in listed("plain_ifs")),
        manner_leads=frozenset(fold(word) for word, _ in listed("manner_leads")),
        banter=frozenset(fold(word) for word, _ in listed("banter")),
        copulas=frozenset(fold(word) for word, _ in listed("copulas")),
        long_verbs={fold(verb): meaning for verb, meaning in reversed(long_verbs)},
        text_leads=Phrases(listed("text_leads")),
        game_labels=Phrases(listed("game_labels")),
        code_labels=Phrases(listed("code_labels")),
        introduction=Phrases(listed("introduction")),
        vote_talk=vote_talk,
    )


def _bears_on_votes(phrase: str, meaning: Meaning) -> bool:
    is_arrow = meaning.kind is Kind.TO and not phrase[:1].isalpha()
    return is_arrow or meaning.kind is Kind.WITHDRAWAL or VOTE in meaning.actions


def _verb_lists(files: list[Lists]) -> list[tuple[str, str, Iterable[str]]]:
    return [(key[1], key[2], phrases) for file in files for key, phrases in file.items() if key[0] == "actions"]


def _actions_by_verb(files: list[Lists]) -> dict[int, frozenset[str]]:
    """A verb is known by its hash, which takes a third of the room."""
    actions_of: dict[int, frozenset[str]] = {}
    with_action = cache(lambda actions, action: actions | {action})
    for action, _, phrases in _verb_lists(files):
        for phrase in phrases:
            actions_of[hash(phrase)] = with_action(actions_of.get(hash(phrase), frozenset()), action)
    return actions_of


def _verbs(files: list[Lists], actions_of: Mapping[int, frozenset[str]]) -> Iterator[tuple[str, Meaning]]:
    """Firm ones first: typed without its accent, a verb is more likely an order than a report."""
    for kind in _FORMS:
        meaning = cache(partial(Meaning, kind))
        for _, form, phrases in _verb_lists(files):
            if form == kind:
                yield from ((phrase, meaning(actions_of[hash(phrase)])) for phrase in phrases)
