"""Brings a database up to date when the app starts."""

import sqlite3
from contextlib import closing
from pathlib import Path

from alembic import command
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from flask import current_app
from flask_migrate import Migrate
from sqlalchemy import Connection, Engine, text

from scorekeeper.store.database import UnusableDatabaseError, db

MIGRATIONS = Path(__file__).parent / "migrations"
_MIGRATION_LOCK = 0x5C0BE

migrate = Migrate(db=db, directory=str(MIGRATIONS), render_as_batch=True)


def revisions() -> list[str]:
    """Oldest first."""
    return [script.revision for script in ScriptDirectory(MIGRATIONS).walk_revisions()][::-1]


def check_known(revision: str | None) -> None:
    if revision and revision not in revisions():
        raise UnusableDatabaseError(
            "This database was written by a newer Scorekeeper. Upgrade to open it."
        )


def upgrade(engine: Engine, to: str = "head") -> None:
    """All or nothing. Alembic is called directly, since Flask-Migrate's wrapper exits on error."""
    config = current_app.extensions["migrate"].migrate.get_config()
    with engine.connect() as connection:
        current = MigrationContext.configure(connection).get_current_revision()
        connection.rollback()
        if current == revisions()[-1]:
            return
        check_known(current)
        if current and engine.name == "sqlite":
            file = Path(str(engine.url.database))
            copy_sqlite(file, file.with_name(f"before-upgrade-from-{current}.sqlite3"))
        config.attributes["connection"] = connection
        try:
            _begin_migration(connection)
            command.upgrade(config, to)
            connection.commit()
        finally:
            connection.invalidate()  # It must not go back to the pool with foreign keys off.


def copy_sqlite(source: Path, target: Path) -> None:
    """A consistent copy in one file, even while another process writes."""
    target.touch(mode=0o600)  # It will hold every key.
    with closing(sqlite3.connect(source)) as origin, closing(sqlite3.connect(target)) as copy:
        origin.backup(copy)
        copy.execute("PRAGMA journal_mode=DELETE")


def _begin_migration(connection: Connection) -> None:
    if connection.dialect.name == "sqlite":
        # Altering a table rebuilds it, which with foreign keys on would delete its children.
        connection.connection.cursor().execute("PRAGMA foreign_keys=OFF")
        connection.begin()
    else:
        # Processes that start together take turns; the later ones find nothing to do.
        connection.execute(text("SET LOCAL lock_timeout = 0"))
        connection.execute(text(f"SELECT pg_advisory_xact_lock({_MIGRATION_LOCK})"))
