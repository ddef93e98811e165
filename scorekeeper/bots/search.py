"""The strong player: tries its moves in many imagined deals, dropping the worse ones as it goes."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from math import sqrt
from random import Random
from statistics import fmean

from scorekeeper.bots.advice import Advice, Option
from scorekeeper.bots.blunders import sound_bids, sound_cards
from scorekeeper.bots.instinct import Instinct
from scorekeeper.bots.knowledge import Knowledge
from scorekeeper.bots.masks import ABOVE, NAMES, SUIT_OF, Mask, cards_in
from scorekeeper.bots.playout import play_out
from scorekeeper.bots.position import Move
from scorekeeper.bots.reading import Reader
from scorekeeper.bots.thumb import guess_gains
from scorekeeper.bots.worlds import likely_deals
from scorekeeper.bots.worth import Appraiser

# Work is counted, never timed, so that a seed gives the same move on any machine.
WORK = 12_000
_MOST_DEALS = 1200
# Advice also needs figures, so it spends these shares of the work on moves that are already placed.
_LEAST_FOR_ADVICE, _GLANCE = 0.6, 0.2
_DEALS_A_LAP = 16
_CLEAR_LEAD = 2.5  # In standard errors.
_MOST_BIDS, _MOST_CARDS = 4, 6
_RIVALRY = 0.15  # What the others' average gain costs, against one's own.
_HUNCH_DEALS = 25  # The first impression counts for as much as this many deals.
_CHANCE_PER_RATING = 0.0003


@dataclass
class _Trial:
    """One move's results, deal by deal. Every move meets the same deals in the same order."""

    move: int
    hunch: float
    made: list[bool] = field(default_factory=list)
    gains: list[float] = field(default_factory=list)
    merits: list[float] = field(default_factory=list)  # Gains, less a share of the others'.

    @property
    def standing(self) -> float:
        return (sum(self.merits) + _HUNCH_DEALS * self.hunch) / (len(self.merits) + _HUNCH_DEALS)

    def is_clearly_behind(self, leader: "_Trial", swing: float) -> bool:
        """One deal is taken to differ by `swing`, since a few that agree prove little."""
        gaps = [a - b for a, b in zip(leader.merits, self.merits, strict=True)]
        deals = len(gaps)
        variance = (sum(gap * gap for gap in gaps) - sum(gaps) ** 2 / deals + swing**2) / deals
        error = sqrt(max(variance, 0) / (deals + _HUNCH_DEALS))
        return leader.standing - self.standing > _CLEAR_LEAD * error


class Search:
    """Making one does the thinking that settles `move`."""

    def __init__(self, known: Knowledge, rng: Random) -> None:
        self.known, self.thinker = known, _Thinker(known, rng)
        bidding = known.position.is_bidding
        self.twins = twins = {} if bidding else _twins(known)
        hunches = self.thinker.hunches()
        trials = [_Trial(move, hunch) for move, hunch in hunches.items() if move not in twins]
        trials.sort(key=lambda trial: -trial.hunch)
        sound = sound_bids(known) if bidding else [twins.get(c, c) for c in sound_cards(known)]
        running = [trial for trial in trials if trial.move in sound]
        del running[_MOST_BIDS if bidding else _MOST_CARDS :]
        self.outsiders = [trial for trial in trials if trial not in running]
        self.ranked = self._race(running)
        self.move = self._named(self.ranked[0].move)

    def advice(self) -> Advice:
        thinker, best = self.thinker, self.ranked[0]
        thinker.try_moves([best], _LEAST_FOR_ADVICE * WORK, _MOST_DEALS)
        if self.outsiders:
            thinker.try_moves(self.outsiders, thinker.work + _GLANCE * WORK, len(best.gains))
        options = []
        for trial in (*self.ranked, *sorted(self.outsiders, key=lambda trial: -trial.standing)):
            chance, points = _estimate(trial, best, self.known)
            alike = (card for card, twin in self.twins.items() if twin == trial.move)
            options += [Option(self._named(move), chance, points) for move in (trial.move, *alike)]
        return Advice(self.move, tuple(options))

    def _race(self, running: list[_Trial]) -> list[_Trial]:
        """Best first. The last move drops out when its share of the work is spent, or sooner."""
        thinker, swing = self.thinker, self.known.stakes.swing
        dropped: list[_Trial] = []
        while len(running) > 1:
            until = thinker.work + (WORK - thinker.work) / (len(running) - 1)
            while True:
                deals = min(len(running[0].gains) + _DEALS_A_LAP, _MOST_DEALS)
                thinker.try_moves(running, until, deals)
                running.sort(key=lambda trial: -trial.standing)
                spent = thinker.work >= until or deals == _MOST_DEALS
                if spent or running[-1].is_clearly_behind(running[0], swing):
                    break
            dropped.insert(0, running.pop())
        return running + dropped

    def _named(self, move: int) -> Move:
        return move if self.known.position.is_bidding else NAMES[move]


