"""A digital deal in the store, and phones that use its pages as plain forms."""

import re
from html import unescape
from html.parser import HTMLParser

from scorekeeper.game import commands
from scorekeeper.game.sight import SCORER, Viewer
from scorekeeper.store import games, keys


class StoredDeal:
    """Stores a `tests.support.table.Table` as far as it has been played."""

    def __init__(self, app, table):
        self.app, self.rng = app, table.rng
        with app.app_context():
            self.id = games.add(table.timeline, None, None, None).id
        self.url = f"/games/{self.id}"

    @property
    def game(self):
        with self.app.app_context():
            return games.timeline_of(games.find(self.id)).game

    def link(self, role):
        with self.app.app_context():
            return f"/k/{keys.game_key(self.id, role).secret}"

    def phone(self, *seats, role="watch"):
        """Opens the link, takes `seats`, and is left at the table."""
        phone = Phone(self.app.test_client()).open(self.link(role))
        if seats:
            phone.post(f"{self.url}/seats", seat=list(seats))
        return phone.open(f"{self.url}/table")

    def do(self, command, viewer=SCORER):
        with self.app.app_context():
            games.submit(self.id, viewer, command)

    def moves(self, count=1):
        """Legal moves by whoever's turn it is, as if from other phones."""
        for _ in range(count):
            game = self.game
            move = self.rng.choice(game.legal_moves(game.turn))
            kind = commands.Bid if isinstance(move, int) else commands.PlayCard
            self.do(kind(game.open_round.number, game.turn, move), Viewer("seat", game.turn))


class Phone:
    """A browser with no JavaScript. It holds the page that it last loaded."""

    def __init__(self, client):
        self.client = client

    def open(self, url):
        return self._load(self.client.get(url, follow_redirects=True))

    def post(self, url, **fields):
        return self._load(self.client.post(url, data=fields, follow_redirects=True))

    def form(self, button_id):
        """The address and the fields that pressing a button would send."""
        return self._buttons[button_id]

    def press(self, button_id):
        url, fields = self.form(button_id)
        return self.post(url, **fields)

    def follow(self, link_id):
        return self.open(unescape(re.search(rf'id="{link_id}" href="([^"]+)"', self.html)[1]))

    def can_press(self, prefix=""):
        return [button for button in self._buttons if button.startswith(prefix)]

    @property
    def text(self):
        return " ".join(unescape(re.sub(r"<[^>]+>", " ", self.html)).split())

    @property
    def cards(self):
        return set(re.findall(r'data-card="(\w\w)"', self.html))

    @property
    def moment(self):
        return re.search(r'data-moment="([^"]+)"', self.html)[1]

    def _load(self, response):
        self.status, self.path = response.status_code, response.request.path
        self.html = response.text
        self._buttons = _Buttons(self.html).found
        return self


class _Buttons(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.found, self.action, self.fields = {}, None, {}
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        given = dict(attrs)
        if tag == "form":
            self.action, self.fields = given.get("action"), {}
        elif tag == "input" and given.get("type") == "hidden":
            self.fields.setdefault(given["name"], []).append(given["value"])
        elif tag == "button" and self.action and "id" in given and "disabled" not in given:
            own = {given["name"]: given["value"]} if "name" in given else {}
            self.found[given["id"]] = (self.action, self.fields | own)

    def handle_endtag(self, tag):
        if tag == "form":
            self.action = None
