"""Stopping a game before its rules do."""

from conteur.errors import UserError
from conteur.game.commands import End
from conteur.game.overrule import NOBODY
from conteur.phrases import Phrase
from conteur.reading.words import folded_words
from conteur.service import notices
from conteur.service.actions.finding import require_playing
from conteur.service.actions.request import Report
from conteur.service.contacts.nudges import advance_nudges
from conteur.service.deliver.outbox import drop_unsent
from conteur.service.restoring.holding import hold_on
from conteur.service.restoring.resuming import lift_hold
from conteur.service.table import BY_MASTER, Table
from conteur.store.tables import Outgoing

SIDE_WORDS = {
    "green": "green passengers verde verdes pasaje pasajeros vert verts passagers",
    "blue": "blue dagon azul azules sectaria secta asesino bleu bleus",
    "village": "village villagers villageois pueblo aldea aldeanos",
    "wolves": "wolves werewolves loup loups garous meute lobos",
    "lovers": "lovers amoureux couple enamorados amantes",
    NOBODY: "nobody none personne aucun nadie ninguno",
}


def end_game(table: Table, winner: str | None = None) -> Report:
    """With an epilogue. `winner` is one of the rules' sides; by default there is none."""
    require_playing(table)
    game, side = table.game, _find_side(table, winner or "")
    if restore := hold_on(game):
        lift_hold(table, restore)
    game.paused_at = None
    drop_unsent(table.session, Outgoing.game_id == game.id, Outgoing.label == notices.Reminder.__name__)
    table.apply(End(side), BY_MASTER)
    advance_nudges(table, closing=())
    ended = Phrase("{game} has ended, and the table will be told.", game=game.name)
    if not table.rules.deals_roles:
        return Report([ended], [Phrase("This closes every scene of {game}, and ends the chronicle.", game=game.name)])
    result = [Phrase("Winner: {side}.", side=sides(table).get(side or NOBODY, side))]
    if table.overview.earned:
        result.append(Phrase("Experience is paid for the days played so far."))
    reveals = Phrase(
        "This ends {game} now. The open turn is not played, and the epilogue reveals every role.", game=game.name
    )
    return Report([ended, *result], [reveals, *result])


def sides(table: Table) -> dict[str, Phrase]:
    """Who can be named the winner. A rule set from another package says so itself, when it refuses a name."""
    known = {
        "titanic": {"green": Phrase("the passengers"), "blue": Phrase("Dagon's side")},
        "loups-garous": {
            "village": Phrase("the village"),
            "wolves": Phrase("the wolves"),
            "lovers": Phrase("the lovers"),
        },
    }
    return known.get(table.rules.name, {}) | {NOBODY: Phrase("nobody")} if table.rules.deals_roles else {}


def _find_side(table: Table, written: str) -> str | None:
    words, known = set(folded_words(written)), sides(table)
    named = [side for side in (*known, NOBODY) if words & set(SIDE_WORDS[side].split())]
    if not written.strip() or set(named) == {NOBODY}:
        return None
    if len(named) == 1:
        return named[0]
    if len(known) > 1:
        choices = list(known.values())
        raise UserError(Phrase("{name} can't win this game. Choose one of: {choices}.", name=written, choices=choices))
    return written.strip()


def cancel_game(table: Table) -> Report:
    game = table.game
    game.stage, game.next_due = "cancelled", None
    table.withdraw_questions()
    drop_unsent(table.session, Outgoing.game_id == game.id)
    table.record(table.state, {"type": "Cancel"}, [], BY_MASTER)
    return Report(
        [Phrase("{game} is cancelled.", game=game.name)],
        [Phrase("{game} can't be resumed, and the players are not told.", game=game.name)],
    )
