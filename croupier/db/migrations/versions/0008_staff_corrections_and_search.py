"""The desk's staff, corrections and freezes, and the indexes behind its search"""

from datetime import datetime

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"

# NFKD makes plain letters of accented and fancy ones. An emoji is a word of its own.
# The cost is about right, and keeps the planner from running it on every player.
FUNCTIONS = (
    r"""
    CREATE FUNCTION search_words(name text, username text) RETURNS tsvector
    LANGUAGE sql IMMUTABLE PARALLEL SAFE COST 10000
    RETURN array_to_tsvector(ARRAY(
        SELECT left(word[1], 64) FROM regexp_matches(
            regexp_replace(
                lower(normalize(name || ' ' || coalesce(username, ''), NFKD)),
                '[\u0300-\u036f\u200b-\u200f\ufe0f]', '', 'g'
            ),
            '[[:alnum:]]+|[^\u0001-\u007f[:space:]]', 'g'
        ) word
    ))
    """,
    """
    CREATE FUNCTION search_query(typed text) RETURNS tsquery
    LANGUAGE sql IMMUTABLE PARALLEL SAFE
    RETURN (
        SELECT string_agg(quote_literal(word) || ':*', ' & ')::tsquery
        FROM unnest(tsvector_to_array(search_words(typed, NULL))) word
    )
    """,
)
INDEXES = (
    "INDEX ix_corrections_user_id ON corrections (user_id)",
    "UNIQUE INDEX corrections_proposed ON corrections (user_id, asset_id, amount)"
    " WHERE state = 'proposed'",
    "INDEX players_words ON players USING gin (search_words(name, username))"
    " WITH (fastupdate = off)",
    "INDEX deposit_addresses_search ON deposit_addresses (lower(address))",
    "INDEX deposit_addresses_player ON deposit_addresses (user_id)",
    "INDEX deposits_search ON deposits (lower(txid))",
    "INDEX deposits_player ON deposits (user_id, created_at)",
    "INDEX payouts_search ON payouts (lower(address), created_at)",
    "INDEX attempts_search ON attempts (lower(txid))",
    "INDEX postings_prizes ON postings (created_at) WHERE kind = 'prize'",
    "INDEX stats_leaders ON stats (group_id, asset_id, (paid - staked) DESC, wins DESC, user_id)",
)


def _created_at() -> sa.Column[datetime]:
    now = sa.text("now()")
    return sa.Column("created_at", sa.DateTime(timezone=True), server_default=now, nullable=False)


def upgrade() -> None:
    op.add_column(
        "players", sa.Column("frozen", sa.Boolean, server_default="false", nullable=False)
    )
    op.create_table(
        "staff",
        sa.Column("user_id", sa.BigInteger, primary_key=True, autoincrement=False),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("role", sa.Text, nullable=False),
        _created_at(),
    )
    op.create_table(
        "sign_ins",
        sa.Column("digest", sa.Text, primary_key=True),
        sa.Column(
            "user_id",
            sa.BigInteger,
            sa.ForeignKey("staff.user_id", ondelete="CASCADE"),
            nullable=False,
        ),
        sa.Column("is_session", sa.Boolean, server_default="false", nullable=False),
        sa.Column("expires_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("notice", sa.JSON),
    )
    op.create_table(
        "corrections",
        sa.Column("id", sa.BigInteger, primary_key=True),
        sa.Column("user_id", sa.BigInteger, sa.ForeignKey("players.id"), nullable=False),
        sa.Column("asset_id", sa.Text, sa.ForeignKey("assets.id"), nullable=False),
        sa.Column("amount", sa.Numeric(78, 0), nullable=False),
        sa.Column("reason", sa.Text, nullable=False),
        sa.Column("state", sa.Text, server_default="proposed", nullable=False),
        sa.Column("proposer_id", sa.BigInteger, nullable=False),
        sa.Column("proposer", sa.Text, nullable=False),
        sa.Column("decider_id", sa.BigInteger),
        sa.Column("decider", sa.Text),
        _created_at(),
        sa.CheckConstraint(
            "state <> 'approved' OR coalesce(decider_id <> proposer_id, false)", name="two_people"
        ),
    )
    for statement in (*FUNCTIONS, *(f"CREATE {index}" for index in INDEXES)):
        op.get_bind().exec_driver_sql(statement)
