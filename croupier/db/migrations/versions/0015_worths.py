"""A rough worth for each asset"""

import sqlalchemy as sa
from alembic import op

revision = "0015"
down_revision = "0014"


def upgrade() -> None:
    op.add_column("assets", sa.Column("stated_worth", sa.Text()))
