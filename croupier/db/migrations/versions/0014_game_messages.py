"""A table for the messages of games, which were looked up in the outbox"""

import sqlalchemy as sa
from alembic import op

revision = "0014"
down_revision = "0013"


def upgrade() -> None:
    op.create_table(
        "game_messages",
        sa.Column("id", sa.BigInteger(), primary_key=True),
        sa.Column("game_id", sa.Text(), nullable=False, index=True),
        sa.Column("group_id", sa.BigInteger()),
        sa.Column("chat_id", sa.BigInteger(), nullable=False),
        sa.Column("message_id", sa.BigInteger(), nullable=False),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("role", sa.Text(), nullable=False),
        sa.Column("sent_at", sa.DateTime(timezone=True), nullable=False, index=True),
    )
    op.execute(
        """INSERT INTO game_messages
        SELECT id, coalesce(game_id, facts ->> 'round'), group_id, chat_id, message_id, kind, role,
            done_at
        FROM outbox WHERE message_id IS NOT NULL AND (game_id IS NOT NULL OR role = 'result')"""
    )
    results = sa.text("role = 'result'")
    op.create_index(
        "game_messages_results", "game_messages", ["group_id", "id"], postgresql_where=results
    )
    op.drop_index("outbox_game")
    op.drop_index("outbox_results")
