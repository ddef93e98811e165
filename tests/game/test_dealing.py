"""The rules of the digital deal that OpenSpiel does not have."""

import json
import re
from collections import Counter
from random import Random

import pytest

from scorekeeper.game import commands, facts
from scorekeeper.game.sight import seen_by
from scorekeeper.game.timeline import Timeline
from scorekeeper.game.view import view_of
from scorekeeper.rules.cards import PACK, SUITS
from scorekeeper.rules.errors import BrokenRuleError
from tests.support.table import Table, deal

ANN, BOB, CY, DI = range(4)


def stacked(*hands, trump, **rules):
    """A deal of these very hands, from Ann on. The last player deals."""
    hands = {player: tuple(hand.split()) for player, hand in enumerate(hands)}
    names = ["Ann", "Bob", "Cy", "Di"][: len(hands)]
    game = deal(names, len(hands[ANN]), rotation=(trump,), **rules)
    started, opened, _ = game.timeline.entries[0].facts
    entry = facts.Entry("start", (started, opened, facts.Dealt(hands)))
    return Table(Timeline.load([entry]), Random(1))


def play(game, cards):
    for card in cards.split():
        game.do(commands.PlayCard(game.open_round.number, game.turn, card))
    return game


def dealt_cards(round_):
    return [card for hand in round_.hands.values() for card in hand]


def cards_named(text):
    return set(re.findall(r"""["']([2-9TJQKA][SHCD])["']""", text))


def cards_shown(game, seat):
    """Every card anywhere in the seat's game, which its view must match."""
    seen = cards_named(repr(seen_by(game.game, seat)))
    assert cards_named(json.dumps(view_of(game.timeline, seat))) == seen
    return seen


def chi_squared(counts, kinds):
    expected = counts.total() / len(kinds)
    return sum((counts[kind] - expected) ** 2 / expected for kind in kinds)


def test_without_the_hook_the_dealer_may_even_the_bids():
    game = deal(cards=3, hook=False).bids(1, 0, 1)
    assert game.legal_moves(DI) == (0, 1, 2, 3)
    assert game.bids(1).phase == "playing"


@pytest.mark.parametrize(("cards", "open_bids"), [(2, (0, 1, 2)), (3, (0, 1, 3))])
def test_the_hook_can_start_at_a_hand_size(cards, open_bids):
    assert deal(cards=cards, hook_from=3).bids(1, 0, 0).legal_moves(DI) == open_bids


def test_with_no_trump_only_the_suit_led_can_win():
    game = stacked("2H 3H", "AS KS", "AC KC", "4H AD", trump="NT").bids(0, 0, 0, 0)
    assert play(game, "2H AS AC 4H").turn == DI


@pytest.mark.parametrize(
    ("rules", "trumps"),
    [
        ({"rotation": ("NT",)}, ["NT", "NT", "NT"]),
        ({"rotation": ("D", "NT")}, ["D", "NT", "D"]),
        ({"rotation": ("C",), "no_trump_in_largest": True}, ["C", "NT", "C"]),
    ],
)
def test_no_card_is_turned_when_the_rules_name_the_trump(rules, trumps):
    rounds = deal(cards=[1, 2, 1], tie="share", **rules).play_out().rounds
    assert [(each.trump, each.turned) for each in rounds] == [(trump, None) for trump in trumps]


def test_trump_is_cut_for_when_the_whole_pack_goes_out():
    rounds = [deal(cards=13, seed=seed).open_round for seed in range(200)]
    assert all(sorted(dealt_cards(each)) == sorted(PACK) for each in rounds)
    assert {each.turned for each in rounds} == {None}
    # Chance passes this figure once in a thousand, with 3 degrees of freedom.
    assert chi_squared(Counter(each.trump for each in rounds), SUITS) < 16.3


def test_a_table_that_cuts_for_trump_turns_no_card():
    round_ = deal(cards=2, trump="cut").open_round
    assert round_.turned is None
    assert round_.trump in SUITS


def test_three_players_with_seventeen_cards_turn_the_last_one():
    round_ = deal("Ann Bob Cy", 17).open_round
    assert sorted([*dealt_cards(round_), round_.turned]) == sorted(PACK)
    assert round_.trump == round_.turned[1]


def test_a_short_pack_is_the_highest_eight_cards_a_player():
    cards = dealt_cards(deal("Ann Bob Cy", 8, pack="short").open_round)
    assert sorted(cards) == sorted(rank + suit for rank in "9TJQKA" for suit in SUITS)


@pytest.mark.parametrize(
    ("names", "cards", "rules", "code"),
    [
        ("A B C D", 14, {}, "hand_too_large"),
        ("A B C D E F G H", 1, {}, "too_many_to_deal"),
        ("A B C D E F G", 1, {"pack": "short"}, "short_pack_players"),
        ("A B C", 1, {"pack": "wizard"}, "wizard_is_scoring_only"),
    ],
)
def test_what_one_pack_cannot_deal_is_refused(names, cards, rules, code):
    with pytest.raises(BrokenRuleError) as caught:
        deal(names, cards, **rules)
    assert caught.value.code == code


