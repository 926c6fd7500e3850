"""The rules of Napoleon in brief, under the chosen options."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from trickengine.games.napoleon.rules import Napoleon


DISCARDS_GO_TO = {
    "opponents": "the opponents",
    "first_trick": "the winner of the first trick",
    "napoleon": "Napoleon",
}


def in_brief(rules: Napoleon) -> list[str]:
    """The deal, the auction, the partner, the play and the stakes."""
    size = rules.hand_size(0)
    blind, joker = len(rules.pack) - size * rules.players, " and a joker" * (rules.joker != "none")
    again = "may bid again later" if rules.bid_after_pass else "is out of the auction"
    dealer = "the same player" if rules.redeal == "same_dealer" else "the next player"
    return [
        f"{rules.players} play with 52 cards{joker}. Each gets {size}, and {blind} lie face down "
        "as the blind. The aim is to win the 20 scoring cards in tricks: the tens, jacks, queens, "
        "kings and aces.",
        "A bid such as 13H promises 13 scoring cards, with hearts as trump. Bids run from "
        f"{rules.min_bid} to 20, and suits rise from clubs through diamonds and hearts to spades. "
        f"A player who passes {again}. If all pass, {dealer} deals anew.",
        "The highest bidder is Napoleon, and calls a card. Its holder is Napoleon's partner, in "
        "secret until that card is seen. If no other player holds it, Napoleon is alone. Napoleon "
        f"then takes the blind, discards {blind} cards, and leads. Discarded scoring cards go to "
        f"{DISCARDS_GO_TO[rules.discards_to]}.",
        " ".join(_play(rules)),
        " ".join(_joker(rules)),
        " ".join(_stakes(rules)),
    ]


def _play(rules: Napoleon) -> Iterator[str]:
    twos = "the two of the suit led, if all follow suit"
    twos += "" if rules.twos_in_trumps else " and it is not trump"
    yield (
        "Follow suit if you can. A trick goes to the first of these that it holds: the ace of "
        "spades, called the mighty; the jack of trumps; the other jack of that colour; "
        f"{twos}; the highest trump; the highest card of the suit led. No card changes suit."
    )
    if rules.yoromeki:
        yield "But the queen of hearts wins a trick that holds the mighty."
    if rules.first_trick == "plain":
        yield "The first trick is plain: the highest card of the suit led wins, whatever is trump."
    else:
        yield "The two has no such power in the first trick."


def _joker(rules: Napoleon) -> Iterator[str]:
    if rules.joker == "none":
        return
    if rules.joker == "strong":
        yield "The joker ranks just under the mighty, and its leader names the suit to follow."
    else:
        yield (
            "A led joker ranks just under the mighty, and calls for trumps. It cannot win "
            "otherwise, and may not lead the first trick."
        )
    if rules.joker_only_when_void:
        yield "It may be played to another's lead only for lack of that suit."
    else:
        yield "It may be played to any lead."
    if rules.joker_hunter:
        later = ", after the first trick" * (rules.first_trick == "plain")
        yield f"A lead of the three of clubs forces it out{later}."


def _stakes(rules: Napoleon) -> Iterator[str]:
    yield (
        f"If Napoleon's side takes what was bid, each opponent pays {rules.stake}: the partner "
        f"gets {rules.stake}, and Napoleon the rest. Otherwise they pay as much. A bid of 20 "
        "counts double."
    )
    if rules.all_twenty == "loses" and rules.min_bid < 20:
        yield "To take all 20 on a lower bid loses."
