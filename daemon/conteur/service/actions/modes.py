"""Shadow mode and paste mode, and what could not be sent."""

from collections.abc import Sequence

from sqlalchemy import select

from conteur.errors import UserError
from conteur.game.values import MASTER
from conteur.phrases import Phrase, verbatim
from conteur.reading.text import own_text
from conteur.service.actions.finding import find_player, local
from conteur.service.actions.request import Report, done
from conteur.service.actions.topics import find_post
from conteur.service.collect import sources
from conteur.service.deliver import outbox
from conteur.service.modes.pasting import fate_of, waiting_rows
from conteur.service.modes.receiving import as_html, missed_deadline, time_sent
from conteur.service.modes.switching import switch
from conteur.service.people.masters import masters_of
from conteur.service.read.conversation import converse
from conteur.service.table import Table
from conteur.service.views.unsent import failed
from conteur.store.tables import Incoming, Login, Outgoing, SeenPost


def set_mode(table: Table, mode: str) -> Report:
    """live, shadow or paste."""
    game, mode = table.game, mode.strip().casefold()
    news = {
        "live": Phrase("The bot now runs {game}.", game=game.name),
        "shadow": Phrase("The bot now only watches {game}, and writes to nobody.", game=game.name),
        "paste": Phrase("The bot now prepares the texts of {game} for you to paste.", game=game.name),
    }
    if mode not in news:
        raise UserError(Phrase("There is no mode named {mode}. Choose one of: {choices}.", mode=mode, choices=[*news]))
    if mode == game.mode:
        raise UserError(Phrase("{game} is in that mode already.", game=game.name))
    return Report([news[mode]], switch(table, mode))


def mark_pasted(table: Table, number: int, link: str = "") -> Report:
    """She has copied that text to the board."""
    waiting = {row.id: row for row in waiting_rows(table)}
    if number not in waiting:
        pasted = select(Outgoing.id).filter_by(game_id=table.game.id, status="sent")
        if table.game.mode == "paste" and number in table.session.scalars(pasted):
            return Report([Phrase("Text {number} was already noted as pasted.", number=number)], is_logged=False)
        raise _not_among(number, [*waiting])
    row = waiting[number]
    post_id = find_post(table, link) if link.strip() and row.kind != "message" else None
    seen = _her_post(table, row, post_id)
    # Votes count from her post, and the turn keeps its full length even if that post was another.
    at = max(seen.sent_at, row.created_at) if seen else table.now
    surely_by = None if seen and post_id and seen.sent_at == at else table.now
    outbox.note_sent(table.session, row, post_id, at, table.now, surely_by)
    return done("Text {number} is noted as pasted. Left to paste: {count}.", number=number, count=len(waiting) - 1)


def _her_post(table: Table, row: Outgoing, post_id: str | None) -> SeenPost | None:
    """With no link, her last one since the text was ready. A linked one may be older, if the text was added to it."""
    if row.kind != "post" or row.recipient:
        return None
    posts = select(SeenPost).filter_by(game_id=table.game.id, room=None)
    hers = SeenPost.member_id.in_(master.id for master in masters_of(table.session, table.game))
    posts = posts.where(SeenPost.post_id == post_id if post_id else hers & (SeenPost.sent_at >= row.created_at))
    return table.session.scalars(posts.order_by(SeenPost.sent_at.desc())).first()