def test_must_trump_binds_only_a_player_who_cannot_follow_and_holds_one():
    game = stacked("2H 3H", "4S 5C", "6H 7S", "8C 9D", trump="S", must_trump=True)
    play(game.bids(0, 0, 0, 0), "2H")
    assert game.refusal(commands.PlayCard(1, BOB, "5C")) == "must_trump"
    assert play(game, "4S").refusal(commands.PlayCard(1, CY, "7S")) == "must_follow_suit"
    assert play(game, "6H").legal_moves(DI) == ("8C", "9D")


def test_without_must_trump_a_player_who_cannot_follow_may_discard():
    game = stacked("2H 3H", "4S 5C", "6H 7S", trump="S").bids(0, 0, 0)
    assert play(game, "2H").legal_moves(BOB) == ("4S", "5C")


def test_a_tied_lead_is_played_off_by_everyone_with_the_next_dealer():
    game = play(stacked("2H", "3H", "AH", trump="S").bids(0, 0, 0), "2H 3H AH")
    playoff = game.open_round
    assert game.totals == (10, 10, 0)
    assert (playoff.playoff, playoff.dealer, set(playoff.hands)) == (True, ANN, {ANN, BOB, CY})


def test_play_offs_are_of_the_largest_hand_and_go_on_until_one_player_leads():
    games = [deal(cards=[1, 2, 1], seed=seed).play_out() for seed in range(60)]
    playoffs = [game.rounds[3:] for game in games]
    assert all(len(game.leaders) == 1 for game in games)
    assert {(each.playoff, each.cards) for rounds in playoffs for each in rounds} == {(True, 2)}
    assert max(map(len, playoffs)) > 1


def test_a_shared_win_is_not_played_off():
    game = play(stacked("2H", "3H", "AH", trump="S", tie="share").bids(0, 0, 0), "2H 3H AH")
    assert (game.phase, game.places) == ("finished", (1, 1, 3))


def test_every_card_is_as_likely_in_every_hand_and_turned_up():
    rounds = [deal("Ann Bob Cy", 1, seed=seed).open_round for seed in range(2600)]
    places = [[each.hands[player][0] for each in rounds] for player in (ANN, BOB, CY)]
    for cards in (*places, [each.turned for each in rounds]):
        # Chance passes this figure once in a thousand, with 51 degrees of freedom.
        assert chi_squared(Counter(cards), PACK) < 88


def test_each_round_is_shuffled_afresh():
    rounds = deal(cards=[5] * 4, tie="share").play_out().rounds
    assert len({frozenset(dealt_cards(each)) for each in rounds}) == 4


@pytest.mark.parametrize("seat", [ANN, DI, None])
def test_a_viewer_sees_their_own_cards_the_turned_one_and_those_played(seat):
    game = deal(cards=4, tie="share")
    while round_ := game.open_round:
        played = [card for _, card in round_.plays]
        assert cards_shown(game, seat) == {*round_.hands.get(seat, ()), round_.turned, *played}
        game.move()


def test_a_finished_round_shows_every_hand_and_the_next_stays_hidden():
    game = deal(cards=[2, 2])
    while game.open_round.number == 1:
        game.move()
    first, second = seen_by(game.game, None).rounds
    assert (first.hands, second.hands) == (game.rounds[0].hands, {})


def test_a_card_on_the_forehead_is_hidden_from_its_owner_until_the_bids_are_in():
    game = stacked("2H", "3H", "AH", trump="S", forehead=True).bids(0, 0)
    assert cards_shown(game, ANN) == {"3H", "AH"}
    assert cards_shown(game, CY) == {"2H", "3H"}
    assert cards_shown(game, None) == set()
    assert cards_shown(game.bids(0), ANN) == {"2H", "3H", "AH"}


def test_trying_cards_does_not_tell_a_player_the_one_on_their_forehead():
    game = deal(cards=1, forehead=True)
    assert {game.refusal(commands.PlayCard(1, ANN, card)) for card in PACK} == {"bids_first"}


def test_bids_made_at_once_stay_sealed_until_the_last_is_in():
    game = deal(cards=3, bidding="at-once").do(commands.Bid(1, DI, 2), commands.Bid(1, BOB, 1))

    def bids_seen(seat):
        return view_of(game.timeline, seat)["rounds"][0]["bids"]

    assert bids_seen(BOB) == [None, 1, None, None]
    assert bids_seen(ANN) == bids_seen(None) == [None] * 4
    assert set(seen_by(game.game, ANN).open_round.sealed) == {BOB, DI}
    game.bids(0, 0)
    assert bids_seen(ANN) == bids_seen(None) == [0, 1, 0, 2]


@pytest.mark.parametrize(
    ("command", "code"),
    [
        (commands.Undo(), "not_in_a_deal"),
        (commands.Misdeal(1), "not_in_a_deal"),
        (commands.NameTrump(1, "H"), "not_in_a_deal"),
        (commands.Bid(1, ANN, 2), "bid_stands"),
        (commands.Bid(1, CY, 0), "out_of_turn"),
    ],
)
def test_nothing_is_taken_back_dealt_again_or_done_out_of_turn(command, code):
    assert deal(cards=3).bids(1).refusal(command) == code
