"""Reads a private message: an order, something to ask back about, or talk."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from conteur.game.actions import Menu
from conteur.reading.clauses import PADDING, Clause, clauses_of
from conteur.reading.dictation import Dictation, find_dictation
from conteur.reading.foreign_verbs import has_foreign_verb
from conteur.reading.hearing import heard
from conteur.reading.languages import likeliest_languages
from conteur.reading.menus import cast_of
from conteur.reading.names import Roster
from conteur.reading.odds import ASK, LONGEST_TEXT, MOST_WORDS, TALK, Case, judge
from conteur.reading.options import with_options
from conteur.reading.order_candidates import case_of
from conteur.reading.readings import Ordered, Reading, Talk, Unclear, VoteByMessage, WantsStatus, orders_in
from conteur.reading.victims import order_for_victim
from conteur.reading.vocabulary import LANGUAGES, VOTE, Kind, Vocabulary, load_vocabulary
from conteur.reading.weighing import weigh
from conteur.reading.wishes import Speaker
from conteur.reading.words import LONGEST_MESSAGE

__all__ = [
    "Ordered",
    "Reading",
    "Talk",
    "Unclear",
    "VoteByMessage",
    "WantsStatus",
    "read_in_any_language",
    "read_order",
    "read_orders",
]

_MERE_MANNERS = {Kind.GREETING, Kind.COURTESY, Kind.FILLER}


def read_in_any_language(
    text: str,
    menu: Menu,
    roster: Roster,
    rules: str,
    sender: str,
    preferred: str | None = None,
    extra: Path | None = None,
) -> tuple[str, list[Reading]]:
    """The language that the text was read in, and its readings. `preferred` settles a tie between languages."""
    language, readings, case = parse(text, menu, roster, rules, sender, preferred, extra)
    if case is None:
        return language, readings
    settled, speaker = (
        _settled(readings[0], case, sender),
        Speaker(sender, menu, load_vocabulary(language, rules, extra)),
    )
    if isinstance(settled, Ordered) and has_foreign_verb(text, settled, roster, speaker):
        return language, [Unclear("no_action", settled.targets, settled.action, options=(settled,))]
    return language, [settled]


def _settled(parsed: Reading, case: Case, sender: str) -> Reading:
    judgement = judge(case)
    if judgement.meaning == case.parsed != ASK:
        return parsed
    # "Je me sauve" is how people leave, so only the grammar may aim an order at its sender.
    if isinstance(judgement.meaning, Ordered) and sender not in judgement.meaning.targets:
        return judgement.meaning
    if judgement.meaning == TALK:
        return Talk(for_master=True)
    likely = tuple(order for order in judgement.likely if isinstance(order, Ordered))
    if isinstance(parsed, Unclear):
        return replace(parsed, options=likely) if parsed.reason == "no_action" and not parsed.options else parsed
    others = (order for order in likely if order != case.parsed)
    return Unclear("unsure", options=(*orders_in(parsed), *others))


def parse(
    text: str,
    menu: Menu,
    roster: Roster,
    rules: str,
    sender: str,
    preferred: str | None = None,
    extra: Path | None = None,
) -> tuple[str, list[Reading], Case | None]:
    """What the grammar alone finds, and the case for the odds if they have a say."""
    usual = cast_of(rules).language
    in_order = sorted(LANGUAGES, key=lambda language: (language != preferred, language != usual))
    vocabularies = {language: load_vocabulary(language, rules, extra) for language in in_order}
    speakers = [Speaker(sender, menu, vocabulary) for vocabulary in vocabularies.values()]
    tied = likeliest_languages(_own_words(text, roster, speakers), vocabularies, roster, menu.own | {"pass", "cancel"})
    readings = _agreed([read_orders(text, menu, roster, vocabularies[language], sender) for language in tied])
    return tied[0], readings, _case(text, readings[0], roster, Speaker(sender, menu, vocabularies[tied[0]]))


def _case(text: str, parsed: Reading, roster: Roster, speaker: Speaker) -> Case | None:
    if len(text) > LONGEST_TEXT or isinstance(parsed, WantsStatus | VoteByMessage) or parsed == Talk(for_master=False):
        return None
    terms = heard(text, roster, speaker)
    # What a whisper says must have no bearing on how its order is read.
    if not 0 < len(terms) <= MOST_WORDS or find_dictation(text, terms, speaker):
        return None
    return case_of(terms, parsed, roster, speaker)


def _own_words(text: str, roster: Roster, speakers: Sequence[Speaker]) -> str:
    """A whisper may be in another language than the order that carries it, and must never be read as one."""
    own = speakers[0].own
    if len(text) > LONGEST_MESSAGE or not any(
        action.takes_text and action.name in own for action in speakers[0].menu.known
    ):
        return text
    found = (find_dictation(text, heard(text, roster, speaker), speaker) for speaker in speakers)
    frames = [each.before + each.order for each in found if each and each.text and each.action.name in own]
    return min(frames, key=len, default=text)


def _agreed(by_language: Sequence[list[Reading]]) -> list[Reading]:
    """The first language's readings, unless another that is as likely finds a different meaning."""
    first, *others = by_language
    rivals = [reading for readings in others if readings != first for reading in readings]
    orders = tuple(dict.fromkeys(order for reading in (*first, *rivals) for order in orders_in(reading)))
    if isinstance(first[0], Ordered):
        doubts = [reading for reading in rivals if isinstance(reading, Unclear) and reading.reason != "no_action"]
        if not doubts and list(orders) == first:
            return first
    elif isinstance(first[0], Unclear) or not any(_is_nearly_an_order(reading) for reading in rivals):
        return first
    doubt = next((reading for reading in rivals if isinstance(reading, Unclear)), None)
    return [doubt or Unclear("several_actions" if orders[1:] else "condition", options=orders)]


