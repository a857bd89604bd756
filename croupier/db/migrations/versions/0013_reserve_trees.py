"""The daily trees of what is owed"""

import sqlalchemy as sa
from alembic import op

revision = "0013"
down_revision = "0012"


def upgrade() -> None:
    op.create_table(
        "reserve_trees",
        sa.Column("id", sa.BigInteger(), primary_key=True),
        sa.Column("asset_id", sa.Text(), sa.ForeignKey("assets.id"), nullable=False, unique=True),
        sa.Column("day", sa.Date(), nullable=False),
        sa.Column("top", sa.JSON(), nullable=False),
    )
    tree = sa.ForeignKey("reserve_trees.id", ondelete="CASCADE")
    op.create_table(
        "reserve_branches",
        sa.Column("tree_id", sa.BigInteger(), tree, primary_key=True),
        sa.Column("number", sa.Integer(), primary_key=True),
        sa.Column("players", sa.ARRAY(sa.BigInteger()), nullable=False),
        sa.Column("leaves", sa.LargeBinary(), nullable=False),
        sa.Column("path", sa.LargeBinary(), nullable=False),
    )
    op.create_index(
        "reserve_branches_players",
        "reserve_branches",
        ["players"],
        postgresql_using="gin",
        postgresql_with={"fastupdate": "off"},
    )
