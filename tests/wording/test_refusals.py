import ast
from pathlib import Path
from string import Formatter

import pytest

import scorekeeper
from scorekeeper.game.commands import Bid, Correct, Tricks
from scorekeeper.rules.errors import BrokenRuleError, RefusalError
from scorekeeper.wording.errors import MESSAGES, explain
from tests.support.table import table

SOURCES = [
    ast.parse(path.read_text(encoding="utf-8"))
    for path in Path(scorekeeper.__file__).parent.rglob("*.py")
    if path.parts[-2:] != ("wording", "errors.py")
]
REFUSALS = {"BrokenRuleError", "StaleCommandError", "NotAllowedError"}


def refusals_raised():
    """Each code that is written out where it is raised, with the names of its facts."""
    for node in (node for source in SOURCES for node in ast.walk(source)):
        is_refusal = isinstance(node, ast.Call) and getattr(node.func, "id", "") in REFUSALS
        if is_refusal and isinstance(node.args[0], ast.Constant):
            yield node.args[0].value, {keyword.arg for keyword in node.keywords}


def test_every_refusal_has_a_sentence_and_the_facts_to_fill_it():
    raised = list(refusals_raised())
    assert raised
    for code, facts in raised:
        blanks = {name for _, name, _, _ in Formatter().parse(MESSAGES[code]) if name}
        assert blanks <= facts, code


def test_every_sentence_belongs_to_a_refusal():
    nodes = (node for source in SOURCES for node in ast.walk(source))
    assert set(MESSAGES) <= {node.value for node in nodes if isinstance(node, ast.Constant)}


@pytest.mark.parametrize(
    ("command", "sentence"),
    [
        (Bid(1, 3, 1), "Di cannot bid 1: the bids would add up to the 5 cards dealt."),
        (Bid(1, 3, 6), "Di cannot bid 6 with 5 cards in hand."),
        (Bid(1, 0, 2, was=None), "Someone else has already entered 1 for Ann."),
        (Bid(1, 3, 2, was=0), "Someone else has taken back the entry for Di."),
        (Tricks(1, 0, 1), "Di has not bid yet."),
        (Correct(1, [0] * 4, [6, 0, 0, 0]), "Ann cannot take 6 tricks with 5 cards in hand."),
        (Correct(1, [0] * 4, [1] * 4), "The tricks add up to 4, but the hand has 5 cards."),
    ],
)
def test_a_refusal_names_the_player_and_the_numbers(command, sentence):
    with pytest.raises(RefusalError) as refused:
        table(cards=5).bids(1, 2, 1).do(command)
    assert explain(refused.value) == sentence


def test_a_suit_is_named_in_full():
    assert "You hold hearts" in explain(BrokenRuleError("must_follow_suit", suit="H"))
