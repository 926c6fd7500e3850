"""Random play that reaches the corners of a game."""

from __future__ import annotations

from bisect import bisect
from collections.abc import Iterator, Sequence
from itertools import accumulate, product
from random import Random

from trickengine.engine import Action, Bot, Deal, OpenBid, Pass, State
from trickengine.engine.errors import TrickEngineError
from trickengine.engine.hand.deals import hand_sizes
from trickengine.engine.values.actions import cards_named
from trickengine.fitting.demands import deal_from
from trickengine.testing.generators.replays import Entry, actions_for, interruptions, take

MOST_ACTIONS = 1000
"""A hand that takes more actions than this is taken to be endless."""

TEMPERS = tuple(product((1, 3, 10), (0, 2)))
"""How much likelier a pass is than any other verb, and how steeply low bids are preferred."""

# A longer list of things to say, such as every bid, is taken to run from low to high.
_LADDER = 8
# How often some seat takes a chance to act out of turn.
_EAGERNESS = 0.25


class Player:
    """Chooses for every seat in one hand.

    Uniform choice seldom passes, so it drives an auction to the top and hardly sees a second
    round. This weighs verbs instead, in one of several ``TEMPERS``. Each choice takes one byte,
    from ``choices`` and then from the seed. Zero is the last action listed, which is the quickest
    way out of an auction. Given a ``bot``, that makes the moves instead. One that has a bot or
    ``is_quiet`` never acts out of turn.
    """

    def __init__(
        self,
        seed: object,
        temper: int | None = None,
        choices: bytes = b"",
        *,
        bot: Bot | None = None,
        is_quiet: bool = False,
    ) -> None:
        self.rng = Random(f"player {seed}")
        drawn = self.rng.randrange(len(TEMPERS))
        self._patience, self._modesty = TEMPERS[drawn if temper is None else temper]
        self._choices = iter(choices)
        self._bot = bot
        self._is_quiet = is_quiet or bot is not None

    def choose(self, actions: Sequence[Action], byte: int | None = None) -> Action:
        """One of these actions."""
        if byte is None:
            byte = next(self._choices, None)
        share = self.rng.random() if byte is None else byte / 256
        by_verb: dict[str, list[Action]] = {}
        # Open bids have no top, so they are no way out.
        for action in sorted(actions, key=lambda action: not isinstance(action, OpenBid)):
            by_verb.setdefault(action.verb, []).append(action)
        ordered = [action for alike in by_verb.values() for action in alike][::-1]
        weights = [weight for alike in by_verb.values() for weight in self._weigh(alike)][::-1]
        totals = list(accumulate(weights))
        return ordered[bisect(totals, share * totals[-1], hi=len(totals) - 1)]

    def interruption(self, state: State) -> Entry | None:
        """Now and then, a seat that may act out of turn, and its action."""
        optional = [] if self._is_quiet else interruptions(state)
        return self.rng.choice(optional) if optional and self.rng.random() < _EAGERNESS else None

    def move(self, state: State, byte: int | None = None) -> Entry:
        """One of the seats that may act, and one of its actions."""
        if entry := self.interruption(state):
            return entry
        seats = state.waiting_for
        seat = self.rng.choice(seats) if len(seats) > 1 else state.turn
        if self._bot is not None:
            return seat, self._bot(state.view(seat))
        return seat, self.choose(actions_for(state, seat), byte)

    def deal(self, state: State) -> Deal:
        """A shuffle that gives the same hands, counted from the dealer, whoever deals."""
        rules = state.rules
        cards = list(rules.pack)
        self.rng.shuffle(cards)
        deal = deal_from(cards, hand_sizes(rules, state.hands_scored, rules.players - 1))
        cut = rules.players - 1 - state.dealer
        return Deal(deal.hands[cut:] + deal.hands[:cut], deal.undealt)

    def rest_of_hand(self, state: State) -> Iterator[State]:
        """This state, and each that follows until the hand is over."""
        for _ in range(MOST_ACTIONS):
            yield state
            if state.turn is None:
                return
            if not state.legal_actions():
                raise TrickEngineError(f"Seat {state.turn} has no legal action in {state!r}.")
            state = take(state, *self.move(state))
        raise TrickEngineError(f"A hand is still not over after {MOST_ACTIONS} actions.")

    def next_hand(self, state: State) -> list[State]:
        """Every state of one more hand, from its deal on."""
        return list(self.rest_of_hand(state.apply(self.deal(state))))

    def _weigh(self, alike: list[Action]) -> list[float]:
        total = self._patience if isinstance(alike[0], Pass) else 1
        if not self._modesty or len(alike) <= _LADDER or cards_named(alike[0]):
            return [total / len(alike)] * len(alike)
        weights = [1 / rung**self._modesty for rung in range(1, len(alike) + 1)]
        scale = total / sum(weights)
        return [weight * scale for weight in weights]
