"""The rules in force, in plain words."""

from collections.abc import Sequence
from itertools import groupby

from scorekeeper.rules.house import HouseRules
from scorekeeper.wording.phrases import SUIT_NAMES, count, number, sentence
from scorekeeper.wording.scoring import describe_scoring, scoring_name

_MOST_TURNS_LISTED = 6


def describe_plan(sizes: Sequence[int]) -> str:
    """ "13 rounds, 1 to 7 to 1"."""
    rounds = count(len(sizes), "round")
    steps = [size for size, _ in groupby(sizes)]
    if len(steps) == 1:
        return f"{rounds} of {count(steps[0], 'card')}"
    turns = [
        size
        for before, size, after in zip(steps, steps[1:], steps[2:], strict=False)
        if (size > before) != (after > size)
    ]
    if len(turns) > _MOST_TURNS_LISTED:
        return f"{rounds} of {min(sizes)} to {max(sizes)} cards"
    return f"{rounds}, {' to '.join(map(str, [steps[0], *turns, steps[-1]]))}"


def describe_rules(rules: HouseRules, sizes: Sequence[int], packs: int = 1) -> dict[str, str]:
    """A few sentences under each heading."""
    return {
        "Rounds": _rounds(rules, sizes, packs),
        "Trump": _trump(rules),
        "Bids": _bids(rules),
        "Scoring": " ".join(describe_scoring(rules.scoring)),
        "A tie": "A tie for the lead is played off with the largest hand."
        if rules.tie == "playoff"
        else "Players who tie for the lead share the win.",
    }


def summarise_rules(rules: HouseRules, sizes: Sequence[int]) -> str:
    """ "13 rounds, 1 to 7 to 1 · hook on · Classic scoring"."""
    plan = describe_plan(sizes) if rules.target is None else f"First to {number(rules.target)}"
    scoring = scoring_name(rules.scoring).removesuffix(" scoring")
    return f"{plan} · hook {'on' if rules.hook else 'off'} · {scoring} scoring"


def _rounds(rules: HouseRules, sizes: Sequence[int], packs: int) -> str:
    words = [f"{describe_plan(sizes)}."]
    if rules.target is not None:
        target = number(rules.target)
        words.append(f"Play stops when someone reaches {target}, and goes on until they do.")
    if rules.pack == "short":
        words.append("The pack is cut down to its highest 8 cards a player.")
    elif rules.pack == "wizard":
        words.append("Played with Wizard’s own 60 cards.")
    if packs > 1:
        words.append(f"It takes {packs} packs.")
    return " ".join(words)


def _trump(rules: HouseRules) -> str:
    suits = [SUIT_NAMES[trump] for trump in rules.rotation]
    if rules.trump == "turned":
        words = ["The next card is turned up for trump; if none is left, cut for it."]
    elif rules.trump == "cut":
        words = ["Cut for trump before each deal."]
    elif set(rules.rotation) == {"NT"}:
        words = ["There is no trump."]
    elif len(set(suits)) == 1:
        words = [f"{sentence(suits[0])} are always trump."]
    else:
        words = [f"Trump goes round: {', '.join(suits)}."]
    if rules.no_trump_in_largest:
        words.append("The largest hand has no trump.")
    if rules.must_trump:
        words.append("If you cannot follow suit, you must trump if you can.")
    return " ".join(words)


def _bids(rules: HouseRules) -> str:
    hook = "the dealer may not make the bids add up to the hand size"
    if rules.bidding == "at-once":
        words = ["Everyone bids at once, on fingers, with no hook."]
    elif not rules.hook:
        words = ["In turn from the dealer’s left, with no hook: the bids may add up."]
    elif rules.hook_from > 1:
        words = [f"In turn from the dealer’s left. From {rules.hook_from} cards up, {hook}."]
    else:
        words = [f"In turn from the dealer’s left. The hook: {hook}."]
    if rules.forehead:
        words.append("A one-card hand is held on the forehead, seen by all but its owner.")
    return " ".join(words)
