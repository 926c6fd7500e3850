"""States for example tests, from a partial deal and action text."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any, TypeVar, cast

from trickengine.cards import Card, CardSet
from trickengine.engine import Action, Deal, End, Rules, State
from trickengine.engine.errors import IllegalActionError
from trickengine.engine.protocols import Game

S = TypeVar("S", bound=State)


def state_after(
    rules: Game[S],
    *actions: Action | str,
    hands: Mapping[int, str] | None = None,
    undealt: str | None = None,
    dealer: int | None = None,
    scores: Sequence[int] | None = None,
    hands_scored: int = 0,
    seed: int | str = 0,
) -> S:
    """The state after a deal and some actions. By default the last seat deals."""
    game = cast(Rules, rules)
    dealer = game.players - 1 if dealer is None else dealer
    state: State = game.new_game(seed, dealer, scores, hands_scored)
    script: list[Any] = [game.parse_action(cast(str, action)) for action in actions]
    if not script or not isinstance(script[0], Deal):
        state = state.apply(_filled(state, hands or {}, undealt or ""))
    for action in script:
        if state.phase == "dealing" and not isinstance(action, Deal | End):
            state = state.deal()
        state = state.apply(action)
    return cast(S, state)


def _filled(state: State, hands: Mapping[int, str], undealt: str) -> Deal:
    shuffle = state.legal_actions()[0]
    held = [CardSet(hands.get(seat)) for seat in range(state.rules.players)]
    top = [Card(text) for text in undealt.split()]
    fixed = CardSet(top).__or__([card for hand in held for card in hand])
    order = [card for hand in (*shuffle.hands, shuffle.undealt) for card in hand]
    rest = [card for card in order if card not in fixed]
    for seat, hand in enumerate(held):
        room = len(shuffle.hands[seat]) - len(hand)
        if room < 0:
            raise IllegalActionError("invalid_deal", f"Seat {seat} is given too many cards.")
        held[seat], rest = hand | rest[:room], rest[room:]
    return Deal(tuple(held), (*top, *rest))
