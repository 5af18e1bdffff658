"""What a game came to, and whether it differs from its twin or sent anything twice."""

import json
import re
from collections import Counter

from sqlalchemy import func, select

from conteur.rules import find_rules
from conteur.service.deliver.outbox import UNSENT
from conteur.service.rooms.keeper import untended_rooms
from conteur.service.season.publishing import is_pending
from conteur.store.tables import Incoming, JournalEntry, Outgoing, SeenPost

TIMING = {"Delivered", "MoveDeadline", "DeadlineMoved", "NotDelivered"}
"""What a delay may rightly add or take away."""
PERISHABLE = {"TurnOpen"}
"""A member asked to hear that a turn has opened. Once he has acted in it, that is no longer sent."""
_TIME_OR_PORT = re.compile(r"\d{4}-\d\d-\d\dT[\d:.]+Z|127\.0\.0\.1:\d+")
_POST_ID = re.compile(r'"post": "\d+"')


def is_answered(table):
    """Whether all that the players wrote has been read, and all that it led to has gone out."""
    board, bot = table.board, table.bot
    with board.lock:
        topics = [table.topic, *(topic for topic in board.topics.values() if topic.forum)]
        posts = {post.id for topic in topics for post in topic.posts if post.author not in (bot, table.master)}
        messages = len(board.messages_to(bot))
    with table.context.database.transaction() as session:
        return not (
            session.scalar(_PENDING)
            or session.scalar(_UNSENT)
            or session.scalar(_MESSAGES) < messages + len(table.post_office.folder if table.post_office else ())
            or posts - set(session.scalars(_POSTS))
            or untended_rooms(session)
            or is_pending(session, "practice")
            or not session.scalar(_ANYTHING_SAID)
        )


_PENDING = select(Incoming.id).filter_by(status="pending").limit(1)
_UNSENT = select(Outgoing.id).where(Outgoing.status.in_(UNSENT)).limit(1)
_ANYTHING_SAID = select(Outgoing.id).limit(1)
_MESSAGES = select(func.count()).where(Incoming.kind.in_(("message", "mail")))
_POSTS = select(SeenPost.post_id)


def outcome_of(table):
    """Each part is a count of facts, so that two outcomes can be subtracted."""
    rules, state = find_rules(table.rules), table.state()
    with table.context.database.transaction() as session:
        journal = session.scalars(select(JournalEntry).order_by(JournalEntry.sequence)).all()
        sent = session.scalars(select(Outgoing).filter_by(status="sent")).all()
        read = session.scalars(select(Incoming).where(Incoming.kind != "report")).all()
    return {
        "ending": Counter([repr(rules.overview(state))]),
        "sheets": Counter([_timeless(journal[-1].state["characters"])] if table.rules == "challenges" else []),
        "roles": Counter(rules.roles(state).items()),
        "cards": Counter(map(repr, getattr(state, "cards", ()))),
        "commands": _facts(entry.command for entry in journal),
        "events": _facts(event for entry in journal for event in entry.events),
        "read": Counter((item.kind, item.status, item.outcome) for item in read),
        "sent": Counter(
            (row.kind, row.label, row.seat) for row in sent if row.kind != "edit" and row.label not in TIMING
        ),
        "profiles": Counter(repr((member.name, member.profile)) for member in table.board.members.values()),
        "access": Counter(member.name for group in table.board.groups.values() for member in group.members),
        "topics": Counter((topic.title, topic.forum and topic.forum.name) for topic in table.board.topics.values()),
    }


def _facts(values):
    return Counter(_timeless(value) for value in values if value["type"] not in TIMING)


def _timeless(value):
    return _POST_ID.sub("", _TIME_OR_PORT.sub("", json.dumps(value, ensure_ascii=False)))


def differences(outcome, twin):
    for part, facts in outcome.items():
        lacking, extra = twin[part] - facts, facts - twin[part]
        if part == "sent":
            lacking = {key: count for key, count in lacking.items() if key[1] not in PERISHABLE}
        if lacking or extra:
            yield f"{part}: lacks {dict(lacking)}, and has besides {dict(extra)}"


def repeats_and_losses(table):
    """Holds what the board and the mail server really got against the outbox, one for one."""
    board, bot = table.board, table.bot
    with table.context.database.transaction() as session:
        rows = session.scalars(select(Outgoing).filter_by(status="sent")).all()
    ranking = getattr(table, "ranking", None)
    # The ranking and a room's first post are reconciled, and so are not in the outbox.
    if ranking and len(ranking.posts) != 2:
        yield f"the ranking was posted {len(ranking.posts) - 1} times"
    posts = [post for topic in board.topics.values() if topic is not ranking for post in topic.posts[1:]]
    arrived = Counter(("post", post.id) for post in posts if post.author is bot)
    arrived += Counter(("message", each.id) for each in board.messages.values() if each.sender is bot)
    arrived += Counter(
        {("mail", str(mail["Message-ID"])) for mail in (table.post_office.sent if table.post_office else ())}
    )
    meant = Counter((row.kind.replace("room", "post"), row.remote_id) for row in rows if row.kind != "edit")
    yield from (f"{kind} {name} was sent twice, or never meant" for kind, name in arrived - meant)
    yield from (f"{kind} {name} counts as sent, and never arrived" for kind, name in meant - arrived)
