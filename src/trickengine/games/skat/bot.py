"""Skat by the advice that beginners are given."""

from trickengine import Rules
from trickengine.engine import Bot, Discard, Pass, Play, Reason, Sentence
from trickengine.games.skat.actions import Bid, Declare, Hold, Pickup, SkatAction
from trickengine.games.skat.cards import POINTS, RANKINGS
from trickengine.games.skat.contract import SkatView
from trickengine.games.skat.events import SkatEvent
from trickengine.games.skat.facts import SkatFacts
from trickengine.games.skat.judgement import (
    best_game,
    discards,
    highest_bid,
    null_risks,
    spare_card,
)
from trickengine.games.skat.play import SkatTricks
from trickengine.games.skat.tactics import Tactics


class SkatStrategy(Rules[SkatAction, SkatEvent, SkatFacts]):
    __slots__ = ()

    def basic_bot(self) -> Bot[SkatAction]:
        return choose

    def reason_for(self, view: SkatView, action: SkatAction) -> Reason | None:
        return reason_for(view, action)


def choose(view: SkatView) -> SkatAction:
    """The action for the seat whose turn it is."""
    legal = view.legal_actions()
    if len(legal) == 1:
        return legal[0]
    if view.trick is not None:
        plays = {action.card: action for action in legal if isinstance(action, Play)}
        return plays[Tactics(view, view.trick, plays).card()]
    if view.phase == "bidding":
        return bid(view)
    if Pickup() in legal:
        return Pickup()
    game = best_game(view.hand, view.hand | discards(view), view.facts.bid)
    if view.phase == "discarding":
        return Discard(spare_card(view.hand, game))
    cannot_lose = game == "null" and not null_risks(view.hand)
    return Declare(game, "ouvert" if cannot_lose else None)


def bid(view: SkatView) -> SkatAction:
    """Go up one step at a time, as far as the best game that the hand can play."""
    limit, cheapest = highest_bid(view.hand), view.legal_actions()[1]
    if isinstance(cheapest, Bid):
        return cheapest if cheapest.value <= limit else Pass()
    return Hold() if view.facts.bid <= limit else Pass()


def reason_for(view: SkatView, action: SkatAction) -> Reason | None:
    """What a hand offers to a game. The general reasons serve for the play."""
    hand = view.hand
    if isinstance(action, Play) or view.rules.trick_rules is not SkatTricks:
        return None
    if isinstance(action, Discard):
        words = "{} puts {} card points in the skat, which counts for you unless you play null."
        points = POINTS[action.card]
        return Reason("banks_points", Sentence(words, action.card, points)) if points else None
    if isinstance(action, Pickup):
        return Reason("takes_skat", Sentence("You see two more cards, and may discard any two."))
    if isinstance(action, Declare) and action.game == "null":
        words = "Null needs low cards, and {} of yours are below the ten."
        return Reason("low_cards", Sentence(words, len(hand.of_rank(7, 8, 9))))
    jacks, aces = len(hand.of_rank("J")), len(hand.of_rank("A"))
    if isinstance(action, Declare):
        trumps = len(hand & RANKINGS[action.game].trumps)
        words = "You hold {} of this game's trumps, with {} of the jacks, and {} of the aces."
        return Reason("game_trumps", Sentence(words, trumps, jacks, aces))
    words = "You hold {} of the jacks and {} of the aces."
    return Reason("jacks_and_aces", Sentence(words, jacks, aces))
