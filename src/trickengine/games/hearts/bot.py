"""Hearts by rules of thumb: get rid of danger, duck tricks, smoke out the queen, stop a moon."""

from trickengine import Rules
from trickengine.engine import Bot, Give, Play, Reason, Sentence
from trickengine.games.hearts.contract import HeartsView
from trickengine.games.hearts.events import HeartsAction, HeartsEvent
from trickengine.games.hearts.facts import HeartsFacts
from trickengine.games.hearts.judgement import Judgement
from trickengine.games.hearts.play import QUEEN_OF_SPADES
from trickengine.games.hearts.tactics import Tactics


class HeartsStrategy(Rules[HeartsAction, HeartsEvent, HeartsFacts]):
    __slots__ = ()

    def basic_bot(self) -> Bot[HeartsAction]:
        return choose

    def reason_for(self, view: HeartsView, action: HeartsAction) -> Reason | None:
        if action != Give(QUEEN_OF_SPADES):
            return None
        cost = view.rules.trick_rules(view.rules).card_worths(view)[QUEEN_OF_SPADES]
        words = "{} counts {} points to whoever wins it in a trick."
        return Reason("passes_queen", Sentence(words, QUEEN_OF_SPADES, cost))


def choose(view: HeartsView) -> HeartsAction:
    """The action for the view's seat."""
    legal = view.legal_actions()
    if len(legal) == 1:
        return legal[0]
    options = {action.card: action for action in legal if isinstance(action, (Give, Play))}
    if view.trick is None:
        return options[Judgement(view).most_dangerous()]
    return options[Tactics(view, view.trick, options).card()]
