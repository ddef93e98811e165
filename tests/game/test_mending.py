import pytest

from scorekeeper.game.commands import (
    Bid,
    Correct,
    Finish,
    Join,
    Misdeal,
    NameDealer,
    Redo,
    Replan,
    Undo,
)
from tests.support.table import table

ANN, BOB, CY, DI = range(4)
NOTHING = [None] * 4


def two_rounds_in():
    game = table(cards=[5, 4, 3])
    return game.round([1, 2, 1, 0], [1, 2, 2, 0]).round([1, 1, 0, 1], [1, 1, 1, 1])


def test_correcting_an_early_round_carries_through_to_later_totals():
    game = two_rounds_in().bids(1).do(Correct(1, [1, 2, 1, 0], [2, 2, 1, 0]))
    assert [game.running_total(number, CY) for number in (1, 2)] == [11, 11]
    assert game.totals == (11, 23, 11, 21)
    assert game.open_round.bids == {CY: 1}


@pytest.mark.parametrize(
    ("bids", "tricks", "flaw", "totals"),
    [
        ([1, 2, 1, 1], [1, 2, 2, 0], "forbidden_bid", (11, 12, 0, 0)),
        ([1, 2, 1, 0], [1, 2, 1, 0], "tricks_do_not_add_up", (11, 12, 11, 10)),
        ([3, 2, 1, 0], [3, 2, 1, 0], "tricks_do_not_add_up", (13, 12, 11, 10)),
    ],
)
def test_a_faulty_round_is_refused_but_can_be_kept_as_written(bids, tricks, flaw, totals):
    game = table(cards=[5, 4])
    assert game.refusal(Correct(1, bids, tricks)) == flaw
    game.round(bids, tricks, force=True)
    assert (game.flaws(game.completed[0]), game.totals) == ((flaw,), totals)


def test_the_open_round_can_be_left_half_written():
    game = table(cards=5).bids(1, 2, 1, 0).takes(1).round([1, None, 0, None], NOTHING)
    assert (game.phase, game.turn) == ("bidding", BOB)
    game.round([1, 2, 1, 0], [1, None, 2, None])
    assert (game.phase, game.turn) == ("tricks", BOB)


def test_a_round_wiped_clean_has_not_begun_and_keeps_its_dealer():
    game = table(cards=[5, 4]).bids(1, 2).round(NOTHING, NOTHING).do(Join("Eve", after=BOB))
    assert game.open_round.order == (ANN, BOB, 4, CY, DI)


@pytest.mark.parametrize(
    ("correction", "code"),
    [
        (Correct(1, [1, 2, 1, 0], [1, 2, 2, None], force=True), "entry_missing"),
        (Correct(1, [1, 2, 1], [1, 2, 2], force=True), "one_entry_a_player"),
        (Correct(1, [1, 2, 1, 6], [1, 2, 2, 0], force=True), "bid_out_of_range"),
        (Correct(1, [1, 2, 1, 0], [1, 2, 6, 0], force=True), "tricks_out_of_range"),
        (Correct(3, [None, 1, 1, 1], NOTHING), "dealer_bids_last"),
        (Correct(3, [1, None, 1, 1], [1, None, None, None]), "bids_first"),
        (Correct(4, NOTHING, NOTHING), "round_not_reached"),
        (Correct(0, NOTHING, NOTHING), "round_not_reached"),
    ],
)
def test_a_correction_that_makes_no_sense_is_refused(correction, code):
    assert two_rounds_in().refusal(correction) == code


def test_a_round_from_before_someone_joined_is_corrected_without_them():
    game = two_rounds_in().do(Join("Eve", after=DI))
    assert game.refusal(Correct(1, [1, 2, 1, 0, 0], [1, 2, 2, 0, 0])) == "not_in_round"
    game.do(Correct(1, [1, 2, 1, 0, None], [2, 2, 1, 0, None]))
    assert game.totals == (11, 23, 11, 21, 0)


def test_undo_takes_back_a_count_with_those_it_filled_in():
    game = table(cards=[5, 4]).bids(1, 2, 1, 0).takes(1, 4).do(Undo())
    assert (game.open_round.number, game.open_round.tricks) == (1, {ANN: 1})
    assert game.totals == (0, 0, 0, 0)


def test_a_finished_game_can_be_undone_to_its_start_and_redone_to_its_end():
    game = table(cards=[2, 1], tie="share")
    start, end = game.game, game.play_out().game
    taps = game.timeline.version - 1
    assert game.do(*[Undo()] * taps).game == start
    assert game.refusal(Undo()) == "nothing_to_undo"
    assert game.do(*[Redo()] * taps).game == end
    assert game.refusal(Redo()) == "nothing_to_redo"
    assert game.timeline.version == 3 * taps + 1


def test_a_new_entry_leaves_nothing_to_redo():
    assert table(cards=5).bids(1).do(Undo()).bids(2).refusal(Redo()) == "nothing_to_redo"


def test_an_undo_meant_for_one_entry_never_takes_back_another():
    game = table(cards=5).do(Bid(1, ANN, 1, id="mine"), Bid(1, BOB, 2, id="theirs"))
    assert game.refusal(Undo("mine")) == "not_the_latest"
    assert game.do(Undo("theirs"), Undo("mine")).open_round.bids == {}
    assert game.refusal(Undo("mine")) == "not_the_latest"
    assert game.refusal(Redo("theirs")) == "not_the_latest"


def test_ending_the_game_can_be_undone_with_the_open_rounds_bids():
    game = two_rounds_in().bids(1, 0).do(Finish(), Undo())
    assert game.open_round.bids == {CY: 1, DI: 0}


def test_when_the_wrong_person_dealt_the_rotation_goes_on_from_them():
    game = table(cards=[1] * 4).round([0, 0, 0, 0], [1, 0, 0, 0]).do(NameDealer(2, CY))
    assert [round_.dealer for round_ in game.all_rounds] == [DI, CY, DI, ANN]


def test_someone_who_turns_out_to_have_dealt_bids_again_last():
    game = table(cards=[5, 4]).bids(1, 2).do(NameDealer(1, ANN))
    assert (game.open_round.bids, game.turn) == ({BOB: 2}, CY)
    assert game.all_rounds[1].dealer == BOB


def test_a_misdeal_restarts_the_round_with_the_same_dealer_who_pays_for_it():
    game = two_rounds_in().bids(1, 0).do(Misdeal(3, points=-4))
    assert (game.open_round.number, game.open_round.dealer, game.open_round.bids) == (3, BOB, {})
    assert game.totals[BOB] == 23 - 4
    assert game.round([0, 3, 1, 0], [0, 3, 0, 0]).lines[2].points[BOB] == 13 - 4


def test_someone_who_arrives_during_a_misdealt_round_is_in_it_when_it_starts_again():
    game = two_rounds_in().bids(1).do(Join("Eve", after=DI), Misdeal(3))
    assert 4 in game.open_round.order
    assert game.players[4].first_round == 3


@pytest.mark.parametrize("change", [Misdeal(1), Replan((3, 3))])
def test_a_bid_meant_for_one_hand_is_refused_in_another(change):
    game = table(cards=5)
    bid = Bid(1, ANN, 1, stamp=game.stamp(game.open_round))
    assert game.do(change).refusal(bid) == "round_dealt_again"
    assert game.do(Undo(), bid).open_round.bids == {ANN: 1}
