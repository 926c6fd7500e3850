"""The rules of Skat in brief, under the chosen options."""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from trickengine.games.skat.rules import Skat


def in_brief(rules: Skat) -> list[str]:
    """The auction, the games, the play and the score."""
    score = "The declarer wins the game's value, or loses twice that."
    if rules.scoring == "seeger_fabian":
        score += " Either way 50 more are at stake, and a loss gives each defender 40."
    return [
        "Three play with 32 cards, from 7 to ace. Each gets ten, and the other two are the skat.",
        "Two at a time, the players bid what their game will be worth, from 18 up: one bids, and "
        "the other holds or passes. The winner is the declarer, and plays against the other two. "
        "The declarer may take the skat and discard two cards, or else play a hand game, and then "
        "declares a trump suit, grand or null.",
        "The jacks are the top trumps, in the order clubs, spades, hearts, diamonds, and in grand "
        "the only ones. Suits rank A 10 K Q 9 8 7. An ace counts 11, a ten 10, a king 4, a queen 3 "
        "and a jack 2, and the declarer needs 61 of these 120 points, with the skat. Null has no "
        "trumps, ranks A K Q J 10 9 8 7, and is lost by taking a trick. The dealer's left leads. "
        "Follow suit if you can.",
        "Diamonds are worth 9, hearts 10, spades 11, clubs 12 and grand 24, times a count: the run "
        "of top trumps that the declarer has or lacks, 1 for the game, and 1 each for a hand game, "
        "schneider (a side has 30 points or fewer) and schwarz (it has no trick). In a hand game, "
        "to announce those or to play with open cards (ouvert) adds more, and must be made good. "
        "Null is worth 23, or 35 as a hand game, 46 ouvert and 59 as both.",
        f"{score} A game that is worth less than the bid is lost.",
    ]


def ending(rules: Skat) -> str:
    """Deals that are passed in count toward ``deals``, but not toward ``hands``."""
    limits = [f"after deal {rules.deals}"] * (rules.deals is not None)
    limits += [f"after scored hand {rules.hands}"] * (rules.hands is not None)
    return f"Play ends {', or '.join(limits) or 'when the players choose'}. The highest score wins."
