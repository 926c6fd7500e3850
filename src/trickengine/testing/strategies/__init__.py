"""Hypothesis strategies for any game."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from random import Random
from typing import Any, TypeVar, cast

from hypothesis import strategies as st

from trickengine.cards import Card, pack
from trickengine.engine import Action, Deal, Facts, Rules, State
from trickengine.engine.errors import TrickEngineError, quote
from trickengine.engine.game.protocols import Game
from trickengine.engine.hand.deals import hand_sizes
from trickengine.testing.examples.deal_for_script import ScriptEntry
from trickengine.testing.examples.example_states import checked
from trickengine.testing.generators.deal_layout import DealRequest
from trickengine.testing.generators.random_options import free_options, nearest_valid
from trickengine.testing.generators.twins import (
    Pair,
    Revealed,
    exchanged,
    random_pairs,
    unseen_cards,
)
from trickengine.testing.generators.unlisted_actions import unlisted_actions
from trickengine.testing.generators.wildcards import Cards
from trickengine.testing.strategies.dice import BYTES, DICE, SEEDS, pick
from trickengine.testing.strategies.outcomes import allowing
from trickengine.testing.strategies.requests import Request, report
from trickengine.testing.strategies.shrinkable import Shrinkable

A = TypeVar("A", bound=Action)
R = TypeVar("R", bound=Rules)
S = TypeVar("S", bound=State)


def cards(rules: Rules | None = None) -> st.SearchStrategy[Card]:
    """The cards of a game's pack, or all 52 and the joker."""
    return st.sampled_from(sorted(set(pack(joker=True) if rules is None else checked(rules).pack)))


def variants(game: type[R], **fixed: Any) -> st.SearchStrategy[R]:
    """A game under random valid options, which shrink to the defaults.

    A keyword fixes an option, to a value or to a strategy. An unbounded number is drawn from
    near its default.
    """
    if not (isinstance(game, type) and issubclass(game, Rules)):
        raise TrickEngineError(f"variants takes the class of a game, not {quote(game)}.")
    free = free_options(game, fixed)
    given = {n: v if isinstance(v, st.SearchStrategy) else st.just(v) for n, v in fixed.items()}

    @st.composite
    def variant(draw: st.DrawFn) -> R:
        drawn = {
            name: pick(free[name], byte) for name, byte in zip(free, draw(BYTES), strict=False)
        }
        return cast(R, nearest_valid(game, drawn, {n: draw(v) for n, v in given.items()}))

    return variant()


def deals(
    rules: Rules,
    *,
    hands: Mapping[int, Cards] | None = None,
    lacks: Mapping[int, Cards] | None = None,
    undealt: Cards | None = None,
    hands_scored: int = 0,
    dealer: int = -1,
) -> st.SearchStrategy[Deal]:
    """Valid deals, for the hand that follows ``hands_scored``. Aim them as in ``state_after``.

    The ``dealer``, by default the last seat, matters only where hands differ in size.
    """
    sizes = hand_sizes(checked(rules), hands_scored, dealer)
    request = DealRequest(rules, sizes).ask(hands, lacks, undealt)

    @st.composite
    def deal(draw: st.DrawFn) -> Deal:
        rng = Random(draw(SEEDS))
        layout = DealRequest(rules, sizes)
        layout.allowed = request.allowed
        layout.shuffle(rng.sample(layout.cards, len(layout.cards)), rng)
        return layout.deal()

    return deal()


def states(
    rules: Game[S] | type[Game[S]] | st.SearchStrategy[Game[S]],
    *,
    actions: Sequence[ScriptEntry] | None = None,
    outcome: str | None = None,
    phase: str | None = None,
    hands: Mapping[int, Cards] | None = None,
    lacks: Mapping[int, Cards] | None = None,
    undealt: Cards | None = None,
    dealer: int | None = None,
    scores: Sequence[int] | None = None,
    hands_scored: int = 0,
    carried: Facts | None = None,
) -> st.SearchStrategy[S]:
    """Reachable states. A failing one is shrunk, and printed as Python.

    ``rules`` may be a strategy, or a game's class for all its ``variants``. The other arguments
    aim the first hand, as in ``state_after``. The state is the one after ``actions``, or any later
    one in that hand if they end with ``...``. With ``phase`` it is one in that phase, from the
    end of the actions on. The last seat deals if there are actions, and otherwise any seat.

    With ``outcome`` the hand ends in that way, and the state is its last, or one in ``phase`` on
    the way there. Given a class, only options that allow the outcome are drawn.
    """
    request = Request(
        actions, hands, lacks, undealt, dealer, scores, hands_scored, carried, phase, outcome
    )
    return _drawing(rules, request, whole=False)


def games(
    rules: Game[S] | type[Game[S]] | st.SearchStrategy[Game[S]],
    *,
    actions: Sequence[ScriptEntry] | None = None,
    outcome: str | None = None,
    hands: Mapping[int, Cards] | None = None,
    lacks: Mapping[int, Cards] | None = None,
    undealt: Cards | None = None,
    dealer: int | None = None,
    scores: Sequence[int] | None = None,
    hands_scored: int = 0,
    carried: Facts | None = None,
) -> st.SearchStrategy[S]:
    """The last states of whole games, whose first hand is aimed as in ``states``.

    A game with no end of its own stops between hands, after at most six deals. One that is
    still going after thirty, or in which all have lost points, is finished by its basic bot, if it
    has one.
    """
    request = Request(
        actions, hands, lacks, undealt, dealer, scores, hands_scored, carried, outcome=outcome
    )
    return _drawing(rules, request, whole=True)


def illegal_actions(state: State[Any, A, Any, Any]) -> st.SearchStrategy[A]:
    """Well-formed actions that a state must refuse, with near misses as likely as wild ones."""
    groups = cast("list[list[A]]", unlisted_actions(state))
    return st.one_of([st.sampled_from(group) for group in groups])


def twins(state: S, seat: int | None, *, revealed: Revealed | None = None) -> st.SearchStrategy[S]:
    """States that a seat, or a spectator, should be unable to tell from this one.

    Each is the latest hand alone, under another seed, with cards that the seat has not seen
    exchanged wherever the rules allow. Whatever you show that seat must be equal for both.
    ``revealed`` is as in ``check_game``.
    """
    state.view(seat)
    unseen = unseen_cards(state, seat, revealed)

    @st.composite
    def twin(draw: st.DrawFn) -> S:
        seed = f"twin {draw(SEEDS)}"
        pairs = random_pairs(unseen, Random(seed))
        kept: list[Pair] = []
        found = exchanged(state, seat, kept, seed)
        for pair in pairs[: draw(st.sampled_from([1, *[len(pairs)] * 3]))]:
            further = exchanged(state, seat, [*kept, pair], seed)
            if further is not None:
                kept, found = [*kept, pair], further
        assert found is not None
        report(found, "twin")
        return cast(S, found)

    return twin()


def _drawing(rules: object, request: Request, *, whole: bool) -> st.SearchStrategy[Any]:
    source: st.SearchStrategy[object]
    if isinstance(rules, st.SearchStrategy):
        source = rules
    elif isinstance(rules, type):
        source = allowing(rules, variants(rules), request.outcome)
    else:
        request.check(checked(rules))
        source = st.just(rules)
    examples = Shrinkable(request, whole=whole)

    @st.composite
    def state(draw: st.DrawFn) -> State:
        game = checked(draw(source))
        drawn = examples.draw(game, *draw(DICE))
        report(drawn)
        return drawn

    return state()
