"""A game's list of entries, the state they add up to, and undo and redo."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from random import Random
from typing import NamedTuple

from scorekeeper.game import commands, facts
from scorekeeper.game.decide import decide
from scorekeeper.game.evolve import evolve, new_game
from scorekeeper.game.facts import Entry
from scorekeeper.game.start import NewGame, decide_start
from scorekeeper.game.state import Game
from scorekeeper.rules.errors import BrokenRuleError, StaleCommandError


class Step(NamedTuple):
    entry: Entry
    before: Game
    after: Game


@dataclass(frozen=True)
class Timeline:
    """Immutable: every change gives a new timeline. A refusal raises `RefusalError`."""

    entries: tuple[Entry, ...]
    game: Game
    done: tuple[Step, ...] = ()  # What undo would take back, latest last. Empty in a deal.
    undone: tuple[Step, ...] = ()

    @classmethod
    def start(cls, new: NewGame, rng: Random) -> "Timeline":
        """`rng` shuffles in a deal. Give it `random.SystemRandom()` for a game people play."""
        return cls.load([Entry("start", decide_start(new, rng))])

    @classmethod
    def load(cls, entries: Sequence[Entry]) -> "Timeline":
        started, *dealt = entries[0].facts
        if not isinstance(started, facts.Started):
            raise TypeError("a game's first fact is its start")
        return cls((entries[0],), evolve(new_game(started), *dealt)).extended(entries[1:])

    @property
    def version(self) -> int:
        return len(self.entries)

    def send(self, command: commands.Command, rng: Random) -> "Timeline":
        return self.extended([self.decide(command, rng)])

    def decide(self, command: commands.Command, rng: Random) -> Entry:
        if command.version not in (None, self.version):
            raise StaleCommandError("game_changed")
        happened: Sequence[facts.Fact]
        if self.game.mode == "table" and isinstance(command, commands.Undo):
            _check_target(self.done, command.target, "nothing_to_undo")
            happened = [facts.Undone()]
        elif self.game.mode == "table" and isinstance(command, commands.Redo):
            _check_target(self.undone, command.target, "nothing_to_redo")
            happened = [facts.Redone()]
        else:
            happened = decide(self.game, command, rng)
        return Entry(command.id or f"entry-{self.version + 1}", tuple(happened))

    def extended(self, entries: Iterable[Entry]) -> "Timeline":
        added = tuple(entries)
        game, done, undone = self.game, list(self.done), list(self.undone)
        for entry in added:
            match entry.facts:
                case [facts.Undone()]:
                    undone.append(done.pop())
                    game = undone[-1].before
                case [facts.Redone()]:
                    done.append(undone.pop())
                    game = done[-1].after
                case _:
                    before, game = game, evolve(game, *entry.facts)
                    undone.clear()
                    if game.mode == "table":
                        done.append(Step(entry, before, game))
        return Timeline(self.entries + added, game, tuple(done), tuple(undone))


def _check_target(steps: Sequence[Step], target: str | None, empty_code: str) -> None:
    if target is not None and (not steps or steps[-1].entry.id != target):
        raise StaleCommandError("not_the_latest")
    if not steps:
        raise BrokenRuleError(empty_code)
