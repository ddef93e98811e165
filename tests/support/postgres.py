"""A throwaway PostgreSQL server on loopback."""

import os
import shutil
import signal
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path

import psycopg

from tests.support.server import free_port
from tests.support.waiting import eventually


class Postgres:
    def __init__(self, port):
        self.url = f"postgresql://scorekeeper@127.0.0.1:{port}"
        self._made = set()

    def run(self, statement, database="postgres"):
        with psycopg.connect(f"{self.url}/{database}", autocommit=True) as connection:
            connection.execute(statement)

    def empty_database(self, name="games"):
        """Emptying one is much quicker than making another."""
        if name in self._made:
            self.run("DROP SCHEMA public CASCADE; CREATE SCHEMA public", name)
        else:
            self.run(f"CREATE DATABASE {name}")
            self._made.add(name)
        return f"{self.url}/{name}"

    def answers(self):
        try:
            self.run("SELECT 1")
        except psycopg.OperationalError:
            return False
        return True


@contextmanager
def running_postgres():
    programs, port = _programs(), free_port()
    # Not under pytest's own folder, which only its owner can enter.
    with tempfile.TemporaryDirectory(prefix="scorekeeper-postgres-") as folder:
        owner = {"cwd": folder}
        if os.geteuid() == 0:  # PostgreSQL refuses to run as root.
            shutil.chown(folder, "nobody")
            owner |= {"user": "nobody", "group": 65534, "extra_groups": []}
        cluster = ["-U", "scorekeeper", "-A", "trust", "-E", "UTF8", "--no-locale", "--no-sync"]
        subprocess.run([programs / "initdb", "-D", "data", *cluster], check=True, **owner)
        options = ["-h", "127.0.0.1", "-p", str(port), "-k", "", "-F", "-c", "logging_collector=on"]
        with subprocess.Popen([programs / "postgres", "-D", "data", *options], **owner) as process:
            try:
                eventually((server := Postgres(port)).answers)
                yield server
            finally:
                process.send_signal(signal.SIGQUIT)  # At once: nothing in it needs keeping.


def _programs():
    debian = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"), reverse=True)
    initdb = next(iter(debian), None) or shutil.which("initdb")
    assert initdb, "PostgreSQL is not installed. Run scripts/test to see how to install it."
    return Path(initdb).resolve().parent
