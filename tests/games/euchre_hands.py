"""Deals for the tests of Euchre. Seat 3 deals unless a test says otherwise."""

from tests.games.hands import played_out
from trickengine.games.euchre import Euchre
from trickengine.testing import state_after

DEAL = {
    0: "AC 9D AH 9S TS",
    1: "9C TC JD QD JS",
    2: "JC QC KD TH QS",
    3: "KC AD JH KH KS",
}
UNDEALT = "9H TD QH AS"
HEARTS_ORDERED = ["order", "discard 9H"]

# With hearts as trump, seat 0 wins a trick with each trump and loses its spades to seat 1.
SEAT_0_TAKES = {
    2: "JH JD 9S TS JS",
    3: "JH JD AH 9S TS",
    4: "JH JD AH KH 9S",
    5: "JH JD AH KH QH",
}
OTHERS = {1: "9C TC QS KS AS", 2: "JC QC KC AC 9D", 3: "TD QD KD AD TH"}


def euchre_after(*actions, deal=DEAL, undealt=UNDEALT, dealer=3, scores=None, **options):
    rules = Euchre(**options)
    return state_after(rules, *actions, hands=deal, undealt=undealt, dealer=dealer, scores=scores)


def seat_0_takes(tricks, *bidding, **options):
    """The end of a hand in which seat 0 wins this many tricks, and seat 1 the others."""
    deal = {0: SEAT_0_TAKES[tricks], **OTHERS}
    state = played_out(euchre_after(*bidding, deal=deal, undealt="9H", **options))
    assert state.results[-1].tricks_won == (tricks, 5 - tricks, 0, 0)
    return state
