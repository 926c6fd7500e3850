"""The positions that the deal, or an action, can lead to.

The rules need a whole deal, so a position keeps a few states whose unseen cards are made up. They
are drawn as any sample is, from the events that the seat knows and from what the next action
demands. Whatever differs from one such state to another is made up, and has to be given.
"""

from collections.abc import Iterator, Sequence
from itertools import chain, islice, takewhile
from random import Random

import attrs

from trickengine.analysis.positions.causes import why_not_held
from trickengine.analysis.positions.moves import Move
from trickengine.analysis.positions.position import Position, from_each, legal_in, was_hidden
from trickengine.analysis.positions.sights import (
    cards_in_sight,
    holder_of,
    in_words,
    sights,
    with_cards,
)
from trickengine.cards import CardSet
from trickengine.engine import (
    Acted,
    Event,
    Moved,
    Pile,
    Play,
    ShowedVoid,
    Shown,
    State,
    TrickWon,
    View,
)
from trickengine.engine.errors import IllegalActionError, TrickEngineError
from trickengine.engine.hand.phase import TrickPhase
from trickengine.engine.knowledge.sampling import Sampler
from trickengine.engine.match.state import phase_of
from trickengine.engine.values.actions import cards_named
from trickengine.engine.values.refusals import Refusal, invalid_deal

# What this many states agree on does not depend on the unseen cards.
_WITNESSES = 16
# Where they differ, it takes this many to meet each of a few alternatives.
_WITNESSES_IF_OPEN = 40
# An action may need cards that it does not name, as a marriage does. Luck has to bring those.
_MOST_DRAWS = 600


