"""A bare answer to one of the daemon's questions: "sí", "sorteo", "Luis"."""

from sqlalchemy import select

from conteur.game.timers import DAY
from conteur.phrases import Phrase
from conteur.reading.replies import is_yes, reply_words
from conteur.reading.words import folded_words, tokenize
from conteur.service.letters import pending
from conteur.service.letters.letter import Letter
from conteur.service.people.masters import masters_of
from conteur.service.table import BY_MASTER
from conteur.store.tables import Game, Query
from conteur.story.choices import words_for


def yes_or_no(letter: Letter, text: str) -> str | None:
    own_words = letter.context.config.vocabulary
    if is_yes(text, own_words):
        return "yes"
    tokens, index, kinds = tokenize(text[:200]), 0, set()
    while index < len(tokens):
        length, kind = reply_words(own_words).at(tokens, index) or (1, "other" if tokens[index].is_word else "pads")
        kinds.add(kind)
        index += length
    return "no" if kinds - {"pads"} == {"no"} and "?" not in text else None


def choice_in(letter: Letter, question: Query, text: str) -> str | None:
    names, words = [choice["name"] for choice in question.choices], folded_words(text)
    fits = [name for name in names if words and words in map(folded_words, (name, *words_for(name).values()))]
    if len(fits) == 1 and "?" not in text:
        return str(fits[0])
    said = yes_or_no(letter, text)
    return said if said in names else "ok" if said == "yes" and names == ["ok"] else None


def fitting(letter: Letter, games: list[Game], text: str) -> list[Query]:
    """The open questions that she can have seen, and that take this answer."""
    asked = (question for game in games for question in letter.table(game).open_questions())
    return [each for each in asked if each.asked_at < letter.item.seen_at and choice_in(letter, each, text)]


def could_be_for_another(letter: Letter, question: Query, text: str) -> bool:
    """A yes that comes twice, or late, must not settle whatever is still open."""
    last = pending.last_of(letter)
    if last and last.token and last.asked_at >= question.asked_at and yes_or_no(letter, text):
        return True
    others = select(Query).where(
        Query.game_id.in_([game.id for game in letter.games]),
        Query.id != question.id,
        Query.closed_at.is_(None) | (Query.closed_at >= question.asked_at - DAY),
    )
    return any(
        choice_in(letter, other, text) and not _was_dealt_with(letter, other, before=question)
        for other in letter.session.scalars(others)
    )


def _was_dealt_with(letter: Letter, other: Query, before: Query) -> bool:
    """She may not know that a question has lapsed, or that another game master has answered it."""
    if other.closed_at is None or other.closed_at >= before.asked_at or other.answered_by != BY_MASTER:
        return False
    return len(masters_of(letter.session, letter.session.get_one(Game, other.game_id))) == 1


def which_question(questions: list[Query], text: str) -> list[object]:
    lines = [Phrase("• answer {number} {choice}", number=question.id, choice=text) for question in questions]
    return [
        Phrase('I did nothing: that could answer more than one thing. Add the number ("questions" lists them):'),
        *lines,
    ]
