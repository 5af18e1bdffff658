"""Who holds a seat, and what he is called."""

from conteur.errors import UserError
from conteur.game.commands import Remove
from conteur.game.values import MASTER
from conteur.phrases import Phrase
from conteur.reading.names import Fit
from conteur.reading.words import folded_words
from conteur.service.actions.finding import find_player
from conteur.service.actions.request import Report, done
from conteur.service.people.masters import secrets_warning
from conteur.service.signups.commitments import Commitments
from conteur.service.signups.wishes import signed_up_at
from conteur.service.starting.creation import check_players, member_name
from conteur.service.starting.seating import decide_on_cards
from conteur.service.table import BY_MASTER, Table


def remove_player(table: Table, player: str) -> Report:
    holder = find_player(table, player)
    if table.game.stage != "playing":
        raise UserError(Phrase("The roles have not been dealt yet. Drop that player instead, which frees the seat."))
    table.apply(Remove(holder.seat), BY_MASTER)
    if not table.rules.deals_roles:
        leaves = Phrase("{player} leaves the chronicle, and the storyteller plays the character.", player=holder.name)
        return Report([leaves], [leaves])
    return Report(
        [Phrase("{player} is out. The turn runs on to its deadline.", player=holder.name)],
        [Phrase("{player} dies, and the role is revealed in the topic.", player=holder.name)],
    )


def replace_player(table: Table, player: str, newcomer: str, clear_cards: bool = False) -> Report:
    """The seat changes hands once the daemon has found the newcomer on the board."""
    holder, newcomer = find_player(table, player), member_name(newcomer)
    seated = [other.name.casefold() for other in table.game.seats if other is not holder or other.member]
    if newcomer.casefold() in seated:
        raise UserError(Phrase("{player} already has a seat in {game}.", player=newcomer, game=table.game.name))
    check_players([newcomer], table.context.config.boards[table.game.board].username)
    Commitments(table.session, table.game).check_free(newcomer, signed_up_at(table, newcomer))
    names = {"player": holder.name, "newcomer": newcomer}
    known = set(map(str, secrets_warning(table.session, table.game)))
    holder.wanted, holder.problem = newcomer, None
    decide_on_cards(table, holder, clear_cards)
    is_playing, has_cards = table.game.stage == "playing", table.rules.deals_roles
    fate = Phrase("The seat's cards are cleared.") if clear_cards else Phrase("The seat keeps any cards that it has.")
    cards = [fate] if is_playing and has_cards else []
    plays = [line for line in secrets_warning(table.session, table.game) if str(line) not in known]
    told = Phrase("{newcomer} will be told the role and the results of {player}.", **names)
    told = told if has_cards else Phrase("{newcomer} will be sent the sheet of {player}'s character.", **names)
    return Report(
        [Phrase("{newcomer} takes the seat of {player} once the daemon has found that member.", **names), *cards],
        [told, *cards, *plays] if is_playing else plays,
    )


def teach_nickname(table: Table, player: str, nickname: str, forget: bool = False) -> Report:
    holder, nickname = find_player(table, player), member_name(nickname)
    others = [known for known in holder.nicknames if folded_words(known) != folded_words(nickname)]
    if forget and others == holder.nicknames:
        known = others or Phrase("none")
        raise UserError(
            Phrase("{player} has no such nickname. Taught so far: {known}.", player=holder.name, known=known)
        )
    match = table.roster.match(nickname)
    rivals = [key for key in match.candidates if key != holder.seat] if match.fit is Fit.WHOLE else []
    if rivals and not forget:
        rival = table.game.master_name if rivals[0] == MASTER else table.holder(rivals[0]).name
        raise UserError(Phrase("{nickname} already stands for {player}.", nickname=nickname, player=rival))
    holder.nicknames = others if forget else [*others, nickname]
    nicknames = holder.nicknames or Phrase("no nickname")
    return done("{player} also answers to: {nicknames}.", player=holder.name, nicknames=nicknames)
