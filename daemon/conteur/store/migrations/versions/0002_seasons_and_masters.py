"""Private forums, sign-ups, the season, reminders, and the game master's hand."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.create_table(
        "console_address",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("port", sa.Integer(), nullable=False),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_console_address")),
    )
    op.create_table(
        "listening",
        sa.Column("board", sa.Text(), nullable=False),
        sa.Column("since", sa.DateTime(), nullable=False),
        sa.PrimaryKeyConstraint("board", name=op.f("pk_listening")),
    )
    op.create_table(
        "publications",
        sa.Column("board", sa.Text(), nullable=False),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("setting", sa.Text(), nullable=True),
        sa.Column("due", sa.Boolean(), nullable=False),
        sa.Column("failures", sa.Integer(), nullable=False),
        sa.Column("retry_at", sa.DateTime(), nullable=True),
        sa.Column("error", sa.Text(), nullable=True),
        sa.PrimaryKeyConstraint("board", "kind", name=op.f("pk_publications")),
    )
    op.create_table(
        "ranking_posts",
        sa.Column("board", sa.Text(), nullable=False),
        sa.Column("topic_link", sa.Text(), nullable=True),
        sa.Column("topic_id", sa.Text(), nullable=False),
        sa.Column("post_id", sa.Text(), nullable=True),
        sa.Column("text", sa.Text(), nullable=True),
        sa.Column("refused_edits", sa.Integer(), nullable=False),
        sa.Column("tried_at", sa.DateTime(), nullable=True),
        sa.Column("tried_text", sa.Text(), nullable=True),
        sa.PrimaryKeyConstraint("board", name=op.f("pk_ranking_posts")),
    )
    op.create_table(
        "adjustments",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("board", sa.Text(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("member_id", sa.Integer(), nullable=True),
        sa.Column("xp", sa.Integer(), nullable=False),
        sa.Column("won", sa.Integer(), nullable=False),
        sa.Column("played", sa.Integer(), nullable=False),
        sa.Column("imported_at", sa.DateTime(), nullable=False),
        sa.Column("looked_up", sa.Boolean(), nullable=False),
        sa.ForeignKeyConstraint(["member_id"], ["members.id"], name=op.f("fk_adjustments_member_id")),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_adjustments")),
        sa.UniqueConstraint("member_id", name=op.f("uq_adjustments_member_id")),
    )
    with op.batch_alter_table("adjustments") as batch_op:
        batch_op.create_index(batch_op.f("ix_adjustments_board"), ["board"], unique=False)

    op.create_table(
        "console_passes",
        sa.Column("digest", sa.Text(), nullable=False),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("board", sa.Text(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("member_id", sa.Integer(), nullable=True),
        sa.Column("expires_at", sa.DateTime(), nullable=False),
        sa.Column("news", sa.JSON(), nullable=False),
        sa.Column("last_form", sa.Text(), nullable=True),
        sa.ForeignKeyConstraint(
            ["member_id"], ["members.id"], name=op.f("fk_console_passes_member_id"), ondelete="SET NULL"
        ),
        sa.PrimaryKeyConstraint("digest", name=op.f("pk_console_passes")),
    )
    op.create_table(
        "contacts",
        sa.Column("member_id", sa.Integer(), nullable=False),
        sa.Column("last_read", sa.Text(), nullable=False),
        sa.Column("written", sa.Text(), nullable=False),
        sa.Column("stopped", sa.Boolean(), nullable=False),
        sa.Column("told", sa.JSON(), nullable=False),
        sa.ForeignKeyConstraint(["member_id"], ["members.id"], name=op.f("fk_contacts_member_id")),
        sa.PrimaryKeyConstraint("member_id", name=op.f("pk_contacts")),
    )
    op.create_table(
        "master_addresses",
        sa.Column("member_id", sa.Integer(), nullable=False),
        sa.Column("address", sa.Text(), nullable=False),
        sa.Column("token", sa.Text(), nullable=False),
        sa.Column("code", sa.Text(), nullable=True),
        sa.Column("wrong_codes", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(["member_id"], ["members.id"], name=op.f("fk_master_addresses_member_id")),
        sa.PrimaryKeyConstraint("member_id", name=op.f("pk_master_addresses")),
        sa.UniqueConstraint("token", name=op.f("uq_master_addresses_token")),
    )
    op.create_table(
        "reminder_addresses",
        sa.Column("member_id", sa.Integer(), nullable=False),
        sa.Column("address", sa.Text(), nullable=False),
        sa.Column("invitation", sa.Text(), nullable=False),
        sa.Column("code", sa.Text(), nullable=False),
        sa.Column("token", sa.Text(), nullable=False),
        sa.Column("confirmed", sa.Boolean(), nullable=False),
        sa.ForeignKeyConstraint(["member_id"], ["members.id"], name=op.f("fk_reminder_addresses_member_id")),
        sa.PrimaryKeyConstraint("member_id", "address", name=op.f("pk_reminder_addresses")),
    )
    op.create_table(
        "shown_xp",
        sa.Column("member_id", sa.Integer(), nullable=False),
        sa.Column("field", sa.Text(), nullable=False),
        sa.Column("xp", sa.Integer(), nullable=True),
        sa.Column("tries", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(["member_id"], ["members.id"], name=op.f("fk_shown_xp_member_id")),
        sa.PrimaryKeyConstraint("member_id", name=op.f("pk_shown_xp")),
    )
    op.create_table(
        "absences",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("game_id", sa.Integer(), nullable=False),
        sa.Column("seat", sa.Text(), nullable=True),
        sa.Column("timer", sa.Text(), nullable=True),
        sa.Column("begins_at", sa.DateTime(), nullable=False),
        sa.Column("ends_at", sa.DateTime(), nullable=False),
        sa.ForeignKeyConstraint(["game_id"], ["games.id"], name=op.f("fk_absences_game_id")),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_absences")),
    )
    with op.batch_alter_table("absences") as batch_op:
        batch_op.create_index(batch_op.f("ix_absences_game_id"), ["game_id"], unique=False)

    op.create_table(
        "acts",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("game_id", sa.Integer(), nullable=False),
        sa.Column("at", sa.DateTime(), nullable=False),
        sa.Column("who", sa.Text(), nullable=False),
        sa.Column("door", sa.Text(), nullable=False),
        sa.Column("verb", sa.Text(), nullable=False),
        sa.Column("arguments", sa.JSON(), nullable=False),
        sa.Column("after_entry", sa.Integer(), nullable=False),
        sa.Column("last_entry", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(["game_id"], ["games.id"], name=op.f("fk_acts_game_id")),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_acts")),
    )
    with op.batch_alter_table("acts") as batch_op:
        batch_op.create_index(batch_op.f("ix_acts_game_id"), ["game_id"], unique=False)

    op.create_table(
        "co_masters",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("game_id", sa.Integer(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("member_id", sa.Integer(), nullable=True),
        sa.Column("leads_once_found", sa.Boolean(), nullable=False),
        sa.ForeignKeyConstraint(["game_id"], ["games.id"], name=op.f("fk_co_masters_game_id")),
        sa.ForeignKeyConstraint(["member_id"], ["members.id"], name=op.f("fk_co_masters_member_id")),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_co_masters")),
    )
    with op.batch_alter_table("co_masters") as batch_op:
        batch_op.create_index(batch_op.f("ix_co_masters_game_id"), ["game_id"], unique=False)

    op.create_table(
        "earnings",
        sa.Column("game_id", sa.Integer(), nullable=False),
        sa.Column("member_id", sa.Integer(), nullable=False),
        sa.Column("xp", sa.Integer(), nullable=False),
        sa.Column("won", sa.Boolean(), nullable=False),
        sa.Column("paid_at", sa.DateTime(), nullable=False),
        sa.ForeignKeyConstraint(["game_id"], ["games.id"], name=op.f("fk_earnings_game_id")),
        sa.ForeignKeyConstraint(["member_id"], ["members.id"], name=op.f("fk_earnings_member_id")),
        sa.PrimaryKeyConstraint("game_id", "member_id", name=op.f("pk_earnings")),
    )
    op.create_table(
        "held_moves",
        sa.Column("game_id", sa.Integer(), nullable=False),
        sa.Column("sequence", sa.Integer(), nullable=False),
        sa.Column("tried_in", sa.Text(), nullable=True),
        sa.ForeignKeyConstraint(["game_id"], ["games.id"], name=op.f("fk_held_moves_game_id")),
        sa.PrimaryKeyConstraint("game_id", "sequence", name=op.f("pk_held_moves")),
    )
    op.create_table(
        "nudges",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("game_id", sa.Integer(), nullable=False),
        sa.Column("member_id", sa.Integer(), nullable=False),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("timer", sa.Text(), nullable=False),
        sa.Column("turn", sa.Text(), nullable=False),
        sa.Column("due", sa.DateTime(), nullable=False),
        sa.Column("expires_at", sa.DateTime(), nullable=False),
        sa.Column("status", sa.Text(), nullable=False),
        sa.Column("attempts", sa.Integer(), nullable=False),
        sa.Column("retry_at", sa.DateTime(), nullable=True),
        sa.ForeignKeyConstraint(["game_id"], ["games.id"], name=op.f("fk_nudges_game_id")),
        sa.ForeignKeyConstraint(["member_id"], ["members.id"], name=op.f("fk_nudges_member_id")),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_nudges")),
    )
    with op.batch_alter_table("nudges") as batch_op:
        batch_op.create_index(batch_op.f("ix_nudges_game_id"), ["game_id"], unique=False)
        batch_op.create_index(batch_op.f("ix_nudges_status"), ["status"], unique=False)

    op.create_table(
        "rooms",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("game_id", sa.Integer(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("forum_id", sa.Text(), nullable=False),
        sa.Column("group_id", sa.Text(), nullable=True),
        sa.Column("takes_orders", sa.Boolean(), nullable=False),
        sa.Column("status", sa.Text(), nullable=False),
        sa.Column("topic_id", sa.Text(), nullable=True),
        sa.Column("wanted", sa.JSON(), nullable=False),
        sa.Column("granted", sa.JSON(), nullable=False),
        sa.Column("retry_at", sa.DateTime(), nullable=True),
        sa.ForeignKeyConstraint(["game_id"], ["games.id"], name=op.f("fk_rooms_game_id")),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_rooms")),
        sa.UniqueConstraint("game_id", "name", name=op.f("uq_rooms_game_id_name")),
    )
    with op.batch_alter_table("rooms") as batch_op:
        batch_op.create_index(batch_op.f("ix_rooms_status"), ["status"], unique=False)

    op.create_table(
        "setups",
        sa.Column("game_id", sa.Integer(), nullable=False),
        sa.Column("roles", sa.JSON(), nullable=False),
        sa.Column("given", sa.JSON(), nullable=False),
        sa.Column("last_seat", sa.Integer(), nullable=False),
        sa.Column("waits_for_answers", sa.Boolean(), nullable=False),
        sa.ForeignKeyConstraint(["game_id"], ["games.id"], name=op.f("fk_setups_game_id")),
        sa.PrimaryKeyConstraint("game_id", name=op.f("pk_setups")),
    )
    op.create_table(
        "signup_topics",
        sa.Column("game_id", sa.Integer(), nullable=False),
        sa.Column("topic_id", sa.Text(), nullable=True),
        sa.Column("size", sa.Integer(), nullable=True),
        sa.Column("from_post", sa.Text(), nullable=True),
        sa.Column("listed", sa.Text(), nullable=True),
        sa.Column("told_enough", sa.Boolean(), nullable=False),
        sa.Column("closed_at", sa.DateTime(), nullable=True),
        sa.Column("is_leaving", sa.Boolean(), nullable=False),
        sa.ForeignKeyConstraint(["game_id"], ["games.id"], name=op.f("fk_signup_topics_game_id")),
        sa.PrimaryKeyConstraint("game_id", name=op.f("pk_signup_topics")),
    )
    op.create_table(
        "takeovers",
        sa.Column("game_id", sa.Integer(), nullable=False),
        sa.Column("from_post", sa.Text(), nullable=True),
        sa.Column("command", sa.JSON(), nullable=False),
        sa.ForeignKeyConstraint(["game_id"], ["games.id"], name=op.f("fk_takeovers_game_id")),
        sa.PrimaryKeyConstraint("game_id", name=op.f("pk_takeovers")),
    )
    op.create_table(
        "topic_moves",
        sa.Column("game_id", sa.Integer(), nullable=False),
        sa.Column("wanted", sa.Text(), nullable=True),
        sa.Column("moved_at", sa.DateTime(), nullable=True),
        sa.ForeignKeyConstraint(["game_id"], ["games.id"], name=op.f("fk_topic_moves_game_id")),
        sa.PrimaryKeyConstraint("game_id", name=op.f("pk_topic_moves")),
    )
    op.create_table(
        "wishes",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("game_id", sa.Integer(), nullable=False),
        sa.Column("member_id", sa.Integer(), nullable=False),
        sa.Column("post_id", sa.Text(), nullable=True),
        sa.Column("kind", sa.Text(), nullable=True),
        sa.Column("for_another", sa.Boolean(), nullable=False),
        sa.Column("said_at", sa.DateTime(), nullable=False),
        sa.Column("excerpt", sa.Text(), nullable=False),
        sa.Column("reported", sa.Boolean(), nullable=False),
        sa.ForeignKeyConstraint(["game_id"], ["games.id"], name=op.f("fk_wishes_game_id")),
        sa.ForeignKeyConstraint(["member_id"], ["members.id"], name=op.f("fk_wishes_member_id")),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_wishes")),
        sa.UniqueConstraint("game_id", "post_id", name=op.f("uq_wishes_game_id_post_id")),
    )
    op.create_table(
        "parcels",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("game_id", sa.Integer(), nullable=False),
        sa.Column("member_id", sa.Integer(), nullable=False),
        sa.Column("nudge_id", sa.Integer(), nullable=True),
        sa.Column("channel", sa.Text(), nullable=False),
        sa.Column("written", sa.Text(), nullable=False),
        sa.Column("subject", sa.Text(), nullable=False),
        sa.Column("text", sa.Text(), nullable=False),
        sa.Column("message_id", sa.Text(), nullable=True),
        sa.Column("status", sa.Text(), nullable=False),
        sa.Column("attempts", sa.Integer(), nullable=False),
        sa.Column("retry_at", sa.DateTime(), nullable=True),
        sa.ForeignKeyConstraint(["game_id"], ["games.id"], name=op.f("fk_parcels_game_id")),
        sa.ForeignKeyConstraint(["member_id"], ["members.id"], name=op.f("fk_parcels_member_id")),
        sa.ForeignKeyConstraint(["nudge_id"], ["nudges.id"], name=op.f("fk_parcels_nudge_id")),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_parcels")),
    )
    with op.batch_alter_table("parcels") as batch_op:
        batch_op.create_index(batch_op.f("ix_parcels_nudge_id"), ["nudge_id"], unique=False)
        batch_op.create_index(batch_op.f("ix_parcels_status"), ["status"], unique=False)

    op.create_table(
        "pending_requests",
        sa.Column("member_id", sa.Integer(), nullable=False),
        sa.Column("wants", sa.Text(), nullable=True),
        sa.Column("item_id", sa.Integer(), nullable=False),
        sa.Column("text", sa.Text(), nullable=False),
        sa.Column("game_id", sa.Integer(), nullable=True),
        sa.Column("token", sa.Text(), nullable=True),
        sa.Column("asked_at", sa.DateTime(), nullable=False),
        sa.ForeignKeyConstraint(["game_id"], ["games.id"], name=op.f("fk_pending_requests_game_id")),
        sa.ForeignKeyConstraint(["item_id"], ["inbox.id"], name=op.f("fk_pending_requests_item_id")),
        sa.ForeignKeyConstraint(["member_id"], ["members.id"], name=op.f("fk_pending_requests_member_id")),
        sa.PrimaryKeyConstraint("member_id", name=op.f("pk_pending_requests")),
    )
    op.create_table(
        "chapters",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("game_id", sa.Integer(), nullable=False),
        sa.Column("row_id", sa.Integer(), nullable=False),
        sa.Column("known_entry", sa.Integer(), nullable=False),
        sa.Column("event", sa.JSON(), nullable=False),
        sa.Column("heading", sa.Text(), nullable=False),
        sa.Column("story", sa.Text(), nullable=False),
        sa.Column("facts", sa.Text(), nullable=False),
        sa.Column("drafted_at", sa.DateTime(), nullable=False),
        sa.Column("default_at", sa.DateTime(), nullable=True),
        sa.Column("hers_since", sa.DateTime(), nullable=True),
        sa.Column("her_post", sa.Text(), nullable=True),
        sa.Column("her_post_at", sa.DateTime(), nullable=True),
        sa.Column("settled_at", sa.DateTime(), nullable=True),
        sa.ForeignKeyConstraint(["game_id"], ["games.id"], name=op.f("fk_chapters_game_id")),
        sa.ForeignKeyConstraint(["row_id"], ["outbox.id"], name=op.f("fk_chapters_row_id")),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_chapters")),
    )
    with op.batch_alter_table("chapters") as batch_op:
        batch_op.create_index(batch_op.f("ix_chapters_game_id"), ["game_id"], unique=False)
        batch_op.create_index(batch_op.f("ix_chapters_row_id"), ["row_id"], unique=False)

    with op.batch_alter_table("games") as batch_op:
        batch_op.add_column(sa.Column("mode", sa.Text(), server_default="live", nullable=False))
        batch_op.add_column(sa.Column("paused_at", sa.DateTime(), nullable=True))
        batch_op.add_column(sa.Column("reviews_chapters", sa.Boolean(), server_default=sa.false(), nullable=False))

    with op.batch_alter_table("inbox") as batch_op:
        batch_op.add_column(sa.Column("room", sa.Text(), nullable=True))

    op.add_column("outbox", sa.Column("board", sa.Text()))
    op.execute("UPDATE outbox SET board = (SELECT board FROM games WHERE games.id = outbox.game_id)")
    with op.batch_alter_table("outbox") as batch_op:
        batch_op.alter_column("board", existing_type=sa.Text(), nullable=False)
        batch_op.alter_column("game_id", existing_type=sa.INTEGER(), nullable=True)

    with op.batch_alter_table("posts") as batch_op:
        batch_op.add_column(sa.Column("sent_by", sa.DateTime(), nullable=True))
        batch_op.add_column(sa.Column("room", sa.Text(), nullable=True))

    with op.batch_alter_table("questions") as batch_op:
        batch_op.add_column(sa.Column("subject", sa.Text(), nullable=True))
    op.create_table(
        "pulse",
        sa.Column("id", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("at", sa.DateTime(), nullable=False),
        sa.Column("stalled", sa.JSON(), nullable=False),
        sa.Column("alerts", sa.JSON(), nullable=False),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_pulse")),
    )
    op.create_table(
        "restores",
        sa.Column("game_id", sa.Integer(), nullable=False),
        sa.Column("taken_at", sa.DateTime(), nullable=False),
        sa.Column("restored_at", sa.DateTime(), nullable=False),
        sa.Column("told_at", sa.DateTime(), nullable=True),
        sa.Column("strays", sa.JSON(), nullable=False),
        sa.Column("resumed_at", sa.DateTime(), nullable=True),
        sa.ForeignKeyConstraint(["game_id"], ["games.id"], name=op.f("fk_restores_game_id")),
        sa.PrimaryKeyConstraint("game_id", name=op.f("pk_restores")),
    )
    op.create_table(
        "changes",
        sa.Column("game_id", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("total", sa.BigInteger(), nullable=False),
        sa.PrimaryKeyConstraint("game_id", name="pk_changes"),
    )
    op.create_index("ix_posts_game_id_sent_at", "posts", ["game_id", "sent_at"])
    op.create_index("ix_journal_at", "journal", ["at"])
