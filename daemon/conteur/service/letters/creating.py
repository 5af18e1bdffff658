"""A new game from a short form: a first line that says what to do, then one "field: value" a line."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import Literal, cast

from sqlalchemy.orm import Session

from conteur.errors import UserError
from conteur.phrases import Phrase
from conteur.reading.master.grammar import Grammar
from conteur.reading.master.lines import LINK, Line, listed
from conteur.reading.words import folded_words
from conteur.rules import find_rules, installed_rules
from conteur.service.actions.request import Outcome
from conteur.service.letters.helping import example_of
from conteur.service.letters.letter import Letter
from conteur.service.letters.pending import Done
from conteur.service.signups.opening import open_signups
from conteur.service.starting.creation import NewGame, create_game, planned_language, topic_link
from conteur.service.starting.typed_options import keywords, option_value
from conteur.service.takeover import creating as takeover
from conteur.store.database import Database

_FIELDS = {
    "create": ("rules", "topic", "name", "players", "roles", "language", "mode"),
    "signups": ("rules", "topic", "name", "size", "post", "language", "mode"),
    "take_over": ("rules", "topic", "name", "turn", "post", "deadline", "language", "mode", "players"),
}


class _Within(Database):
    """Creating a game opens a transaction, and the inbox has one open already."""

    def __init__(self, session: Session) -> None:
        self._session = session

    @contextmanager
    def transaction(self) -> Iterator[Session]:
        with self._session.begin_nested():
            yield self._session


@dataclass
class _Form:
    fields: dict[str, str] = field(default_factory=dict)
    options: dict[str, str] = field(default_factory=dict)


def create(letter: Letter, line: Line) -> Done:
    if not letter.is_host:
        raise UserError(Phrase("Only the game masters named in my configuration may create a game."))
    intent = str(line.intent)
    form = _read(line.blanks.get("form", ""), letter.grammar, _FIELDS[intent])
    fields = form.fields
    if not all(fields.get(name) for name in ("rules", "topic", *(() if intent == "signups" else ("players",)))):
        return Done(_blank(letter, intent, fields))
    plan, context = _plan(letter, form), replace(letter.context, database=_Within(letter.session))
    letter.language = planned_language(context, plan)
    if intent == "signups":
        if not re.fullmatch(r"[0-9]{0,4}", size := fields.get("size", "")):
            raise UserError(Phrase("Write the number of seats in figures."))
        game = open_signups(context, plan, int(size) if size else None, fields.get("post") or None)
        return Done([Phrase("{game} is created. I will read the sign-ups in its topic.", game=game.name)])
    if intent == "take_over":
        given = (fields.get(name, "") for name in ("players", "turn", "post", "deadline"))
        situation = takeover.Situation(*given)
        first = takeover.take_over(context, plan, situation)
        return Done(takeover.take_over(context, plan, situation, first.to_agree).lines, first)
    players = listed(fields["players"], letter.grammar)
    game = create_game(context, replace(plan, players=players))
    summary = Phrase(
        "{game}, a game of {rules}, begins in {link} with: {players}.",
        game=game.name,
        rules=plan.rules,
        link=game.topic_url,
        players=players,
    )
    created = Phrase("{game} is created. I will now look for its topic and its players.", game=game.name)
    return Done([created], Outcome([summary], str(summary)))


def _read(text: str, grammar: Grammar, wanted: tuple[str, ...]) -> _Form:
    form, (first, *lines) = _Form(), text.split("\n")
    if link := LINK.search(first):
        form.fields["topic"] = link[0]
    if words := folded_words(LINK.sub(" ", first)):
        known = [name for name in installed_rules() if words[: len(folded_words(name))] == folded_words(name)]
        rest = words[len(folded_words(known[0])) :] if known else ()
        is_plain = not rest or (len(rest) == 1 and link and rest not in grammar.words["doubts"])
        form.fields["rules"] = known[0] if known and is_plain else "-".join(words)
    last = None
    for line in filter(None, lines):
        key, value = re.match(r"([^:=]*)[:=]?(.*)", line).groups()  # type: ignore[union-attr]
        name = grammar.fields.get(folded_words(key)) if key != line else None
        if name in wanted:
            form.fields[last := str(name)] = value.strip()
        elif LINK.fullmatch(line) and not form.fields.get("topic"):
            form.fields["topic"] = line
        elif re.match(r"[a-z_]+ ?=", line):
            form.options[key.strip()] = value.strip()
        elif folded_words(line) in grammar.words["manners"]:
            break
        elif last == "players":
            form.fields[last] += f"\n{line}"
        else:
            raise UserError(
                Phrase("I don't know the field «{line}». Send the first line alone for a form.", line=key[:80])
            )
    return form


def _plan(letter: Letter, form: _Form) -> NewGame:
    fields = form.fields
    if topic_link(letter.context, fields["topic"])[0] != letter.member.board:
        raise UserError(Phrase("That topic is on another forum. Write to me there."))
    rules = find_rules("-".join(folded_words(fields["rules"])))
    mode = letter.grammar.values.get(folded_words(fields.get("mode") or "live"))
    if mode not in (modes := ("live", "shadow", "paste")):
        choices = [letter.grammar.shown[letter.language, each] for each in modes]
        raise UserError(Phrase("The mode is one of: {choices}.", choices=choices))
    written = form.options | ({"language": fields["language"]} if fields.get("language") else {})
    options = {key: option_value(rules.name, key, value) for key, value in written.items()}
    return NewGame(
        fields["topic"],
        [],
        rules.name,
        fields.get("name") or None,
        letter.member.name,
        keywords(fields.get("roles", "")) or None,
        options,
        mode=cast("Literal['live', 'shadow', 'paste']", mode),
        by=letter.actor,
    )


def _blank(letter: Letter, intent: str, given: dict[str, str]) -> list[object]:
    language = letter.language
    lines = [f"{letter.grammar.shown[language, name]}: {given.get(name, '')}" for name in _FIELDS[intent]]
    said: list[object] = [
        Phrase(
            "Send me this form, filled in. The rules ({rules}) and the topic's link are needed.",
            rules=installed_rules(),
        ),
        *([] if intent == "signups" else [Phrase("So are the players, one a line.")]),
        "",
        example_of(intent, language),
        *lines,
    ]
    if intent == "take_over" and (rules := given.get("rules")) in installed_rules():
        said += [takeover.example(str(rules), language), "", *takeover.explanation(str(rules))]
    elif intent == "take_over":
        said += ["", Phrase("Name the rules, and I will show you how to write roles, deaths and cards.")]
    return said
