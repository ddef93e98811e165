"""The players that do not look ahead: `easy` and `normal`."""

from math import exp
from random import Random

from scorekeeper.bots.blunders import sound_bids, sound_cards, sure_tricks
from scorekeeper.bots.forehead import forehead_advice
from scorekeeper.bots.instinct import Instinct
from scorekeeper.bots.knowledge import Knowledge
from scorekeeper.bots.masks import NAMES, cards_in
from scorekeeper.bots.position import Move
from scorekeeper.bots.reading import bid_spread
from scorekeeper.bots.worth import Appraiser

_EASY_BID_ERROR = 0.5
_EASY_LAPSES = 0.25


def easy_move(known: Knowledge, rng: Random) -> Move:
    """Bids roughly; then plays high while it needs tricks and low after, with lapses."""
    position = known.position
    if position.is_bidding:
        tricks = _appraiser(known).tricks(known.hand, position.seat)
        tricks += rng.gauss(0, _EASY_BID_ERROR)
        return min(position.legal_bids, key=lambda bid: abs(bid - tricks))
    cards = cards_in(known.legal)
    if rng.random() < _EASY_LAPSES:
        return NAMES[rng.choice(cards)]
    pick = max if known.need > 0 else min
    return NAMES[pick(cards, key=lambda card: (known.rules.trumps >> card & 1, card % 13))]


def normal_move(known: Knowledge) -> Move:
    if not known.hand:
        return forehead_advice(known, read_bids=False).move
    if known.position.is_bidding:
        return max(sound_bids(known), key=guess_gains(known).__getitem__)
    instinct = Instinct(known)
    ratings = instinct.rate(known.hand, instinct.circumstances(known.now, known.bids))
    return NAMES[max(sound_cards(known), key=ratings.__getitem__)]


def guess_gains(known: Knowledge) -> list[float]:
    """What each bid should gain, if tricks fall in a bell curve round the hand's worth."""
    position, appraiser = known.position, _appraiser(known)
    tricks = appraiser.tricks(known.hand, position.seat)
    tricks += appraiser.nudge(position.bids, position.seat)
    sure = sure_tricks(known.hand, known.unseen, known.rules.trumps)
    spread = 1.4 * bid_spread(position.cards)
    bell = [
        exp(-(((count - tricks) / spread) ** 2) / 2) if count >= sure else 0
        for count in range(position.cards + 1)
    ]
    return [
        sum(odds * gain for odds, gain in zip(bell, row, strict=True)) / sum(bell)
        for row in known.stakes.gains
    ]


def _appraiser(known: Knowledge) -> Appraiser:
    return Appraiser(known.position, known.start.unplayed, known.rules.trumps)
