"""The rulings that a lenient reader makes, where a real table left the rules."""

import attrs

from trickengine.engine import Award, Claim, Misdeal, NextDealer, State
from trickengine.engine.values.rulings import Ruling
from trickengine.records.formats.transcript.model import HAND_SIZE
from trickengine.records.formats.transcript.replay import Replayed


@attrs.frozen
class Remedy:
    """A ruling, and the sentences that say why it was made."""

    ruling: Ruling
    why: str


def for_revoke(hand: Replayed) -> Remedy:
    """What ends a hand that is kept up to its revoke."""
    assert hand.revoke is not None
    state, error = hand.state, hand.revoke.error
    played = hand.lines[0]
    rest = " ".join(str(action).split()[-1] for action in played.actions[hand.revoke.position :])
    why = (
        f"Seat {error.seat} revoked in trick {error.trick}. {error.reason} "
        f"The recorded play goes on with {rest}. The hand is kept up to the revoke, and"
    )
    later = played.tricks[len(state.tricks) :]
    points = _certain_points(state, tuple(t.winner for t in later if t.winner is not None))
    if points is None:
        return Remedy(Misdeal(), f"{why} is a misdeal, as its tricks do not settle the score.")
    return Remedy(Award(points), f"{why} is awarded what its recorded tricks score.")


def for_unfinished(state: State, *, is_last: bool) -> Remedy | None:
    """What ends a hand whose record stops short. The last one may simply be under way."""
    if state.turn is None:
        return None
    points = _certain_points(state, ())
    if points is not None:
        seats = [seat for seat in range(len(points)) if seat not in state.sitting_out]
        claim = Claim(max(seats, key=lambda seat: (points[seat], state.tricks_won[seat])))
        return Remedy(claim, "The hand is unfinished, but its score is certain, so it is claimed.")
    return None if is_last else Remedy(Misdeal(), "The hand is unfinished, so it is a misdeal.")


def for_dealer(state: State, dealer: int) -> Remedy | None:
    """What lets this seat deal, if the deal is another's."""
    if state.is_over or dealer == state.dealer:
        return None
    return Remedy(NextDealer(dealer), f"Seat {dealer} deals out of turn, for seat {state.dealer}.")


def _certain_points(state: State, winners: tuple[int, ...]) -> tuple[int, ...] | None:
    """The points if the next tricks go to ``winners``, unless the ones after them matter."""
    if state.trick is None:
        return None
    maker = state.facts.maker
    fewest = sum(winner % 2 == maker % 2 for winner in winners)
    most = fewest + HAND_SIZE - len(state.tricks) - len(winners)
    worst, best = (state.apply(Claim(maker, n)).results[-1].points for n in (fewest, most))
    return worst if worst == best else None
