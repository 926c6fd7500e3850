import pytest
from hypothesis import Phase, find, given, settings
from hypothesis import strategies as st

from tests.helpers import texts
from tests.testing.plugins import Tiny
from trickengine import CardSet, IllegalActionError, OptionError, Suit, TrickEngineError
from trickengine.engine import End
from trickengine.games.euchre import Euchre
from trickengine.games.hearts import Hearts
from trickengine.games.napoleon import Napoleon
from trickengine.testing import cards, deals, games, illegal_actions, states, twins, variants

few = settings(max_examples=10)


def drawn(strategy, count):
    values = []

    @settings(max_examples=count, phases=[Phase.generate])
    @given(strategy)
    def collect(value):
        values.append(value)

    collect()
    return values


def test_cards_come_from_the_pack_of_the_game():
    assert CardSet(drawn(cards(Euchre()), 60)) == Euchre().pack
    assert len(set(drawn(cards(), 60))) == 53


def test_every_choice_of_every_option_is_drawn():
    rules = drawn(variants(Napoleon), 100)
    for option in Napoleon.options():
        assert {getattr(each, option.name) for each in rules} >= set(option.choices)
    assert {each.hands is None for each in rules} == {True, False}


@given(variants(Napoleon, joker_hunter=True, players=st.sampled_from([4, 6])))
def test_other_options_give_way_to_the_fixed_ones(rules):
    assert rules.joker_hunter
    assert rules.joker != "none"
    assert rules.players != 5


def test_options_shrink_to_the_defaults():
    assert find(variants(Euchre), lambda rules: rules.joker) == Euchre(joker=True)


@pytest.mark.parametrize(
    ("fixed", "sentence"),
    [({"joker": True, "no_trump": True}, "cannot be combined"), ({"jokers": 1}, "no option")],
)
def test_fixed_options_that_the_game_refuses_say_why(fixed, sentence):
    with pytest.raises(OptionError, match=sentence):
        drawn(variants(Euchre, **fixed), 1)


@given(deals(Euchre(), hands={0: "JH J?"}, lacks={1: "?H JD"}, undealt="?H AS"))
def test_an_aimed_deal_is_valid_and_meets_its_request(deal):
    state = Euchre().new_game().apply(deal)
    assert "JH" in state.hand(0)
    assert len(state.hand(0).of_rank("J")) >= 2
    assert state.hand(1).isdisjoint("9H TH JH QH KH AH JD")
    assert (deal.undealt[0].suit, str(deal.undealt[1])) == (Suit.HEARTS, "AS")


def test_the_rest_of_an_aimed_deal_varies():
    hands = [deal.hands[1] for deal in drawn(deals(Euchre(), lacks={1: "?H"}), 50)]
    assert CardSet({card for hand in hands for card in hand}) == Euchre().pack - "9H TH JH QH KH AH"


@given(
    states(
        Euchre(),
        undealt="?H",
        hands={1: "JD"},
        lacks={1: "?H"},
        actions=["order", "discard *", "play ?H"],
    )
)
def test_aiming_at_a_lone_left_bower_on_a_trump_lead(state):
    assert (state.trump, state.trick.suit, state.turn) == (Suit.HEARTS, Suit.HEARTS, 1)
    assert texts(state.legal_actions()) == ["play JD"]


@given(st.data(), cards(Napoleon()))
def test_aiming_at_a_called_card_in_the_blind(data, card):
    state = data.draw(states(Napoleon, undealt=[card], actions=[..., f"partner {card}"]))
    assert state.facts.called == card
    assert card in state.history[0][1].undealt
    assert card in state.hand(state.facts.napoleon)


@pytest.mark.parametrize(
    ("rules", "phase"),
    [
        (Euchre(defend_alone=True), "defending"),
        (Euchre(partners_best=True), "giving"),
        (Euchre(), "dealing"),
        (Euchre(target=3), "over"),
        (Napoleon(), "calling"),
        (Hearts(), "passing"),
        (Tiny(), "discarding"),
    ],
)
def test_a_state_stops_in_the_phase_asked_for(rules, phase):
    assert {state.phase for state in drawn(states(rules, phase=phase), 12)} == {phase}


