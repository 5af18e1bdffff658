"""Her messages to a rule set that has a dialect of its own, as Challenges has."""

from conteur.dialects import Dialect, Message, Understanding
from conteur.game.events import Event, PrivateEvent, Refusal
from conteur.game.values import MASTER
from conteur.service.actions.record import record_act
from conteur.service.actions.request import Request
from conteur.service.letters.letter import Letter
from conteur.service.read.interpreting import carry_out, last_asked, understand
from conteur.service.route.waiting import must_wait
from conteur.service.table import Table
from conteur.story import markup


def hear(letter: Letter, table: Table, dialect: Dialect, text: str) -> Understanding:
    return understand(table, dialect, Message(MASTER, text, letter.item.sent_at, last_asked(table, letter.item)))


def direct(letter: Letter, table: Table, understood: Understanding, text: str) -> str | None:
    item, before = letter.item, table.last_entry
    if must_wait(table, "messages", item.sent_at):
        return None
    item.game_id, item.asked = table.game.id, understood.asks
    # The rules tell the one who leads, by message and with a copy by mail.
    leads, changes = table.game.master_id == letter.member.id, bool(understood.commands) and not understood.only_looks
    events: list[Event]
    if changes or (leads and item.kind == "message"):
        events = carry_out(table, MASTER, understood, item)
    else:
        events = [*(event for command in understood.commands for event in table.preview(command)), *understood.says]
    hers = [event for event in events if isinstance(event, PrivateEvent) and event.to == MASTER]
    if hers and not (leads and (changes or item.kind == "message")):
        letter.reply(markup.join(map(table.draft, hers)))
    is_refused = any(isinstance(event, Refusal) for event in events)
    if changes and not is_refused:
        record_act(table, Request("direct", {"text": text}), letter.actor, after=before)
    if understood.asks is not None:
        return "unclear"
    return "refused" if is_refused else "order" if understood.commands else "talk"
