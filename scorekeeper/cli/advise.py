"""`scorekeeper advise`: the strong player, for other programs to ask."""

import sys
from random import Random

import click
import msgspec

from scorekeeper.bots import players
from scorekeeper.bots.checks import ImpossiblePositionError, check_position
from scorekeeper.bots.position import Position
from scorekeeper.rules.errors import RefusalError
from scorekeeper.wording.errors import explain

_CAUSES = {
    "no_such_seat": "“{field}” is {seat}, but the seats are numbered 0 to {last}.",
    "one_a_seat": "“{field}” needs an entry for each of {players} players, but has {given}.",
    "no_short_pack": "One pack cannot make a short pack for {players} players.",
    "pack_too_small": "That deal takes {needed} cards, and the pack has {pack}.",
    "no_such_card": "The pack has no card {card!r}. A card is a rank and a suit, like AS or TH.",
    "card_twice": "{card} appears more than once.",
    "wrong_trump": "{card} is turned up, so the trump cannot be {trump}.",
    "round_over": "Every card of the round has been played.",
    "no_such_bid": "A bid is 0 to {most}, not {bid}.",
    "played_before_bids": "Cards have been played, but seat {seat} has not bid.",
    "hook_broken": "The bids add up to {total}, which the hook forbids.",
    "bid_out_of_turn": "Seat {seat} has bid before its turn.",
    "not_its_turn": "It is the turn of seat {turn}, not of seat {seat}.",
    "wrong_foreheads": "“foreheads” is for one-card rounds, and lists the others’ unplayed cards.",
    "wrong_hand_size": "The size of “hand” should be {held} by now, not {given}.",
    "revoke": "Seat {seat} could not have played {card} while holding {instead}.",
    "no_deal_fits": "No deal fits these plays: somebody must have failed to follow suit.",
}


@click.command()
@click.option("--seed", default=0, help="Another seed imagines other deals.", show_default=True)
def advise(seed: int) -> None:
    """Give the strong player's move for each position.

    Reads one JSON position a line on standard input, and answers each at once on one line.
    """
    for number, line in enumerate(sys.stdin.buffer, 1):
        if line.strip():
            advice = players.advise(_read(line, number), Random(seed))
            click.echo(msgspec.json.encode(advice).decode())


def _read(line: bytes, number: int) -> Position:
    try:
        position = msgspec.json.decode(line.decode("utf-8-sig"), type=Position)
        check_position(position)
    except UnicodeDecodeError:
        cause = "This is not UTF-8 text."
    except msgspec.ValidationError as error:
        cause = f"This is not a position. {error}."
    except msgspec.DecodeError as error:
        cause = f"This is not valid JSON ({str(error).removeprefix('JSON is malformed: ')})."
    except ImpossiblePositionError as error:
        cause = _CAUSES[error.code].format(**error.facts)
    except RefusalError as error:
        cause = explain(error)
    else:
        return position
    raise click.ClickException(f"Line {number}: {cause}")
