"""On-chain rounds"""

import sqlalchemy as sa
from alembic import op

revision = "0009"
down_revision = "0008"


def upgrade() -> None:
    op.create_table(
        "onchain_rounds",
        sa.Column("id", sa.Text(), primary_key=True),
        sa.Column("chain", sa.Text(), nullable=False),
        sa.Column("address", sa.Text(), nullable=False),
        sa.Column("number", sa.Numeric(78, 0), nullable=False),
        sa.Column("deployment", sa.JSON(), nullable=False),
        sa.Column("phase", sa.Text(), nullable=False, server_default="opening"),
        sa.Column("events", sa.JSON(), nullable=False, server_default="[]"),
        sa.Column("state", sa.JSON(), nullable=True),
        sa.Column("settled", sa.BigInteger(), nullable=True),
        sa.Column("head", sa.BigInteger(), nullable=False, server_default="0"),
        sa.Column("looked_at", sa.Double(), nullable=False, server_default="0"),
        sa.Column("late_join", sa.Boolean(), nullable=False, server_default=sa.false()),
        sa.Column("finished", sa.Boolean(), nullable=False, server_default=sa.false()),
        sa.Column(
            "created_at", sa.DateTime(timezone=True), nullable=False, server_default=sa.func.now()
        ),
        sa.UniqueConstraint("chain", "address", "number"),
    )
    op.create_index(
        "onchain_rounds_unfinished",
        "onchain_rounds",
        ["id"],
        postgresql_where=sa.literal_column("NOT finished"),
    )
    op.create_table(
        "onchain_cards",
        sa.Column("id", sa.BigInteger(), primary_key=True),
        sa.Column("round_id", sa.Text(), sa.ForeignKey("onchain_rounds.id"), nullable=False),
        sa.Column("group_id", sa.BigInteger(), sa.ForeignKey("groups.id"), nullable=False),
        sa.Column("topic", sa.BigInteger(), nullable=True),
    )
    op.create_index("ix_onchain_cards_round_id", "onchain_cards", ["round_id"])
    op.create_index("ix_onchain_cards_group_id", "onchain_cards", ["group_id"])
    op.create_table(
        "onchain_calls",
        sa.Column("payout_id", sa.Text(), sa.ForeignKey("payouts.id"), primary_key=True),
        sa.Column("round_id", sa.Text(), sa.ForeignKey("onchain_rounds.id"), nullable=False),
        sa.Column("step", sa.Text(), nullable=False),
        sa.Column("group_id", sa.BigInteger(), nullable=True),
        sa.Column("paid", sa.Numeric(78, 0), nullable=True),
        sa.Column("settled_at", sa.DateTime(timezone=True), nullable=True),
    )
    op.create_index("ix_onchain_calls_round_id", "onchain_calls", ["round_id"])
