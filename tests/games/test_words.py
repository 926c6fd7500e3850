"""The notation of each game's own actions, and the words for its actions, events and facts."""

import pytest

from tests.games.bridge_hands import board
from tests.games.euchre_hands import euchre_after
from tests.games.hands import passes, plays, then
from tests.games.napoleon_hands import auction_won, napoleon_after, ready_to_lead
from trickengine import CardSet, NotationError, Suit
from trickengine.engine import Claim
from trickengine.games.bid_euchre import BidEuchre
from trickengine.games.bridge import Bridge
from trickengine.games.euchre import Call, DefendAlone, Euchre, EuchreFacts, Order, Under
from trickengine.games.hearts import Hearts
from trickengine.games.napoleon import Bid, Napoleon, NapoleonFacts, Partner
from trickengine.games.skat import Skat
from trickengine.testing import state_after

NAMES = ["Ann", "Ben", "Cy", "Di", "Ed"]


def facts(state):
    return state.facts.describe(NAMES)


def told(state, kind):
    (event,) = (event for event in state.events if event.kind == kind)
    return event.describe(NAMES)


@pytest.mark.parametrize(
    ("game", "text", "action", "words"),
    [
        (Euchre, "order", Order(), "orders it up"),
        (Euchre, "order alone", Order(alone=True), "orders it up, alone"),
        (Euchre, "call H", Call(Suit.HEARTS), "calls hearts"),
        (Euchre, "call S alone", Call(Suit.SPADES, alone=True), "calls spades, alone"),
        (Euchre, "call NT", Call(None), "calls no trump"),
        (Euchre, "defend alone", DefendAlone(), "defends alone"),
        (Euchre, "under 9C TC 9S", Under("9C 9S TC"), "goes under with 9C TC 9S"),
        (Napoleon, "bid 13H", Bid(13, Suit.HEARTS), "bids 13 in hearts"),
        (Napoleon, "partner AS", Partner("AS"), "calls the holder of AS as partner"),
    ],
)
def test_an_action_is_read_written_and_described(game, text, action, words):
    assert game().parse_action(text) == game().parse_action(f" {text.swapcase()} ") == action
    assert (str(action), action.describe()) == (text, words)


@pytest.mark.parametrize("text", ["bid 13 H", "bid 13♥", "bid 13 hearts"])
def test_a_bid_is_read_forgivingly(text):
    assert Napoleon().parse_action(text) == Bid(13, Suit.HEARTS)


@pytest.mark.parametrize("text", ["bid", "bid 13", "bid H", "bid H13", "bid 13H now"])
def test_a_malformed_bid_is_shown_the_right_form(text):
    with pytest.raises(NotationError, match=r"^A bid is a number and a suit, as in 'bid 13H'\.$"):
        Napoleon().parse_action(text)


@pytest.mark.parametrize("text", ["call", "call H S", "call H alone now"])
def test_a_malformed_call_is_shown_the_right_form(text):
    with pytest.raises(NotationError, match=r"^A call is written 'call H', 'call H alone' or 'c"):
        Euchre().parse_action(text)


def test_euchres_facts_follow_the_hand():
    assert facts(euchre_after()) == ""
    assert facts(euchre_after(*passes(4))) == "9H is turned down"
    assert facts(euchre_after("pass", "order")) == "Ben is the maker"
    state = euchre_after("order alone", "discard 9H", "defend alone", defend_alone=True)
    assert facts(state) == "Ann is the maker, alone, against Ben alone"


def test_euchre_says_how_many_tricks_the_makers_took():
    assert EuchreFacts(maker=1).describe_result(NAMES, (2, 1, 1, 1)) == "Ben and Di took 2 tricks."
    alone = EuchreFacts(maker=1, alone=True)
    assert alone.describe_result(NAMES, (2, 1, 2, 0)) == "Ben took 1 trick."


def test_napoleon_sets_the_scoring_cards_against_the_bid():
    captured = tuple(map(CardSet, ["AS", "KS QS", "JS TS AH", "", ""]))
    for partner, told in [
        (2, "Ann and Cy took 4 scoring cards"),
        (None, "Ann took 1 scoring card"),
    ]:
        facts = NapoleonFacts(Bid(13, Suit.HEARTS), 0, 0, partner=partner, captured=captured)
        assert facts.describe_result(NAMES, (1, 2, 7, 0, 0)) == f"{told} against a bid of 13."


def test_trump_is_announced():
    assert told(euchre_after("order"), "trump_made") == "Hearts are trump."
    no_trump = euchre_after(*passes(4), "call NT", no_trump=True)
    assert told(no_trump, "trump_made") == "There is no trump."


def test_napoleons_facts_follow_the_hand():
    assert facts(napoleon_after()) == ""
    assert facts(napoleon_after("pass", "bid 12C")) == "Ben has bid 12 in clubs"
    assert facts(auction_won()) == "Ann is Napoleon, for 13 in hearts"
    state = ready_to_lead(called="KC")
    assert facts(state) == "Ann is Napoleon, for 13 in hearts, calling KC"
    assert facts(then(state, *plays("AC KC"))) == f"{facts(state)} (Ben)"


