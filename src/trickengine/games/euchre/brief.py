"""The rules of Euchre in brief, under the chosen options."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

import attrs

from trickengine.games.euchre.holdings import POOR_HANDS

if TYPE_CHECKING:
    from trickengine.games.euchre.rules import Euchre


def in_brief(rules: Euchre) -> list[str]:
    """The deal, making trump, the play and the score."""
    has_partners = rules.sides is not None
    company = "Four play, with partners opposite." if has_partners else "Three play."
    joker = ", and a joker" * rules.joker
    deal = (
        f"{company} Each gets five cards from a pack of {rules.lowest_rank} to ace{joker}, "
        "and one more is turned up."
    )
    return [
        deal,
        " ".join(_making_trump(rules)),
        " ".join(_going_alone(rules)) if has_partners else "",
        " ".join(_play(rules)),
        " ".join(_score(rules)),
    ]


def _making_trump(rules: Euchre) -> Iterator[str]:
    yield (
        "From the dealer's left, each may order that card up: its suit is then trump, and the "
        "dealer takes it and discards. If all pass, each may call another suit"
        + (", or no trump." if rules.no_trump else ".")
    )
    if rules.stick_the_dealer:
        yield "The dealer must call if nobody else has."
    else:
        yield "If all pass again, the deal moves on."
    if rules.sides is None:
        yield "Whoever makes trump is the maker, and plays against the other two."
    else:
        yield "Whoever makes trump is the maker."
    if rules.natural_trump:
        stuck = ", but for a dealer who could call no suit" * rules.stick_the_dealer
        yield f"A maker must hold a card with that suit printed on it{stuck}."
    if rules.joker and rules.joker_turned_up == "spades":
        yield "A turned-up joker offers spades."
    elif rules.joker:
        yield "If the joker is turned up, the dealer names trump before looking, and takes it."
    if rules.go_under:
        yield "In the first round, one player may swap three cards below the jack for undealt ones."
    if rules.poor_hand != "none":
        hand = POOR_HANDS[rules.poor_hand][1]
        yield f"In the first round, a player with {hand} may ask for a redeal."


def _going_alone(rules: Euchre) -> Iterator[str]:
    yield "The maker may go alone, and the partner then sits out."
    if rules.canadian_loner:
        yield "The dealer's partner may order the card up only alone."
    if rules.partners_best:
        yield "A lone maker gets a card from the partner, and gives one back."
    if rules.defend_alone:
        yield "A defender may take on a lone maker alone."


def _play(rules: Euchre) -> Iterator[str]:
    yield (
        "The jack of trumps, the right bower, is "
        + ("next to the joker, the highest trump." if rules.joker else "the highest trump.")
        + " Then comes the other jack of that colour, the left bower, which counts as a trump and "
        "not as its own suit. Otherwise aces are high."
    )
    if rules.no_trump:
        yield "No trump has no bowers."
    loner = ", or a lone maker's left" * (rules.loner_lead == "left_of_loner")
    yield (
        f"The dealer's left leads{loner}. Follow suit if you can. The highest trump wins the "
        "trick, or else the highest card of the suit led, and its player leads next."
    )


def _score(rules: Euchre) -> Iterator[str]:
    # A variant may have more facts, and score by them.
    together = attrs.evolve(rules.new_game(0).facts, maker=0)
    alone = attrs.evolve(together, alone=True)
    made, march = (rules.points_for_makers(tricks, together) for tricks in (3, 5))
    makers = "The maker scores" if rules.sides is None else "The makers score"
    defenders = "each defender scores" if rules.sides is None else "the defenders score"
    yield f"{makers} {made} for three or four tricks, and {march} for all five."
    yield f"With fewer it is a euchre, and {defenders} {rules.points_for_defenders(3, together)}."
    if rules.sides is None:
        return
    yield f"All five alone score {rules.points_for_makers(5, alone)}."
    if rules.alone_must_take_five:
        yield "A lone maker who misses a trick is euchred."
    if rules.points_for_defenders(3, alone) != rules.points_for_defenders(3, together):
        yield f"To euchre a lone maker scores {rules.points_for_defenders(3, alone)}."
    if rules.defend_alone:
        points = rules.points_for_defenders(3, attrs.evolve(alone, lone_defender=1))
        yield f"A lone defender's euchre scores {points}."
