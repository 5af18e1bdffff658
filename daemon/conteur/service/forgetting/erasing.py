"""Empties a member's rows, and takes his words out of the others. Rows that a game points to stay, blank."""

import secrets
from collections import Counter
from dataclasses import dataclass, field
from typing import Any

from sqlalchemy import select
from sqlalchemy.orm import Session

from conteur.errors import UserError
from conteur.mail.tokens import new_token
from conteur.service.chapters.quoting import stop_quoting
from conteur.service.context import ACTIVE, Context
from conteur.service.deliver.outbox import UNSENT
from conteur.service.forgetting.quotations import ERASED, Quotations
from conteur.service.forgetting.traces import PRIVATE, Traces, decoded
from conteur.store.chapters import Chapter
from conteur.store.console import Pass
from conteur.store.contacts import Contact, Nudge, Parcel, ReminderAddress
from conteur.store.letters import MasterAddress, Pending
from conteur.store.masters import Act
from conteur.store.tables import FreeText, Incoming, JournalEntry, Mark, Member, Outgoing, Query

COPIES = "texts that quote them"


@dataclass
class Erasure:
    name: str
    board: str
    erased: Counter[str] = field(default_factory=Counter)
    under_way: int = 0
    """Messages that a running game has still to read or to deliver. They are kept, or he would pay for it."""
    shared_addresses: int = 0
    games: list[str] = field(default_factory=list)
    """The running ones in which he has a seat."""


def erase(context: Context, session: Session, member: Member) -> Erasure:
    """To see what it would do, roll it back."""
    traces, report = Traces(context, session, member), Erasure(member.name, member.board)
    report.shared_addresses = len(traces.shared)
    report.games = [holder.game.name for holder in traces.seats if holder.game.stage in ACTIVE]
    report.erased["mail addresses"] = len(traces.addresses | traces.shared)
    report.erased["permissions to quote their posts in a running game"] = stop_quoting(session, member)
    for step in (_journals, _ways_to_reach_him, _from_him, _to_him, _in_the_outbox, _in_the_inbox, _elsewhere):
        step(traces, report)
    session.flush()
    report.erased = +report.erased
    return report


def _change(row: object, **values: Any) -> bool:
    changed = {name: value for name, value in values.items() if getattr(row, name) != value}
    for name, value in changed.items():
        setattr(row, name, value)
    return bool(changed)


def _journals(traces: Traces, report: Erasure) -> None:
    for game_id, texts in traces.declared().items():
        words = Quotations(texts, ())
        for table, columns in ((JournalEntry, ("command", "events", "state")), (Chapter, ("event",))):
            for row in traces.session.scalars(select(table).filter_by(game_id=game_id)):
                report.erased[COPIES] += _change(row, **{key: words.erase_within(getattr(row, key)) for key in columns})


def _ways_to_reach_him(traces: Traces, report: Erasure) -> None:
    session, member = traces.session, traces.member
    for holder in traces.seats:
        holder.address, holder.address_confirmed = None, False
        # Each token follows from the one before, so with none the next would be his first again.
        holder.token = holder.token and new_token(secrets.token_bytes(32), "")
    for mark in session.scalars(select(Mark)).all():
        if traces.words.holds_secret(mark.key) or any(mark.key.endswith(f":{each}") for each in traces.shared):
            session.delete(mark)
    for parcel in traces.his(Parcel):
        report.erased["reminders"] += _change(parcel, written="", subject="", text="", message_id=None)
        parcel.status = "dropped" if parcel.status in ("pending", "tried") else parcel.status
    for nudge in traces.his(Nudge):
        nudge.status = "done"
    unbound = session.scalars(select(Pass).filter_by(board=member.board, member_id=None))
    passes = [*traces.his(Pass), *(each for each in unbound if each.name.casefold() == member.name.casefold())]
    report.erased["console logins"], report.erased["reminder destinations"] = len(passes), len(traces.his(Contact))
    for row in (*passes, *(row for table in (Contact, ReminderAddress, MasterAddress) for row in traces.his(table))):
        session.delete(row)


def _from_him(traces: Traces, report: Erasure) -> None:
    """An item keeps its key, by which it is known when the board or the mailbox shows it again."""
    for item in traces.received:
        had_source = item.kind == "mail" and _change(item, raw=None, remote_id=None, subject="")
        if item.status == "pending" and (item.kind == "message" or item.game_id):
            report.under_way += 1
            continue
        report.erased[f"{item.kind}s from them"] += _change(item, subject="", body="", asked=None) or had_source
        if item.status != "done":
            # It may have been an order, so the game master is asked before he gets a card.
            item.status, item.outcome, item.member_id = "done", "unclear", traces.member.id
    for text in traces.his(FreeText):
        report.erased["whispers, answers and clues"] += _change(text, text=ERASED)
    for request in traces.his(Pending):
        traces.session.delete(request)


def _to_him(traces: Traces, report: Erasure) -> None:
    for row in traces.sent:
        may_yet_go = row.status in (*UNSENT, "failed")
        if may_yet_go and row.kind == "message" and row.game and row.game.stage in ACTIVE:
            report.under_way += 1
            continue
        report.erased[f"{row.kind}s to them"] += _change(row, subject="", text=ERASED)
        if row.kind == "mail":
            row.recipient = row.remote_id = None
        if may_yet_go:
            row.status = "skipped"


def _in_the_outbox(traces: Traces, report: Erasure) -> None:
    """What is for the topic is public, and stays."""
    his = set(traces.sent)
    for row in traces.session.scalars(select(Outgoing).where(Outgoing.kind.in_((*PRIVATE, "room")))):
        is_unsent = row.status in UNSENT
        if row in his or not _change(row, text=traces.words.erase(row.text, blocks_only=is_unsent)):
            continue
        if is_unsent and row.first_tried_at and row.kind != "mail":
            # It is looked for on the board by its text, and would be sent twice if that changed.
            raise UserError("A text that quotes this member is on its way to the board. Try again once it has gone.")
        report.erased[COPIES] += 1


def _in_the_inbox(traces: Traces, report: Erasure) -> None:
    words, his = traces.words, set(traces.received)
    for item in traces.session.scalars(select(Incoming).where(Incoming.kind.in_(PRIVATE))):
        if item in his:
            continue
        is_unread = item.status in ("pending", "held")
        raw = decoded(item.raw) if item.raw and item.status != "pending" else ""
        report.erased[COPIES] += _change(
            item,
            raw=None if words.erase(raw) != raw else item.raw,
            body=words.erase(item.body, blocks_only=is_unread),
            subject=words.without_secrets(item.subject),
            asked=words.erase_within(item.asked),
        )


def _elsewhere(traces: Traces, report: Erasure) -> None:
    session, words = traces.session, traces.words
    for question in session.scalars(select(Query)):
        report.erased[COPIES] += _change(question, text=words.erase(question.text))
    for act in session.scalars(select(Act)):
        report.erased[COPIES] += _change(act, arguments=words.erase_within(act.arguments))
    for request in session.scalars(select(Pending)).all():
        if words.erase(request.text) != request.text:
            report.erased[COPIES] += 1
            session.delete(request)
    for login in session.scalars(select(Pass)):
        report.erased[COPIES] += _change(login, news=list(map(words.erase, login.news)))
    for text in session.scalars(select(FreeText)):
        report.erased[COPIES] += _change(text, text=words.without_secrets(text.text))
