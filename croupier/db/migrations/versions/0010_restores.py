"""Noticing a restore, and transactions that the books lack"""

import sqlalchemy as sa
from alembic import op

revision = "0010"
down_revision = "0009"

# Loading a dump makes the table anew, in the same cluster or in another.
PRESENT_PLACE = """
CREATE FUNCTION present_place() RETURNS text LANGUAGE sql STABLE AS $$
    SELECT system_identifier || ':' || to_regclass('origin')::oid FROM pg_control_system()
$$
"""


def _counter(name: str) -> sa.Column[int]:
    return sa.Column(name, sa.BigInteger(), server_default="0", nullable=False)


def upgrade() -> None:
    for name in ("surveyed", "doubts", "doubts_settled"):
        op.add_column("networks", _counter(name))
    op.drop_constraint("deposit_addresses_chain_user_id_key", "deposit_addresses")
    op.create_table(
        "origin",
        sa.Column("place", sa.Text(), primary_key=True),
        sa.Column("restored_at", sa.DateTime(timezone=True)),
        _counter("first_free_key"),
        _counter("last_lost_key"),
    )
    op.execute(PRESENT_PLACE)
    op.execute("INSERT INTO origin (place) VALUES (present_place())")
    table = "unknown_transactions"
    op.create_table(
        table,
        sa.Column("id", sa.BigInteger(), primary_key=True),
        sa.Column("chain", sa.Text(), nullable=False),
        sa.Column("sender", sa.Text(), nullable=False),
        sa.Column("nonce", sa.BigInteger()),
        *(
            sa.Column(name, sa.Text())
            for name in ("txid", "token", "source", "address", "data", "resolution")
        ),
        sa.Column("amount", sa.Numeric(78, 0)),
        sa.Column("notes", sa.JSON(), server_default="{}", nullable=False),
        sa.Column(
            "created_at", sa.DateTime(timezone=True), server_default=sa.func.now(), nullable=False
        ),
    )
    op.create_index("unknown_by_nonce", table, ["chain", "sender", "nonce"], unique=True)
    op.create_index("unknown_by_txid", table, ["chain", "txid"], unique=True)
    op.create_index("unknown_open", table, ["chain"], postgresql_where="resolution IS NULL")
