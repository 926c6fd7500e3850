"""The rules of Bid Euchre in brief, under the chosen options."""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from trickengine.games.bid_euchre.rules import BidEuchre


def in_brief(rules: BidEuchre) -> list[str]:
    """The bidding, the play and the score."""
    tricks = rules.hand_size(0)
    pack = "a pack" if rules.packs == 1 else "two packs"
    stuck = "The dealer must bid if nobody else has." if rules.stick_the_dealer else ""
    ties = " Of two equal cards, the first wins." * (rules.packs == 2)
    return [
        f"Four play, with partners opposite. Each gets {tricks} cards from {pack} of 9 to ace.",
        "From the dealer's left, each passes or bids once. A bid names a number of tricks, at "
        f"least {tricks // 2} and more than the last, with a trump suit or with no trump, high or "
        "low. A moon is a bid to take every trick alone, and ends the bidding. "
        + (stuck or "If all pass, the deal moves on."),
        "The highest bidder leads. Follow suit if you can. The highest trump wins the trick, or "
        "else the best card of the suit led. The jack of trumps is highest, and then the other "
        "jack of that colour, which counts as a trump. Otherwise aces are high, but in low no "
        f"trump the nine is best and the ace worst.{ties}",
        "Each side scores 1 a trick, but bidders who fall short lose their bid instead. A moon "
        f"wins or loses {2 * tricks}.",
    ]
