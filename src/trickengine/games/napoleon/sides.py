"""The secret partner, the scoring cards and the stakes."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from trickengine import Card, CardSet
from trickengine.cards import pack
from trickengine.engine import HandOver
from trickengine.games.napoleon.events import PartnerRevealed
from trickengine.games.napoleon.facts import NapoleonFacts, NapoleonTable
from trickengine.primitives import paid_to

if TYPE_CHECKING:
    from trickengine.games.napoleon.play import NapoleonTricks
    from trickengine.games.napoleon.rules import Napoleon

SCORING_CARDS: Final = pack(10)


def tricks_of(table: NapoleonTable) -> NapoleonTricks:
    """The rules of play, with any house rule."""
    return table.rules.trick_rules(table.rules, table.trump)


def scoring(table: NapoleonTable, cards: CardSet) -> CardSet:
    """Those of the cards that are worth something."""
    if not cards:
        return cards
    tricks = tricks_of(table)
    return CardSet([card for card in cards if tricks.card_worth(table, card)])


def total_worth(table: NapoleonTable) -> int:
    """What all the scoring cards count together: 20, but for a house rule."""
    tricks = tricks_of(table)
    return sum([tricks.card_worth(table, card) for card in table.rules.pack])


def choose_sides(table: NapoleonTable, napoleon: int, called: Card) -> NapoleonTable:
    """The holder of the called card joins Napoleon, and tells nobody."""
    others = [seat for seat in range(table.players) if seat != napoleon]
    partners = [seat for seat in others if called in table.hand(seat)]
    opponents = [seat for seat in others if seat not in partners]
    table = table.with_sides(((napoleon, *partners), tuple(opponents)), public=False)
    return table.with_facts(NapoleonFacts(table.facts.bid, napoleon, napoleon, called))


def napoleon_of(table: NapoleonTable) -> int:
    """The seat that won the auction."""
    napoleon = table.facts.napoleon
    assert napoleon is not None
    return napoleon


def bid_of(table: NapoleonTable) -> int:
    """How many scoring cards Napoleon bid."""
    bid = table.facts.bid
    assert bid is not None
    return bid.number


def napoleons_side(table: NapoleonTable) -> tuple[int, ...]:
    """Napoleon, and then the partner if there is one."""
    assert table.sides is not None
    return table.sides[0]


def reveal_sides(table: NapoleonTable) -> NapoleonTable:
    """Make the sides public, unless they already are."""
    if table.sides is None or table.sides_are_public:
        return table
    side = napoleons_side(table)
    event = PartnerRevealed(side[0], side[1] if len(side) > 1 else None)
    return table.with_sides(table.sides, public=True).announce(event)


def face_up_discards(table: NapoleonTable) -> CardSet:
    """The scoring cards that Napoleon discarded."""
    return scoring(table, table.aside(napoleon_of(table)))


def public_facts(table: NapoleonTable, facts: NapoleonFacts) -> NapoleonFacts:
    """The table's facts, with those that follow from the cards."""
    if facts.napoleon is None:
        return NapoleonFacts(facts.bid, facts.bidder, captured=(CardSet(),) * table.players)
    aside, won = table.aside(facts.napoleon), [table.won(seat) for seat in range(table.players)]
    scoring_cards = scoring(table, sum(won, aside))
    discarded, captured = aside & scoring_cards, [cards & scoring_cards for cards in won]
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


def may_take_all(table: NapoleonTable) -> bool:
    """Whether Napoleon's side still wins if it takes every scoring card."""
    return bid_of(table) == 20 or table.rules.all_twenty == "wins"


def settle(table: NapoleonTable, taken: int) -> HandOver[Napoleon, NapoleonFacts]:
    """Pay the stakes, given how many scoring cards Napoleon's side took."""
    bid = bid_of(table)
    took_too_many = taken > bid and not may_take_all(table) and taken == total_worth(table)
    won = taken >= bid and not took_too_many
    stake = table.rules.stake * (2 if bid == 20 else 1) * (1 if won else -1)
    outcome = "made" if won else "all_twenty" if took_too_many else "defeated"
    return HandOver(table, paid_to(table, napoleons_side(table), stake), outcome)
