"""The console of a daemon whose config can be reloaded."""

from contextlib import ExitStack

from conteur.console.server import serving, serving_if_possible
from conteur.service.context import Context, log


class MovingConsole:
    def __init__(self, context: Context) -> None:
        self._context, self._exits = context, ExitStack()
        self._exits.enter_context(serving_if_possible(context))

    def move(self, context: Context) -> None:
        """Sessions are in the database, so nobody is signed out. A new address that can't be had is a `UserError`."""
        old, new = self._context.config.console, context.config.console
        self.close()
        if new.enabled and (old.enabled, old.host, old.port) != (True, new.host, new.port):
            try:
                log.info("the console is at %s", self._exits.enter_context(serving(context)))
            except Exception:
                self._exits.enter_context(serving_if_possible(self._context))
                raise
        else:
            self._exits.enter_context(serving_if_possible(context))
        self._context = context

    def close(self) -> None:
        self._exits.close()