def _twins(known: Knowledge) -> dict[int, int]:
    """Maps a card to a higher one of the hand that would do exactly the same."""
    twins: dict[int, int] = {}
    cards, beating = cards_in(known.legal), known.now.beating
    for higher, card in pairwise(cards):
        between = known.unseen & ABOVE[card] & ~ABOVE[higher]
        alike = SUIT_OF[higher] == SUIT_OF[card] and beating >> higher & 1 == beating >> card & 1
        if alike and not between:
            twins[card] = twins.get(higher, higher)
    return twins


def _estimate(trial: _Trial, best: _Trial, known: Knowledge) -> tuple[float, float]:
    """A move's chance and points. One that was dropped early met fewer deals, so it is corrected
    by how lucky those were for the best move, as far as the two moves fare alike.
    """
    chance = _corrected(trial.made, best.made)
    gain = _corrected(trial.gains, best.gains)
    return round(chance, 3), round(known.stakes.sign * gain, 2) + 0.0


def _corrected(results: Sequence[float], longer: Sequence[float]) -> float:
    shared = longer[: len(results)]
    mean, shared_mean = fmean(results), fmean(shared)
    if len(shared) == len(longer):
        return mean
    spread = sum((each - shared_mean) ** 2 for each in shared)
    together = sum((a - mean) * (b - shared_mean) for a, b in zip(results, shared, strict=True))
    likeness = min(max(together / spread, 0), 1) if spread else 0
    return min(max(mean + likeness * (fmean(longer) - shared_mean), min(results)), max(results))


class _Thinker:
    """Holds the deals imagined so far, and counts the work done."""

    def __init__(self, known: Knowledge, rng: Random) -> None:
        self.known, position = known, known.position
        self.instinct = Instinct(known)
        self.appraiser = Appraiser(position, known.start.unplayed, known.rules.trumps)
        self.reader = Reader(known, self.instinct, self.appraiser)
        self.source = likely_deals(known, self.reader.likelihood, rng)
        self.deals: list[tuple[list[Mask], dict[int, float]]] = []
        self.yet_to_bid = [
            seat for seat in position.order if position.bids[seat] is None and seat != position.seat
        ]
        self.playouts = 0
        players, left = position.players, known.now.left
        self.playout_work = 3 + sum(known.held) * (0.62 + 0.05 * left) + len(self.yet_to_bid)
        self.deal_work = 4 * players + 1.5 * left * len(self.yet_to_bid) / 4

    @property
    def work(self) -> float:
        dealing = len(self.deals) * self.deal_work + self.reader.work / 5
        return dealing + self.playouts * self.playout_work

    def hunches(self) -> dict[int, float]:
        """What each legal move seems to gain before any is tried, give or take a constant."""
        known, instinct = self.known, self.instinct
        if known.position.is_bidding:
            gains = guess_gains(known)
            return {bid: gains[bid] for bid in known.position.legal_bids}
        ratings = instinct.rate(known.hand, instinct.circumstances(known.now, known.bids))
        per_rating = _CHANCE_PER_RATING * known.stakes.swing
        return {card: rating * per_rating for card, rating in ratings.items()}

    def try_moves(self, trials: Sequence[_Trial], until: float, deals: int) -> None:
        """Until the work done reaches `until`, or the moves have met this many deals."""
        known, seat, gains = self.known, self.known.position.seat, self.known.stakes.gains
        bidding, bids = known.position.is_bidding, known.bids
        rivalry = _RIVALRY / (known.position.players - 1)
        starts = [
            known.now if bidding else known.now.after(trial.move, known.rules) for trial in trials
        ]
        for number in range(len(trials[0].gains), deals):
            if number and self.work >= until:
                return
            dealt, worths = self._deal(number)
            hands = list(dealt)
            for trial, start in zip(trials, starts, strict=True):
                if bidding:
                    bids = self._bids_after(trial.move, worths)
                else:
                    hands[seat] = known.hand ^ 1 << trial.move
                won = play_out(self.instinct, start, hands, bids)
                results = [gains[bid][tricks] for bid, tricks in zip(bids, won, strict=True)]
                trial.made.append(won[seat] == bids[seat])
                trial.gains.append(results[seat])
                trial.merits.append(results[seat] - rivalry * (sum(results) - results[seat]))
            self.playouts += len(trials)

    def _deal(self, number: int) -> tuple[list[Mask], dict[int, float]]:
        """The hands, and the worth of those whose holders have yet to bid."""
        if number == len(self.deals):
            hands = next(self.source)
            worths = {seat: self.appraiser.tricks(hands[seat], seat) for seat in self.yet_to_bid}
            self.deals.append((hands, worths))
        return self.deals[number]

    def _bids_after(self, bid: int, worths: dict[int, float]) -> list[int]:
        bids = self.known.bids
        bids[self.known.position.seat] = bid
        for seat, tricks in worths.items():
            bids[seat] = self.appraiser.likely_bid(tricks, bids, seat)
        return bids
