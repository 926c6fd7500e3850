"""The prompts and buttons that each game words for itself."""

from tests.games.bridge_hands import board
from tests.games.euchre_hands import HEARTS_ORDERED, euchre_after
from tests.games.hands import passes
from tests.games.napoleon_hands import auction_won
from trickengine.engine import Prompt
from trickengine.games.bid_euchre import BidEuchre
from trickengine.games.hearts import Hearts
from trickengine.games.skat import Skat
from trickengine.games.spades import Spades
from trickengine.testing import state_after

LEAD = Prompt("lead", "Lead a card")


def prompt(state):
    return state.view(state.turn).prompt


def labels(state, *actions):
    view = state.view(state.turn)
    return [view.label(state.rules.parse_action(action)) for action in actions]


def test_euchre_offers_only_what_the_seat_may_do():
    assert prompt(euchre_after()) == Prompt("order_up", "Order up ♥, or pass")
    assert prompt(euchre_after(*passes(3))).text == "Pick up ♥, or pass"
    assert prompt(euchre_after(go_under=True)).text == "Order up ♥, go under, or pass"
    assert prompt(euchre_after(*passes(7), stick_the_dealer=True)).text == "Call a suit"
    assert prompt(euchre_after(*HEARTS_ORDERED)) == LEAD


def test_euchre_labels_a_call_of_no_trump():
    assert labels(euchre_after(*passes(4), no_trump=True), "call NT") == ["Call no trump"]


def test_bid_euchre_offers_no_pass_to_a_stuck_dealer():
    rules = BidEuchre(stick_the_dealer=True)
    assert prompt(state_after(rules)) == Prompt("bidding", "Make a bid, or pass")
    assert prompt(state_after(rules, *passes(3))) == Prompt("bidding", "Make a bid")
    assert prompt(state_after(rules, "moon H")) == LEAD


def test_bid_euchre_spells_out_moons_and_no_trump():
    assert labels(state_after(BidEuchre()), "moon H", "bid 4LOW", "bid 4H", "pass") == [
        "Shoot the moon in hearts",
        "Bid 4 in low no trump",
        "Bid 4♥",
        "Pass",
    ]


def test_only_the_dummys_card_is_asked_from_the_dummy():
    state = board("4S P P P").apply("play AD").apply("play 6D").apply("play 9D")
    assert prompt(state) == Prompt("follow", "Play a card")


def test_hearts_asks_for_no_pass_during_the_play():
    assert prompt(state_after(Hearts(passing=False))) == LEAD


def test_napoleon_is_asked_for_a_partner():
    text = "Name the card whose holder is your secret partner. "
    text += "The best that you lack is the jack of hearts"
    assert prompt(auction_won()) == Prompt("call_partner", text)


def test_skat_asks_to_hold_to_take_the_skat_and_to_declare():
    assert prompt(state_after(Skat(), "bid 20")) == Prompt("hold", "Hold 20, or pass")
    won = ["bid 20", *passes(2)]
    state = state_after(Skat(), *won)
    assert prompt(state) == Prompt("take_skat", "Take the skat, or declare a hand game")
    assert labels(state, "pickup", "declare C ouvert") == ["Take the skat", "Clubs hand ouvert"]
    state = state_after(Skat(), *won, "pickup", "discard 7H", "discard 8H")
    assert prompt(state) == Prompt("declare", "Declare your game")
    assert labels(state, "declare grand") == ["Grand"]
    state = state.apply("declare grand")
    assert (prompt(state), labels(state, "play AS")) == (LEAD, ["Play A♠"])


def test_spades_asks_a_trailing_side_before_it_looks():
    state = state_after(Spades(blind_nil=True), scores=(0, 100, 0, 100))
    assert prompt(state) == Prompt("blind_bidding", "Look at your cards, or bid blind nil")
    assert labels(state, "look", "blind nil") == ["Look at my cards", "Blind nil"]
    assert prompt(state_after(Spades(), *["bid 3"] * 4)) == LEAD
