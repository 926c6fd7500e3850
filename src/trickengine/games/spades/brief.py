"""The rules of Spades in brief, under the chosen options."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from trickengine.games.spades.rules import Spades


def in_brief(rules: Spades) -> list[str]:
    """The bidding, the play and the score."""
    bidding = (
        "Four play, with partners opposite. Each gets 13 cards, and from the dealer's left bids "
        "a number of tricks. Partners' bids add up to their contract, of at most 13. A bid of 0 "
        "is nil: a promise to take no trick."
    )
    if rules.blind_nil:
        bidding += " On a side that is 100 behind, one player may bid nil before looking."
    play = (
        "The dealer's left leads. Follow suit if you can. Aces are high and spades are trump: the "
        "highest spade wins the trick, or else the highest card of the suit led."
    )
    if rules.must_break_spades:
        play += " Spades may not be led until one has been played, unless you hold only spades."
    return [bidding, play, " ".join(_score(rules))]


def _score(rules: Spades) -> Iterator[str]:
    yield "A contract wins 10 for each trick bid, or loses as much if it falls short."
    yield f"A nil wins or loses 100{', or 200 if bid blind' * rules.blind_nil}."
    if rules.nil_tricks == "bags":
        yield "A nil bidder's tricks do not help the partner, and are bags."
    else:
        yield "A nil bidder's tricks count toward the contract."
    yield f"Each trick beyond the contract is a bag. A bag scores {rules.bag_points or 'nothing'}."
    if rules.bag_limit is not None:
        yield f"Each time that a side's bags reach {rules.bag_limit}, it loses 100."


def ending(rules: Spades) -> str:
    """Unlike most games, this one goes on past the target while the sides are level."""
    limits = [f"when a side has {rules.target} and is ahead"] * (rules.target is not None)
    limits += [f"after hand {rules.hands}"] * (rules.hands is not None)
    when = ", or ".join(limits) or "when the players choose"
    return f"The game ends {when}. The highest score wins."
