"""Protections and house rules"""

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    op.create_table(
        "denials",
        sa.Column("subject", sa.Text(), nullable=False),
        sa.Column("reason", sa.Text(), nullable=False),
        sa.Column(
            "created_at",
            sa.DateTime(timezone=True),
            server_default=sa.text("now()"),
            nullable=False,
        ),
        sa.PrimaryKeyConstraint("subject"),
    )
    op.add_column("groups", sa.Column("rules", sa.JSON(), server_default="{}", nullable=False))
    op.add_column(
        "players",
        sa.Column("language_chosen", sa.Boolean(), server_default=sa.text("false"), nullable=False),
    )
    op.add_column(
        "players",
        sa.Column("nameless", sa.Boolean(), server_default=sa.text("false"), nullable=False),
    )
    op.add_column("players", sa.Column("limits", sa.JSON(), server_default="[]", nullable=False))
    op.add_column("players", sa.Column("break_until", sa.DateTime(timezone=True), nullable=True))
    op.add_column(
        "players",
        sa.Column("denied", sa.Boolean(), server_default=sa.text("false"), nullable=False),
    )
    op.add_column("players", sa.Column("accepted_terms", sa.Text(), nullable=True))
    op.add_column(
        "players", sa.Column("accepted_terms_at", sa.DateTime(timezone=True), nullable=True)
    )
