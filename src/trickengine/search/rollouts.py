"""Rollouts: quick play to the end of a hand, in which each seat sees only its own cards.

The phases say what is legal and who wins. The ranking, the cards' worth and the goals only steer
the choice, so a game with unusual hooks is played less well here, but never wrongly.
"""

from __future__ import annotations

from typing import Any, Final, final

from trickengine.cards.card import Card
from trickengine.engine.hand.phase import THE_TABLE, Phase
from trickengine.engine.values.actions import Action, Discard, Play
from trickengine.primitives.kernel import Kernel
from trickengine.primitives.trick_play import TrickPlay
from trickengine.search.card_tables import CardTables
from trickengine.search.features import CardChoice
from trickengine.search.network import NO_SUMS, Network, score
from trickengine.search.onlooker import Aim, Onlooker


@final
class RolloutPolicy:
    """Seats that play the card that scores most. One serves any hands of one game.

    There is one of the ``networks`` for each kind of choice.
    """

    def __init__(self, networks: list[Network]) -> None:
        self._networks: Final = networks
        self._tables: Final[dict[object, CardTables]] = {}
        self._kernel: Kernel | None = None
        self._aims: list[Aim] = []

    def finish(self, phase: Phase, declarer: int) -> Phase:
        """The end of the hand. A choice of anything but a card is left at the first action."""
        onlooker: Onlooker | None = None
        while phase.turn != THE_TABLE:
            if not isinstance(phase, TrickPlay):
                phase, onlooker = phase.after(phase.legal[0]), None
            elif len(phase.legal) == 1:
                phase = phase.after(phase.legal[0])
            else:
                if onlooker is None:
                    onlooker = self.onlooker(phase, declarer)
                phase = phase.after(self.choose(phase, onlooker))
        return phase

    def onlooker(self, phase: TrickPlay, declarer: int) -> Onlooker:
        """An onlooker for one line of play from here."""
        kernel = phase.kernel
        if kernel is not self._kernel:
            self._kernel = kernel
            self._aims = [Aim(phase, seat) for seat in range(phase.table.players)]
        key = (type(kernel.rules), kernel.ranks)
        if key not in self._tables:
            self._tables[key] = CardTables(phase)
        return Onlooker(phase, self._tables[key], self._aims, declarer)

    def choose(self, phase: TrickPlay, onlooker: Onlooker) -> Action:
        """The card to play."""
        scores = self.scores(phase, onlooker)
        return plays(phase)[scores.index(max(scores))]

    def scores(self, phase: TrickPlay, onlooker: Onlooker) -> list[int]:
        """A score for each of the ``plays``."""
        choice = CardChoice(phase, onlooker)
        network, situation = self._networks[choice.kind()], choice.situation()
        shared = with_suit = network.add(NO_SUMS, 0, situation)
        scores, suit, count = [], -1, 0
        for action in plays(phase):
            card = onlooker.cards.by_index[card_index(action)]
            if card.home != suit:
                traits = choice.suit_traits(card)
                suit, count = card.home, len(situation) + len(traits)
                with_suit = network.add(shared, len(situation), traits)
            scores.append(score(network.add(with_suit, count, choice.card_traits(card))))
        return scores


def plays(phase: TrickPlay) -> tuple[Action, ...]:
    """The legal plays, face up if they can be. Features cannot judge a game's other actions."""
    if phase.kernel.hooks.offer_more:
        face_up = tuple([action for action in phase.legal if isinstance(action, Play)])
        return face_up or tuple([action for action in phase.legal if isinstance(action, Discard)])
    return phase.legal


def card_index(action: Any) -> int:
    """The index of the card that an action plays."""
    card: Card = action.card
    return card.index
