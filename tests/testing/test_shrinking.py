"""False properties, whose shortest counterexamples follow from the rules."""

from random import Random

import pytest
from hypothesis import Phase, given, settings
from hypothesis.errors import UnsatisfiedAssumption
from hypothesis.stateful import invariant, run_state_machine_as_test

from tests.helpers import texts
from tests.testing import plugins, powers
from trickengine import Card, Suit
from trickengine.engine import Claim
from trickengine.games.bridge import Bridge
from trickengine.games.euchre import Euchre
from trickengine.games.hearts import Hearts
from trickengine.games.napoleon import Napoleon
from trickengine.testing import (
    BrokenLawError,
    GameMachine,
    as_python,
    check_game,
    state_after,
    states,
)
from trickengine.testing.shrinking.cuts import CUTS
from trickengine.testing.strategies.dice import Dice
from trickengine.testing.strategies.requests import Request
from trickengine.testing.strategies.shrinkable import Shrinkable

shrinking = settings(max_examples=500, phases=[Phase.generate, Phase.shrink])


def pasted(notes):
    (code,) = [note for note in notes if "state = state_after(" in note]
    names = {}
    exec(code, names)
    return names["state"]


def counterexample(strategy, holds_for_a_trick):
    failed = []

    @shrinking
    @given(strategy)
    def false_property(state):
        failed[:] = [state]
        assert all(holds_for_a_trick(trick, state) for trick in state.tricks)

    with pytest.raises(AssertionError) as caught:
        false_property()
    assert pasted(caught.value.__notes__) == failed[0]
    return failed[0]


def winning_card(trick):
    return trick.cards[trick.seats.index(trick.winner)]


def said(state):
    return texts([action for _, action in state.history[1:]])


def test_the_rule_of_twos_shrinks_to_one_bid_and_the_second_trick():
    def highest_wins(trick, state):
        is_plain = all(
            card.suit == trick.suit != state.trump and str(card)[0] != "J" and card != Card("AS")
            for card in trick.cards
        )
        return not is_plain or winning_card(trick) == max(trick.cards)

    state = counterexample(states(Napoleon()), highest_wins)
    assert said(state)[:5] == [f"bid 11{state.trump}", "pass", "pass", "pass", "pass"]
    # The rule does not hold on the first trick. Before that come a call and two discards.
    assert (len(state.tricks), state.step) == (2, 1 + 5 + 3 + 2 * 5)
    two = winning_card(state.tricks[1])
    assert str(two)[0] == "2"
    assert f"seat {state.tricks[1].winner} wins with {two} (rule of twos)" in as_python(state)


def test_the_left_bower_shrinks_to_an_order_and_the_first_trick():
    state = counterexample(
        states(Euchre()), lambda trick, state: winning_card(trick).suit in (trick.suit, state.trump)
    )
    assert said(state)[0] in ("order", "order alone")
    assert (len(state.tricks), state.hands_scored, state.trick.cards) == (1, 0, ())
    assert str(winning_card(state.tricks[0]))[0] == "J"


def test_a_ruff_shrinks_to_a_bid_of_one_and_the_first_trick():
    state = counterexample(
        states(Bridge()), lambda trick, _: winning_card(trick).suit == trick.suit
    )
    assert said(state)[:4] == [f"bid 1{state.trump}", "pass", "pass", "pass"]
    assert state.step == 1 + 4 + 4


def test_the_queen_of_spades_shrinks_to_the_second_trick_and_keeps_its_request():
    state = counterexample(
        states(Hearts(), hands={2: "AD"}),
        lambda trick, _: Card("QS") not in trick.cards or trick.suit != Suit.SPADES,
    )
    # Clubs are led to the first trick.
    assert (len(state.tricks), state.step) == (2, 1 + 12 + 2 * 4)
    assert "AD" in state.history[0][1].hands[2]


def cut_examples(rules, *, whole=False, **asked):
    blank = dict.fromkeys(["actions", "hands", "lacks", "undealt", "dealer", "scores", "carried"])
    examples = Shrinkable(Request(**{**blank, "hands_scored": 0, **asked}), whole=whole)
    rng, found = Random(0), []
    for seed in range(3):
        dice = Dice(seed, *rng.randbytes(5))
        for share in (0.05, 0.05, 0.2, 0.5, 0.9, 1):
            cuts = frozenset(cut for cut in CUTS if rng.random() < share)
            try:
                found.append(examples.draw(rules, dice, cuts))
            except UnsatisfiedAssumption:
                continue
    assert len(found) >= 5
    return found


