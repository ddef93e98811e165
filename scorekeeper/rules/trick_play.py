"""Which cards may be played to a trick, and which one wins it."""

from collections.abc import Sequence

from scorekeeper.rules.cards import Card, Trump, rank_of, suit_of


def legal_cards(
    hand: Sequence[Card], trick: Sequence[Card], trump: Trump, *, must_trump: bool = False
) -> tuple[Card, ...]:
    if not trick:
        return tuple(hand)
    following = tuple(card for card in hand if suit_of(card) == suit_of(trick[0]))
    trumps = tuple(card for card in hand if must_trump and suit_of(card) == trump)
    return following or trumps or tuple(hand)


def winning_card(trick: Sequence[Card], trump: Trump) -> Card:
    led = suit_of(trick[0])
    return max(
        trick, key=lambda card: (suit_of(card) == trump, suit_of(card) == led, rank_of(card))
    )
