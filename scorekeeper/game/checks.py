"""Checks that several commands share."""

from scorekeeper.game.round import Round
from scorekeeper.game.state import Game
from scorekeeper.rules.errors import BrokenRuleError, StaleCommandError


def the_open_round(game: Game, number: int) -> Round:
    if game.open_round is None:
        raise StaleCommandError("game_over")
    if game.open_round.number != number:
        raise StaleCommandError("round_not_open", round=number, open=game.open_round.number)
    return game.open_round


def past_or_open_round(game: Game, number: int) -> Round:
    if 1 <= number <= len(game.lines):
        return game.rounds[number - 1]
    if game.open_round is None or game.open_round.number != number:
        raise BrokenRuleError("round_not_reached", round=number)
    return game.open_round


def check_player(game: Game, player: int) -> None:
    if not 0 <= player < len(game.players):
        raise BrokenRuleError("no_such_player", player=player)


def check_in_round(game: Game, round_: Round, player: int) -> None:
    check_player(game, player)
    if player not in round_.order:
        raise BrokenRuleError("not_in_round", name=game.name(player), round=round_.number)


def check_in_range(game: Game, round_: Round, player: int, value: int, code: str) -> None:
    if not 0 <= value <= round_.cards:
        raise BrokenRuleError(code, name=game.name(player), value=value, cards=round_.cards)


def check_bid(game: Game, round_: Round, player: int, value: int) -> None:
    check_in_range(game, round_, player, value, "bid_out_of_range")
    if value == game.barred_for(round_, player):
        raise BrokenRuleError(
            "forbidden_bid", name=game.name(player), value=value, cards=round_.cards
        )
