import pytest
from hypothesis import given
from hypothesis import strategies as st

from scorekeeper.rules.cards import PACK, TRUMPS, highest_cards, sort_hand
from scorekeeper.rules.trick_play import legal_cards, winning_card
from tests.support.strategies import SEEDED

cards = st.lists(st.sampled_from(PACK), min_size=3, max_size=10, unique=True)


@pytest.mark.parametrize(
    ("trick", "trump", "winner"),
    [
        ("9H KH AH", "S", "AH"),
        ("9H AD TH", "S", "TH"),
        ("AH 2S KH", "S", "2S"),
        ("AH 2S 3S", "S", "3S"),
        ("2H AS AD", "NT", "2H"),
    ],
)
def test_the_highest_trump_wins_or_else_the_highest_of_the_suit_led(trick, trump, winner):
    assert winning_card(trick.split(), trump) == winner


@pytest.mark.parametrize(
    ("led", "must_trump", "legal"),
    [("", False, "AS 4H 9H"), ("KH", True, "4H 9H"), ("KD", False, "AS 4H 9H"), ("KD", True, "AS")],
)
def test_what_may_be_played_when_spades_are_trump(led, must_trump, legal):
    hand = ["AS", "4H", "9H"]
    assert legal_cards(hand, led.split(), "S", must_trump=must_trump) == tuple(legal.split())


@SEEDED
@given(cards, st.sampled_from(TRUMPS), st.randoms())
def test_the_order_of_the_cards_after_the_lead_does_not_change_the_winner(trick, trump, rng):
    led, *rest = trick
    rng.shuffle(rest)
    assert winning_card([led, *rest], trump) == winning_card(trick, trump)


@SEEDED
@given(cards, st.sampled_from(TRUMPS), st.booleans())
def test_a_player_always_has_a_card_to_play_and_never_revokes(dealt, trump, must_trump):
    led, *hand = dealt
    legal = legal_cards(hand, [led], trump, must_trump=must_trump)
    following = [card for card in hand if card[1] == led[1]]
    assert legal
    assert set(legal) <= set(hand)
    assert not following or list(legal) == following


def test_a_short_pack_for_four_runs_from_the_sevens_up():
    assert {card[0] for card in highest_cards(32)} == set("789TJQKA")


def test_a_hand_is_sorted_by_suit_in_alternate_colours_with_high_cards_first():
    assert sort_hand(["2D", "3S", "TC", "AS", "KH"]) == ("AS", "3S", "KH", "TC", "2D")
