"""The laws that every game must keep, and the error that reports a broken one."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from random import Random

import attrs

from trickengine.engine import State
from trickengine.engine.errors import TrickEngineError
from trickengine.testing.examples.python_source import as_python
from trickengine.testing.generators.twins import Revealed
from trickengine.testing.laws import (
    cards,
    outcomes,
    play,
    round_trips,
    scores,
    seating,
    secrecy,
    tricks,
)
from trickengine.testing.laws.trials import Breach, Trial


class BrokenLawError(TrickEngineError, AssertionError):
    """A game breaks a law.

    ``law`` is its stable name, such as ``secrets_are_kept``; ``reason`` is what was found, and
    ``state`` where. The message ends with Python that builds that state.
    """

    def __init__(self, law: str, reason: str, state: State) -> None:
        super().__init__(law, reason, state)
        self.law = law
        self.reason = reason
        self.state = state

    def __str__(self) -> str:
        game = type(self.state.rules).__name__
        return f"{game} breaks the law {self.law}. {self.reason}\n\n{as_python(self.state)}"


@attrs.frozen
class Law:
    """A check of one state, and the ``share`` of ordinary states on which it is worth its cost."""

    check: Callable[[Trial], None]
    share: float

    @property
    def name(self) -> str:
        """The name that errors give."""
        return self.check.__name__


# One fault often breaks several laws. Each comes before those that rest on it.
LAWS = (
    Law(play.states_never_change, 1),
    Law(play.parts_fit, 0.05),
    Law(play.events_are_declared, 1),
    Law(play.facts_are_declared, 0.2),
    Law(round_trips.action_text_round_trips, 0.2),
    Law(play.listed_actions_apply, 1),
    Law(play.listed_actions_are_not_forbidden, 0.2),
    Law(play.nobody_waits_out_of_turn, 0.2),
    Law(play.unlisted_actions_are_refused, 0.1),
    Law(play.same_seed_same_game, 0.02),
    Law(seating.seating_changes_no_play, 0.05),
    Law(play.hands_end, 0.02),
    Law(play.open_bids_have_no_limit, 0.05),
    Law(cards.cards_are_conserved, 1),
    Law(cards.shown_cards_are_held, 0.05),
    Law(cards.no_cards_are_left_over, 1),
    Law(scores.scores_add_up, 0.1),
    Law(scores.winners_are_whole_sides, 1),
    Law(scores.winning_is_not_certain, 1),
    Law(outcomes.outcomes_are_listed, 1),
    Law(scores.carried_facts_are_kept, 1),
    Law(tricks.players_see_their_cards, 0.2),
    Law(tricks.hands_sort_as_they_play, 0.05),
    Law(tricks.face_down_cards_are_held, 1),
    Law(tricks.the_suit_led_is_followed, 1),
    Law(tricks.winnings_are_counted, 0.2),
    Law(tricks.goals_keep_their_promise, 0.02),
    Law(round_trips.logs_round_trip, 0.005),
    Law(round_trips.views_round_trip, 0.02),
    Law(round_trips.pickles_round_trip, 0.005),
    Law(secrecy.choices_at_once_are_sealed, 0.05),
    Law(secrecy.statements_match_the_rules, 1),
    Law(secrecy.secrets_are_kept, 0.04),
    Law(secrecy.speakers_stay_secret, 0.1),
    Law(round_trips.samples_fit_the_view, 0.02),
)


def first_breach(
    laws: Iterable[Law], state: State, revealed: Revealed | None, *, thorough: bool
) -> BrokenLawError | None:
    """The first of these laws that a state breaks. Any exception counts as a breach."""
    rng = Random(f"{state.seed} {state.step}")
    trial = Trial(state, rng, thorough, revealed)
    for law in laws:
        try:
            law.check(trial)
        except Exception as error:
            is_breach = isinstance(error, Breach)
            reason = str(error) if is_breach else f"{type(error).__name__}: {error}"
            broken = BrokenLawError(law.name, reason, state)
            broken.__cause__ = error.__cause__ if is_breach else error
            return broken
    return None
