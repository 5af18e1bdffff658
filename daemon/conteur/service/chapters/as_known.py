"""The game as the table knows it, for whatever a player may read."""

from pydantic import TypeAdapter

from conteur.service.chapters.held import held_chapters
from conteur.service.table import Table
from conteur.store.tables import JournalEntry


def as_the_table_knows(table: Table) -> Table:
    """From before the first chapter that is held; the same table if none is. It is only to be looked at."""
    held = held_chapters(table.session, table.game)
    if not held:
        return table
    before = Table(table.context, table.session, table.game, quiet=True)
    entry = table.session.get_one(JournalEntry, (table.game.id, held[0].known_entry))
    before.state = TypeAdapter(table.rules.state_type).validate_python(entry.state)
    return before
