"""When the bot hears Telegram, and which updates wait for a chain"""

import sqlalchemy as sa
from alembic import op

revision = "0018"
down_revision = "0017"


def upgrade() -> None:
    op.create_table(
        "hearing",
        sa.Column("id", sa.BigInteger(), primary_key=True),
        sa.Column("since", sa.Double(), nullable=False),
        sa.Column("until", sa.Double(), nullable=False),
    )
    op.add_column(
        "inbox", sa.Column("is_slow", sa.Boolean(), nullable=False, server_default=sa.false())
    )
