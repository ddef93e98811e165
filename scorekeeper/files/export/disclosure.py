"""What of a game may leave the app."""

from msgspec.structs import replace

from scorekeeper.game import facts
from scorekeeper.game.facts import Entry
from scorekeeper.game.timeline import Timeline

_CLOSING_ID = "ended-for-export"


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
        entries.append(Entry(_unused_id(entries), (facts.Ended(),), entries[-1].at))
    return Timeline.load(entries)


def _unused_id(entries: list[Entry]) -> str:
    used = {entry.id for entry in entries}
    candidates = (f"{_CLOSING_ID}-{number}" for number in range(1, len(used) + 2))
    return next(candidate for candidate in candidates if candidate not in used)
