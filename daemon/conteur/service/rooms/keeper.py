"""Opens and closes the rooms' forums, and keeps their groups in step. Each move is safe to repeat after a crash."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime, timedelta

from sqlalchemy import select, update
from sqlalchemy.orm import Session, joinedload

from conteur.boards.board import Board, BoardError, Flooded, NotAllowed
from conteur.game.rooms import WAITING_ROOM
from conteur.service.collect import sources
from conteur.service.context import Context, describe, log
from conteur.service.deliver.outbox import LONGEST_WAIT, drop_unsent, is_over
from conteur.service.people.masters import masters_of
from conteur.service.restoring.holding import hold_on
from conteur.service.rooms import notices
from conteur.service.rooms.groups import make_group_hold
from conteur.service.rooms.opening import Blocked, open_forum
from conteur.service.table import Table, open_table
from conteur.store.tables import Member, Outgoing, RoomTopic, Source

_IN_USE = select(RoomTopic).where(RoomTopic.status != "closed").options(joinedload(RoomTopic.game))


def untended_rooms(session: Session) -> list[RoomTopic]:
    """Those that close come first: another game may be waiting for their forums."""
    kept = (row for row in session.scalars(_IN_USE) if row.game.mode == "live" and not hold_on(row.game))
    rows = (row for row in kept if row.status != "open" or row.wanted != row.granted)
    return sorted(rows, key=lambda row: (row.status != "closing", row.status != "open", row.id))


class RoomKeeper:
    def __init__(self, context: Context, name: str, board: Board) -> None:
        self.context, self.name, self.board = context, name, board
        self.login, self.settings = sources.login_key(name), context.config.boards[name]
        self._failures: Counter[int] = Counter()
        self._may_have_work = True

    def step(self) -> None:
        by_hand: dict[int, list[RoomTopic]] = defaultdict(list)
        for row in self._due(self.context.clock.now()):
            try:
                self._tend(row)
            except Flooded as error:
                self._put_off(row, error.retry_after or self.board.abilities.flood_delay)
            except Exception as error:
                if not isinstance(error, Blocked | NotAllowed) and not self._is_hopeless(row, error):
                    break
                if row.status in ("open", "closing"):
                    by_hand[row.game_id].append(row)
                else:
                    self._block(row, error if isinstance(error, Blocked) else Blocked("no_right"))
            else:
                self._failures.pop(row.id, None)
        for game_id, rows in by_hand.items():
            self._ask_master(game_id, rows)

    def _due(self, now: datetime) -> list[RoomTopic]:
        if not self._may_have_work:
            return []
        with self.context.database.transaction() as session:
            self._may_have_work = bool(self.settings.rooms or session.scalars(_IN_USE).first())
            rows = [row for row in untended_rooms(session) if row.game.board == self.name and row.game.master_id]
            if not rows or not sources.may_connect(self.context, session, self.login):
                return []
            return [row for row in rows if is_over(row.retry_at, now, self._longest_wait(row))]

    def _longest_wait(self, row: RoomTopic) -> timedelta:
        return max(self.context.config.timing.recheck, LONGEST_WAIT) if row.status == "blocked" else LONGEST_WAIT

    def _tend(self, row: RoomTopic) -> None:
        if row.status in ("new", "blocked"):
            if topic_id := open_forum(self.context, self.board, row):
                self._note_open(row, topic_id)
            return
        with self.context.database.transaction() as session:
            masters = [master.remote_id for master in masters_of(session, row.game)]
        try:
            make_group_hold(self.board, row, row.wanted, masters)
        finally:
            if row.status == "closing":
                self._archive(row)
        with self._updating(row) as (table, stored):
            _note_access(table, stored, row)

    def _archive(self, row: RoomTopic) -> None:
        """If it stays, the next game finds it there, and does without the forum until it is gone."""
        if not (self.settings.archive_forum and row.topic_id):
            return
        try:
            if any(topic.id == row.topic_id for topic in self.board.list_topics(row.forum_id)):
                self.board.move_topics(row.forum_id, [row.topic_id], str(self.settings.archive_forum))
        except NotAllowed as error:
            self._note_unarchived(row, error)
        except BoardError as error:
            if not isinstance(error, Flooded) and self._failures[row.id] + 1 >= sources.TRIES_BEFORE_GIVING_UP:
                self._note_unarchived(row, error)
            raise

    def _note_unarchived(self, row: RoomTopic, error: BoardError) -> None:
        with self._updating(row) as (table, _):
            if row.topic_id and table.first_time(f"unarchived:{row.name}"):
                log.warning("%s: a private forum's topic could not be archived: %s", table.game.name, describe(error))
                table.tell(notices.RoomNotArchived(row.name, self.board.topic_url(row.topic_id)))

    def _note_open(self, row: RoomTopic, topic_id: str) -> None:
        with self._updating(row) as (table, stored):
            is_given_up = stored.status == "closed"
            stored.status, stored.topic_id, stored.retry_at = "closing" if is_given_up else "open", topic_id, None
            if table.game.stage == "playing":
                _invite(table, stored, stored.wanted)

    def _block(self, row: RoomTopic, blocked: Blocked) -> None:
        with self._updating(row) as (table, stored):
            if stored.status == "closed":
                return
            stored.status, stored.retry_at = "blocked", table.now + table.timing.recheck
            if table.first_time(f"blocked:{row.name}:{blocked.cause}"):
                table.tell(notices.RoomBlocked(row.name, blocked.cause, blocked.links))

    def _is_hopeless(self, row: RoomTopic, error: Exception) -> bool:
        """The rest of the board works, and this keeps failing. Until then it is tried again."""
        with self._updating(row) as (table, stored):
            sources.note_refusal(self.context, table.session, self.login, error)
            is_outage = sources.row_for(table.session, Source, sources.inbox_key(self.name)).failing_since is not None
            is_outage = is_outage or not sources.may_connect(self.context, table.session, self.login)
            self._failures[row.id] += not is_outage
            stored.retry_at = table.now + sources.backoff(max(self._failures[row.id], 1))
            if not is_outage:
                log.warning("%s: a private forum could not be kept: %s", table.game.name, describe(error))
        return not is_outage and self._failures[row.id] >= sources.TRIES_BEFORE_GIVING_UP

    def _put_off(self, row: RoomTopic, length: timedelta) -> None:
        with self._updating(row) as (table, stored):
            stored.retry_at = table.now + min(length, LONGEST_WAIT)

    def _ask_master(self, game_id: int, rows: Sequence[RoomTopic]) -> None:
        with open_table(self.context, game_id) as table:
            changes = tuple(_change(table, row) for row in rows if row.wanted != row.granted)
            if changes:
                table.tell(notices.GrantAccess(changes))
            for row in rows:
                _note_access(table, table.session.get_one(RoomTopic, row.id), row)

    @contextmanager
    def _updating(self, row: RoomTopic) -> Iterator[tuple[Table, RoomTopic]]:
        """The stored row may have moved on while the board was being asked."""
        with open_table(self.context, row.game_id) as table:
            yield table, table.session.get_one(RoomTopic, row.id)


def _note_access(table: Table, stored: RoomTopic, done: RoomTopic) -> None:
    if done.name == WAITING_ROOM:
        _invite(table, stored, [member_id for member_id in done.wanted if member_id not in stored.granted])
    stored.granted, stored.retry_at = done.wanted, None
    if done.status == "closing":
        stored.status = "closed"
        drop_unsent(table.session, Outgoing.game_id == done.game_id, Outgoing.recipient == done.name)
        waiting_for_it = update(RoomTopic).filter_by(forum_id=done.forum_id, status="blocked")
        table.session.execute(waiting_for_it.values(retry_at=None))


def _invite(table: Table, row: RoomTopic, member_ids: Sequence[str]) -> None:
    holders = (holder for holder in table.game.seats if holder.member and holder.member.remote_id in member_ids)
    table.tell(*(notices.RoomOpened(holder.seat, row.name) for holder in holders))


def _change(table: Table, row: RoomTopic) -> notices.Access:
    def names(member_ids: set[str]) -> tuple[str, ...]:
        known = select(Member.name).where(Member.board == table.game.board, Member.remote_id.in_(member_ids))
        return tuple(sorted(table.session.scalars(known)))

    wanted, granted = set(row.wanted), set(row.granted)
    return notices.Access(row.name, row.group_id, names(wanted - granted), names(granted - wanted), names(wanted))
