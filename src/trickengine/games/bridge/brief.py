"""The rules of Bridge in brief, under the chosen options."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from trickengine.games.bridge.rules import Bridge


VULNERABLE = {"none": "Neither side", "ns": "North-South", "ew": "East-West", "both": "Each side"}


def in_brief(rules: Bridge) -> list[str]:
    """The auction, the play and the score."""
    return [
        "North and South play against East and West. Each gets 13 cards, and aces are high.",
        "The dealer calls first. A bid such as 4H promises six tricks more than its number, with "
        "that suit as trump or with no trump (NT). Each must be higher than the last: suits rise "
        "from clubs through diamonds, hearts and spades to no trump. You may also double the "
        "opponents' bid, or redouble their double, to raise the stakes. Three passes after a bid "
        "make it the contract. Its declarer is whoever on that side first named its suit.",
        "The declarer's left leads. The declarer's partner, the dummy, then lays its cards face "
        "up, and the declarer plays them. Follow suit if you can. The highest trump wins the "
        "trick, or else the highest card of the suit led.",
        "A contract that is made scores, for each trick over six, 20 in clubs or diamonds and "
        "otherwise 30, with 10 more for the first at no trump. Each trick short gives the "
        "defenders 50, or 100 if the declarer is vulnerable. Doubles raise all these, and bids of "
        "6 or 7 earn a bonus.",
        " ".join(_rubber(rules) if rules.scoring == "rubber" else _duplicate(rules)),
    ]


def _duplicate(rules: Bridge) -> Iterator[str]:
    yield (
        "If the tricks bid are worth 100, the contract is a game, for 300 more, or 500 when "
        "vulnerable. Any other earns 50 more."
    )
    if rules.vulnerable == "by_board":
        yield "Who is vulnerable changes from board to board."
    else:
        yield f"{VULNERABLE[rules.vulnerable]} is vulnerable."


def _rubber(rules: Bridge) -> Iterator[str]:
    yield (
        "The points for tricks bid and made add up from board to board. At 100 a side has a game "
        "and is vulnerable, and both start again from nothing. A second game wins the rubber: 700 "
        "more, or 500 if the others have a game."
    )
    if rules.vulnerable not in ("by_board", "none"):
        yield f"{VULNERABLE[rules.vulnerable]} starts with a game."
    if rules.honours:
        yield (
            "Four of the top five trumps in one hand score 100. All five score 150, as do four "
            "aces at no trump."
        )


def ending(rules: Bridge) -> str:
    """A rubber ends by itself."""
    limits = ["with the rubber"] * (rules.scoring == "rubber")
    limits += [f"after board {rules.hands}"] * (rules.hands is not None)
    return f"Play ends {', or '.join(limits) or 'when the players choose'}. The highest score wins."
