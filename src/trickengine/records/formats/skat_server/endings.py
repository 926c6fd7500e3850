"""The rulings that end a game which was not played out, or not by the rules."""

import contextlib

from trickengine.cards import Card, Suit
from trickengine.engine import Award, Claim, Misdeal, Ruling
from trickengine.engine.errors import RecordError
from trickengine.games.skat import AllOrNothingTricks, Skat, SkatState, SkatTricks
from trickengine.primitives import Duty
from trickengine.records.formats.skat_server.notation import Move, Result
from trickengine.records.formats.skat_server.replay import Replay


class _AnyCard(SkatTricks):
    def follow_duties(self, number: int, cards: tuple[Card, ...], suit: Suit) -> tuple[Duty, ...]:
        return ()


class _AnyCardForAllOrNothing(AllOrNothingTricks):
    def follow_duties(self, number: int, cards: tuple[Card, ...], suit: Suit) -> tuple[Duty, ...]:
        return ()


class _WithRevokes(Skat):
    """Skat in which nobody has to follow suit, to find what a hand with a revoke scores."""

    trick_rules = _AnyCard
    all_or_nothing_rules = _AnyCardForAllOrNothing


def early_end(replay: Replay, result: Result | None) -> Ruling | None:
    """What ends a hand whose moves stop short. With no result, it may simply be under way."""
    state = replay.state
    declarer, contract = state.facts.declarer, state.facts.contract
    if declarer is not None and contract is not None:
        defenders = set(range(3)) - {declarer}
        claim = Claim(min(defenders) if contract.game == "null" else declarer)
        if replay.resigned == defenders:
            return claim
        # The server has also ended games on the word of one defender.
        is_conceded = replay.resigned and replay.resigned < defenders and not replay.broken_off
        if is_conceded and result is not None and state.apply(claim).scores == result.points:
            return claim
    return None if result is None else Award(result.points)


def for_unfinished(state: SkatState) -> tuple[Ruling, str]:
    """What a lenient reader makes of a hand that has neither an end nor a result, and why."""
    if state.phase == "playing" and len({state.apply(Claim(s)).scores for s in range(3)}) == 1:
        return Claim(0), "The hand is unfinished, but its score is certain, so it is claimed."
    return Misdeal(), "The hand is unfinished, so it is a misdeal."


def for_revoke(error: RecordError, moves: list[Move], result: Result | None) -> tuple[Ruling, str]:
    """What ends a hand that is kept up to its revoke, and why."""
    why = (
        f"Seat {error.seat} revoked in trick {error.trick}. {error.reason} "
        "The hand is kept up to the revoke, and"
    )
    replay = Replay(_WithRevokes(hands=1), moves)
    # Whatever else is wrong comes after the revoke, and ends the play as an early end would.
    with contextlib.suppress(RecordError):
        replay.run()
    state = replay.state
    if state.turn is not None:
        ruling = early_end(replay, result) or for_unfinished(state)[0]
        if isinstance(ruling, Misdeal):
            return ruling, f"{why} is a misdeal, as its tricks do not settle the score."
        if isinstance(ruling, Award):
            return ruling, f"{why} is awarded the server's result."
        state = state.apply(ruling)
    return Award(state.scores), f"{why} is awarded what its recorded play scores."
