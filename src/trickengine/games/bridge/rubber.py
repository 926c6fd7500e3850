"""The rubber: part-scores add up to games, and a side's second game ends it."""

from collections.abc import Sequence
from typing import Final

import attrs

from trickengine import CardSet, OptionError, Rank, Suit
from trickengine.engine import HandOver
from trickengine.games.bridge.facts import (
    BridgeFacts,
    BridgePhase,
    BridgeTable,
    Vulnerable,
    toward_game,
)
from trickengine.games.bridge.scoring import GAME

HONOURS: Final = (Rank.ACE, Rank.KING, Rank.QUEEN, Rank.JACK, Rank.TEN)


def rubber_bonus(facts: BridgeFacts) -> int:
    """What making the contract earns for the rubber. A side that has a game is vulnerable."""
    assert facts.declarer is not None
    if max(toward_game(facts)) < GAME or not facts.is_vulnerable(facts.declarer):
        return 0
    return 500 if facts.vulnerable == "both" else 700


def points_for_honours(hand: CardSet, trump: Suit | None) -> int:
    """100 for four of the five trump honours, and 150 for all, or for four aces at no trump."""
    if trump is None:
        return 150 if len(hand.of_rank(Rank.ACE)) == 4 else 0
    return {4: 100, 5: 150}.get(len(hand.of_suit(trump).of_rank(*HONOURS)), 0)


def score_in_rubber(table: BridgeTable, points: Sequence[int], outcome: str) -> BridgePhase:
    """The end of a board whose contract scores these points, and what it does to the rubber."""
    if table.rules.honours:
        held = [points_for_honours(table.played_by(seat), table.trump) for seat in range(4)]
        honours = (held[0] + held[2], held[1] + held[3])
        table = table.with_facts(attrs.evolve(table.facts, honours=honours))
    facts = table.facts
    points = [each + facts.honours[seat % 2] for seat, each in enumerate(points)]
    if outcome != "made":
        return HandOver(table, points, outcome)
    if rubber_bonus(facts):
        # The higher total wins, though the other side may have ended the rubber.
        totals = tuple(score + each for score, each in zip(table.scores, points, strict=True))
        return HandOver(table, points, outcome, winners=table.rules.winners_for(totals))
    vulnerable, part_scores = facts.vulnerable, toward_game(facts)
    if max(part_scores) >= GAME:
        side: Vulnerable = "ns" if facts.declarer in (0, 2) else "ew"
        vulnerable, part_scores = side if vulnerable == "none" else "both", (0, 0)
    carry = BridgeFacts(vulnerable, part_scores=part_scores)
    return HandOver(table, points, outcome, carry=carry)


def check_part_scores(part_scores: tuple[int, int], *, is_rubber: bool) -> None:
    """Raise ``OptionError`` for part-scores that no board could have left."""
    if not is_rubber:
        raise OptionError("Only a rubber has part_scores.", options=["carried", "scoring"])
    possible = range(0, GAME, 10)
    is_pair = type(part_scores) is tuple and len(part_scores) == 2
    if not (is_pair and all(type(each) is int and each in possible for each in part_scores)):
        raise OptionError(
            "part_scores must be a tuple with each side's trick points, in tens from 0 to 90.",
            options=["carried"],
        )