def test_a_prefix_goes_on_only_with_an_ellipsis_or_a_phase():
    def steps(actions, **more):
        return {state.step for state in drawn(states(Euchre(), actions=actions, **more), 20)}

    assert steps(["order"]) == {2}
    assert len(steps(["order", ...])) > 3
    assert steps(["order"], phase="dealing") == {23}


def test_unaimed_states_reach_the_corners():
    euchre = drawn(states(Euchre()), 150)
    assert sum(state.facts.turned_down for state in euchre) >= 15
    assert {state.dealer for state in euchre} == {0, 1, 2, 3}
    assert any(state.hands_scored > 1 for state in euchre)
    bids = [state.facts.bid.number for state in drawn(states(Napoleon(), phase="calling"), 60)]
    assert sum(bid <= 14 for bid in bids) >= 15
    assert 20 in bids


@few
@given(games(Euchre(), actions=["pass", "order alone"]) | games(Tiny))
def test_a_whole_game_is_over(state):
    assert state.is_over


@few
@given(games(Napoleon()))
def test_a_game_without_an_end_stops_between_hands_and_is_never_ended(state):
    assert state.phase == "dealing"
    assert 1 <= len(state.results) <= 6
    assert End() not in [action for _, action in state.history]


def test_illegal_actions_come_near_the_legal_ones():
    aim = states(Euchre(), hands={1: "KC AS"}, undealt="9H", actions=["order", "*", "play AC"])
    state = drawn(aim, 1)[0]
    codes = {state.why_not(action).code for action in drawn(illegal_actions(state), 60)}
    assert codes >= {"must_follow_suit", "card_not_held", "wrong_phase"}


def test_between_hands_the_illegal_deals_are_invalid_ones():
    state = Hearts().new_game(seed=1)
    codes = {state.why_not(action).code for action in drawn(illegal_actions(state), 30)}
    assert codes == {"invalid_deal", "wrong_phase"}


def test_twins_move_the_unseen_cards_only():
    state = Euchre().new_game(seed=1).deal()
    others = drawn(twins(state, 2), 20)
    assert {(twin.hand(2), twin.facts.up_card) for twin in others} == {
        (state.hand(2), state.facts.up_card)
    }
    assert len({twin.hand(0) for twin in others}) > 5


@pytest.mark.parametrize(
    ("strategy", "sentence"),
    [
        (lambda: states(Euchre(), phase="defending"), "never reached.*only: bidding"),
        (lambda: states(Napoleon(), phase="over"), "no end of its own"),
        (lambda: states(Euchre(), actions=["order", "pass"]), "Action 2, 'pass'"),
        (lambda: states(Euchre(), actions="order"), "actions is a list"),
        (lambda: states("euchre"), "not the rules of a game"),
        (lambda: variants(Euchre()), "takes the class"),
        (lambda: twins(Euchre().new_game(), 4), "no seat 4"),
    ],
)
def test_an_impossible_request_says_why(strategy, sentence):
    with pytest.raises(TrickEngineError, match=sentence):
        drawn(strategy(), 1)


def test_a_malformed_request_is_refused_before_any_draw():
    with pytest.raises(IllegalActionError, match="dealt twice"):
        games(Euchre(), hands={0: "AS", 1: "AS"})


def test_a_failure_shrinks_to_a_short_game_and_prints_as_python():
    @settings(max_examples=100)
    @given(states(Euchre))
    def no_trick_is_ever_won(state):
        assert not state.tricks

    with pytest.raises(AssertionError) as caught:
        no_trick_is_ever_won()
    report = "\n".join(caught.value.__notes__)
    names = {}
    exec(report[report.index("from trickengine") : report.index("\n)") + 2], names)
    # The deal, an order alone, the discard, and a card from each of the three who play.
    assert (names["state"].rules, names["state"].step) == (Euchre(), 6)
    assert names["state"].tricks