def test_napoleon_and_the_sides_are_announced():
    sentence = "Ann is Napoleon, and needs 13 scoring cards with hearts as trump."
    assert told(auction_won(), "auction_won") == sentence
    revealed = [then(ready_to_lead(called=card), "play AC") for card in ("AC", "KC")]
    assert told(revealed[0], "partner_revealed") == "Ann has no partner."
    assert told(revealed[1].apply("play KC"), "partner_revealed") == "Ben is the partner."


def test_hearts_facts_give_the_direction_of_the_pass():
    states = [Hearts().new_game(seed=1, hands_scored=number).deal() for number in range(4)]
    directions = ["Pass to the left", "Pass to the right", "Pass across", "No pass"]
    assert list(map(facts, states)) == directions


@pytest.mark.parametrize(
    ("game", "text", "words"),
    [
        (Bridge, "bid 3NT", "bids 3NT"),
        (Bridge, "bid 4H", "bids 4H"),
        (Bridge, "double", "doubles"),
        (Bridge, "redouble", "redoubles"),
        (Skat, "bid 18", "bids 18"),
        (Skat, "hold", "holds"),
        (Skat, "pickup", "takes the skat"),
        (Skat, "declare C", "declares clubs"),
        (Skat, "declare null ouvert", "declares null ouvert"),
    ],
)
def test_an_action_of_bridge_or_skat_is_written_and_described(game, text, words):
    action = game().parse_action(text)
    assert (str(action), action.describe()) == (text, words)


@pytest.mark.parametrize(
    ("game", "text", "form"),
    [
        (Bridge, "bid 8C", r"^A bid is a level from 1 to 7 and a strain: 'bid 4H' or 'bid 3NT'\.$"),
        (BidEuchre, "bid H", r"^A bid is written 'bid 4H', 'bid 4NT' or 'bid 4LOW'\.$"),
        (BidEuchre, "moon", r"^A moon is written 'moon H', 'moon NT' or 'moon LOW'\.$"),
        (Skat, "declare", r"^'declare' must .* null, and at most one of schneider, .* ouvert\.$"),
    ],
)
def test_any_other_malformed_action_is_shown_the_right_form(game, text, form):
    with pytest.raises(NotationError, match=form):
        game().parse_action(text)


@pytest.mark.parametrize(
    ("auction", "vulnerable", "words"),
    [
        ("", "none", "Nobody vulnerable"),
        ("P 1S X", "both", "1SX by Ben; both sides vulnerable"),
        ("1S P 4S", "ns", "4S by Cy; North-South vulnerable"),
        ("1S P 4S P P P", "ew", "4S by Ann; East-West vulnerable"),
    ],
)
def test_bridges_facts_follow_the_auction(auction, vulnerable, words):
    assert facts(board(auction, vulnerable=vulnerable)) == words


def test_bridge_announces_the_contract_and_sets_the_tricks_against_it():
    state = board("P 4S X P P P")
    assert told(state, "contract_settled") == "Ben is the declarer in 4SX."
    assert state.facts.describe_result(NAMES, (1, 6, 3, 3)) == "Ben took 9 tricks: 4SX-1."
    assert board("1S").facts.describe_result(NAMES, (0,) * 4) == ""


def test_skats_facts_follow_the_hand():
    assert facts(state_after(Skat())) == ""
    assert facts(state_after(Skat(), "bid 20", "hold")) == "Ann stands at 20"
    won = ["bid 20", *passes(2)]
    state = state_after(Skat(), *won)
    assert told(state, "auction_won") == "Ben is the declarer, at 20."
    assert facts(state) == "Ben is the declarer, at 20"
    assert facts(state.apply("declare C schwarz")) == "Ben plays clubs hand schwarz, bid to 20"
    state = state_after(Skat(), *won, "pickup", "discard 7H", "discard 8H", "declare grand")
    assert facts(state) == "Ben plays grand, bid to 20"
    assert state.facts.describe_result(NAMES, (0, 0, 0)) == ""


ALL_TRICKS_IN_HAND = "game 2, hand 3, schneider 4, schwarz 5, × 24 = 120."


@pytest.mark.parametrize(
    ("game", "taker", "held", "words"),
    [
        ("null", 0, "JS", "no trick in a null worth 35."),
        ("grand", 1, "JS", f"120 card points. Without 1, {ALL_TRICKS_IN_HAND}"),
        ("grand", 1, "JC", f"120 card points. With 1, {ALL_TRICKS_IN_HAND}"),
    ],
)
def test_skat_says_what_the_declarer_took(game, taker, held, words):
    hands = {1: held, 0: str(CardSet("JC JS") - held)}
    state = state_after(Skat(), "bid 18", *passes(2), f"declare {game}", hands=hands)
    result = state.apply(Claim(taker)).results[-1]
    assert result.facts.describe_result(NAMES, result.tricks_won) == f"Ben took {words}"


def test_bid_euchre_announces_the_contract():
    made = state_after(BidEuchre(), "pass", "bid 4H", *passes(2))
    assert told(made, "contract_made") == "Ben is the maker, for 4 in hearts."
    moon = state_after(BidEuchre(), "moon LOW")
    assert told(moon, "contract_made") == "Ann is the maker, for a moon in low no trump."


@pytest.mark.parametrize(
    ("game", "action"), [(BidEuchre, "bid 4H"), (Euchre, "pass"), (Napoleon, "bid 13H")]
)
def test_there_is_no_result_to_tell_during_the_bidding(game, action):
    state = state_after(game(), action)
    assert state.facts.describe_result(NAMES, state.tricks_won) == ""
