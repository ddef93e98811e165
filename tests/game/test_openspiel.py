"""A short run of the comparison that `benchmarks.bots_engine` makes at length."""

from random import Random

import pytest

from tests.support.openspiel import SCORINGS, Mirror, first_disagreement
from tests.support.table import deal


@pytest.mark.parametrize("scoring", SCORINGS)
@pytest.mark.parametrize("players", range(3, 8))
def test_turns_legal_moves_trick_winners_and_scores_agree_with_openspiel(players, scoring):
    rng = Random(f"{players} {scoring}")
    for cards in [*range(1, 51 // players + 1)] * 2:
        game = deal(
            list("ABCDEFG"[:players]),
            cards,
            seed=rng.random(),
            first_dealer=rng.randrange(players),
            scoring=scoring,
            tie="share",
        )
        assert first_disagreement(game.timeline, scoring, rng) is None


def test_the_comparison_notices_other_scoring():
    game = deal(cards=7, scoring="wizard", tie="share")
    assert first_disagreement(game.timeline, "tricks-plus-ten", Random(1)).startswith("scores")


def test_the_comparison_notices_a_missing_hook():
    game = deal(cards=3, hook=False)
    mirror = Mirror(game.open_round, "tricks-plus-ten")
    for bid in (1, 0, 1):
        game.bids(bid)
        mirror.play(bid)
    assert mirror.disagreement(game.game).startswith("legal moves")
