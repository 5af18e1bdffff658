"""Private messages: the folders, one message, writing and deleting."""

import re
from html import escape

from conteur.phrases import Phrase
from conteur.practice.board import editor, layout
from conteur.practice.board.records import Member, Message, Place
from conteur.practice.board.visits import Answer, Visit

MESSAGES_PER_PAGE = 25
FIRST_WORDS = 150
FOLDERS = {"inbox": Phrase("Received"), "outbox": Phrase("On their way"), "sentbox": Phrase("Delivered")}
_INBOX = "ucp.php?i=pm&folder=inbox"
_MARK = "marked_msg_id[]"


def folder(visit: Visit, member: Member) -> Answer:
    if "submit_mark" in visit.form and visit.value("mark_option") == "delete_marked" and _MARK in visit.form:
        return _delete(visit, member)
    visit.forum.open_inbox(member, release=visit.value("release") == "1")
    name = visit.value("folder") if visit.value("folder") in FOLDERS else "inbox"
    messages = visit.forum.folder(member, name)[::-1]
    start = layout.valid_start(visit.number("start"), len(messages), MESSAGES_PER_PAGE)
    link = f"./ucp.php?i=pm&folder={name}"
    tabs = "".join(
        f'<a href="./ucp.php?i=pm&amp;folder={other}"{" aria-current=page" if other == name else ""}>'
        f"{visit.say(title)}</a>"
        for other, title in FOLDERS.items()
    )
    body = f'<h2>{visit.say(layout.MESSAGES)}</h2><nav class="tabs">{tabs}{layout.write_to_bot(visit)}</nav>'
    body += f'<form id="viewfolder" method="post" action="{escape(link)}">'
    if any(message.place is Place.HELD for message in visit.forum.messages_to(member)):
        body += f'<div class="notice">Your inbox is full. <a href="./{escape(_INBOX)}&amp;release=1">Release</a></div>'
    rows = "\n".join(_row(visit, message, name) for message in messages[start : start + MESSAGES_PER_PAGE])
    body += f'<ul class="pmlist">{rows}</ul>{layout.pagination(visit, link, start, len(messages), MESSAGES_PER_PAGE)}'
    if name == "inbox":
        body += layout.hidden({**visit.token_fields("folder"), "mark_option": "delete_marked"})
        body += f'<input type="submit" name="submit_mark" value="{visit.say(Phrase("Delete those ticked"))}">'
    return layout.page(visit, visit.say(layout.MESSAGES), body + "</form>")


def view(visit: Visit, member: Member) -> Answer:
    visit.forum.open_inbox(member)
    message = visit.forum.messages.get(visit.value("p"))
    if message is None or not any(message in visit.forum.folder(member, name) for name in FOLDERS):
        return layout.notice(visit, "There is no such message.")
    if message.withdrawn:
        return layout.notice(visit, "Its sender withdrew this message.", status=403)
    body = (
        f'<div class="post pm" id="post-{message.id}"><h3>{escape(message.subject)}</h3>'
        f'<p class="author">{layout.date(visit, message.sent_at)} · {layout.name_link(message.sender)} '
        f"→ {layout.name_link(message.recipient)}</p>{layout.content(visit, message.text)}"
        f"{layout.edit_mark(visit, message.sender, message.edited_at)}</div>"
    )
    if message.recipient is member:
        message.read = True
        link = f"./ucp.php?i=pm&mode=compose&u={message.sender.id}&p={message.id}"
        body += layout.button(link, visit.say(Phrase("Reply to {name}", name=message.sender.name)))
    return layout.page(visit, message.subject, body)


def compose(visit: Visit, member: Member) -> Answer:
    if not member.can_send_messages:
        return layout.page(visit, "Write", '<form id="viewfolder"><p>New members may not send messages.</p></form>')
    addressed = (re.fullmatch(r"address_list\[u\]\[(\d+)\]", name) for name in visit.form)
    recipient = visit.forum.members.get(next((found[1] for found in addressed if found), visit.value("u")))
    fields = visit.token_fields("compose")
    error = None
    if recipient is None or not recipient.accepts_messages:
        error = "That member takes no messages."
    else:
        fields[f"address_list[u][{recipient.id}]"] = "to"
        if "post" in visit.form and not editor.take_ignored(visit):
            subject = visit.value("subject").strip()
            error = editor.problem(visit, member, "compose") or (None if subject else "A message needs a subject.")
            if error is None:
                return _send(visit, member, recipient, subject)
    action = f"./ucp.php?i=pm&mode=compose&sid={visit.login.sid}"
    heading = visit.say(Phrase("Write to {name}", name=recipient.name)) if recipient else ""
    return editor.form(visit, action, fields, _subject_offered(visit, member), "", error, heading)


def _subject_offered(visit: Visit, member: Member) -> str:
    answered = visit.forum.messages.get(visit.value("p"))
    if answered and answered.recipient is member:
        return f"Re: {answered.subject.removeprefix('Re: ')}"
    return "…" if member.is_person else ""


def _send(visit: Visit, member: Member, recipient: Member, subject: str) -> Answer:
    if len(subject) > editor.MAX_SUBJECT and max(subject[: editor.MAX_SUBJECT]) > "\uffff":
        return layout.notice(visit, "The database refused a long subject with an emoji.", status=503)
    member.last_wrote_at = visit.forum.now()
    message = visit.forum.send_message(member, recipient, subject[: editor.MAX_SUBJECT], editor.typed_text(visit))
    if member.is_person:
        text = visit.say(Phrase("Your message has gone. Any answer will be in your inbox in a moment."))
        return layout.notice(visit, text, onward=_INBOX, stored=True)
    return layout.notice(visit, "Sent.", onward=f"ucp.php?i=pm&mode=view&p={message.id}", stored=True)


def _row(visit: Visit, message: Message, folder_name: str) -> str:
    if message.withdrawn:
        link, title = f"./ucp.php?i=pm&mode=compose&action=delete&p={message.id}", "Withdrawn"
    else:
        link, title = f"./ucp.php?i=pm&mode=view&p={message.id}", message.subject
    other = message.sender if folder_name == "inbox" else message.recipient
    unread = " unread" if folder_name == "inbox" and not message.read else ""
    return (
        f'<li class="row{unread}"><input type="checkbox" name="{_MARK}" value="{message.id}" '
        f'aria-label="{escape(title)}"> '
        f'<a class="topictitle" href="{escape(link)}">{escape(title)}</a>'
        f"{_first_words(message) if visit.login.is_person else ''}"
        f"<small>{layout.name_link(other)} · {layout.date(visit, message.sent_at)}</small></li>"
    )


def _first_words(message: Message) -> str:
    """All the messages of a game have the same subject."""
    words = "" if message.withdrawn else re.sub(r"\[[^\]]*\]", "", message.text)[:FIRST_WORDS]
    return f'<p class="first-words">{escape(words)}</p>'


def _delete(visit: Visit, member: Member) -> Answer:
    marked = visit.form[_MARK]
    if layout.is_confirmed(visit):
        for message in visit.forum.folder(member, "inbox"):
            if message.id in marked:
                message.place = Place.DELETED
        return layout.notice(visit, "Deleted.", onward=_INBOX)
    marks = "".join(layout.hidden({_MARK: message_id}) for message_id in marked)
    return layout.question(visit, f"./{_INBOX}", {"mark_option": "delete_marked", "submit_mark": "1"}, marks)
