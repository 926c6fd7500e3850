import subprocess
import sys

import pytest
from hypothesis import given, settings

from tests.helpers import texts
from tests.testing.plugins import Tiny
from trickengine import Card, CardSet, IllegalActionError, NotationError, Suit, TrickEngineError
from trickengine.games.euchre import Euchre
from trickengine.games.hearts import Hearts
from trickengine.games.napoleon import Napoleon
from trickengine.testing import as_python, games, state_after, states, variants

DEAL = "deal 9C TC JC QC KC / AC 9D TD JD QD / KD AD 9H TH JH / QH KH AH 9S TS / JS QS KS AS"


def deal_of(state):
    return state.history[0][1]


def test_the_last_seat_deals_so_that_seat_0_speaks_first():
    state = state_after(Napoleon())
    assert (state.dealer, state.turn, state.step) == (4, 0, 1)


def test_the_given_cards_are_dealt_and_the_start_is_taken_up():
    state = state_after(
        Euchre(),
        hands={2: "AS 10h"},
        undealt="9D JC",
        dealer=0,
        scores=[3, 9, 3, 9],
        hands_scored=7,
    )
    assert state.hand(2) >= "AS TH"
    assert texts(deal_of(state).undealt[:2]) == ["9D", "JC"]
    assert (state.dealer, state.scores, state.hands_scored) == (0, (3, 9, 3, 9), 7)


def test_the_seed_settles_the_rest():
    one, same, other = (state_after(Hearts(), ..., "play 2C", seed=seed) for seed in (1, 1, 2))
    assert one == same
    assert deal_of(one) != deal_of(other)


def test_a_whole_deal_is_taken_as_it_is():
    assert texts(a for _, a in state_after(Euchre(), DEAL, "order").history) == [DEAL, "order"]


@pytest.mark.parametrize("seed", range(5))
def test_a_seat_holds_what_it_plays_and_lacks_the_suit_that_it_fails_to_follow(seed):
    state = state_after(
        Euchre(), "order", "discard 9C", "play AH", "play AS", undealt="9H", seed=seed
    )
    hands = deal_of(state).hands
    assert ("AH" in hands[0], "AS" in hands[1], "9C" in hands[3]) == (True, True, True)
    assert hands[1].isdisjoint("TH JH QH KH JD")


def test_a_card_that_no_hand_has_room_for_comes_from_the_undealt_ones():
    state = state_after(Euchre(), "order", "discard AS", hands={3: "9C TC JC QC KC"})
    assert state.facts.up_card == Card("AS")


def test_a_passed_card_is_dealt_to_the_seat_that_gives_it():
    state = state_after(Hearts(), "give 2C", ..., "play 2C")
    assert "2C" in deal_of(state).hands[0]
    assert state.trick.leader == 1


def test_the_lead_goes_to_the_seat_that_the_request_needs():
    state = state_after(Hearts(), "play 2C", "play 3C", hands={3: "3C"}, hands_scored=3)
    assert state.trick.seats == (2, 3)


def test_a_suit_that_is_called_is_not_turned_up():
    for seed in range(12):
        assert state_after(Euchre(), ..., "call H", seed=seed).facts.up_card.suit != Suit.HEARTS


def test_a_pattern_in_lacks_spares_the_cards_in_hands():
    state = state_after(Hearts(), hands={0: "QH ?S ?S"}, lacks={0: "?H ?S 2C"})
    assert state.hand(0).of_suit(Suit.HEARTS) == CardSet("QH")
    assert len(state.hand(0).of_suit(Suit.SPADES)) == 2
    assert "2C" not in state.hand(0)


def test_the_joker_is_no_jack():
    state = state_after(Euchre(joker=True), hands={0: "J? J? J? J? JK"})
    assert state.hand(0) == CardSet("JC JD JH JS JK")


def test_a_pattern_gets_a_card_that_fits_it():
    for seed in range(5):
        state = state_after(Napoleon(), ..., "play 7?", seed=seed)
        assert state.trick.cards[0].rank == 7


def test_a_later_hand_is_dealt_when_a_seat_acts_and_the_table_may_end():
    state = state_after(Euchre(), *["pass"] * 8, "order", "discard 9C")
    assert (len(state.results), state.phase) == (1, "playing")
    assert state_after(Napoleon(), *["pass"] * 5, "end").is_over


@pytest.mark.parametrize(
    "game", [Euchre, Napoleon, Hearts, Tiny], ids=lambda game: game.__name__.lower()
)
def test_the_actions_of_any_hand_are_enough_to_find_a_deal(game):
    @settings(max_examples=8)
    @given(games(variants(game, hands=1), actions=[..., "play *"]))
    def check(state):
        actions = [action for _, action in state.history[1:]]
        rebuilt = state_after(state.rules, *texts(actions), seed="another")
        assert [action for _, action in rebuilt.history[1:]] == actions

    check()


