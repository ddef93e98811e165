"""Follows a dealt round in OpenSpiel's Oh Hell, which was written independently of this project."""

from functools import cache
from random import Random
from typing import Any

import pyspiel

from scorekeeper.bots.position import Move
from scorekeeper.game import commands
from scorekeeper.game.round import Round
from scorekeeper.game.state import Game
from scorekeeper.game.timeline import Timeline

# OpenSpiel's name for each scoring system that it shares with us.
SCORINGS = {"tricks-plus-ten": {}, "minus-difference": {"off_bid_penalty": True}}
_OPTIONS = {**SCORINGS, "made-or-not": {"points_per_trick": 0}}
_FIRST_BID = 52
_CARDS = [rank + suit for rank in "23456789TJQKA" for suit in "CDSH"]


@cache
def _game(players: int, cards: int, scoring: str) -> Any:
    options = {"players": players, "num_tricks_fixed": cards, **_OPTIONS[scoring]}
    return pyspiel.load_game("oh_hell", options)


class Mirror:
    """The same round, with the hook on and a turned trump. Players must be numbered clockwise."""

    def __init__(self, round_: Round, scoring: str) -> None:
        self.state = _game(len(round_.order), round_.cards, scoring).new_initial_state()
        self.state.apply_action(round_.cards)
        self.state.apply_action(round_.dealer)
        for one_each in zip(
            *(round_.hands[player] for player in sorted(round_.order)), strict=True
        ):
            for card in one_each:
                self.play(card)
        self.play(str(round_.turned))

    def play(self, move: Move) -> None:
        action = _FIRST_BID + move if isinstance(move, int) else _CARDS.index(move)
        self.state.apply_action_with_legality_check(action)

    @staticmethod
    def move_of(action: int) -> Move:
        return _CARDS[action] if action < _FIRST_BID else action - _FIRST_BID

    def disagreement(self, game: Game) -> str | None:
        """A trick's winner shows as whose turn it is next, and the last one's in the scores."""
        if self.state.is_terminal():
            return _differ("scores", list(game.totals), self.state.returns())
        turn = self.state.current_player()
        legal = set(map(self.move_of, self.state.legal_actions()))
        return _differ("turn", game.turn, turn) or _differ(
            "legal moves", set(game.legal_moves(turn)), legal
        )


def first_disagreement(timeline: Timeline, scoring: str, rng: Random) -> str | None:
    """Plays a one-round game at random in both engines, comparing them after every move."""
    mirror = Mirror(timeline.game.rounds[0], scoring)
    while not (found := mirror.disagreement(timeline.game)):
        if (player := timeline.game.turn) is None:
            return None
        move = mirror.move_of(rng.choice(mirror.state.legal_actions()))
        mirror.play(move)
        if isinstance(move, int):
            timeline = timeline.send(commands.Bid(1, player, move), rng)
        else:
            timeline = timeline.send(commands.PlayCard(1, player, move), rng)
    return found


def _differ(what: str, ours: object, theirs: object) -> str | None:
    return None if ours == theirs else f"{what}: {ours} here, {theirs} in OpenSpiel"
