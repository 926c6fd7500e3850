"""Games of our own making, written as the Skat server writes them."""

import random

from trickengine.engine import Deal, Discard, Play
from trickengine.games.skat import Bid, Declare, Skat

DEAL = (
    "w CJ.SJ.CA.CT.CK.C9.SA.ST.H7.D7.HJ.CQ.C8.SK.SQ.HA.HT.H8.DA.D8"
    ".DJ.C7.S9.S8.HK.HQ.H9.DK.DQ.D9.S7.DT"
)
AUCTION = "1 18 0 y 1 p 2 p"
# Forehand plays clubs with two, having discarded DT and H7, and loses only the last trick, of 15.
CLUBS = f"{AUCTION} 0 s w S7.DT 0 C.DT.H7"
TRICKS = (
    "0 CJ 1 C8 2 C7 0 SJ 1 HJ 2 DJ 0 CA 1 CQ 2 D9 0 CT 1 D8 2 H9 0 CK 1 H8 2 HQ "
    "0 C9 1 HT 2 HK 0 SA 1 SQ 2 S8 0 ST 1 SK 2 S9 0 S7 1 HA 2 DQ 0 D7 1 DA 2 DK"
)
_WORDS = {"pass": "p", "hold": "y", "pickup": "s"}
_MARKS = {None: "", "schneider": "S", "schwarz": "Z", "ouvert": "O"}


def line(moves=f"{CLUBS} {TRICKS}", result="d:0 win v:48", *, deal=DEAL, number=7):
    return (
        f"(;GM[Skat]PC[Our table]CO[]ID[{number}]DT[2020-02-02/20:20:20/UTC]"
        f"P0[Ann]P1[Zoë]P2[Cy]R0[1.5]R1[]R2[]MV[{deal} {moves} ]R[{result}] ;)"
    )


SAMPLES = [
    line(),
    line("1 p 2 p 0 p", "passed"),
    line(f"{AUCTION} 0 s w S7.DT 0 NO 0 SA.CA 2 RE 0 D7 0 SC 1 RE", "d:0 win v:46"),
    line(f"{AUCTION} 0 GHS 0 CJ 1 ?? w LE.1", "d:0 win v:144"),
]


def _cards(cards):
    return ".".join(f"{card.suit}{card.rank}" for card in cards)


def random_game(seed):
    """A hand of random play. The bids are modest, so that every contract comes up."""
    state, rng = Skat(hands=1).new_game(seed, dealer=2).deal(), random.Random(seed)
    while state.turn is not None:
        legal = state.legal_actions()
        is_modest = legal[0].verb == "pass" or (legal[0].verb == "pickup" and rng.random() < 0.9)
        state = state.apply(rng.choice(legal[:2] if is_modest else legal))
    return state


def line_of(state, number):
    """A finished hand as a line."""
    (_, deal), *history = state.history
    assert isinstance(deal, Deal)
    moves, discards = [], []
    for seat, action in history:
        if isinstance(action, Play):
            moves.append(f"{seat} {_cards([action.card])}")
        elif isinstance(action, Discard):
            discards.append(action.card)
        elif isinstance(action, Declare):
            game = action.game[0].upper() + "H" * (not discards) + _MARKS[action.announced]
            moves.append(f"{seat} {game}.{_cards(discards)}".rstrip("."))
        else:
            word = action.value if isinstance(action, Bid) else _WORDS[action.verb]
            moves.append(f"{seat} {word}" + f" w {_cards(deal.undealt)}" * (word == "s"))
    declarer = state.facts.declarer
    result = "passed" if declarer is None else f"d:{declarer} v:{state.scores[declarer]}"
    dealt = ".".join(map(_cards, [*deal.hands, deal.undealt]))
    return line(" ".join(moves), result, deal=f"w {dealt}", number=number)
