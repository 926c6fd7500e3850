"""Some of the actions that a state refuses, one for each rule that is found to be broken."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Container
from random import Random
from typing import NamedTuple

from trickengine.cards import Suit
from trickengine.engine import Action, Deal, Play, State
from trickengine.engine.errors import IllegalActionError
from trickengine.primitives.trick_play import TrickPlay
from trickengine.testing.generators.replays import actions_for, card_owner
from trickengine.testing.generators.unlisted_actions import unlisted_actions
from trickengine.testing.vectors.tags import kind_of

_THOROUGH_VISITS = 3
_NEAR_MISSES = 16
_WILD_MISSES = 2


class Refused(NamedTuple):
    """An attempt, and the code of the rule that it breaks."""

    seat: int
    action: str
    code: str


class Prober:
    """Tries actions on states: all that it knows in a new situation, and else a few."""

    def __init__(self) -> None:
        self._visits: Counter[object] = Counter()
        self._examples: defaultdict[object, dict[str, Action]] = defaultdict(dict)

    def refused(self, state: State, seat: int, rng: Random) -> list[Refused]:
        """Attempts by a seat that is to act, and perhaps one out of turn, by their codes."""
        legal = actions_for(state, seat)
        only_cards = all(isinstance(action, Play) and action.suit is None for action in legal)
        situation = state.phase, None if only_cards else frozenset(map(kind_of, legal))
        self._visits[situation] += 1
        is_new = self._visits[situation] <= _THOROUGH_VISITS

        wrong = _wrong_cards(state, seat)
        rng.shuffle(wrong)
        if is_new or not only_cards or rng.random() < 0.1:
            wrong += _wrong_actions(state, rng, is_new)
            # What broke a rule in this situation before may well break it again.
            wrong += self._examples[situation].values()
        attempts = [(seat, action) for action in wrong]
        others = [s for s in range(state.rules.players) if s not in state.waiting_for]
        if others and legal and rng.random() < 0.2:
            attempts.append((rng.choice(others), rng.choice(legal)))

        by_code: dict[str, Refused] = {}
        for actor, action in attempts:
            code = _code(state, actor, action)
            if code is not None and code not in by_code:
                by_code[code] = Refused(actor, str(action), code)
                self._examples[situation][code] = action
        return [by_code[code] for code in sorted(by_code)]


def has_new_duty(state: State, known: Container[str]) -> bool:
    """Whether a card can break a duty whose code is not known. It is cheap where none can."""
    phase = state.current_phase
    if not isinstance(phase, TrickPlay) or all(duty.code in known for duty in phase.duties()):
        return False
    codes = [_code(state, phase.turn, play) for play in _wrong_cards(state, phase.turn)]
    return any(code is not None and code not in known for code in codes)


def _wrong_cards(state: State, seat: int) -> list[Action]:
    """Plays from the hand that are not legal, and the joker with a suit."""
    if not isinstance(state.current_phase, TrickPlay):
        return []
    held = state.hand(card_owner(state, seat))
    suits = held.origin.suits
    named = Suit.HEARTS if Suit.HEARTS in suits else suits[0]
    plays = [*map(Play, held), *[Play(card, named) for card in held if card.suit is None]]
    legal = set(actions_for(state, seat))
    return [play for play in plays if play not in legal]


def _wrong_actions(state: State, rng: Random, is_thorough: bool) -> list[Action]:
    wrong: list[Action] = []
    # Another engine need not know the words of options that are off, which each release adds to.
    unused = [kind for kind, actions in state.rules.possible_actions().items() if not actions]
    for number, unlisted in enumerate(unlisted_actions(state)):
        group = [action for action in unlisted if type(action) not in (Deal, *unused)]
        if group:
            most = len(group) if is_thorough else _WILD_MISSES if number else _NEAR_MISSES
            wrong += rng.sample(group, min(most, len(group)))
    return wrong


def _code(state: State, seat: int, action: Action) -> str | None:
    error = state.why_not(action, seat=seat)
    return error.code if isinstance(error, IllegalActionError) else None
