"""What has happened in a game, and who did it."""

from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import Text, cast

from conteur.phrases import Phrase
from conteur.service.actions.finding import local
from conteur.service.narrate.wording import Wording
from conteur.service.table import BY_MASTER, Table
from conteur.service.undo.journal import (
    LOOKS,
    ORIGIN,
    POSTED,
    RELAYING_VERBS,
    Entry,
    Milestone,
    Timeline,
    entries,
    field,
)
from conteur.service.undo.telling import tell_act, tell_milestone, tell_move
from conteur.store.masters import Act
from conteur.store.tables import Incoming, JournalEntry


@dataclass(frozen=True)
class Step:
    at: datetime
    """In the game's zone."""
    what: Phrase
    who: str | None
    """A game master or a player; None for the daemon."""
    door: str | None
    number: int | None
    """What `undo` takes, if this can be undone."""
    undone: bool = False


def history(table: Table, secrets: bool = False, limit: int = 50, offset: int = 0) -> list[Step]:
    """The latest first. Without `secrets`, no step shows a role, an order or who sent one."""
    line, words, offset = Timeline(table), Wording(table), max(offset, 0)
    end = offset + max(limit, 0)
    # An act that wrote nothing comes after the entry that it found.
    placed: list[tuple[tuple[int, int], Milestone | Entry | Act]] = [
        ((each.sequences[0], 0), each) for each in line.milestones
    ]
    told = {each.act.id for each in line.milestones if each.act}
    acts = [act for act in line.acts if act.id not in told and (secrets or act.verb not in RELAYING_VERBS)]
    if any(act.verb in ("create", "take-over") for act in acts):
        placed = placed[1:]
    placed += [((act.last_entry, act.id), act) for act in acts]
    placed += [((entry.sequence, -1), entry) for entry in _moves(table, secrets, end)]
    page = sorted(placed, key=lambda each: each[0], reverse=True)[offset:end]
    return [_step(line, words, each, secrets) for _, each in page]


def _moves(table: Table, secrets: bool, latest: int) -> list[Entry]:
    kind = field("type")
    wanted = field("by").is_not(None) & kind.not_in(LOOKS) if secrets else kind.in_(POSTED)
    is_his = (JournalEntry.actor == field("by")) & field(ORIGIN).is_(None)
    # One that had no effect was only talk.
    return entries(table, wanted, is_his, cast(JournalEntry.events, Text) != "[]", latest=latest)


def _step(line: Timeline, words: Wording, shown: Milestone | Entry | Act, secrets: bool) -> Step:
    table = line.table
    if isinstance(shown, Act):
        return Step(local(table, shown.at), tell_act(shown, secrets), shown.who, shown.door, None)
    if isinstance(shown, Entry):
        undone = line.standing_copy(shown.sequence) is None and not line.is_held(shown.sequence)
        return Step(local(table, shown.at), tell_move(words, shown), words.name(shown.actor), None, None, undone)
    own, undone = entries(table, JournalEntry.sequence.in_(shown.sequences)), line.is_undone(shown)
    number = None if undone or table.game.stage == "cancelled" else shown.number
    what, undone = tell_milestone(words, shown, own, secrets), undone and not line.is_held(own[0].sequence)
    return Step(local(table, own[0].at), what, *_author(table, shown, own[0]), number, undone)


def _author(table: Table, milestone: Milestone, entry: Entry) -> tuple[str | None, str | None]:
    """A result is the daemon's, whoever's move brought it about."""
    if milestone.act:
        return milestone.act.who, milestone.act.door
    if entry.actor != BY_MASTER or "by" in entry.command or entry.incoming_id is None:
        return None, None
    item = table.session.get_one(Incoming, entry.incoming_id)
    return item.member.name if item.member else table.game.master_name, item.kind
