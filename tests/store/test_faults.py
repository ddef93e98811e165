"""A tap that cannot be written is told so, and can be sent again."""

import sqlite3
from contextlib import closing, contextmanager

import psycopg
from sqlalchemy import event

from scorekeeper.store.database import SQLITE_FILE, db
from tests.support.api import ApiGame, error_of, opened


@contextmanager
def locked_by_another_program(data_dir, database_url):
    if database_url:
        with psycopg.connect(database_url) as other:
            other.execute("LOCK TABLE games IN EXCLUSIVE MODE")
            yield
    else:
        with closing(sqlite3.connect(data_dir / SQLITE_FILE, isolation_level=None)) as other:
            other.execute("BEGIN IMMEDIATE")
            yield


@contextmanager
def full_disk(app):
    """SQLite reports a file that may not grow exactly as it does a full disk."""

    def stop_growth(connection, _record):
        connection.execute("PRAGMA max_page_count=1")

    with app.app_context():
        engine = db.engine
    engine.dispose()
    event.listen(engine, "connect", stop_growth)
    yield
    event.remove(engine, "connect", stop_growth)
    engine.dispose()


def test_a_locked_database_says_not_saved_yet_and_can_still_be_read(either, tmp_path, database_url):
    game = ApiGame(either)
    with locked_by_another_program(tmp_path, database_url):
        refused = game.bonus(id="tap")
        assert game.bonuses() == 0
    assert error_of(refused) == (503, "not_saved")
    assert refused.json["error"]["message"] == "Not saved yet: the database is busy."
    game.bonus(id="tap")
    assert game.bonuses() == 1


def test_a_full_disk_says_not_saved_yet_and_the_tap_goes_in_once_there_is_room(app):
    game = ApiGame(app)
    with full_disk(app):
        answers = ((tap, game.bonus(id=f"{tap:0200}")) for tap in range(100))
        saved, refused = next(each for each in answers if each[1].status_code != 200)
        assert game.bonuses() == saved
    assert error_of(refused) == (503, "not_saved")
    assert refused.json["error"]["message"] == "Not saved yet: the disk is full."
    game.bonus(id=f"{saved:0200}")
    assert game.bonuses() == saved + 1


def test_postgresql_that_is_read_only_or_away_says_not_saved_yet(postgres, tmp_path):
    url = postgres.empty_database(name := "unwell")

    def alter(change):
        postgres.run(f"ALTER DATABASE {name} {change}")
        postgres.run(
            f"SELECT pg_terminate_backend(pid, 10000) FROM pg_stat_activity WHERE datname='{name}'"
        )

    with opened(tmp_path, database_url=url) as app:
        game = ApiGame(app)
        alter("SET default_transaction_read_only = on")
        assert error_of(game.bonus(id="tap")) == (503, "not_saved")
        alter("ALLOW_CONNECTIONS false")
        assert error_of(game.bonus(id="tap")) == (503, "not_saved")
        assert app.test_client().get("/healthz").status_code == 503
        alter("RESET ALL")
        alter("ALLOW_CONNECTIONS true")
        game.bonus(id="tap")
        assert game.bonuses() == 1