def _is_nearly_an_order(reading: Reading) -> bool:
    return isinstance(reading, Ordered) or (isinstance(reading, Unclear) and reading.reason == "missing_target")


def read_order(text: str, menu: Menu, roster: Roster, vocabulary: Vocabulary, sender: str) -> Reading:
    """For a caller that can take only one reading."""
    first, *others = read_orders(text, menu, roster, vocabulary, sender)
    return Unclear("several_actions", options=orders_in(first) + orders_in(others[0])) if others else first


def read_orders(text: str, menu: Menu, roster: Roster, vocabulary: Vocabulary, sender: str) -> list[Reading]:
    """One reading; or two, the answer first, when an answer to a whisper comes with the sender's own order."""
    if len(text) > LONGEST_MESSAGE:
        # Reading only the beginning could miss a second thought at the end.
        return [Talk(for_master=True)]
    speaker = Speaker(sender, menu, vocabulary)
    dictation = find_dictation(text, heard(text, roster, speaker), speaker)
    if dictation is None:
        return [_read_plain(text, roster, speaker)]
    if dictation.action.targets:
        return [_read_whisper(dictation, roster, speaker)]
    return _read_answer(dictation, roster, speaker)


def _read_plain(text: str, roster: Roster, speaker: Speaker) -> Reading:
    return _with_text(_read_frame(text, roster, speaker), "", speaker)


def _read_frame(text: str, roster: Roster, speaker: Speaker) -> Reading:
    terms = heard(text, roster, speaker)
    clauses = clauses_of(terms)
    wish = order_for_victim(terms, speaker) or weigh(clauses, speaker)
    if isinstance(wish, Unclear):
        return with_options(wish, clauses, speaker)
    return wish or _read_talk(clauses, speaker, has_question_mark="?" in text)


def _with_text(reading: Reading, text: str, speaker: Speaker) -> Reading:
    if isinstance(reading, Unclear):
        completed = (_with_text(option, text, speaker) for option in reading.options)
        return replace(reading, options=tuple(option for option in completed if isinstance(option, Ordered)))
    if not isinstance(reading, Ordered):
        return reading
    action = speaker.action(reading.action)
    if action is None or not action.takes_text:
        return reading
    return replace(reading, text=text) if text else Unclear("missing_text", reading.targets, reading.action)


def _read_whisper(dictation: Dictation, roster: Roster, speaker: Speaker) -> Reading:
    frame = f"{dictation.before}{dictation.order} {dictation.after}"
    reading = _read_frame(frame, roster, speaker)
    if isinstance(reading, Talk):
        return Talk(for_master=True)
    return _with_text(reading, dictation.text, speaker)


def _read_answer(dictation: Dictation, roster: Roster, speaker: Speaker) -> list[Reading]:
    # Beside an answer a bare name is not enough for an order: it may be the answer's last word.
    explicit = replace(speaker, menu=replace(speaker.menu, implied=None))
    beside = _read_plain(f"{dictation.before}\n{dictation.after}", roster, explicit)
    has_order = isinstance(beside, Ordered) or (isinstance(beside, Unclear) and beside.reason != "no_action")
    text = dictation.text
    if not (has_order or dictation.is_quoted or _read_plain(dictation.after, roster, explicit) == Talk(False)):
        text = f"{text}\n{dictation.after}".strip()  # An answer that runs on is refused whole, never cut.
    frame = dictation.order if has_order else dictation.before + dictation.order
    answer = _read_frame(frame, roster, speaker)
    if not isinstance(answer, Ordered | Unclear) or (text.endswith("?") and "¿" in frame):
        return [beside if has_order else Talk(for_master=True)]
    answer = _with_text(answer, text, speaker)
    return [answer, beside] if has_order else [answer]


def _read_talk(clauses: Sequence[Clause], speaker: Speaker, has_question_mark: bool) -> Reading:
    if any(_is_vote(clause) for clause in clauses):
        return VoteByMessage()
    asking = [clause.has(Kind.STATUS) and clause.has_only(PADDING | {Kind.STATUS, Kind.MYSELF}) for clause in clauses]
    rest = [clause for clause, asks in zip(clauses, asking, strict=True) if not asks]
    has_more_to_say = not all(_is_manners(clause, speaker) for clause in rest)
    if any(asking) and not has_more_to_say:
        return WantsStatus()
    return Talk(for_master=has_more_to_say or has_question_mark)


def _is_vote(clause: Clause) -> bool:
    says_vote = any(VOTE in verb.actions and verb.kind in (Kind.FIRM, Kind.LOOSE) for verb in clause.verbs)
    is_plain = not clause.is_question and not clause.has(Kind.NOT, Kind.IF, Kind.EARLIER, Kind.REPORTED, Kind.DONE)
    is_aimed = clause.has(Kind.TO, Kind.NAME) and clause.has_only(PADDING | {Kind.FIRM, Kind.LOOSE, Kind.TO, Kind.NAME})
    has_target = any(
        first.kind is Kind.TO and (second.kind is Kind.NAME or second.written.istitle())
        for first, second in zip(clause.terms, clause.terms[1:], strict=False)
    )
    return says_vote and is_plain and (is_aimed or (has_target and clause.has(Kind.FIRM)))


def _is_manners(clause: Clause, speaker: Speaker) -> bool:
    if clause.names and not clause.has(Kind.GREETING) and clause.names[0].who.key != speaker.key:
        return False
    return clause.has_only(_MERE_MANNERS | {Kind.NAME, Kind.ARTICLE}) or (
        len(clause.terms) == 1 and clause.has(Kind.IF)
    )
