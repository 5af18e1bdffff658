"""Every action, by the name that all doors and the log use. Creating a game is apart, since it has no table yet."""

from collections.abc import Callable

from conteur.service.actions import (
    answers,
    cards,
    chapters,
    clock,
    clues,
    directing,
    ending,
    exporting,
    lobby,
    modes,
    moves,
    pausing,
    players,
    sharing,
    topics,
    undoing,
)
from conteur.service.actions.request import Report

VERBS: dict[str, Callable[..., Report]] = {
    "enrol": lobby.enrol,
    "drop": lobby.drop,
    "deal": lobby.deal,
    "start": lobby.start,
    "pause": pausing.pause,
    "resume": pausing.resume,
    "deadline": clock.move_deadline,
    "close": clock.close_turn,
    "vote": moves.set_vote,
    "void": moves.void_vote,
    "order": moves.enter_order,
    "nickname": players.teach_nickname,
    "kill": players.remove_player,
    "replace": players.replace_player,
    "card": cards.give_card,
    "pardon": cards.pardon,
    "excuse": cards.excuse,
    "clue": clues.set_clue,
    "direct": directing.direct,
    "answer": answers.answer,
    "review": chapters.review_chapters,
    "approve": chapters.approve_chapter,
    "rewrite": chapters.rewrite_chapter,
    "own-chapter": chapters.own_chapter,
    "topic": topics.move_topic,
    "mode": modes.set_mode,
    "pasted": modes.mark_pasted,
    "received": modes.paste_message,
    "resend": modes.resend,
    "add-master": sharing.add_master,
    "remove-master": sharing.remove_master,
    "undo": undoing.undo,
    "export": exporting.export,
    "end": ending.end_game,
    "cancel": ending.cancel_game,
}
AFTER_THE_END = ("undo", "export", "approve", "rewrite", "own-chapter", "pasted", "resend")
"""The last verdict can be wrong too, and its texts may still be waiting."""
