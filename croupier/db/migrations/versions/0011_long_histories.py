"""Look-ups that do not slow down with a long history"""

import sqlalchemy as sa
from alembic import op

revision = "0011"
down_revision = "0010"


def upgrade() -> None:
    moment = sa.DateTime(timezone=True)
    op.add_column(
        "accounts", sa.Column("open_until", moment, server_default="infinity", nullable=False)
    )
    # Later than the truth, which only makes a look-up read more.
    op.execute(
        "UPDATE accounts SET open_until = now()"
        " WHERE kind IN ('stake', 'withdrawal') AND balance = 0"
    )
    op.create_index("accounts_open", "accounts", ["user_id", "open_until"])
    op.create_index("payouts_finished", "payouts", ["finished_at"])
    unswept = sa.text("purpose = 'sweep' AND (finished_at IS NULL OR state = 'dropped')")
    op.create_index("payouts_unswept", "payouts", ["asset_id"], postgresql_where=unswept)
    op.create_index("wins_player", "wins", ["user_id"])
    results = sa.text("role = 'result'")
    op.create_index("outbox_results", "outbox", ["group_id", "id"], postgresql_where=results)
