"""The database: tables, migrations and transactions."""

# Every table is then in the metadata, whichever module is asked for.
from conteur.store import (
    changes,
    chapters,
    console,
    contacts,
    health,
    letters,
    masters,
    overrules,
    restores,
    season,
    signups,
    tables,
    takeovers,
    undoing,
)

__all__ = [
    "changes",
    "chapters",
    "console",
    "contacts",
    "health",
    "letters",
    "masters",
    "overrules",
    "restores",
    "season",
    "signups",
    "tables",
    "takeovers",
    "undoing",
]
