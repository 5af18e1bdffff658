"""Keeps a chapter for the game master, and later tells it again with other deadlines."""

from collections.abc import Mapping
from dataclasses import fields, replace
from datetime import datetime
from importlib import import_module

from pydantic import TypeAdapter
from sqlalchemy import func, select
from sqlalchemy.orm import Session

from conteur.game.commands import to_json
from conteur.game.events import PublicEvent
from conteur.store.chapters import Chapter
from conteur.store.tables import JournalEntry, Outgoing
from conteur.story.markup import Draft
from conteur.story.telling import Telling


def keep_draft(
    session: Session, row: Outgoing, event: PublicEvent, telling: Telling, default_at: datetime | None
) -> Chapter:
    row.status = "draft"
    last_entry = session.scalars(select(func.max(JournalEntry.sequence)).filter_by(game_id=row.game_id)).one()
    chapter = Chapter(
        game_id=row.game_id,
        row=row,
        known_entry=max(last_entry - 1, 0),
        event=to_json(event) | {"module": type(event).__module__},
        heading=telling.heading.text,
        story=telling.story.text,
        facts=telling.facts.text,
        drafted_at=row.created_at,
        default_at=default_at,
    )
    session.add(chapter)
    session.flush()
    return chapter


def telling_of(chapter: Chapter) -> Telling:
    return Telling(Draft(chapter.heading), Draft(chapter.story), Draft(chapter.facts))


def event_with(chapter: Chapter, deadlines: Mapping[datetime, datetime]) -> PublicEvent:
    """`deadlines` gives the new time for each old one."""
    kind = getattr(import_module(chapter.event["module"]), chapter.event["type"])
    event: PublicEvent = TypeAdapter(kind).validate_python(chapter.event)
    values = {field.name: getattr(event, field.name) for field in fields(event)}
    moved = {name: deadlines.get(old, old) for name, old in values.items() if isinstance(old, datetime)}
    return replace(event, **moved)
