"""What an outlook is sure of holds with all the cards open."""

import pytest

from trickengine import CardSet, analysis, bots
from trickengine.games.bid_euchre import BidEuchre
from trickengine.games.bridge import Bridge
from trickengine.games.euchre import CutthroatEuchre, Euchre
from trickengine.games.hearts import Hearts
from trickengine.games.napoleon import Napoleon
from trickengine.games.skat import Skat
from trickengine.primitives import Outlook
from trickengine.testing import state_after


def positions(rules, deals):
    """The turns of trick play in hands among basic bots."""
    bot = bots.basic()
    for seed in range(deals):
        state = rules.new_game(seed=seed).deal()
        while state.turn is not None:
            view = state.view(state.turn)
            if view.trick is not None:
                yield state, view
            state = state.apply(bot(view))


@pytest.mark.parametrize(
    "rules",
    [
        Euchre(partners_best=True, go_under=True),
        BidEuchre(packs=2),
        Hearts(),
        Hearts(pass_together=True),
        Napoleon(joker="strong"),
        Skat(),
        Bridge(),
    ],
)
def test_a_seat_may_hold_all_that_it_does_hold(rules):
    for state, view in positions(rules, 4):
        outlook = Outlook(view)
        for seat in range(rules.players):
            assert state.view(seat).hand <= outlook.may_hold(seat)


def test_voids_and_the_card_taken_up_are_remembered():
    actions = ("order", "discard *", "play AC", "play 9D")
    state = state_after(Euchre(), *actions, hands={2: "9C TD QD 9S TS"}, undealt="JH")
    outlook = Outlook(state.view(2))
    assert [seat for seat in range(4) if "JH" in outlook.may_hold(seat)] == [3]
    assert not outlook.may_hold(1).of_suit("C")
    assert outlook.may_hold(3).of_suit("C") == CardSet("TC JC QC KC")


def test_the_solver_finds_the_sure_tricks_of_a_maker_without_a_partner():
    counted = 0
    for state, view in positions(CutthroatEuchre(), 90):
        if view.seat == view.facts.maker:
            outlook, won = Outlook(view), view.tricks_won[view.seat]
            for action, total in analysis.solve(state).items():
                sure = outlook.sure_tricks(action.card)
                assert won + sure <= total
                counted += sure > 1 and won + sure == total
    assert counted > 100


def test_a_secured_trick_is_won_whatever_the_others_play():
    def winners(state, number):
        if len(state.tricks) == number:
            return {state.tricks[-1].winner}
        return set().union(*(winners(state.apply(a), number) for a in state.legal_actions()))

    secured = 0
    for state, view in positions(Euchre(), 25):
        for action in view.legal_actions():
            if Outlook(view).secures(action.card):
                side = {view.seat, (view.seat + 2) % 4}
                assert winners(state.apply(action), len(view.tricks) + 1) <= side
                secured += 1
    assert secured > 100


def test_there_is_no_outlook_before_the_tricks():
    with pytest.raises(ValueError, match="trick play"):
        Outlook(Euchre().new_game(seed=1).deal().view(0))
