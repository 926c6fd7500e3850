"""The secret partner, the scoring cards and the stakes."""

from __future__ import annotations

from typing import Final

from trickengine import Card, CardSet
from trickengine.cards import pack
from trickengine.engine import HandOver, Table
from trickengine.games.napoleon.events import NapoleonFacts, PartnerRevealed

SCORING_CARDS: Final = pack(10)


def choose_sides(table: Table, napoleon: int, called: Card) -> Table:
    """The holder of the called card joins Napoleon, and tells nobody."""
    others = [seat for seat in range(table.players) if seat != napoleon]
    partners = [seat for seat in others if called in table.hand(seat)]
    opponents = [seat for seat in others if seat not in partners]
    table = table.with_sides(((napoleon, *partners), tuple(opponents)), public=False)
    return table.with_facts(NapoleonFacts(table.facts.bid, napoleon, napoleon, called))


def napoleons_side(table: Table) -> tuple[int, ...]:
    """Napoleon, and then the partner if there is one."""
    assert table.sides is not None
    return table.sides[0]


def reveal_sides(table: Table) -> Table:
    """Make the sides public, unless they already are."""
    if table.sides is None or table.sides_are_public:
        return table
    side = napoleons_side(table)
    event = PartnerRevealed(side[0], side[1] if len(side) > 1 else None)
    return table.with_sides(table.sides, public=True).announce(event)


def face_up_discards(table: Table) -> CardSet:
    """The scoring cards that Napoleon discarded."""
    napoleon: int | None = table.facts.napoleon
    return CardSet() if napoleon is None else table.aside(napoleon) & SCORING_CARDS


def public_facts(table: Table) -> NapoleonFacts:
    """The table's facts, with those that follow from the cards."""
    if table.facts is None:
        return NapoleonFacts(captured=(CardSet(),) * table.players)
    facts: NapoleonFacts = table.facts
    discarded = face_up_discards(table)
    captured = [table.won(seat) & SCORING_CARDS for seat in range(table.players)]
    taker: int | None = None
    if table.rules.discards_to == "napoleon":
        taker = facts.napoleon
    elif table.rules.discards_to == "first_trick" and table.tricks:
        taker = table.tricks[0].winner
    if taker is not None:
        captured[taker] |= discarded
    side = napoleons_side(table) if table.sides is not None and table.sides_are_public else ()
    partner = side[1] if len(side) > 1 else None
    return NapoleonFacts(
        facts.bid, facts.bidder, facts.napoleon, facts.called, partner, discarded, tuple(captured)
    )


def settle(table: Table, taken: int) -> HandOver:
    """Pay the stakes, given how many scoring cards Napoleon's side took."""
    bid: int = table.facts.bid.number
    took_too_many = taken == 20 and bid < 20 and table.rules.all_twenty == "loses"
    won = taken >= bid and not took_too_many
    stake: int = table.rules.stake * (2 if bid == 20 else 1) * (1 if won else -1)
    side = napoleons_side(table)
    points = [stake if seat in side else -stake for seat in range(table.players)]
    # Napoleon gets whatever the opponents pay beyond the partner's share.
    points[side[0]] -= sum(points)
    outcome = "made" if won else "all_twenty" if took_too_many else "defeated"
    return HandOver(table, points, outcome)
