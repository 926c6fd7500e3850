"""How the sides of a Skat hand stand, for all that the table knows."""

from trickengine.engine import Tally, Trick
from trickengine.games.skat.cards import ALL_POINTS, points_in
from trickengine.games.skat.facts import SkatFacts
from trickengine.games.skat.scoring import TRICKS
from trickengine.games.skat.values import announces, points_needed


def tallies(facts: SkatFacts, tricks: tuple[Trick, ...]) -> list[Tally]:
    """Card points, or tricks where they decide. The skat counts only once the hand is scored."""
    declarer, contract = facts.declarer, facts.contract
    if declarer is None or contract is None:
        return []
    won = [trick for trick in tricks if trick.winner == declarer]
    if contract.game == "null":
        return [Tally((declarer,), len(won), at_most=0)]
    if announces(contract, "schwarz"):
        return [Tally((declarer,), len(won), at_least=TRICKS)]
    if facts.card_points is None:
        taken = sum(points_in(trick.cards) for trick in won)
        lost = sum(points_in(trick.cards) for trick in tricks) - taken
    else:
        taken, lost = facts.card_points, ALL_POINTS - facts.card_points
    needed, defenders = points_needed(contract), tuple(s for s in range(3) if s != declarer)
    return [
        Tally((declarer,), taken, "card points", at_least=needed),
        Tally(defenders, lost, "card points", at_least=ALL_POINTS - needed + 1),
    ]
