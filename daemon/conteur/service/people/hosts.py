"""Finds the config's hosts on the board, so that the login page can write to one who has never run a game."""

from datetime import datetime, timedelta

from conteur.boards.board import Board, BoardError, LoginRefused
from conteur.service.context import Context, describe, log
from conteur.service.modes.identities import identify, is_provisional
from conteur.service.people.console_links import member_named
from conteur.service.people.members import remember

SEARCH_AGAIN = timedelta(hours=1)


class HostFinder:
    def __init__(self, context: Context, name: str, board: Board) -> None:
        self.context, self.name, self.board = context, name, board
        self._next_search: dict[str, datetime] = {}

    def step(self) -> None:
        """Makes no request once they are all known."""
        now = self.context.clock.now()
        for host in self.context.config.boards[self.name].hosts:
            if now >= self._next_search.get(host, now):
                self._next_search[host] = now + SEARCH_AGAIN
                if not self._is_known(host):
                    self._search(host)

    def _is_known(self, host: str) -> bool:
        with self.context.database.transaction() as session:
            member = member_named(session, self.name, host)
            return member is not None and not is_provisional(member)

    def _search(self, host: str) -> None:
        try:
            found = self.board.find_member(host)
        except BoardError as error:
            if isinstance(error, LoginRefused) or error.retry_after:
                raise
            # No game depends on this, so it is not an outage.
            log.warning("%s: can't look up %s, a game master: %s", self.name, host, describe(error))
            return
        if found is None:
            log.warning("%s: no member is named %s, a game master in the config", self.name, host)
            return
        with self.context.database.transaction() as session:
            identify(session, self.name, [found])
            remember(session, self.name, found)
