"""What each list of `master.toml` asks for: a verb, and the arguments that the wording itself implies."""

_AS_NAMED = """
    enrol drop deal start pause resume deadline close vote void order nickname kill replace card pardon excuse clue
    direct answer review approve rewrite topic mode pasted received resend undo export end cancel
"""
CREATIONS = ("create", "signups", "take_over")
LOOKS = (
    *("status", "count", "history", "secret_history", "forecast", "questions"),
    *("drafts", "to_paste", "failed", "unsent", "unread"),
)
ASKED_FOR = (*LOOKS, "help", "all_help", "console")
"""These change nothing, and so may be put as a question."""
PERSONAL = ("help", "all_help", "console", "address", "no_address", "confirm")
"""These concern no one game."""

INTENTS: dict[str, tuple[str, dict[str, bool]]] = {
    **{name: (name, {}) for name in (*_AS_NAMED.split(), *CREATIONS, *LOOKS, *PERSONAL)},
    "show_deal": ("deal", {"show": True}),
    "reset_deal": ("deal", {"reset": True}),
    "start_now": ("start", {"now": True}),
    "close_with_cards": ("close", {"cards": True}),
    "force_close": ("close", {"force": True}),
    "forget_nickname": ("nickname", {"forget": True}),
    "replace_clean": ("replace", {"clear_cards": True}),
    "unexcuse": ("excuse", {"cancel": True}),
    "veto_clue": ("clue", {}),
    "stop_review": ("review", {"on": False}),
    "own_chapter": ("own-chapter", {}),
    "undo_with_secrets": ("undo", {"secrets": True}),
    "give_up": ("resend", {"drop": True}),
    "add_master": ("add-master", {}),
    "hand_over": ("add-master", {"lead": True}),
    "remove_master": ("remove-master", {}),
}

PLAYERS = ("player", "target")
MEMBERS = ("name", "names", "newcomer", "nickname", "role", "roles", "winner")
"""Nothing here can check these, so a word of doubt in one stops the line."""
TIMES = ("time", "hour", "length", "delay", "sent", "since", "until")
"""An `hour` is a time that is no bare number: "close day 2" moves no deadline. A `delay` is a time in which
"2h" is a length, as after "extend"."""
TEXTS = ("text", "passage", "form")
"""The first takes the rest of its line, and the others the rest of the message."""
SLOTS = (*PLAYERS, *MEMBERS, *TIMES, *TEXTS, "number", "step", "link", "address", "kind", "mode", "choice", "about")
