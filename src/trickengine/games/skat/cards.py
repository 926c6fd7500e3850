"""The 32 cards: how they rank in each game, and what they count."""

from collections.abc import Iterable
from typing import Final

from trickengine import Card, Rank
from trickengine.cards import pack
from trickengine.games.skat.actions import TRUMP_SUITS, Game
from trickengine.primitives import Ranking

PACK: Final = pack(7)
JACKS: Final = [Card(jack) for jack in ("JC", "JS", "JH", "JD")]

RANKINGS: Final[dict[Game, Ranking]] = {
    game: Ranking(order="A K Q J T 9 8 7")
    if game == "null"
    else Ranking(trump, highest=JACKS, as_trumps=JACKS, order="A T K Q 9 8 7")
    for game, trump in TRUMP_SUITS.items()
}
TRUMPS: Final = {game: ranking.sort(ranking.trumps & PACK) for game, ranking in RANKINGS.items()}
"""The trumps of each game, from the top."""

_RANK_POINTS: Final[dict[Rank | None, int]] = {
    Rank.ACE: 11,
    Rank.TEN: 10,
    Rank.KING: 4,
    Rank.QUEEN: 3,
    Rank.JACK: 2,
}
POINTS: Final = {card: _RANK_POINTS.get(card.rank, 0) for card in PACK}
ALL_POINTS: Final = 120


def points_in(cards: Iterable[Card]) -> int:
    """What these cards count together."""
    return sum(POINTS[card] for card in cards)
