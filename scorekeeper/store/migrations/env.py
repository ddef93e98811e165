"""Alembic's entry point. It leaves logging alone, and runs on the connection it is given."""

from alembic import context
from sqlalchemy import Connection

from scorekeeper.store.database import Base, db


def run(connection: Connection) -> None:
    context.configure(connection, target_metadata=Base.metadata, render_as_batch=True)
    with context.begin_transaction():
        context.run_migrations()


if given := context.config.attributes.get("connection"):
    run(given)
else:
    # `flask db migrate`, when a developer writes a new revision.
    with db.engine.begin() as own:
        run(own)
