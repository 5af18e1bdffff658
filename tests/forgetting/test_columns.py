"""Whoever adds a column that can hold words must say what becomes of it when a member is forgotten."""

from sqlalchemy import Boolean, Integer

from conteur.store.tables import Base, UtcTime

ERASED = {
    "acts": "arguments",
    "chapters": "event",
    "console_passes": "digest kind board name news last_form",
    "contacts": "last_read written told",
    "holders": "address token",
    "inbox": "remote_id subject body raw asked",
    "journal": "command events state",
    "marks": "key",
    "master_addresses": "address token code",
    "outbox": "recipient subject text remote_id",
    "parcels": "written subject text message_id",
    "pending_requests": "wants text token",
    "questions": "text",
    "reminder_addresses": "address invitation code token",
    "texts": "text",
}
# Public on the board, or the game's and the daemon's own: never a member's address or private words.
KEPT = {
    "absences": "seat timer",
    "acts": "who door verb",
    "adjustments": "board name",
    "chapters": "heading story facts her_post",
    "co_masters": "name",
    "games": "name rules board topic_url topic_id master_name stage problem story_seed mode",
    "held_moves": "tried_in",
    "holders": "seat wanted problem character gender nicknames",
    "inbox": "kind key board room previous status outcome",
    "journal": "actor",
    "listening": "board",
    "logins": "key refusal",
    "members": "board remote_id name former_names",
    "nudges": "kind timer turn status",
    "outages": "source",
    "outbox": "board kind label seat signal running_post timer status error",
    "parcels": "channel status",
    "posts": "post_id html room",
    "publications": "board kind setting error",
    "pulse": "stalled alerts",
    "questions": "label choices holds subject answer answered_by",
    "ranking_posts": "board topic_link topic_id post_id text tried_text",
    "restores": "strays",
    "rooms": "name forum_id group_id status topic_id wanted granted",
    "setups": "roles given",
    "shown_xp": "field",
    "signup_topics": "topic_id from_post listed",
    "sources": "key cursor error",
    "takeovers": "from_post command",
    "topic_moves": "wanted",
    "wishes": "post_id kind excerpt",
}
WITHOUT_WORDS = {"changes", "console_address", "earnings"}


def test_every_table_is_accounted_for():
    assert not set(Base.metadata.tables) - {*ERASED, *KEPT, *WITHOUT_WORDS}


def test_so_is_every_column_that_can_hold_words():
    columns = (column for table in Base.metadata.tables.values() for column in table.columns)
    wordy = {str(column) for column in columns if not isinstance(column.type, Integer | Boolean | UtcTime)}
    listed = {f"{table}.{name}" for kind in (ERASED, KEPT) for table, names in kind.items() for name in names.split()}
    assert not wordy - listed
