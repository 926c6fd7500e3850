"""Telling an auction by how it behaves, in a game that the search knows nothing else about."""

from trickengine.engine import Pass, Phase
from trickengine.engine.hand.phase import THE_TABLE, each_seats_phase
from trickengine.engine.values.sides import side_of


def is_auction(phase: Phase) -> bool:
    """Whether a seat may pass, or make a bid that the next seat cannot simply repeat."""
    bid = _first_bid(phase)
    if bid is None:
        return False
    following = phase.after(phase.legal[bid])
    is_next = _is_still(following, phase) and following.turn != phase.turn
    return is_next and phase.legal[bid] not in following.legal


def speaks_to_partner(phase: Phase) -> bool:
    """Whether a partner will build on what this call says, which no search can put a value on."""
    has_partner = len(side_of(phase.table.rules.sides, phase.turn)) > 1
    return has_partner and is_auction(phase) and _comes_round_again(phase)


def _comes_round_again(auction: Phase) -> bool:
    """Whether a seat that bids and is outbid may speak again, if all the others pass."""
    phase = auction
    for step in range(auction.table.players):
        bid = _first_bid(phase) if step < 2 else None
        phase = phase.after(phase.legal[phase.legal.index(Pass()) if bid is None else bid])
        if not _is_still(phase, auction):
            return False
        if phase.turn == auction.turn:
            return True
    return False


def _first_bid(phase: Phase) -> int | None:
    """The place of the first legal action beside a pass."""
    if len(phase.legal) < 2 or Pass() not in phase.legal or len(each_seats_phase(phase)) > 1:
        return None
    return int(phase.legal[0] == Pass())


def _is_still(phase: Phase, auction: Phase) -> bool:
    return phase.turn != THE_TABLE and phase.name == auction.name and Pass() in phase.legal
