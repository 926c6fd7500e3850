"""The one auction that fits a board whose calls, as written, do not give its contract."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from trickengine.cards import CardSet
from trickengine.engine import Pass
from trickengine.engine.errors import RecordError
from trickengine.engine.values.actions import assuming
from trickengine.games.bridge import BridgeState, Double, Redouble
from trickengine.games.bridge.actions import Call, short
from trickengine.games.bridge.bidding import BIDS
from trickengine.records.formats.board.model import Board, Outcome, outcome_of
from trickengine.records.formats.board.notation import PASSED_OUT, SEATS
from trickengine.records.replaying.moves import WrittenMove

_DOUBLES: tuple[Call, ...] = (Double(), Redouble())


class MendedAuction(NamedTuple):
    """How many opening ``passes`` come before the written calls, and the ``assumed`` ones after."""

    passes: int
    assumed: list[WrittenMove]


def gives(state: BridgeState, stated: Outcome) -> bool:
    """Whether an auction is over, with the contract and the declarer that are stated."""
    found = outcome_of(state)
    return (
        found.contract is not None
        and stated.contract in (None, found.contract)
        and stated.declarer in (None, found.declarer)
    )


def mended(board: Board, dealt: BridgeState) -> MendedAuction | None:
    """The reading that fits all that a board says, unless there is none, or more than one."""
    late = 0 if board.first_caller is None else (board.first_caller - dealt.dealer) % 4
    if literal := _reading(board, dealt, late):
        return literal
    if not board.calls or (board.stated.declarer is None and board.stated.contract != PASSED_OUT):
        return None
    # Either the seat that is named for the first call is wrong, or it says nothing of that call.
    fitting = [each for n in ([0] if late else [1, 2, 3]) if (each := _reading(board, dealt, n))]
    leader, declarer = board.opening_leader(), board.stated.declarer
    is_borne_out = leader is None or declarer is None or leader == (declarer + 1) % 4
    return fitting[0] if len(fitting) == 1 and is_borne_out else None


def contradiction(board: Board, dealt: BridgeState) -> RecordError:
    """The refusal of a board that no reading fits, which names both of its statements."""
    state = _after(dealt, [move.action for move in board.calls])
    assert state is not None
    found, facts = outcome_of(state), state.facts
    if found.contract is not None:
        auction = f"its auction ends in {_in_words(found)}"
    elif facts.bidder is not None:
        auction = f"its auction cannot come to that from {facts.contract} by {SEATS[facts.bidder]}"
    else:
        auction = "its auction cannot come to that"
    sentence = f"The board gives {_in_words(board.stated)}, but {auction}."
    return RecordError(sentence, line=board.calls[-1].line if board.calls else board.line)


def _in_words(outcome: Outcome) -> str:
    if outcome.contract == PASSED_OUT:
        return "four passes"
    contract = outcome.contract or "a contract"
    return contract if outcome.declarer is None else f"{contract} by {SEATS[outcome.declarer]}"


def _reading(board: Board, dealt: BridgeState, passes: int) -> MendedAuction | None:
    state = _after(dealt, [*[Pass()] * passes, *[move.action for move in board.calls]])
    if state is None:
        return None
    stated, assumed = board.stated, list[WrittenMove]()
    if state.phase == "bidding":
        stated = _target(board, state)
        if stated.contract is None:
            return MendedAuction(passes, [])
    while state.phase == "bidding":
        call = _next_call(state, stated)
        assumed.append(WrittenMove(assuming(call, CardSet()), seat=state.turn))
        state = state.apply(call)
    return MendedAuction(passes, assumed) if gives(state, stated) else None


def _after(state: BridgeState, calls: Iterable[Any]) -> BridgeState | None:
    for call in calls:
        if state.phase != "bidding":
            return None
        state = state.apply(call)
    return state


def _target(board: Board, state: BridgeState) -> Outcome:
    """What an auction that stops short came to, or nothing if the board does not say enough."""
    stated = board.stated
    if board.is_auction_open or stated.contract is None:
        return Outcome()
    if stated.contract == PASSED_OUT:
        # With no calls, that is how a board that was not played is written.
        return stated if board.calls else Outcome()
    is_bid = state.facts.contract.rstrip("X") == stated.contract.rstrip("X")
    return stated if is_bid or stated.declarer is not None else Outcome()


def _next_call(state: BridgeState, target: Outcome) -> Call:
    """The quietest call that leads toward a contract, if any still does."""
    contract, legal, seat = target.contract or "", state.legal_actions(), state.turn
    bid = next((each for each in BIDS if short(each) == contract.rstrip("X")), None)
    if bid not in legal:
        return next((call for call in _DOUBLES[: contract.count("X")] if call in legal), Pass())
    assert bid is not None and seat is not None and target.declarer is not None
    if seat == target.declarer:
        return bid
    if state.apply(Pass()).phase == "bidding":
        return Pass()
    # Somebody has to keep the auction open for the declarer.
    is_dummy = seat % 2 == target.declarer % 2
    lower = [
        each for each in BIDS[: BIDS.index(bid)] if not (is_dummy and each.strain is bid.strain)
    ]
    calls: list[Call] = [*_DOUBLES, *lower, bid]
    return next(call for call in calls if call in legal)
