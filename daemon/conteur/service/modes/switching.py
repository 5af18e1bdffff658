"""Hands a game from the game master to the bot, or back."""

from sqlalchemy import update

from conteur.errors import UserError
from conteur.phrases import Phrase
from conteur.service import notices
from conteur.service.actions.finding import local, turn_title
from conteur.service.deliver import outbox
from conteur.service.modes.identities import is_provisional
from conteur.service.modes.keeping import keep_back
from conteur.service.modes.last_messages import note_leaving_live
from conteur.service.modes.notices import WriteToMaster
from conteur.service.modes.pasting import unsent_by_hand, waiting_rows
from conteur.service.modes.read_only import check_mode
from conteur.service.rooms.access import plan_rooms
from conteur.service.signups.commitments import Commitments
from conteur.service.table import Table
from conteur.service.takeover.handing_over import hand_over
from conteur.store.contacts import Nudge, Parcel
from conteur.store.signups import SignupTopic
from conteur.store.tables import Outgoing


def switch(table: Table, mode: str) -> list[Phrase]:
    """Returns what she should know before she agrees."""
    game, was = table.game, table.game.mode
    check_mode(table.context, game.board, mode)
    if was == "live":
        note_leaving_live(table)
    else:
        keep_back(table)
    outbox.drop_unsent(table.session, Outgoing.game_id == game.id, Outgoing.label == WriteToMaster.__name__)
    unpasted, game.mode = len(waiting_rows(table)), mode
    if was == "shadow":
        _check_players_are_free(table)
        _forget_what_nobody_saw(table)
    outbox.start_posts_anew(table.session, Outgoing.game_id == game.id)
    if signups := table.session.get(SignupTopic, game.id):
        signups.listed = None
    plan_rooms(table)
    warning = _go_live(table, unpasted) if mode == "live" else _stand_back(table, was)
    keep_back(table)
    return warning


def _check_players_are_free(table: Table) -> None:
    commitments = Commitments(table.session, table.game)
    for holder in table.game.seats:
        if holder.member and (other := commitments.busy_in(holder.member)):
            said = Phrase(
                "{name} plays in {game}, and may be in only one game at a time.", name=holder.name, game=other
            )
            raise UserError(said)


def _forget_what_nobody_saw(table: Table) -> None:
    """So that those who still owe something are reminded in earnest."""
    reminders = update(Outgoing).filter_by(game_id=table.game.id, label=notices.Reminder.__name__)
    table.session.execute(reminders.where(Outgoing.status.in_(("kept", "skipped"))).values(status="dropped"))


def _go_live(table: Table, unpasted: int) -> list[Phrase]:
    members = [table.game.master, *(holder.member for holder in table.game.seats)]
    if unknown := [member.name for member in members if member and is_provisional(member)]:
        raise UserError(Phrase("The bot can't write to those whom it has not found yet: {names}.", names=unknown))
    warning = [Phrase("From now on the bot posts, writes to the players and gives cards.")]
    if table.game.stage == "playing":
        hand_over(table)
        warning.append(Phrase("It tells the table and each player that it takes over, and where the game stands."))
        if timer := table.state.next_timer():
            turn, due = turn_title(timer.turn), local(table, timer.due)
            warning.append(Phrase("Check that this is your game's next deadline: {turn}, {due}.", turn=turn, due=due))
    if unpasted:
        warning.append(Phrase("It also sends the texts that you have not marked as pasted: {count}.", count=unpasted))
    return warning


def _stand_back(table: Table, was: str) -> list[Phrase]:
    game, session = table.game, table.session
    session.execute(update(Parcel).filter_by(game_id=game.id, status="pending").values(status="dropped"))
    session.execute(update(Nudge).filter_by(game_id=game.id).values(status="done"))
    unsent = [row for row in unsent_by_hand(table) if row.status != "draft"]
    for row in unsent:
        row.status, row.error, row.retry_at = "pending", None, None
    if game.mode == "shadow":
        warning = [Phrase("The bot falls silent, and no longer reads the players' messages. They are not told.")]
        if unsent:
            warning.append(Phrase("Some texts have not gone yet, and never will."))
    else:
        warning = [Phrase("From now on you paste each post and message, and paste in the orders that you receive.")]
        if any(row.first_tried_at for row in unsent):
            warning.append(Phrase("The bot had already tried to send some of them: look before you paste."))
        if was == "live" and game.stage in ("greeting", "playing"):
            table.tell(WriteToMaster(game.master.name if game.master else game.master_name))
    if any(room.status == "open" for room in game.rooms):
        warning.append(Phrase("Access to the private forums is yours to change, also when a player dies."))
    return warning
