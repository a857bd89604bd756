"""Contract calls, burns and saved wallets"""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.add_column("payouts", sa.Column("data", sa.Text(), nullable=True))
    op.add_column("payouts", sa.Column("gas", sa.BigInteger(), nullable=True))
    op.drop_constraint("payouts_positive", "payouts")
    op.create_check_constraint(
        "payouts_positive", "payouts", "amount >= (data IS NULL)::int AND fee >= 0"
    )
    op.create_table(
        "burns",
        sa.Column("game_id", sa.Text(), primary_key=True),
        sa.Column("payout_id", sa.Text(), sa.ForeignKey("payouts.id"), nullable=False),
        sa.Column("amount", sa.Numeric(78, 0), nullable=False),
    )
    op.create_index("ix_burns_payout_id", "burns", ["payout_id"])
    op.create_table(
        "saved_wallets",
        sa.Column("user_id", sa.BigInteger(), primary_key=True),
        sa.Column("chain", sa.Text(), primary_key=True),
        sa.Column("address", sa.Text(), nullable=False),
    )
    op.create_table(
        "prize_rules",
        sa.Column("user_id", sa.BigInteger(), primary_key=True),
        sa.Column("asset_id", sa.Text(), sa.ForeignKey("assets.id"), primary_key=True),
        sa.Column("above", sa.Numeric(78, 0), nullable=False),
        sa.Column("after_posting", sa.BigInteger(), nullable=False),
    )