@pytest.mark.parametrize(
    ("request_", "sentence"),
    [
        ({"hands": {0: "AS", 1: "AS"}}, "AS is dealt twice"),
        ({"hands": {0: "AS"}, "undealt": "AS"}, "AS is dealt twice"),
        ({"hands": {0: "2C"}}, "has no '2C'"),
        ({"hands": {4: "AS"}}, "no seat 4"),
        ({"hands": ["AS"]}, "hands maps seats to cards"),
        ({"hands": {0: "9C TC JC QC KC AC"}}, "Seat 0 is dealt 5 cards, not 6"),
        ({"undealt": "* * * * *"}, "4 cards, not 5"),
        ({"hands": {0: "AS"}, "lacks": {0: "AS"}}, "cannot both hold and lack AS"),
        (
            {"hands": {0: "J? J? J?", 1: "J? J?"}},
            r"5 of the places .* from 4 cards \(JC JD JH JS\)",
        ),
        ({"lacks": dict.fromkeys(range(4), "?H")}, "No deal fits"),
    ],
)
def test_an_impossible_deal_says_why(request_, sentence):
    with pytest.raises(IllegalActionError, match=sentence) as caught:
        state_after(Euchre(), **request_)
    assert caught.value.code == "invalid_deal"


@pytest.mark.parametrize(
    ("actions", "request_", "code", "sentence"),
    [
        (["play AH"], {}, "wrong_phase", "Action 1, 'play AH'"),
        (["order", "discard AH"], {"hands": {1: "AH"}}, "card_not_held", "AH is in seat 1's hand"),
        (["order", "discard AH", "play AH"], {}, "card_not_held", "An earlier action used AH"),
        (["order", "discard 2H"], {}, "card_not_held", "has no 2H"),
        (
            ["order", "discard *", "play AH", "play 9S"],
            {"hands": {1: "JD"}, "undealt": "9H"},
            "must_follow_suit",
            r"Action 4, .*seat 1's turn.*JD is a heart",
        ),
        ([..., "call H"], {"undealt": "9H"}, "suit_turned_down", "Hearts were turned down"),
        ([..., "defend alone"], {}, "wrong_phase", "never offers 'defend alone'"),
        (["call *"], {}, "not_allowed", "fits none of: pass, order, order alone"),
        ([DEAL, "order", "discard AS"], {}, "card_not_held", "is refused .*You do not hold AS"),
    ],
)
def test_an_impossible_action_says_why(actions, request_, code, sentence):
    with pytest.raises(IllegalActionError, match=sentence) as caught:
        state_after(Euchre(), *actions, **request_)
    assert caught.value.code == code


@pytest.mark.parametrize(
    ("call", "error", "sentence"),
    [
        (lambda: state_after(Euchre), TrickEngineError, r"such as Euchre\(\)"),
        (lambda: state_after(Euchre(), "bid *"), NotationError, "fits none of a seat's actions"),
        (lambda: state_after(Euchre(), "ordr"), NotationError, "not an action"),
        (lambda: state_after(Euchre(), hands={0: "1X"}), NotationError, "not a card"),
        (lambda: state_after(Euchre(), hands={0: 5}), NotationError, "not a list of cards"),
        (lambda: state_after(Euchre(), "order", ...), TrickEngineError, "must end with an action"),
        (
            lambda: state_after(Euchre(), DEAL, undealt="JS"),
            TrickEngineError,
            "either a whole deal",
        ),
    ],
)
def test_a_wrong_call_is_refused(call, error, sentence):
    with pytest.raises(error, match=sentence):
        call()


def pasted(state):
    names = {}
    exec(as_python(state), names)
    return names["state"]


@given(states(Euchre) | states(Napoleon) | games(Euchre(target=2)))
def test_the_python_of_a_state_builds_that_state(state):
    assert pasted(state) == state


@pytest.mark.parametrize(
    "state",
    [
        Euchre().new_game(seed='it\'s "odd"\n', scores=[1, 2, 1, 2], hands_scored=2),
        Napoleon().new_game(seed=0, hands_scored=1).apply("end"),
    ],
)
def test_a_game_without_a_deal_prints_too(state):
    assert pasted(state) == state


def test_the_python_names_only_what_differs_from_the_defaults():
    state = state_after(Euchre(target=5), DEAL, "pass", "order", "discard JS")
    assert as_python(state).splitlines() == [
        "from trickengine.games.euchre import Euchre",
        "from trickengine.testing import state_after",
        "",
        "state = state_after(",
        "    Euchre(target=5),",
        f'    "{DEAL}",',
        '    "pass", "order",',
        '    "discard JS",',
        ")",
    ]


WITHOUT_HYPOTHESIS = """
import sys
import trickengine
assert not {"hypothesis", "pytest"} & set(sys.modules)
sys.modules["hypothesis"] = None
from trickengine.games.euchre import Euchre
from trickengine.testing import check_state, state_after
check_state(state_after(Euchre(), "order"))
try:
    from trickengine.testing import states
except ImportError as error:
    print(error)
"""


def test_only_the_strategies_need_hypothesis_and_they_say_what_to_install():
    run = subprocess.run(
        [sys.executable, "-c", WITHOUT_HYPOTHESIS], capture_output=True, text=True, check=True
    )
    assert "pip install 'trickengine[testing]'" in run.stdout


@pytest.mark.parametrize("seed", range(10))
def test_any_actions_after_a_bid_leave_that_bid_standing(seed):
    state = state_after(Napoleon(), "bid 13H", ..., "partner AS", seed=seed)
    assert (str(state.facts.bid), state.facts.napoleon) == ("bid 13H", 0)
