"""The lobby, taking seats, and the host's controls."""

import pytest

from scorekeeper.game import commands
from scorekeeper.game.start import Entrant
from tests.support.deal import Phone, StoredDeal
from tests.support.table import deal, table

ANN, BOB, CY = range(3)


@pytest.fixture
def stored(app):
    return StoredDeal(app, deal(["Ann", "Bob", "Cy", Entrant("Robin", "easy")], cards=3))


def test_the_watch_link_leads_to_the_free_seats(stored, client):
    stored.phone(ANN)
    guest = Phone(client).open(stored.link("watch"))
    assert guest.path == f"{stored.url}/lobby"
    assert guest.can_press("sit-") == ["sit-1", "sit-2"]
    assert "Just watch" in guest.text


def test_the_watch_link_leads_to_the_table_once_every_seat_is_taken(stored, client):
    stored.phone(ANN, BOB, CY)
    guest = Phone(client).open(stored.link("watch"))
    assert guest.path == f"{stored.url}/table"
    assert "You are watching" in guest.text


def test_a_guest_waits_in_the_lobby_and_the_last_to_sit_goes_to_the_table(stored):
    stored.phone(ANN)
    bob = stored.phone().open(stored.url).press("sit-1")
    assert "Waiting for the others" in bob.text
    cy = stored.phone().open(stored.url).press("sit-2")
    assert cy.path == f"{stored.url}/table"
    assert cy.cards >= set(stored.game.open_round.hand(CY))


def test_only_the_host_is_shown_the_invitation(stored):
    link = stored.link("watch")
    for page in ("lobby", "seats"):
        assert link in stored.phone(role="scorer").open(f"{stored.url}/{page}").html
        assert link not in stored.phone().open(f"{stored.url}/{page}").html


def test_the_second_to_tap_a_seat_is_told_that_it_is_taken(stored):
    slow = stored.phone().open(stored.url)
    stored.phone(BOB)
    assert "Bob’s seat is taken." in slow.press("sit-1").text
    assert "You are watching" in slow.open(f"{stored.url}/table").text


def test_a_double_tap_on_a_seat_takes_it_once(stored):
    guest = stored.phone().open(stored.url)
    url, fields = guest.form("sit-1")
    assert "Bob’s seat is taken" not in guest.post(url, **fields).post(url, **fields).text
    assert len(stored.game.seat_changes) == 1


def test_passing_a_phone_round_takes_every_free_seat_or_none(stored):
    host = stored.phone(role="scorer").open(stored.url)
    stored.phone(CY)
    assert "Cy’s seat is taken." in host.press("sit-all").text
    assert stored.game.taken == {CY}
    assert "Pass the phone to Ann" in host.press("sit-all").text


def test_a_seat_moves_to_a_new_phone_and_everyone_is_told(stored):
    old, other = stored.phone(ANN), stored.phone(BOB)
    hand = set(stored.game.open_round.hand(ANN))
    stored.phone(role="scorer").open(f"{stored.url}/seats").press("free_seat-0")
    assert "Only the player in that seat" in old.press("bid-0").text
    assert not old.cards & hand
    assert stored.phone(ANN).cards >= hand
    told = "The host freed Ann’s seat for a new phone. Ann’s seat was taken."
    assert told in other.open(f"{stored.url}/table").text


def test_the_host_hands_a_seat_to_the_computer_and_takes_it_back(stored):
    host = stored.phone(role="scorer").open(f"{stored.url}/seats").press("computer-1")
    assert stored.game.bot_level(BOB) == "normal"
    assert "The computer took over from Bob" in host.text
    assert "sit-1" in host.press("free_seat-1").can_press()


def test_only_the_host_has_the_controls(stored):
    guest = stored.phone(ANN).open(f"{stored.url}/seats")
    assert guest.can_press() == ["sit-1", "sit-2"]
    assert guest.post(f"{stored.url}/host", type="hints", on="false").status == 403
    assert stored.game.hints


def test_someone_who_joins_takes_a_seat_and_is_dealt_in_next_round(app):
    stored = StoredDeal(app, deal("Ann Bob Cy", cards=[1, 2]))
    stored.do(commands.Join("Eve", after=ANN))
    eve = stored.phone(3)
    assert "You are not in this round." in eve.text
    stored.moves(6)
    assert eve.open(f"{stored.url}/table").cards >= set(stored.game.open_round.hands[3])


def test_someone_who_leaves_plays_out_the_hand_and_then_watches(app):
    stored = StoredDeal(app, deal(cards=[1, 2]))
    ann = stored.phone(ANN)
    stored.do(commands.Leave(ANN))
    assert ann.open(f"{stored.url}/table").can_press("bid-") == ["bid-0", "bid-1"]
    stored.moves(8)
    assert "You have left the game" in ann.open(f"{stored.url}/table").text


@pytest.mark.parametrize("page", ["table", "lobby", "seats", "review/1"])
def test_the_pages_open_only_for_a_deal_and_only_with_a_key(app, stored, client, page):
    assert client.get(f"{stored.url}/{page}").status_code == 404
    real_cards = StoredDeal(app, table())
    assert real_cards.phone().open(f"{real_cards.url}/{page}").status == 404
