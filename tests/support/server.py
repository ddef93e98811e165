"""A real `scorekeeper serve` process on loopback, and a game on it driven through the API."""

import os
import socket
import subprocess
import sys
import time
import uuid

import requests

START_SECONDS = 60


def http():
    session = requests.Session()
    session.trust_env = False  # No proxy: everything here is on loopback.
    session.headers["Connection"] = "close"
    return session


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


class Server:
    """`settings` are the fields of `Settings`. Use it as a context manager."""

    def __init__(self, data_dir, command=(sys.executable, "-m", "scorekeeper"), **settings):
        self.data_dir, self.command, self.port = data_dir, command, free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.log = data_dir / f"server-{self.port}.log"
        inherited = {k: v for k, v in os.environ.items() if not k.startswith("SCOREKEEPER_")}
        self.env = inherited | {f"SCOREKEEPER_{k.upper()}": str(v) for k, v in settings.items()}

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.stop()

    def start(self):
        self.data_dir.mkdir(parents=True, exist_ok=True)
        options = ["--host", "127.0.0.1", "--port", str(self.port), "--data-dir", self.data_dir]
        with self.log.open("ab") as log:
            self.process = subprocess.Popen(
                [*self.command, "serve", *options],
                env=self.env,
                cwd=self.data_dir,
                stdout=log,
                stderr=log,
            )
        deadline = time.monotonic() + START_SECONDS
        while self.process.poll() is None and time.monotonic() < deadline:
            try:
                if http().get(f"{self.url}/healthz", timeout=5).ok:
                    return self
            except requests.RequestException:
                time.sleep(0.05)
        self.kill()
        raise AssertionError(f"The server did not start:\n{self.log.read_text()}")

    def stop(self):
        self.process.terminate()
        try:
            self.process.wait(20)
        finally:
            self.kill()

    def kill(self):
        self.process.kill()
        self.process.wait()

    def game(self, players="Ann Bob Cy Di", mode="table", **rules):
        names = players.split() if isinstance(players, str) else players
        body = {"players": names, "mode": mode, "rules": rules}
        answer = http().post(f"{self.url}/api/v1/games", json=body, timeout=20)
        assert answer.status_code == 201, answer.text
        return RemoteGame(self, answer.json())


class RemoteGame:
    def __init__(self, server, created):
        self.server, self.created, self.id = server, created, created["id"]
        self.api = f"{server.url}/api/v1/games/{self.id}"
        self.page = f"/games/{self.id}"

    def link(self, role="scorer"):
        """The path of a link, for whichever host name the browser uses."""
        return f"/k/{self.created[f'{role}_key']}"

    def auth(self, key=None):
        return {"Authorization": f"Bearer {key or self.created['scorer_key']}"}

    def view(self, key=None):
        return http().get(self.api, headers=self.auth(key), timeout=20).json()

    def send(self, kind, key=None, **fields):
        command = {"id": uuid.uuid4().hex, "type": kind, **fields}
        return http().post(f"{self.api}/commands", json=command, headers=self.auth(key), timeout=20)

    def do(self, kind, key=None, **fields):
        answer = self.send(kind, key, **fields)
        assert answer.ok, answer.text
        return answer.json()

    def round(self, bids, tricks, **fields):
        """The whole open round, by player number."""
        return self.do("correct", round=self.view()["round"], bids=bids, tricks=tricks, **fields)

    def totals(self):
        return [player["total"] for player in self.view()["players"]]
