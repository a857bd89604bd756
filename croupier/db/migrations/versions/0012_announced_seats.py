"""The names that a game's fingerprint binds"""

import sqlalchemy as sa
from alembic import op

revision = "0012"
down_revision = "0011"


def upgrade() -> None:
    op.create_table(
        "seats",
        sa.Column("game_id", sa.Text(), sa.ForeignKey("games.id"), primary_key=True),
        sa.Column("player", sa.BigInteger(), primary_key=True),
        sa.Column("name", sa.Text()),
        sa.Column("salt", sa.Text()),
        sa.Column("name_hash", sa.Text()),
    )
    op.create_index("ix_seats_player", "seats", ["player"])
    # A lobby has drawn nothing yet, so it gets the draw that cannot be rigged.
    op.execute(
        """UPDATE games SET state = (state::jsonb || '{"format": 2}')::json
        WHERE stage = 'open' AND id NOT LIKE 'target-%'"""
    )
