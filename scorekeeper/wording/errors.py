"""A sentence for every refusal."""

from scorekeeper.rules.errors import RefusalError
from scorekeeper.wording.phrases import SUIT_NAMES, count

MESSAGES = {
    # Setting up
    "player_count": "A game needs {fewest} to {most} players, not {given}.",
    "blank_name": "A name cannot be blank.",
    "duplicate_name": "There is already a player called {name}. Add an initial to tell them apart.",
    "text_too_long": "That is {length} characters, and {most} is the most that fit.",
    "unprintable_text": "That has a character in it that cannot be shown.",
    "computers_need_a_deal": "Computers can play only when the app deals.",
    "unknown_preset": "There is no game called “{given}”. Choose from: {known}.",
    "unknown_scoring": "There is no scoring system called “{given}”. Choose from: {known}.",
    "round_count": "A game has 1 to {most} rounds, and this would make {given}.",
    "hand_size": "A hand has 1 to {most} cards, not {given}.",
    "smallest_above_largest": "The smallest hand, {smallest}, is above the largest, {largest}.",
    "hook_needs_turns": "When all bid at once nobody bids last, so the hook must be off.",
    "empty_rotation": "A trump rotation needs at least one suit.",
    "target_too_low": "The target score must be above 0.",
    "wizard_is_scoring_only": "Wizard has its own 60 cards, so the app can only keep its score.",
    "too_many_to_deal": "The app deals one pack, which is enough for {most} players.",
    "short_pack_players": "A pack of 8 cards a player is enough for {most} players at most.",
    "hand_too_large": "One pack cannot deal {cards} each to {players} players. It allows {most}.",
    # Bids and tricks
    "game_over": "The game is over.",
    "round_not_open": "Round {round} is not being played: the game is in round {open}.",
    "round_not_reached": "The game has not reached a round {round}.",
    "no_such_player": "There is no player number {player}.",
    "not_in_round": "{name} is not playing in round {round}.",
    "bid_out_of_range": "{name} cannot bid {value} with {cards} in hand.",
    "tricks_out_of_range": "{name} cannot take {value} tricks with {cards} in hand.",
    "forbidden_bid": "{name} cannot bid {value}: the bids would add up to the {cards} dealt.",
    "dealer_bids_last": "{name} is the dealer, and bids last.",
    "bids_first": "{name} has not bid yet.",
    "tricks_do_not_add_up": "The tricks add up to {won}, but the hand has {cards}.",
    "entry_missing": "{name} needs both a bid and a count of tricks in round {round}.",
    "one_entry_a_player": "The list has {given} entries, but there are {players} players.",
    "no_needless_playoff": "There is no play-off whose tie has gone.",
    # Two scorers
    "game_changed": "Someone else has changed the game since you last saw it.",
    "entry_changed": "Someone else has already entered {now} for {name}.",
    "entry_cleared": "Someone else has taken back the entry for {name}.",
    "trump_changed": "Someone else has changed the trump of round {round}.",
    "round_dealt_again": "Someone else has restarted round {round}, with {cards} each.",
    "not_the_latest": "Someone else has changed the game since that entry.",
    "nothing_to_undo": "There is nothing to undo.",
    "nothing_to_redo": "There is nothing to redo.",
    # Changes to the table
    "table_full": "The table is full, with {most} players.",
    "sheet_full": "A score sheet holds {most} names, counting those who have left.",
    "has_left": "{name} has left the game.",
    "has_not_left": "{name} has not left the game.",
    "too_few_left": "Without {name} there would be fewer than {fewest} players.",
    "swap_needs_two": "Choose two different players to swap seats.",
    "adjustment_is_zero": "A penalty or bonus needs some points.",
    "hands_already_fit": "Every hand to come already fits the pack.",
    # The digital deal
    "only_in_a_deal": "That applies only when the app deals.",
    "not_in_a_deal": "When the app deals, it keeps the score, and nothing can be taken back.",
    "deal_has_one_pack": "The app deals from one pack only.",
    "out_of_turn": "It is {name}’s turn.",
    "turn_is_over": "That turn has already been played, so nothing has changed.",
    "bid_stands": "{name} has already bid.",
    "card_not_held": "That card is not in your hand.",
    "must_follow_suit": "You hold {suit}, so you must follow suit.",
    "must_trump": "You cannot follow suit and you hold {suit}, so you must trump.",
    "seat_taken": "{name}’s seat is taken.",
    "seat_is_free": "{name}’s seat is free already.",
    "computers_seat": "{name} is a computer player.",
    # Keys
    "watch_only": "This link can follow the game, but not change it.",
    "own_moves_only": "A seat’s key makes that seat’s own bids and plays, and nothing else.",
    "seat_moves_itself": "Only the player in that seat can bid or play for it.",
}


def explain(error: RefusalError) -> str:
    facts = dict(error.facts)
    if isinstance(cards := facts.get("cards"), int):
        facts["cards"] = count(cards, "card")
    if "suit" in facts:
        facts["suit"] = SUIT_NAMES[str(facts["suit"])]
    return MESSAGES[error.code].format(**facts)
