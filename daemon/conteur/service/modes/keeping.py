"""Stands in for the couriers in games where they send nothing."""

from datetime import timedelta

from sqlalchemy import bindparam, or_, select

from conteur.boards.board import Board, BoardError
from conteur.service.collect import sources
from conteur.service.context import ACTIVE, Context, describe, log
from conteur.service.deliver import outbox
from conteur.service.modes.closing import withdraw_moot_questions
from conteur.service.modes.onlooker import board_for
from conteur.service.modes.pasting import fate_of, unsent_by_hand, waiting_rows
from conteur.service.modes.read_only import mail_offers
from conteur.service.modes.recognising import note_among
from conteur.service.table import Table, open_table
from conteur.store.tables import Game, Outgoing, Source

LOOKED_FOR = timedelta(days=7)

_BY_HAND = (
    select(Game)
    .where(Game.board == bindparam("board"), Game.mode != "live")
    .where(or_(Game.stage.in_(ACTIVE), Game.id.in_(select(Outgoing.game_id).filter_by(status="pending"))))
)


def keep_back(table: Table) -> None:
    """Takes out of the outbox all of a shadow game's texts, and those of a paste game that she need not paste."""
    for row in unsent_by_hand(table):
        if row.status == "pending" and table.game.mode == "shadow":
            _shadow(table, row)
        elif row.status == "pending" and (fate := fate_of(table, row)):
            row.status = fate
            outbox.report_signal(table.session, row, table.now, table.now)
    withdraw_moot_questions(table)


def _shadow(table: Table, row: Outgoing) -> None:
    timer = table.state.timers.get(row.timer or "")
    # He may well have sent her the order that this asks for.
    row.status = "skipped" if timer and timer.secret else "kept"
    if row.kind == "post" and row.signal:
        row.remote_id = sources.row_for(table.session, Source, sources.topic_key(table.game)).cursor
    outbox.report_signal(table.session, row, table.now, row.created_at)


class StandInCourier:
    def __init__(self, context: Context, name: str, board: Board) -> None:
        self.context, self.name, self.board = context, name, board
        self._looked_at = context.clock.now()
        self._last_posts: dict[str, str] = {}
        self._logged: set[str] = set()

    def step(self) -> None:
        with self.context.database.transaction() as session:
            games = session.scalars(_BY_HAND, {"board": self.name}).all()
        now = self.context.clock.now()
        if is_poll := abs(now - self._looked_at) >= self.context.config.timing.poll:
            self._looked_at = now
        for game in games:
            try:
                with open_table(self.context, game.id) as table:
                    keep_back(table)
                    if is_poll and table.game.stage == "playing":
                        # For a newcomer, and in a game that was begun in another way.
                        table.tell(*mail_offers(table))
                if is_poll and game.mode == "paste":
                    self._look_elsewhere(game)
            except Exception as error:
                # One game's failure stops no other, and is logged once.
                if (problem := f"{game.name}: {describe(error)}") not in self._logged:
                    self._logged.add(problem)
                    log.warning("%s", problem)

    def _look_elsewhere(self, game: Game) -> None:
        """For what she pastes in a topic that is not polled: a scene's, or that of a game that is over."""
        with open_table(self.context, game.id) as table:
            links = set(_posts_elsewhere(table))
            if not links or not sources.may_connect(self.context, table.session, sources.login_key(self.name)):
                return
        for link in links:
            try:
                posts = self.board.read_topic(self.board.find_topic(link), self._last_posts.get(link)).posts
                own_id = board_for(self.context, self.board, game).me().id
            except BoardError as error:
                with self.context.database.transaction() as session:
                    sources.note_refusal(self.context, session, sources.login_key(self.name), error)
                raise
            with open_table(self.context, game.id) as table:
                note_among(table, _posts_elsewhere(table).get(link, []), posts, own_id)
            if posts:
                self._last_posts[link] = posts[-1].id


def _posts_elsewhere(table: Table) -> dict[str, list[Outgoing]]:
    found: dict[str, list[Outgoing]] = {}
    for row in waiting_rows(table):
        is_unread = row.recipient is not None or table.game.stage not in ACTIVE
        if row.kind == "post" and is_unread and table.now - row.created_at < LOOKED_FOR:
            found.setdefault(row.recipient or table.game.topic_url, []).append(row)
    return found
