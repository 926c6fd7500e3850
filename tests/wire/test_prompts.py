"""What a seat is asked, and the words on its buttons."""

import pytest

from tests.testing.plugins import Tiny
from tests.wire.playing import NAMES, states_of
from trickengine import Card, Suit
from trickengine.cards import JOKER
from trickengine.engine import Play, Prompt
from trickengine.games.bridge import Bridge
from trickengine.games.euchre import Euchre
from trickengine.games.hearts import Hearts
from trickengine.games.napoleon import Bid, Napoleon
from trickengine.games.spades import Spades
from trickengine.testing import state_after


def asked(state):
    view = state.view(state.turn)
    return view.prompt, [view.label(action) for action in view.legal_actions()]


@pytest.mark.parametrize("name", NAMES)
def test_only_a_seat_that_may_act_has_a_prompt_and_no_two_labels_are_alike(name):
    for state in states_of(name):
        for seat in {None, 0, *state.waiting_for}:
            view = state.view(seat)
            assert (view.prompt is not None) == (
                seat in state.waiting_for or bool(view.out_of_turn)
            )
            labels = {view.label(action) for action in view.legal_actions()}
            assert len(labels) == len(view.legal_actions())
            assert all(0 < len(label) <= 40 and label[0].isupper() for label in labels)


@pytest.mark.parametrize("name", NAMES)
def test_the_count_goes_down_to_one(name):
    for state in states_of(name):
        seat = state.step and state.last_action[0]
        if state.step and seat is not None:
            before, now = state.previous.view(seat).prompt, state.view(seat).prompt
            if before.count > 1:
                assert (now.code, now.count) == (before.code, before.count - 1)
            elif now is not None and now.code == before.code:
                assert now.count == 1


def test_a_plugin_that_words_nothing_is_prompted_from_its_verbs():
    state = state_after(Tiny(), hands={1: "TH AS KS"}, undealt="JC QC", dealer=0)
    assert asked(state) == (Prompt("bidding", "Pass or take"), ["Pass", "Take 1", "Take 2"])
    state = state.apply("take 1")
    assert asked(state)[0] == Prompt("discard", "Choose a card to discard")
    state = state.apply("discard QC")
    assert asked(state) == (Prompt("lead", "Lead a card"), ["Play 10♥", "Play K♠", "Play A♠"])
    assert asked(state.apply("play AS"))[0] == Prompt("follow", "Play a card")


def test_euchre_names_the_suits():
    state = state_after(Euchre(), undealt="9C")
    assert asked(state)[0].code == "order_up"
    assert asked(state)[1] == ["Pass", "Order up ♣", "Order up ♣ alone"]
    for _ in range(3):
        state = state.apply("pass")
    assert asked(state)[1] == ["Pass", "Pick up ♣", "Pick up ♣ alone"]
    prompt, labels = asked(state.apply("pass"))
    assert prompt == Prompt("call_trump", "Call a suit, or pass")
    assert "Call hearts alone" in labels


@pytest.mark.parametrize(("hand", "way"), [(0, "left"), (1, "right"), (2, "across")])
def test_hearts_counts_the_cards_to_pass(hand, way):
    state, prompts = Hearts().new_game(seed=1, hands_scored=hand).deal(), []
    for _ in range(3):
        prompts.append(asked(state)[0])
        state = state.apply(state.legal_actions()[0])
    assert prompts == [
        Prompt(f"pass_{way}", f"Choose 3 cards to pass {way}", 3),
        Prompt(f"pass_{way}", f"Choose 2 more cards to pass {way}", 2),
        Prompt(f"pass_{way}", f"Choose 1 more card to pass {way}", 1),
    ]


def test_a_bid_of_no_tricks_is_called_nil():
    assert asked(Spades().new_game(seed=1).deal())[1][:2] == ["Bid nil", "Bid 1"]


def test_the_declarer_is_told_when_the_card_is_the_dummys():
    state = state_after(Bridge(), "bid 1NT", "pass", "pass", "pass")
    assert asked(state)[0].code == "lead"
    state = state.apply(state.legal_actions()[0])
    assert asked(state)[0] == Prompt("follow_from_dummy", "Play a card from the dummy")


def test_napoleon_discards_as_many_cards_as_the_blind_had():
    state = state_after(Napoleon(), "bid 11H", *["pass"] * 4)
    assert asked(state)[0].code == "call_partner"
    state = state.apply("partner AS")
    assert asked(state)[0] == Prompt("discard", "Choose 2 cards to discard", 2)
    state = state.apply(state.legal_actions()[0])
    assert asked(state)[0] == Prompt("discard", "Choose 1 more card to discard", 1)


@pytest.mark.parametrize(
    ("action", "label"),
    [
        (Bid(13, Suit.HEARTS), "Bid 13♥"),
        (Play(Card("TS")), "Play 10♠"),
        (Play(JOKER, Suit.CLUBS), "Play the joker, calling for ♣"),
    ],
)
def test_cards_and_suits_are_labelled_as_they_are_printed(action, label):
    assert Napoleon().new_game().view(0).label(action) == label


def test_the_label_of_a_deal_tells_no_card():
    state = Euchre().new_game()
    assert state.view(None).label(state.legal_actions()[0]) == "Deal"
