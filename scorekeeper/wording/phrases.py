"""Numbers, lists and cards in words."""

from collections.abc import Iterable

from scorekeeper.rules.cards import RANKS, Card, suit_of
from scorekeeper.rules.scoring import tidy

SUIT_NAMES = {"S": "spades", "H": "hearts", "C": "clubs", "D": "diamonds", "NT": "no trump"}
_RANK_NAMES = dict(zip(RANKS, [*"23456789", "10", "jack", "queen", "king", "ace"], strict=True))


def number(value: float) -> str:
    """With a real minus sign, and no trailing zero."""
    return str(tidy(value)).replace("-", "−")


def signed(value: float) -> str:
    return f"+{number(value)}" if value > 0 else number(value)


def count(quantity: float, noun: str) -> str:
    return f"{number(quantity)} {noun}{'' if abs(quantity) == 1 else 's'}"


def grouped(quantity: int, noun: str = "") -> str:
    """With its thousands marked: "1,200", or "1,200 games"."""
    return f"{quantity:,} {noun}{'' if quantity == 1 else 's'}" if noun else f"{quantity:,}"


def tenths(value: float) -> str:
    return f"{value:z.1f}".replace("-", "−")


def listed(items: Iterable[str]) -> str:
    *first, last = list(items) or [""]
    return f"{', '.join(first)} and {last}" if first else last


def name_parts(name: str, names: Iterable[str]) -> tuple[str, str]:
    """The first words that another name shares, and the rest, which must survive a squeeze."""
    others = [other for other in names if other != name]
    starts = (name[: end + 1] for end, letter in enumerate(name[:-1]) if letter in " -")
    shared = [start for start in starts if any(other.startswith(start) for other in others)]
    start = max(shared, default="", key=len)
    return start, name.removeprefix(start)


def ordinal(place: int) -> str:
    suffix = "th" if 10 < place % 100 < 14 else {1: "st", 2: "nd", 3: "rd"}.get(place % 10, "th")
    return f"{place}{suffix}"


def card_name(card: Card) -> str:
    return f"{_RANK_NAMES[card[0]]} of {SUIT_NAMES[suit_of(card)]}"


def sentence(text: str) -> str:
    """Raises the first letter only; `str.capitalize` would lower the names that follow."""
    return text[:1].upper() + text[1:]
