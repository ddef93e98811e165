from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from scorekeeper.rules.counting import barred_bid, fill_forced_counts, possible_counts
from tests.support.strategies import SEEDED


@pytest.mark.parametrize(
    ("others", "barred"),
    [([1, 2, 1], 1), ([2, 2, 1], 0), ([3, 2, 1], None), ([0, 0, 0], 5), ([1, None, 1], None)],
)
def test_the_hook_with_five_cards(others, barred):
    assert barred_bid(5, others) == barred


@SEEDED
@given(st.integers(1, 17), st.lists(st.integers(0, 6), min_size=2, max_size=9))
def test_the_hook_bars_exactly_the_bid_that_evens_the_table(cards, others):
    evens = [bid for bid in range(cards + 1) if bid + sum(others) == cards]
    assert evens == ([] if (barred := barred_bid(cards, others)) is None else [barred])


def ways_to_finish(cards, counts):
    choices = [range(cards + 1) if count is None else [count] for count in counts]
    return [way for way in product(*choices) if sum(way) == cards]


def unfinished_counts():
    for cards, players in product(range(1, 5), (3, 4)):
        for counts in product([None, *range(cards + 1)], repeat=players):
            if None in counts and ways_to_finish(cards, counts):
                yield cards, counts


def test_a_count_is_possible_exactly_when_the_round_can_still_add_up():
    for cards, counts in unfinished_counts():
        seat = counts.index(None)
        expected = {way[seat] for way in ways_to_finish(cards, counts)}
        assert set(possible_counts(cards, counts[:seat] + counts[seat + 1 :])) == expected


def test_counts_are_filled_in_exactly_when_one_way_is_left():
    for cards, counts in unfinished_counts():
        ways = ways_to_finish(cards, counts)
        assert fill_forced_counts(cards, counts) == (ways[0] if len(ways) == 1 else counts)
