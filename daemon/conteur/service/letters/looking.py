"""What she can ask to see. Nothing here changes the game."""

from collections.abc import Callable, Sequence
from functools import partial

from pydantic import TypeAdapter
from sqlalchemy import select

from conteur.game.ballot import Count
from conteur.phrases import Phrase
from conteur.reading.text import own_text
from conteur.service.actions.finding import local, turn_title
from conteur.service.context import ACTIVE
from conteur.service.letters.helping import example_of
from conteur.service.table import Table
from conteur.service.views import drafts, forecast, history, unsent
from conteur.store.tables import Game, Holder, Incoming, JournalEntry
from conteur.story import markup, prose
from conteur.story.choices import choice_word
from conteur.story.markup import Draft

STEPS_SHOWN = 20
TEXTS_SHOWN = 10
LONGEST_UNREAD = 1000


def _status(table: Table) -> list[object]:
    game, timer = table.game, table.state.next_timer()
    said: list[object] = []
    if game.stage not in ACTIVE:
        said.append(Phrase("{game} is over.", game=game.name))
    elif game.stage == "signups":
        said.append(Phrase("{game} is still taking sign-ups.", game=game.name))
    elif game.stage != "playing" or timer is None:
        said.append(Phrase("{game} has no open turn yet.", game=game.name))
    elif game.paused_at or not timer.running:
        said.append(Phrase("{game}: {turn}. The clock is stopped.", game=game.name, turn=turn_title(timer.turn)))
    else:
        due = local(table, timer.due)
        said.append(Phrase("{game}: {turn}, until {due}.", game=game.name, turn=turn_title(timer.turn), due=due))
    alive = [table.holder(seat).name for seat in table.overview.alive]
    said.append(Phrase("In the game ({number}): {names}.", number=len(alive), names=alive or Phrase("none")))
    said += filter(None, [game.problem, *(holder.problem for holder in game.seats)])
    waiting: dict[str, Sequence[object]] = {
        "questions": table.open_questions(),
        "drafts": drafts.waiting_chapters(table),
        "to_paste": unsent.to_paste(table),
        "failed": unsent.failed(table),
    }
    needs = [
        Phrase('"{what}" ({number})', what=example_of(what, table.language), number=len(rows))
        for what, rows in waiting.items()
        if rows
    ]
    return [
        *said,
        Phrase("Waiting for you. Write: {words}.", words=needs) if needs else Phrase("Nothing waits for you."),
    ]


def _count(table: Table) -> list[object]:
    """As the topic has it, since the count that the rules weigh is a secret."""
    entries = select(JournalEntry.events).filter_by(game_id=table.game.id).order_by(JournalEntry.sequence.desc())
    for events in table.session.scalars(entries).all():
        for event in reversed(events):
            if event["type"] == Count.__name__:
                return [table.draft(TypeAdapter(Count).validate_python({k: event[k] for k in event if k != "type"}))]
    return []


def _history(table: Table, secrets: bool = False) -> list[object]:
    said: list[object] = []
    for step in history.history(table, secrets, STEPS_SHOWN):
        what = Phrase("{what} (undone)", what=step.what) if step.undone else step.what
        number, who = f"#{step.number} " if step.number is not None else "", f" — {step.who}" if step.who else ""
        said.append(Phrase("• {when}: {what}{who}", when=f"{number}{step.at:%d/%m %H:%M}", what=what, who=who))
    return said


def _forecast(table: Table) -> list[object]:
    return [Phrase("If the turn closed now (this is secret):"), *forecast.forecast(table).facts]


def _questions(table: Table) -> list[object]:
    said: list[object] = []
    for question in table.open_questions():
        choices = [choice_word(choice["name"], table.language) for choice in question.choices]
        how = Phrase('Reply "answer {number}" and one of: {choices}.', number=question.id, choices=choices)
        said += [_quoted(question.text), how, ""]
    return said


def _drafts(table: Table) -> list[object]:
    said: list[object] = []
    for chapter in drafts.waiting_chapters(table):
        how = Phrase('Reply "approve {number}", or "rewrite {number}:" and your own text.', number=chapter.number)
        story = Draft(markup.quote(prose.from_typed(chapter.story).text))
        said += [chapter.title, story, chapter.facts, how, ""]
    return said


def _texts(find: Callable[[Table], Sequence[unsent.Unsent]], how: Phrase | None, table: Table) -> list[object]:
    said: list[object] = []
    rows = find(table)
    for row in rows[:TEXTS_SHOWN]:
        said.append(
            Phrase("Text {number}, for {to}:", number=row.number, to=row.to or row.link or table.game.topic_url)
        )
        # One that failed may hold a role, and she has asked only what became of it.
        said += [row.error or "", ""] if find is unsent.failed else [Draft(markup.source(row.text)), ""]
    if len(rows) > TEXTS_SHOWN:
        said.append(Phrase("And {number} more.", number=len(rows) - TEXTS_SHOWN))
    return [*said, how] if rows and how else said


def _unread(table: Table) -> list[object]:
    players = [holder.member_id for holder in table.game.seats if holder.member_id]
    is_ours = (Incoming.game_id == table.game.id) | (Incoming.game_id.is_(None) & Incoming.member_id.in_(players))
    rows = select(Incoming).where(Incoming.status == "set_aside", Incoming.seen_at >= table.game.created_at, is_ours)
    said: list[object] = []
    for item in table.session.scalars(rows.order_by(Incoming.id.desc()).limit(TEXTS_SHOWN)):
        said.append(f"#{item.id} {local(table, item.sent_at):%d/%m %H:%M} {item.member.name if item.member else ''}")
        said += [_quoted(own_text(item.body)[:LONGEST_UNREAD] or item.outcome or "…")] if _is_hers(table, item) else []
    return said


def _is_hers(table: Table, item: Incoming) -> bool:
    """What a player of two games wrote may be a secret of the other."""
    seats = select(Holder.game_id).join(Game).where(Holder.member_id == item.member_id, Game.stage.in_(ACTIVE))
    return item.game_id == table.game.id or set(table.session.scalars(seats)) == {table.game.id}


def _quoted(text: str) -> Draft:
    return Draft(markup.quote(markup.inert(text)))


_LOOKS: dict[str, Callable[[Table], list[object]]] = {
    "status": _status,
    "count": _count,
    "history": _history,
    "secret_history": partial(_history, secrets=True),
    "forecast": _forecast,
    "questions": _questions,
    "drafts": _drafts,
    "to_paste": partial(_texts, unsent.to_paste, Phrase('Once one is sent, reply "pasted" and its number.')),
    "failed": partial(_texts, unsent.failed, Phrase('Reply "resend" or "discard", and the number.')),
    "unsent": partial(_texts, unsent.would_have_sent, None),
    "unread": _unread,
}


def look(table: Table, what: str) -> list[object]:
    return _LOOKS[what](table) or [Phrase("There is nothing of the kind for now.")]
