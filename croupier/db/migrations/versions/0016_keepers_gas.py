"""What players pay for the keeper, and rounds that were found on chain after a restore"""

import sqlalchemy as sa
from alembic import op

revision = "0016"
down_revision = "0015"


def upgrade() -> None:
    op.add_column(
        "onchain_calls",
        sa.Column("keeper_hold", sa.Numeric(78, 0), server_default="0", nullable=False),
    )
    op.add_column("onchain_calls", sa.Column("keeper_cost", sa.Numeric(78, 0)))
    op.add_column(
        "onchain_rounds",
        sa.Column("recovered", sa.Boolean(), server_default=sa.false(), nullable=False),
    )
