"""Which events a module defines, so that a test can insist on a sample of each."""

from conteur.game.events import Event


def events_in(*modules):
    return {
        kind
        for module in modules
        for kind in vars(module).values()
        if isinstance(kind, type) and issubclass(kind, Event) and kind.__module__ == module.__name__
    }