@pytest.mark.filterwarnings("ignore:Using `reject` outside")
class TestACutGameStillMeetsItsRequest:
    def test_cards_and_actions(self):
        actions = [..., "call H", "play ?S", ...]
        for state in cut_examples(Euchre(), actions=actions, hands={1: "JD"}, lacks={2: "?C"}):
            deal = state.history[0][1]
            assert "JD" in deal.hands[1]
            assert not deal.hands[2].of_suit("C")
            call, lead, *_ = [text for text in said(state) if text != "pass"]
            assert (call, lead[:5], lead[-1]) == ("call H", "play ", "S")

    def test_phase_and_start(self):
        for state in cut_examples(powers.PassesTogether(), phase="playing", dealer=1):
            assert state.phase == "playing"
            assert (state.results[0].dealer if state.results else state.dealer) == 1

    def test_outcome(self):
        for state in cut_examples(Euchre(), outcome="euchred"):
            assert [result.outcome for result in state.results] == ["euchred"]

    def test_whole_game(self):
        assert all(state.is_over for state in cut_examples(Euchre(target=4), whole=True))


def test_the_machine_shows_actions_that_can_be_run_again():
    class NobodyCalls(GameMachine):
        game = Euchre()

        @invariant()
        def trump_is_the_suit_turned_up(self):
            if self.state.trump is not None:
                assert self.state.trump == self.state.facts.up_card.suit

    with pytest.raises(AssertionError) as caught:
        run_state_machine_as_test(NobodyCalls, settings=NobodyCalls.TestCase.settings)
    steps = [note for note in caught.value.__notes__ if note.startswith("state.act(")]
    assert steps[1:5] == ["state.act(choice='pass')"] * 4
    assert steps[5].startswith("state.act(choice='call ")
    assert len(steps) == 6

    failing = pasted(caught.value.__notes__)
    machine = NobodyCalls()
    machine.start(_Draws(), seed=0, turns=0)
    exec("\n".join(steps), {"state": machine})
    assert machine.state.history == failing.history
    machine.act(0)
    assert machine.state.step == failing.step + 1


class _Draws:
    def draw(self, strategy):
        values = []
        settings(max_examples=1)(given(strategy)(lambda value: values.append(value)))()
        return values[0]


def test_a_broken_law_shrinks_to_the_trick_that_breaks_it():
    class FearsJacks(plugins.Tricks):
        def after_trick(self, table, winner):
            if sum(str(card)[0] == "J" for card in table.tricks[-1].cards) >= 3:
                raise ValueError("three jacks")
            return super().after_trick(table, winner)

    class Fearful(plugins.Tiny):
        def discarded(self, table):
            return FearsJacks(self.ranking(table.trump)).start(table, table.facts.taker)

    with pytest.raises(BrokenLawError, match="three jacks") as caught:
        check_game(Fearful())
    state = caught.value.state
    # The deal, a take, a discard, and all but the last card of the first trick.
    assert (state.step, len(state.trick.cards)) == (6, 3)
    assert "# trick 1: seat 0 leads, seat 3 to play" in str(caught.value)


def test_each_trick_has_a_line_that_names_its_winner():
    state = state_after(
        Euchre(),
        *["pass", "order", "discard 9C"],
        *["play AH", "play JD", "play 9H", "play TH"],
        *["play KS", "play AS", "play 9S", "play TS"],
        "play AC",
        Claim(1),
        undealt="QH",
    )
    assert as_python(state).splitlines()[7:] == [
        '    "pass", "order",',
        '    "discard 9C",',
        "    # Hearts are trump.",
        '    "play AH", "play JD", "play 9H", "play TH",'
        "  # trick 1: seat 0 leads, seat 1 wins with JD (highest trump)",
        '    "play KS", "play AS", "play 9S", "play TS",'
        "  # trick 2: seat 1 leads, seat 2 wins with AS (highest of suit)",
        '    "play AC",  # trick 3: seat 2 leads, seat 3 to play',
        "    Claim(seat=1),",
        "    # Outcome: made. Scores: 0 1 0 1.",
        ")",
    ]
