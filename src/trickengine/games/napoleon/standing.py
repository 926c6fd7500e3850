"""What a table shows of a Napoleon hand: the scoring cards against the bid, and special cards."""

from typing import TYPE_CHECKING

from trickengine import Card, Rank, Suit
from trickengine.cards import JOKER
from trickengine.engine import Tally
from trickengine.games.napoleon.facts import NapoleonFacts
from trickengine.games.napoleon.play import JOKER_HUNTER, MIGHTY, YOROMEKI
from trickengine.games.napoleon.sides import SCORING_CARDS

if TYPE_CHECKING:
    from trickengine.games.napoleon.rules import Napoleon

UNIT = "scoring cards"


def tallies(
    rules: "Napoleon", facts: NapoleonFacts, sides: tuple[tuple[int, ...], ...] | None
) -> list[Tally]:
    """Both sides, or while the partner is a secret only what Napoleon has taken."""
    if facts.napoleon is None or facts.bid is None:
        return []
    ours, theirs = sides or ((facts.napoleon,), ())
    taken, lost = (sum(len(facts.captured[seat]) for seat in side) for side in (ours, theirs))
    napoleons = Tally(ours, taken, UNIT, at_least=facts.bid.number)
    if not theirs:
        return [napoleons]
    if rules.discards_to == "opponents":
        lost += len(facts.discarded)
    to_defeat = len(SCORING_CARDS) - facts.bid.number + 1
    return [napoleons, Tally(theirs, lost, UNIT, at_least=to_defeat)]


def titles(rules: "Napoleon", facts: NapoleonFacts, trump: Suit | None) -> dict[Card, str]:
    """The cards that have a power under these rules, and the one that was called."""
    named = {MIGHTY: "the mighty", JOKER: "the joker"}
    if trump is not None:
        named[Card(Rank.JACK, trump)] = "the jack of trumps"
        named[Card(Rank.JACK, trump.same_colour)] = "the other jack"
    if rules.yoromeki:
        named[YOROMEKI] = "the yoromeki"
    if rules.joker_hunter:
        named[JOKER_HUNTER] = "the joker hunter"
    if facts.called is not None:
        named.setdefault(facts.called, "the called card")
    return named
