"""Yellow cards, and the absences that cost none."""

from conteur.errors import UserError
from conteur.game.cards import ABSTENTION, INACTION, Carded
from conteur.game.commands import GiveCard, Pardon
from conteur.game.values import Turn
from conteur.phrases import Phrase
from conteur.reading.words import folded_words
from conteur.service.actions import excuses
from conteur.service.actions.finding import find_player, require_playing
from conteur.service.actions.request import Report, done
from conteur.service.table import BY_MASTER, Table

KINDS = {
    INACTION: ("inaction", "inaccion", "order", "ordre", "orden"),
    ABSTENTION: ("abstention", "abstencion", "vote", "voto"),
}


def pardon(table: Table, player: str, kind: str | None = None) -> Report:
    holder = find_player(table, player)
    table.apply(Pardon(holder.seat, _find_kind(kind)), BY_MASTER)
    return done("The card is taken back, and {player} will be told.", player=holder.name)


def give_card(table: Table, player: str, kind: str | None = None) -> Report:
    """`kind` is inaction or abstention; by default, that of the open turn."""
    require_playing(table)
    holder, turn = find_player(table, player), table.overview.turn or Turn("night", 1)
    kind = _find_kind(kind) or (ABSTENTION if turn.kind == "day" else INACTION)
    events = table.apply(GiveCard(holder.seat, kind, turn.name), BY_MASTER)
    given = (
        Phrase("{player} gets a card for abstention, and will be told.", player=holder.name)
        if kind == ABSTENTION
        else Phrase("{player} gets a card for inaction, and will be told.", player=holder.name)
    )
    if not any(isinstance(event, Carded) and event.fatal for event in events):
        return Report([given])
    dies = Phrase("That makes two of a kind: {player} dies when this turn ends, unless pardoned.", player=holder.name)
    return Report([given, dies], [dies])


def excuse(table: Table, player: str | None = None, until: str = "", since: str = "", cancel: bool = False) -> Report:
    """No card and no reminder on those dates; with none, in the open turn. With no player, the table skips them."""
    holder = find_player(table, player) if player and player.strip() else None
    dates = excuses.find_dates(table, since, until) if since.strip() or until.strip() else None
    if cancel:
        return excuses.cancel(table, holder, dates)
    if holder is None:
        return excuses.skip(table, dates)
    return excuses.for_dates(table, holder, dates) if dates else excuses.for_the_turn(table, holder)


def _find_kind(written: str | None) -> str | None:
    if not written or not written.strip():
        return None
    for kind, words in KINDS.items():
        if " ".join(folded_words(written)) in words:
            return kind
    raise UserError(Phrase("A card is for inaction or for abstention."))
