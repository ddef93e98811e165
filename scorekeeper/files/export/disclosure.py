"""What of a game may leave the app."""

from collections.abc import Sequence
from itertools import count

from msgspec.structs import replace

from scorekeeper.game import facts
from scorekeeper.game.facts import Entry
from scorekeeper.game.timeline import Timeline


def disclosed(timeline: Timeline) -> Timeline:
    """A table game as it is; a deal as a finished record of its completed rounds."""
    game = timeline.game
    if game.mode == "table" or (game.phase == "finished" and not game.ended_early):
        return timeline
    entries: list[Entry] = []
    opened = 0
    for entry in timeline.entries:
        # One entry can close a round and deal the next, so this goes fact by fact.
        kept = []
        for fact in entry.facts:
            opened += isinstance(fact, facts.RoundOpened)
            if opened <= len(game.lines) or not isinstance(fact, facts.RoundFact):
                kept.append(fact)
        if kept:
            entries.append(replace(entry, facts=tuple(kept)))
    if not game.ended_early:
        entries.append(Entry(unused_id(entries, "ended"), (facts.Ended(),), entries[-1].at))
    return Timeline.load(entries)


def unused_id(entries: Sequence[Entry], stem: str) -> str:
    used = {entry.id for entry in entries}
    return next(each for number in count(1) if (each := f"{stem}-{number}") not in used)
