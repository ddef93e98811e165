"""A game, and a group's details, as they travel in and out of files."""

import hashlib
from dataclasses import dataclass
from datetime import date

import msgspec

from scorekeeper.game.timeline import Timeline
from scorekeeper.rules.house import HouseRules
from scorekeeper.rules.names import name_key
from scorekeeper.rules.scoring import Value


@dataclass(frozen=True)
class Record:
    timeline: Timeline
    played_on: date | None = None
    uid: str | None = None  # The stored game's permanent id. It is not a key.

    @property
    def fingerprint(self) -> str:
        """A digest of the date, the names and the completed rounds.

        It leaves out what one format knows and another does not: seats, scoring, trumps, times.
        """
        game = self.timeline.game
        keys = [name_key(player.name) for player in game.players]
        rounds = [
            (each.cards, sorted((keys[p], each.bids[p], each.tricks[p]) for p in each.order))
            for each in game.completed
        ]
        played = msgspec.json.encode([self.played_on, sorted(keys), rounds])
        return hashlib.sha256(played).hexdigest()


class Person(Value, frozen=True):
    name: str
    spellings: tuple[str, ...] = ()  # The other names that were merged into this one.


class GroupDetails(Value, frozen=True):
    name: str
    people: tuple[Person, ...] = ()
    house_rules: dict[str, HouseRules] = msgspec.field(default_factory=dict)