def paste_message(table: Table, player: str, text: str, sent: str = "") -> Report:
    """A message that he sent to her. It is read as any other of his, and answered."""
    game, holder = table.game, find_player(table, player)
    if game.stage not in ("greeting", "playing") or holder.member is None:
        raise UserError(Phrase("{name} is not playing yet.", name=holder.name))
    if any("\ud800" <= character <= "\udfff" for character in text):
        raise UserError(Phrase("The text has a character that can't be read. Type it again."))
    if not own_text(body := as_html(text)):
        raise UserError(Phrase("Paste the words that {name} wrote.", name=holder.name))
    sent_at, lines = time_sent(table, sent) if sent.strip() else table.now, []
    if not sent.strip() and (due := missed_deadline(table)):
        sent_at = due
        lines.append(Phrase("It counts as sent by the deadline, {due}.", due=local(table, due)))
    item = Incoming(
        kind="message", board=game.board, member_id=holder.member_id, body=body, sent_at=sent_at, seen_at=table.now
    )
    table.session.add(item)
    table.session.flush()
    if (outcome := converse(table, holder, item, own_text(body))) is None:
        return done("It will be read once the last turn has closed and the next is announced.")
    item.status, item.outcome, item.handled_at = "done", outcome, table.now
    return Report([*lines, *_answer(table, item, holder.name)])


def _answer(table: Table, item: Incoming, name: str) -> list[Phrase]:
    answers = select(Outgoing).filter_by(game_id=table.game.id, answers_id=item.id, kind="message")
    rows = table.session.scalars(answers.where(Outgoing.seat != MASTER).order_by(Outgoing.id)).all()
    if item.outcome == "talk" and all(row.label == "PassedToMaster" for row in rows):
        return [Phrase("I found no order in it.")]
    if not rows:
        return [Phrase("It is noted, and needs no answer.")]
    if table.game.mode == "live":
        heading = Phrase("The bot answers {name}:", name=name)
    elif table.game.mode == "shadow":
        heading = Phrase("The bot would have answered {name}:", name=name)
    elif numbers := [row.id for row in rows if not fate_of(table, row)]:
        heading = Phrase("Copy this back to {name}, and mark it as pasted ({numbers}):", name=name, numbers=numbers)
    else:
        heading = Phrase("A receipt for {name}, if you wish to copy it back:", name=name)
    return [heading, *(verbatim(row.text) for row in rows)]


def resend(table: Table, number: int, drop: bool = False) -> Report:
    """Tries again a text that failed, or gives it up. One that waits to be pasted can be given up too."""
    numbers = [*(each.number for each in failed(table)), *(row.id for row in waiting_rows(table) if drop)]
    if number not in numbers:
        raise _not_among(number, numbers)
    row = table.session.get_one(Outgoing, number)
    if drop:
        return _give_up(table, row)
    if row.expires_at and row.expires_at <= table.now:
        raise UserError(Phrase("That reminder is out of date. You can only give it up."))
    holders = (holder for holder in table.game.seats if holder.seat == row.seat and holder.member)
    if any(holder.member and row.recipient not in (holder.member.remote_id, holder.address) for holder in holders):
        raise UserError(Phrase("That text was for a former player or address. You can only give it up."))
    # Its first try stays on record, so it is looked for on the board before it is sent again.
    row.status, row.attempts, row.retry_at, row.error = "pending", 0, None, None
    login = sources.MAIL if row.kind == "mail" else sources.login_key(row.board)
    sources.row_for(table.session, Login, login).send_again_at = None
    return done("Text {number} will be tried again now.", number=number)


def _give_up(table: Table, row: Outgoing) -> Report:
    warning, is_awaited = [Phrase("Text {number} will never be sent.", number=row.id)], row.status != "failed"
    # A reminder that is `dropped` would be written again.
    row.status = "skipped"
    if row.running_post and row.kind == "post":
        same_post = (Outgoing.game_id == row.game_id, Outgoing.running_post == row.running_post)
        outbox.start_posts_anew(table.session, *same_post)
    if row.signal and is_awaited:
        outbox.report_signal(table.session, row, table.now, table.now)
        warning.append(Phrase("The game is waiting for it, and will go on as if it had been read."))
    return Report([Phrase("Text {number} is given up.", number=row.id)], warning)


def _not_among(number: int, numbers: Sequence[int]) -> UserError:
    choices = numbers or Phrase("none")
    return UserError(
        Phrase("Text {number} is not waiting for that. These are: {choices}.", number=number, choices=choices)
    )
