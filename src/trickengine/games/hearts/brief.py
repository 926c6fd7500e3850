"""The rules of Hearts in brief, under the chosen options."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from trickengine.games.hearts.rules import Hearts


PACKS = {3: ", less the two of diamonds", 4: "", 5: ", less the twos of diamonds and clubs"}


def in_brief(rules: Hearts) -> list[str]:
    """The deal, the pass, the play and the penalties."""
    deal = (
        f"{rules.players} play, each for themselves, with 52 cards{PACKS[rules.players]}. Each "
        f"gets {rules.hand_size(0)}. Aces are high, and there is no trump."
    )
    if rules.passing:
        across = ", then across" * (rules.players == 4)
        deal += (
            " Before the play each passes three cards: to the left in the first hand, then to the "
            f"right{across}, then not at all, and so on."
        )
    return [deal, " ".join(_play(rules)), " ".join(_penalties(rules))]


def _play(rules: Hearts) -> Iterator[str]:
    yield (
        f"The {'two' if '2C' in rules.pack else 'three'} of clubs leads. Follow suit if you can. "
        "The highest card of the suit led wins the trick, and its player leads next."
    )
    if not rules.points_on_first_trick:
        yield "No heart or queen of spades may go on the first trick, if you have another card."
    breaker = "a heart or the queen of spades" if rules.queen_breaks_hearts else "one"
    only = "hearts and the queen of spades" if rules.heart_instead_of_queen else "hearts"
    yield f"Hearts may not be led until {breaker} has been played, unless you hold only {only}."
    if rules.stop_when_decided:
        yield "The hand ends once no card that scores is left."


def _penalties(rules: Hearts) -> Iterator[str]:
    yield "Each heart in your tricks costs 1 point, and the queen of spades 13."
    moon = "adds 26 to each of the others" if rules.moon == "add" else "takes 26 off your score"
    yield f"To take all of them is to shoot the moon, which instead {moon}."
    if rules.jack_of_diamonds:
        yield "The jack of diamonds takes off 10."
