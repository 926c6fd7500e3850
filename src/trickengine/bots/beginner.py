"""The easy bot: the basic one, with the slips of a player who is new to the game."""

from itertools import groupby
from random import Random
from typing import Any, ClassVar

import attrs

from trickengine.bots.seats import bot_seed, chance
from trickengine.bots.simple import BasicBot
from trickengine.cards import Card, CardSet
from trickengine.engine import Action, Bot, Deal, Play, View
from trickengine.engine.errors import IllegalActionError
from trickengine.primitives import Ranking

# How often it misjudges its hand before the play, and plays a card with no thought for the others.
_MISJUDGES = 0.9
_IS_HASTY = 0.9


@attrs.frozen
class EasyBot:
    """See ``easy``."""

    name: ClassVar[str] = "easy"
    seed: str

    def __call__(self, view: View, /) -> Any:
        sound = BasicBot()(view)
        if view.seat not in view.waiting_for or sound in view.out_of_turn:
            return sound
        view, rng = view.in_turn(), chance(self.seed, view)
        legal = view.legal_actions()
        if len(legal) == 1:
            return sound
        slip: Any
        if isinstance(sound, Play):
            slip = _hasty_play(view) if rng.random() < _IS_HASTY else sound
        else:
            slip = _misjudged(view, rng) if rng.random() < _MISJUDGES else sound
        return _timid(view, slip if slip in legal else sound)


def easy(seed: int | str | None = None) -> Bot[Any]:
    """A bot that plays like a beginner, in any game that has a ``basic`` bot.

    It often bids as if one of its cards were another, does not dare to go alone, and plays to the
    trick in front of it with no plan. The same seed and the same view always give the same action.
    """
    return EasyBot(bot_seed(seed))


def _misjudged(view: View, rng: Random) -> Action | None:
    """What the basic bot would do if one of the cards were another, which the seat has not seen."""
    state = start = view.sample(rng)
    while start.previous is not None:
        start = start.previous
    (_, deal), *since = state.history
    assert isinstance(deal, Deal) and view.seat is not None
    # Nobody overlooks an ace, or whatever else heads a suit.
    order = view.rules.ranking_for(view.trump, view.facts).sort(view.rules.pack)
    tops = [next(cards) for _, cards in groupby(order, view.suit_of)]
    dealt, unseen = (deal.hands[view.seat] & view.hand) - tops, view.cards_out
    if not (dealt and unseen):
        return None
    one, other = rng.choice([*dealt]), rng.choice([*unseen])
    swap = {one: other, other: one}
    hands = tuple(CardSet([swap.get(card, card) for card in hand]) for hand in deal.hands)
    try:
        state = start.apply(Deal(hands, tuple(swap.get(card, card) for card in deal.undealt)))
        for seat, action in since:
            state = state.apply(action, seat=seat)
    except IllegalActionError:
        return None
    return BasicBot()(state.view(view.seat)) if view.seat in state.waiting_for else None


def _timid(view: View, action: Action) -> Action:
    """The plain form of a bold bid, such as going alone, if there is one."""
    terms = view.rules.bid_terms(action)
    if terms is None or not terms.is_bold:
        return action
    plain = attrs.evolve(terms, is_bold=False)
    return next((a for a in view.legal_actions() if view.rules.bid_terms(a) == plain), action)


def _hasty_play(view: View) -> Play | None:
    """Lead high, and follow high or trump to take any trick, even a partner's. Else play low."""
    ranking, trick = view.rules.ranking_for(view.trump, view.facts), view.trick
    if not isinstance(ranking, Ranking) or trick is None:
        return None
    data = ranking.data

    def power(card: Card) -> int:
        return data.strengths[data.groups[card.index]][card.index]

    plays = {each.card: each for each in view.legal_actions() if isinstance(each, Play)}
    cards = sorted(plays, key=power)
    goals = view.rules.goals_for(view.table())
    if view.rules.lowest_score_wins or any(g.is_to_lose for g in goals if view.seat in g.seats):
        return plays[cards[0]]
    if not trick.cards:
        return plays[cards[-1]]
    led = data.strengths[data.groups[trick.cards[0].index]]
    best = max(led[card.index] for card in trick.cards)
    winners = [card for card in cards if led[card.index] > best]
    is_following = winners and data.groups[winners[0].index] == data.groups[trick.cards[0].index]
    return plays[winners[-1] if is_following else (winners or cards)[0]]
