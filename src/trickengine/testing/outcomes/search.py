"""The search for a hand that ends with a given outcome.

It knows nothing of any game's scoring. What random play seldom reaches is nearly always a hand in
which some seats take far more, or far less, than their share. So each random auction is played out
in several ways: at random, and with all the seats helping one side, which is dealt better cards.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import chain, cycle, islice
from random import Random

from trickengine.cards import Rank
from trickengine.engine import Deal, Discard, State
from trickengine.engine.errors import TrickEngineError, quote
from trickengine.engine.values.actions import PASS
from trickengine.engine.values.rulings import Ruling
from trickengine.fitting.demands import deal_from
from trickengine.primitives.trick_play import TrickPlay
from trickengine.testing.examples.deal_for_script import Aim
from trickengine.testing.generators.random_play import MOST_ACTIONS, Player
from trickengine.testing.generators.replays import actions_for, hand_so_far, take
from trickengine.testing.generators.unlisted_actions import unlisted_actions
from trickengine.testing.outcomes.cooperative_play import Cooperation, strengths
from trickengine.testing.outcomes.listing import check_outcome, outcome_of
from trickengine.testing.outcomes.stacked_deals import stacked

MOST_HANDS = 1500
_PLANS_FOR_AN_AUCTION = 3
_DEALS_FOR_A_RARE_HAND = 50


def hand_with_outcome(
    aim: Aim, outcome: str, player: Player, phase: str | None = None, patience: int = 1
) -> list[State]:
    """The states of a hand that meets a request, from the end of its script to the outcome.

    If a ``phase`` is given, one of them is in it. ``patience`` scales the hands that are tried.
    """
    check_aim(aim, outcome)
    seen: set[str] = set()
    most_hands = patience * MOST_HANDS
    for step, end in islice(endings(aim, player), most_hands):
        if outcome_of(end) == outcome:
            path = [state for state in hand_so_far(end) if state.step >= step] or [end]
            if any(phase in (None, state.phase) for state in path):
                return path
        seen.add(outcome_of(end) or "no hand at all")
    if outcome in seen:
        raise TrickEngineError(
            f"No hand that ended as {quote(outcome)} came through the phase {quote(phase)}. "
            f"The rules are {aim.start.rules!r}."
        )
    if _leaves_no_choice(aim, step == end.step):
        raise TrickEngineError(f"The actions end the hand as {seen.pop()}, not {quote(outcome)}.")
    raise TrickEngineError(
        f"The outcome {quote(outcome)} was not found in {most_hands} hands of {aim.start.rules!r}, "
        f"which ended only as: {', '.join(sorted(seen))}. "
        + (
            "The given cards or actions may rule it out."
            if _is_narrowed(aim)
            else "If it can happen, give some of the cards or actions that lead to it."
        )
    )


def never_reached(outcomes: Iterable[str], starts: Sequence[State]) -> list[str]:
    """Those of the outcomes that no hand dealt from any of these states is found to have."""
    left = list(outcomes)
    searches = [endings(Aim(start, ()), Player(n)) for n, start in enumerate(starts)]
    for next_hand in islice(cycle(searches), 2 * MOST_HANDS):
        if not left:
            break
        reached = outcome_of(next(next_hand)[1])
        left = [outcome for outcome in left if outcome != reached]
    return left


def check_aim(aim: Aim, outcome: object) -> None:
    """Refuse an outcome that the rules do not have."""
    has_ruling = any(isinstance(line, Ruling) for line in aim.script)
    check_outcome(aim.start.rules, outcome, has_ruling=has_ruling)


def endings(aim: Aim, player: Player) -> Iterator[tuple[int, State]]:
    """Finished hands that meet a request, each after the step at which its script ended."""
    deals = 0
    while True:
        for scripted, finisher in aim.states(player):
            for end in _endings_from(scripted, aim, finisher):
                yield scripted.step, end
            deals += 1
            if deals % _DEALS_FOR_A_RARE_HAND == 0:
                yield from _with_rare_hands(scripted, aim, finisher)
                yield from _ended_by_the_deal(aim)
            if _leaves_no_choice(aim, scripted.turn is None):
                return
        player = Player(player.rng.random())


def _with_rare_hands(scripted: State, aim: Aim, player: Player) -> Iterator[tuple[int, State]]:
    """An ending after each next action that is refused for the hand that it ``needs``."""
    if (seat := scripted.turn) is None:
        return
    for action in chain.from_iterable(unlisted_actions(scripted)):
        error = scripted.why_not(action)
        if error is not None and "needs" in error.details:
            with suppress(TrickEngineError):
                state, finisher = next(aim.followed_by(seat, action).states(player))
                *_, end = state, *finisher.rest_of_hand(state)
                yield state.step - 1, end


def _ended_by_the_deal(aim: Aim) -> Iterator[tuple[int, State]]:
    """The unshuffled pack, if that ends a hand at once, as where a seat with no trump throws in."""
    if not _is_narrowed(aim):
        start = aim.start
        dealt = start.apply(deal_from(list(start.rules.pack), start.sizes_to_deal))
        if dealt.turn is None:
            yield dealt.step, dealt


def _is_narrowed(aim: Aim) -> bool:
    return bool(aim.script) or len(set(aim.layout.allowed)) > 1


def _leaves_no_choice(aim: Aim, ends_the_hand: bool) -> bool:
    is_spelt_out = not any(line is ... or isinstance(line, str) for line in aim.script)
    return ends_the_hand and is_spelt_out and any(isinstance(a, Deal) for a in aim.script[:1])


def _endings_from(scripted: State, aim: Aim, player: Player) -> Iterator[State]:
    state = _up_to_the_tricks(scripted, player)
    if not isinstance(phase := state.current_phase, TrickPlay):
        *_, end = player.rest_of_hand(state)
        yield end
        return
    rng, strength = player.rng, strengths(phase.kernel.rules.ranking, state.rules.pack)
    is_given = hand_so_far(state)[0].action in aim.script
    for takers in _plans(phase, rng):
        start = (
            stacked(state, takers, strength, aim.layout, rng) if takers and not is_given else state
        )
        yield Cooperation(takers, strength, player, rng.random() < 0.5).end_of_hand(start)


def _up_to_the_tricks(state: State, player: Player) -> State:
    """Random choices, but often with two habits that chance seldom shows for a whole hand.

    One is to let the first bid stand, and the other to discard only low cards.
    """
    is_brief, discards_low = player.rng.random() < 0.4, player.rng.random() < 0.5
    has_spoken = False
    for _ in range(MOST_ACTIONS):
        if state.turn is None or isinstance(state.current_phase, TrickPlay):
            break
        seat, action = player.move(state)
        legal = actions_for(state, seat)
        if is_brief and has_spoken and PASS in legal:
            action = PASS
        elif discards_low and isinstance(action, Discard):
            action = min([each for each in legal if isinstance(each, Discard)], key=_rank)
        has_spoken |= action != PASS
        state = take(state, seat, action)
    return state


def _rank(discard: Discard) -> int:
    return discard.card.rank or Rank.ACE


def _plans(phase: TrickPlay, rng: Random) -> list[tuple[int, ...]]:
    """Who is to take the tricks: a side, one seat, all but one, or nobody in particular."""
    seats, sides = sorted(phase.seats), phase.table.sides or ()
    one = rng.choice(seats)
    odd = (one,) if rng.random() < 0.5 else tuple(seat for seat in seats if seat != one)
    plans = [(), odd, *rng.sample(sides, min(2, len(sides)))]
    return rng.sample(plans, min(len(plans), _PLANS_FOR_AN_AUCTION))