class Step:
    """The deal, or one move of an ``actor``, tried on the states of a position."""

    def __init__(
        self, position: Position, rng: Random, move: Move | None = None, actor: int = 0
    ) -> None:
        self._position = position
        self._rng = rng
        self._move = move
        self._actor = actor
        self._refusals: list[IllegalActionError] = []
        # Events that a state must allow for, as if they were to come, and the cards of each sight.
        self._needs = [] if move is None else self._needs_of(move)
        self._expected: list[Event] = []
        self._kinds: tuple[str, ...] | None = None
        self._sighted: list[CardSet] = []
        self._to_come = position.to_come

    def positions(self, *, is_last: bool = False) -> list[Position]:
        """Where it leads: to several positions if that rests on cards which the seat cannot see."""
        state = next(self._outcomes(), None)
        if state is None:
            raise self._refusal()
        is_plain_card = isinstance(self._move and self._move.action, Play) and all(
            isinstance(event, Acted | ShowedVoid | TrickWon)
            for event in state.events_for(self._position.seat)
        )
        if is_plain_card and not is_last:
            return self._grouped([state])
        found = self._alternatives(state)
        kinds = {self._kinds_of_sight(each.states[0]): each.states[0] for each in found}
        return from_each(kinds.values(), self._with_sights) if any(kinds) else found

    def _alternatives(self, state: State) -> list[Position]:
        """The position of this outcome, and those of any others that the seat could tell apart."""
        outcomes = self._other_outcomes(state)
        states = [state, *islice(outcomes, _WITNESSES)]
        found = self._grouped(states)
        if len(found) == 1 or all(map(self._has_open_sight, states)):
            return found
        return self._grouped([*states, *islice(outcomes, _WITNESSES_IF_OPEN)])

    def _with_sights(self, state: State) -> list[Position]:
        """The positions in which the step shows what it does here, but with the cards given."""
        self._kinds, self._expected, self._sighted = self._kinds_of_sight(state), [], []
        self._to_come = self._position.to_come
        for _ in self._kinds:
            state = self._with_next_sight(state)
        return self._alternatives(state)

    def _needs_of(self, move: Move) -> list[Event]:
        """That the seat holds the cards which it uses, and none that would forbid its play."""
        position, action = self._position, move.action
        state, phase = position.states[0], phase_of(position.states[0])
        owner = phase.owner() if isinstance(phase, TrickPhase) else self._actor
        alike = [legal for legal in position.legal_for(self._actor) if legal.verb == move.verb]
        names_any_card = any(not cards_named(legal) <= state.hand(owner) for legal in alike)
        if not move.cards or names_any_card or owner == position.seat:
            return []
        needs: list[Event] = [Shown(owner, move.cards)]
        if isinstance(action, Play) and isinstance(phase, TrickPhase):
            needs += filter(None, [phase.proof_of(action)])
        return needs

    def _outcomes(self) -> Iterator[State]:
        """States after the step, from the position's own and then from fresh deals."""
        position = self._position
        fresh = self._draws([*self._needs, *self._expected])
        for before in fresh if self._move is None else chain(position.states, fresh):
            yield from islice(filter(self._shows_what_is_settled, self._after(before)), 1)
            # A seat's own choices never depend on what it cannot see.
            if self._refusals and self._actor == position.seat:
                return

    def _other_outcomes(self, state: State) -> Iterator[State]:
        return (other for other in self._outcomes() if other != state)

    def _draws(self, expected: Sequence[Event]) -> Iterator[State]:
        """States that give the position's view, under which these events could follow."""
        position = self._position
        sampler = Sampler(attrs.evolve(position.view, seen=(*position.known, *expected)))
        step = max(position.states[0].step, 1)
        for _ in range(_MOST_DRAWS):
            try:
                state: State = sampler.draw_with_shortcut(self._rng, step, lambda state: state)
            except TrickEngineError:
                return
            if self._move is None or state.view(position.seat) == position.view:
                yield state

    def _after(self, state: State) -> Iterator[State]:
        """What the move makes of a state: each way to do it unseen, if only its verb is given."""
        move = self._move
        if move is None:
            yield state
        elif move.action is None:
            actions = [each for each in legal_in(state, self._actor) if each.verb == move.verb]
            self._rng.shuffle(actions)
            yield from filter(was_hidden, (state.apply(a, seat=self._actor) for a in actions))
        else:
            try:
                yield state.apply(move.action, seat=self._actor)
            except IllegalActionError as refusal:
                self._refusals.append(refusal)

    def _sights(self, state: State) -> list[Event]:
        return sights(state.events_for(self._position.seat), self._position.seat)

    def _kinds_of_sight(self, state: State) -> tuple[str, ...]:
        return tuple(map(in_words, self._sights(state)))

    def _has_open_sight(self, state: State) -> bool:
        return len(self._sights(state)) > len(self._sighted)

    def _shows_what_is_settled(self, state: State) -> bool:
        if self._kinds is None:
            return True
        shown = list(map(cards_in_sight, self._sights(state)))[: len(self._sighted)]
        return shown == self._sighted and self._kinds_of_sight(state) == self._kinds

    def _with_next_sight(self, state: State) -> State:
        """Take the next of the cards seen. None need be given where only one sight is possible."""
        position, number = self._position, len(self._sighted)
        sight = self._sights(state)[number]
        cards = cards_in_sight(sight)
        others = (self._sights(other)[number] for other in self._other_outcomes(state))
        is_certain = len([*islice(takewhile(sight.__eq__, others), _WITNESSES)]) == _WITNESSES
        next_given = self._to_come[: len(cards)]
        if sorted(next_given) == sorted(cards) or not is_certain:
            self._to_come = self._to_come[len(cards) :]
        if is_certain:
            self._sighted.append(cards)
            return state
        if len(next_given) < len(cards):
            only = f", not just {len(next_given)}" if next_given else ""
            sentence = f"The cards seen must include {in_words(sight)}{only}."
            raise invalid_deal("lacking_sight", sentence, count=len(cards))
        given = CardSet(next_given)
        events = state.events_for(position.seat)
        self._expected = [*events[: events.index(sight)], with_cards(sight, given)]
        self._sighted.append(given)
        for found in self._outcomes():
            return found
        cause = why_not_held(position.view, position.known, holder_of(sight), given) or ""
        sentence = f"{' '.join(map(str, next_given))} cannot be {in_words(sight)}. {cause}"
        raise invalid_deal("impossible_sight", sentence.strip(), cards=given)

    def _grouped(self, states: Sequence[State]) -> list[Position]:
        """A position for each view that these states give."""
        position = self._position
        groups: list[tuple[View, list[State]]] = []
        for state in states:
            view = state.view(position.seat)
            group = next((group for known, group in groups if known == view), None)
            if group is None:
                groups.append((view, [state]))
            elif len(group) < _WITNESSES:
                group.append(state)
        return [
            Position(position.seat, view, tuple(group), self._known(group[0]), self._to_come)
            for view, group in groups
        ]

    def _known(self, state: State) -> tuple[Event, ...]:
        """The events so far, with what this move was said to be where the seat saw less."""
        move, known = self._move, list(self._position.known)
        events = state.events_for(self._position.seat)
        # The first is the deal, which is known already, with a hand that may yet be face down.
        for event in events[1:] if move is None else events:
            if move and isinstance(event, Acted) and event.action is None:
                event = attrs.evolve(event, action=move.action)
            elif move and isinstance(event, Moved) and event.source == Pile("hand", self._actor):
                is_named = event.cards is None and event.count == len(move.cards)
                event = attrs.evolve(event, cards=move.cards) if is_named else event
            known.append(event)
        return tuple(known)

    def _refusal(self) -> IllegalActionError:
        """Why no state allows the move. The rules' own sentence may name a made-up card."""
        position, move, refusals = self._position, self._move, self._refusals
        if move is None:
            return invalid_deal("impossible", "No deal of this game gives you that hand.")
        if move.action is None:
            sentence = "Seat {seat} cannot '{verb}' unseen here, so give the action in full."
            return Refusal("not_allowed", sentence, seat=self._actor, verb=move.verb).error()
        last = refusals[-1]
        if self._actor == position.seat or last.code == "wrong_phase":
            return last
        held = self._needs[0] if self._needs else None
        if isinstance(held, Shown):
            if cause := why_not_held(position.view, position.known, held.seat, held.cards):
                return cause
            holding = list(islice(self._draws([held]), _WITNESSES))
            if not holding:
                sentence = "Seat {seat} cannot hold {cards}, by all that has been seen."
                return Refusal("card_not_held", sentence, seat=held.seat, cards=held.cards).error()
            refusals.clear()
            for state in holding:
                next(self._after(state), None)
        if len(set(map(str, refusals))) == 1:
            return refusals[0]
        sentence = "Seat {seat} cannot do that with any cards that it may hold."
        if refusals and all(refusal.code == "must_follow_suit" for refusal in refusals):
            sentence = "Seat {seat} must still hold a card that follows suit, so that is a revoke."
            return Refusal("must_follow_suit", sentence, seat=self._actor).error()
        return Refusal("not_allowed", sentence, seat=self._actor).error()
