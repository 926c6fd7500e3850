"""The search for the shortest game that breaks a law."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice

from trickengine.engine import State
from trickengine.testing.generators.random_play import MOST_ACTIONS, Player
from trickengine.testing.generators.replays import Entry, first_state, hand_so_far, hand_start, take
from trickengine.testing.generators.twins import Revealed
from trickengine.testing.laws import LAWS, BrokenLawError, first_breach
from trickengine.testing.shrinking.cuts import CUTS, Cut
from trickengine.testing.shrinking.shorter_games import Shortener

# Each stage of the search checks this many states, or fewer for a law that is dear to check.
_MOST_TRIALS = 250
_FEWEST_TRIALS = 30
_FRESH_GAMES = 60


def shortest(broken: BrokenLawError, revealed: Revealed | None) -> BrokenLawError:
    """The same fault, under the most basic law that it breaks, in as few actions as were found."""
    place = [law.name for law in LAWS].index(broken.law)
    for state in hand_so_far(broken.state, 2):
        broken = first_breach(LAWS[:place], state, revealed, thorough=True) or broken
    search = _Search(broken, revealed)
    search.drop_earlier_hands()
    search.try_fresh_games()
    search.cut_parts()
    return search.best


class _Search:
    def __init__(self, broken: BrokenLawError, revealed: Revealed | None) -> None:
        self.best = broken
        self._laws = [law for law in LAWS if law.name == broken.law]
        self._revealed = revealed
        self._trials = max(_FEWEST_TRIALS, round(_MOST_TRIALS * self._laws[0].share))
        # The first stage must be able to reach the end of the longest hand.
        self._trials_left = MOST_ACTIONS

    def drop_earlier_hands(self) -> None:
        """The latest hand alone: in a new game, or else with the scores that it had."""
        state = self.best.state
        actions = state.history[state.step - len(hand_so_far(state)) :]
        taken_up = hand_start(state, "0")
        for start in (state.rules.new_game("0", taken_up.dealer), taken_up):
            if self._improves(_following(start, actions), state.step + 1):
                return

    def try_fresh_games(self) -> None:
        """Other deals and choices, starting with those that make the quickest hand."""
        self._trials_left = self._trials
        rules = self.best.state.rules
        for number in range(_FRESH_GAMES):
            player = Player(number, choices=b"" if number % 2 else bytes(MOST_ACTIONS))
            start = rules.new_game("0", rules.players - 1)
            self._improves(_one_hand(start, player), self.best.state.step)

    def cut_parts(self) -> None:
        """Shorten the auction and leave out tricks, with the cards dealt again to suit."""
        self._trials_left = self._trials
        state = self.best.state
        shortener = Shortener(state, first_state(state))
        made: list[Cut] = []
        for cut in CUTS:
            with suppress(Exception):
                shorter = shortener.without([*made, cut])
                if shorter is None or shorter == self.best.state:
                    continue
                if shorter.step <= self.best.state.step and self._improves([shorter], 1):
                    made.append(cut)

    def _improves(self, states: Iterable[State], stop: int) -> bool:
        """Keep the first of a game's states, before this step, that breaks the law."""
        for state in islice(states, stop):
            if self._trials_left <= 0:
                break
            self._trials_left -= 1
            broken = first_breach(self._laws, state, self._revealed, thorough=True)
            if broken is not None:
                self.best = broken
                return True
        return False


def _following(state: State, history: Iterable[Entry]) -> Iterator[State]:
    """Each state in turn, as far as a game that is known to be broken lets the actions go."""
    yield state
    for seat, action in history:
        try:
            state = take(state, seat, action)
        except Exception:
            return
        yield state


def _one_hand(start: State, player: Player) -> Iterator[State]:
    yield start
    try:
        yield from player.rest_of_hand(start.apply(player.deal(start)))
    except Exception:
        return
