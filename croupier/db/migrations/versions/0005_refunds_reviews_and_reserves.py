"""Refunds reviews and reserves"""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"

TIMELINE = (
    """
    CREATE FUNCTION note_payout_state() RETURNS trigger LANGUAGE plpgsql AS $$
    BEGIN
        IF (NEW.state, NEW.cause) IS DISTINCT FROM (OLD.state, OLD.cause) THEN
            INSERT INTO payout_events (payout_id, what, detail)
            VALUES (NEW.id, NEW.state, concat_ws(': ', NEW.cause, nullif(NEW.detail, '')));
        END IF;
        RETURN NULL;
    END $$
    """,
    """
    CREATE TRIGGER timeline AFTER INSERT OR UPDATE OF state, cause ON payouts
    FOR EACH ROW EXECUTE FUNCTION note_payout_state()
    """,
)


def upgrade() -> None:
    op.create_table(
        "pauses",
        sa.Column("switch", sa.Text(), nullable=False),
        sa.Column("set_by", sa.Text(), nullable=False),
        sa.Column(
            "created_at",
            sa.DateTime(timezone=True),
            server_default=sa.text("now()"),
            nullable=False,
        ),
        sa.PrimaryKeyConstraint("switch"),
    )
    op.create_table(
        "reserves",
        sa.Column("asset_id", sa.Text(), nullable=False),
        sa.Column("owed", sa.Numeric(precision=78, scale=0), nullable=False),
        sa.Column("hot", sa.Numeric(precision=78, scale=0), nullable=False),
        sa.Column("unswept", sa.Numeric(precision=78, scale=0), nullable=False),
        sa.Column("cold", sa.Numeric(precision=78, scale=0), nullable=False),
        sa.Column("trouble", sa.Text(), nullable=True),
        sa.Column("trouble_since", sa.DateTime(timezone=True), nullable=True),
        sa.Column("checked_at", sa.DateTime(timezone=True), nullable=False),
        sa.ForeignKeyConstraint(
            ["asset_id"],
            ["assets.id"],
        ),
        sa.PrimaryKeyConstraint("asset_id"),
    )
    op.create_table(
        "payout_events",
        sa.Column("id", sa.BigInteger(), nullable=False),
        sa.Column("payout_id", sa.Text(), nullable=False),
        sa.Column("what", sa.Text(), nullable=False),
        sa.Column("detail", sa.Text(), nullable=False),
        sa.Column(
            "created_at",
            sa.DateTime(timezone=True),
            server_default=sa.text("now()"),
            nullable=False,
        ),
        sa.ForeignKeyConstraint(
            ["payout_id"],
            ["payouts.id"],
        ),
        sa.PrimaryKeyConstraint("id"),
    )
    op.create_index(
        op.f("ix_payout_events_payout_id"), "payout_events", ["payout_id"], unique=False
    )
    op.create_table(
        "strays",
        sa.Column("id", sa.BigInteger(), nullable=False),
        sa.Column("user_id", sa.BigInteger(), nullable=False),
        sa.Column("chain", sa.Text(), nullable=False),
        sa.Column("address", sa.Text(), nullable=False),
        sa.Column("token", sa.Text(), nullable=False),
        sa.Column("decimals", sa.Integer(), nullable=False),
        sa.Column("amount", sa.Numeric(precision=78, scale=0), nullable=False),
        sa.Column("height", sa.BigInteger(), nullable=False),
        sa.Column("payout_id", sa.Text(), nullable=True),
        sa.Column(
            "created_at",
            sa.DateTime(timezone=True),
            server_default=sa.text("now()"),
            nullable=False,
        ),
        sa.ForeignKeyConstraint(
            ["payout_id"],
            ["payouts.id"],
        ),
        sa.PrimaryKeyConstraint("id"),
    )
    op.create_index(
        "strays_unreturned",
        "strays",
        ["chain", "address", "token"],
        unique=True,
        postgresql_where=sa.text("payout_id IS NULL"),
    )
    op.add_column("payouts", sa.Column("source", sa.Text(), nullable=True))
    op.add_column("payouts", sa.Column("cleared_at", sa.DateTime(timezone=True), nullable=True))
    op.add_column(
        "payouts",
        sa.Column("approved", sa.Boolean(), server_default=sa.text("false"), nullable=False),
    )
    op.add_column("payouts", sa.Column("recall", sa.Text(), nullable=True))
    op.create_index(
        "payouts_cleared",
        "payouts",
        ["asset_id", "cleared_at"],
        unique=False,
        postgresql_where=sa.text("cleared_at IS NOT NULL"),
    )
    for statement in TIMELINE:
        op.execute(statement)
