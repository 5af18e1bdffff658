"""Tries the private forums, the ranking topic and the profile fields, where the config has any."""

from collections.abc import Iterator

from conteur.boards.inspector import Inspector
from conteur.phrases import Phrase
from conteur.service.config import BoardConfig
from conteur.service.setup.findings import Finding, attempt, failure, ok, warning


def check_extras(board: Inspector, settings: BoardConfig) -> Iterator[Finding]:
    for name, room in settings.rooms.items():
        subject = Phrase("Private forum {room}", room=name)
        yield from attempt(subject, _forum(subject, board, str(room.forum)))
        if room.group:
            subject = Phrase("Group of {room}", room=name)
            yield from attempt(subject, _group(subject, board, str(room.group)))
    if settings.archive_forum:
        subject = Phrase("Archive forum")
        yield from attempt(subject, _forum(subject, board, str(settings.archive_forum), is_secret=False))
    if settings.ranking_topic:
        subject = Phrase("Ranking topic")
        yield from attempt(subject, _ranking(subject, board, settings.ranking_topic))
    for label, check in ((settings.xp_field, _xp_field), (settings.reminder_field, _reminder_field)):
        if label:
            subject = Phrase("Profile field {label}", label=label)
            yield from attempt(subject, check(subject, board, label))


def _forum(subject: Phrase, board: Inspector, forum_id: str, is_secret: bool = True) -> Iterator[Finding]:
    problems = []
    if is_secret and board.guest_can_read(forum_id):
        problems.append(
            Phrase("Any visitor can read forum {forum}. Have it closed to all but its group.", forum=forum_id)
        )
    board.list_topics(forum_id)
    if not board.may_start_topic(forum_id):
        problems.append(
            Phrase("The bot may not start topics in forum {forum}. Ask an administrator for it.", forum=forum_id)
        )
    yield from (failure(subject, problem) for problem in problems)
    if not problems:
        hidden = Phrase("The bot can start topics there, and a visitor can't read them.")
        yield ok(subject, hidden if is_secret else Phrase("The bot can start topics there."))


def _group(subject: Phrase, board: Inspector, group_id: str) -> Iterator[Finding]:
    # Its members are not named, nor counted: during a game that would tell their roles.
    board.read_group(group_id)
    yield ok(subject, Phrase("The bot can manage its members."))


def _ranking(subject: Phrase, board: Inspector, url: str) -> Iterator[Finding]:
    if board.may_reply(board.find_topic(url)):
        yield ok(subject, Phrase("The bot can read it and reply."))
    else:
        yield failure(subject, Phrase("The bot can't reply there. Have it unlocked, or change ranking_topic."))


def _xp_field(subject: Phrase, board: Inspector, label: str) -> Iterator[Finding]:
    board.check_field(board.me().id, label)
    yield ok(subject, Phrase("The bot can fill it in."))


def _reminder_field(subject: Phrase, board: Inspector, label: str) -> Iterator[Finding]:
    labels = board.read_profile(board.me().id).fields
    if label.casefold().rstrip(" :") in map(str.casefold, labels):
        yield ok(subject, Phrase("The bot can read it."))
    else:
        text = Phrase("An empty field is not shown. To try its label, fill it in on the bot's own profile.")
        yield warning(subject, text)
