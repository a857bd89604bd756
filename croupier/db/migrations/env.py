"""Alembic's entry point. `croupier.db.migrate` hands it the connection."""

from alembic import context
from sqlmodel import SQLModel

context.configure(context.config.attributes["connection"], target_metadata=SQLModel.metadata)
context.run_migrations()
