"""What lets a scan read only some addresses"""

import sqlalchemy as sa
from alembic import op

revision = "0017"
down_revision = "0016"


def upgrade() -> None:
    op.create_table(
        "close_watches",
        sa.Column("user_id", sa.BigInteger(), primary_key=True),
        sa.Column("until", sa.DateTime(timezone=True), nullable=False, index=True),
    )
    op.add_column("players", sa.Column("seen_at", sa.DateTime(timezone=True)))
    op.create_index("players_seen", "players", ["seen_at"])
    op.add_column("networks", sa.Column("progress", sa.JSON(), server_default="{}", nullable=False))
    # Every scan read every address, so an EVM chain's block held for each of its cursors.
    op.execute(
        """UPDATE watches SET cursor = (watches.cursor::jsonb || networks.cursor::jsonb)::json
        FROM assets JOIN networks USING (chain)
        WHERE assets.id = asset_id AND networks.cursor -> 'block' IS NOT NULL"""
    )
