import pytest

from scorekeeper.store import games
from tests.support.visitor import Visitor


@pytest.fixture
def scorer(app):
    return Visitor(app)


@pytest.fixture
def stored(app):
    """`stored(visitor)` is the timeline of the game whose page they are on."""

    def timeline(visitor):
        with app.app_context():
            return games.timeline_of(games.find(visitor.path.split("/")[2]))

    return timeline


@pytest.fixture
def two_rounds_in(scorer):
    """Ann has 21, Bob 10, Cy 22 and Di 0, and round 3 has no bid yet."""
    game = scorer.start().game_path
    for number, bids, tricks in ((1, "1001", "1000"), (2, "0121", "0020")):
        entries = {f"bids-{player}": bid for player, bid in enumerate(bids)}
        entries |= {f"tricks-{player}": won for player, won in enumerate(tricks)}
        scorer.open(f"{game}/rounds/{number}").press("Save", entries)
    return scorer.open(game)
