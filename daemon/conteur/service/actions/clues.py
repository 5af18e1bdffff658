"""Her own words in the place of a clue."""

import unicodedata

from conteur.errors import UserError
from conteur.game.commands import Clue
from conteur.game.values import Words
from conteur.phrases import Phrase
from conteur.reading.claims import names_a_role
from conteur.reading.limits import check_length
from conteur.reading.text import count_words
from conteur.service.actions.request import Report, done
from conteur.service.table import BY_MASTER, Table
from conteur.store.tables import FreeText


def set_clue(table: Table, text: str | None = None) -> Report:
    """Writes the next clue, or with None vetoes it."""
    if text is None:
        table.apply(Clue(None), BY_MASTER)
        return done("The next clue is vetoed.")
    check_length(text)
    if not text.strip():
        raise UserError(Phrase("The clue is empty. To have none given, veto it."))
    if any(unicodedata.category(character) == "Cs" for character in text):
        raise UserError(Phrase("The clue has a character that can't be read. Type it again."))
    stored = FreeText(member_id=table.game.master_id, text=text.strip())
    table.session.add(stored)
    table.session.flush()
    words = Words(stored.id, count_words(text), any(names_a_role(text, each) for each in table.vocabularies))
    table.apply(Clue(words), BY_MASTER)
    return done("Your clue takes the place of the next one.")
