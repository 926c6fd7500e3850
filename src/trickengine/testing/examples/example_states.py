"""From action text to a state, for example tests."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TypeVar, cast

from trickengine.engine import Facts, Rules, State
from trickengine.engine.errors import TrickEngineError, quote
from trickengine.engine.game.protocols import Game
from trickengine.testing.examples.deal_for_script import Aim, ScriptEntry
from trickengine.testing.generators.random_play import Player
from trickengine.testing.generators.wildcards import Cards
from trickengine.testing.outcomes.search import hand_with_outcome

S = TypeVar("S", bound=State)


def state_after(
    rules: Game[S],
    *actions: ScriptEntry,
    outcome: str | None = None,
    hands: Mapping[int, Cards] | None = None,
    lacks: Mapping[int, Cards] | None = None,
    undealt: Cards | None = None,
    dealer: int | None = None,
    scores: Sequence[int] | None = None,
    hands_scored: int = 0,
    carried: Facts | None = None,
    seed: int | str = 0,
) -> S:
    """The state after a deal and some actions. It needs no Hypothesis.

    ``hands`` gives some of the cards that a seat is dealt, ``lacks`` some that it is not, and
    ``undealt`` the first undealt cards. The deal also gives each seat the cards that it uses in
    the actions, and none that would forbid them. The seed settles the rest. The last seat deals
    unless ``dealer`` is given, and an action may be a whole ``deal``, or a ruling as an object.
    Where several seats choose at once, ``(seat, action)`` says which of them acts.

    Cards and actions may hold wildcards, as in ``?H`` or ``discard *``. The action ``...`` stands
    for any actions until the verb of the next one is on offer. If no deal is found, an
    ``IllegalActionError`` says why. In a hand where these choose a card to discard, give or play,
    each card that the request does not settle is assumed, as in a ``Record``.

    With ``outcome``, one of ``rules.possible_outcomes()``, the hand is played on to an end of that
    kind. If none is found, a ``TrickEngineError`` says so.
    """
    game = checked(rules)
    if actions and actions[-1] is ... and outcome is None:
        raise TrickEngineError("An example must end with an action: '...' leaves it open.")
    dealer = game.players - 1 if dealer is None else dealer
    start = game.new_game(seed, dealer, scores, hands_scored, carried=carried)
    aim = Aim(start, actions, hands, lacks, undealt)
    if outcome is not None:
        return cast(S, hand_with_outcome(aim, outcome, Player(seed))[-1])
    return cast(S, aim.example(Player(seed)))


def checked(rules: object) -> Rules:
    """The argument, which must be a game with its options."""
    if isinstance(rules, Rules):
        return rules
    if isinstance(rules, type) and issubclass(rules, Rules):
        raise TrickEngineError(f"Give rules with their options, such as {rules.__name__}().")
    raise TrickEngineError(f"{quote(rules)} is not the rules of a game.")
