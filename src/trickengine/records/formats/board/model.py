"""A board as a file gives it, before any rule is checked."""

from typing import Any, NamedTuple

import attrs

from trickengine.cards import CardSet
from trickengine.games.bridge import BridgeState
from trickengine.games.bridge.facts import Vulnerable
from trickengine.records.formats.board.notation import PASSED_OUT, SEATS
from trickengine.records.replaying.moves import WrittenMove


class Outcome(NamedTuple):
    """How a board came out, as far as that is known.

    ``tricks`` are the declarer's, and ``score`` is from the view of North and South.
    """

    contract: str | None = None
    declarer: int | None = None
    tricks: int | None = None
    score: int | None = None

    def tags(self) -> dict[str, str]:
        """What is known, under the names and in the spelling of PBN."""
        tags = {
            "Declarer": None if self.declarer is None else SEATS[self.declarer][0],
            "Contract": self.contract,
            "Result": None if self.tricks is None else str(self.tricks),
            "Score": None if self.score is None else f"NS {self.score}",
        }
        return {name: value for name, value in tags.items() if value is not None}


def outcome_of(state: BridgeState) -> Outcome:
    """How the latest board of a game came out, or has so far."""
    facts = state.facts
    hands = [each for each in state.results if not each.between_hands]
    result = hands[-1] if state.turn is None and hands else None
    score = None if result is None or result.thrown_in else result.points[0] - result.points[1]
    if facts.declarer is None:
        is_passed_out = result is not None and result.outcome == "passed_out"
        return Outcome(PASSED_OUT if is_passed_out else None, score=score)
    won = state.tricks_won
    tricks = sum(won[facts.declarer % 2 :: 2]) if sum(won) == 13 else None
    return Outcome(facts.contract, facts.declarer, tricks, score)


@attrs.define
class Board:
    """One table's play of one deal, which stands at ``line`` of its file.

    The play is in ``cards``, in the order played, or else in ``rows``: for each trick, the card of
    each seat that played to it. ``claim`` is the declarer's total where the play stops, if that is
    not the ``stated`` one. Nobody claims on a board that ``is_in_progress``. ``notes`` are on the
    whole board, and ``last_notes`` on how it ended.
    """

    line: int
    dealer: int
    vulnerable: Vulnerable
    hands: tuple[CardSet, ...]
    first_caller: int | None = None
    leader: int | None = None
    calls: list[WrittenMove] = attrs.Factory(list)
    cards: list[WrittenMove] = attrs.Factory(list)
    rows: list[dict[int, WrittenMove]] = attrs.Factory(list)
    claim: int | None = None
    is_in_progress: bool = False
    stated: Outcome = attrs.Factory(Outcome)
    players: tuple[str, ...] = ()
    title: str = ""
    notes: list[str] = attrs.Factory(list)
    last_notes: list[str] = attrs.Factory(list)
    metadata: dict[str, Any] = attrs.Factory(dict)
    warnings: list[str] = attrs.Factory(list)
