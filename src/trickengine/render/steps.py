"""A record, gone through action by action as one onlooker may see it.

This is the only place that decides what is secret. The words and the viewer get nothing else.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Container, Iterable, Iterator, Sequence
from itertools import chain
from types import EllipsisType
from typing import Any, Protocol, TypeAlias

import attrs

from trickengine.cards import CardSet
from trickengine.engine import (
    Acted,
    Action,
    Deal,
    Event,
    Looked,
    Moved,
    Play,
    Ruled,
    Sentence,
    Shown,
    State,
    View,
)
from trickengine.engine.errors import TrickEngineError
from trickengine.engine.values.actions import assumed_after, is_guess
from trickengine.records import Line, Note, Record
from trickengine.records.record import heading_of, states_along
from trickengine.records.sources import Source, records_in
from trickengine.render.auction import auction_of, call_in
from trickengine.render.causes import player_in, with_causes
from trickengine.render.scene import NO_CARDS, Scene, scene_of
from trickengine.render.wording import NO_WORDS, as_sentence, marks, sentence_for

Onlooker: TypeAlias = int | EllipsisType | None
"""A seat, ``None`` for a spectator, or ``...`` for a reader who sees everything."""

_DRAWN = ("undealt", "hand")


class Remark(Protocol):
    """What a review says of the action by ``seat`` that brought the game to ``step``.

    One made with ``hindsight`` rests on cards that the seat could not see.
    """

    @property
    def step(self) -> int: ...
    @property
    def seat(self) -> int: ...
    @property
    def hindsight(self) -> bool: ...
    @property
    def sentence(self) -> str: ...


class _NoRemarks(tuple[Remark, ...]):
    """Tells a game that was not reviewed from one in which a review found nothing."""


NOT_REVIEWED: tuple[Remark, ...] = _NoRemarks()


@attrs.frozen
class Step:
    """One action, the table after it, and what was written about it.

    ``deal`` counts the deals so far. ``assumed`` is the made-up cards of the latest one, and
    ``unknown`` those of them that a sentence could give away. Each of ``lines`` goes on from here.
    An action that ``is_assumed`` was made up too. It has no ``Acted``, and no display may show it.
    """

    number: int
    deal: int
    scene: Scene
    events: tuple[Event, ...] = ()
    assumed: CardSet = NO_CARDS
    unknown: CardSet = NO_CARDS
    notes: tuple[str, ...] = ()
    remarks: tuple[str, ...] = ()
    lines: tuple[tuple[Step, ...], ...] = ()
    is_assumed: bool = False

    @property
    def acted(self) -> Acted | None:
        """The action, if a seat took it."""
        return next((event for event in self.events if isinstance(event, Acted)), None)

    @property
    def ruling(self) -> Action | None:
        """The action, if it was a ruling."""
        return next((event.ruling for event in self.events if isinstance(event, Ruled)), None)

    @property
    def player(self) -> int | None:
        """The seat whose card went to a trick, if one did."""
        return next((seat for seat in map(player_in, self.events) if seat is not None), None)

    @property
    def is_play(self) -> bool:
        """Whether a card went to a trick."""
        return self.player is not None

    @property
    def call(self) -> Sentence:
        """The action as the grid of the auction has it, or nothing if it is no call."""
        return call_in(self.acted, self.scene.view.rules)

    @property
    def gap(self) -> Sentence:
        """What to say in place of made-up calls, once they have led to something that is known."""
        if not (self.is_assumed and self.events):
            return NO_WORDS
        is_partial = bool(auction_of(self.scene.view).rows)
        return Sentence("{} auction is not recorded.", "Some of the" if is_partial else "The")

    @property
    def facts(self) -> Sentence:
        """The game's own line about the hand."""
        view = self.scene.view
        facts = view.facts.describe(marks(view.rules.players)) if self.deal else ""
        return as_sentence(facts, view.rules, self.unknown)

    def sentence(self, event: Event) -> Sentence:
        """One of the events in words, with the assumed cards face down."""
        cause = self.ruling if self.acted is None else self.acted.action
        if isinstance(event, Acted) and self.is_play:
            hidden = CardSet(card for seat, card in self.scene.guessed if seat == self.player)
        else:
            hidden = self.assumed if isinstance(event, (Looked, Moved, Shown)) else self.unknown
        return sentence_for(event, cause, self.scene.view, hidden)


@attrs.frozen
class Showing:
    """One game, with only what its onlooker may know."""

    record: Record
    seat: Onlooker
    _remarks: tuple[Remark, ...]
    is_reviewed: bool

    @property
    def title(self) -> str:
        """The record's title and place. Like its notes, they may tell what a seat did not see."""
        return heading_of(self.record) if self.seat is ... else ""

    @property
    def names(self) -> tuple[str, ...]:
        """A name for each seat, on one line. Namesakes are told apart by their seats."""
        return self.record.names

    @property
    def point_of_view(self) -> Sentence:
        """Whose eyes these are, or nothing if they see everything."""
        if self.seat is ...:
            return NO_WORDS
        who = "a spectator" if self.seat is None else marks(len(self.names))[self.seat]
        return Sentence("As {} saw it", who)

    def steps(self) -> Iterator[Step]:
        """The start, and then every action."""
        record = self.record
        notes = _by_step(record.notes if self.seat is ... else ())
        lines: dict[int, list[Line]] = defaultdict(list)
        for line in record.lines if self.seat is ... else ():
            if line.actions:
                lines[line.step].append(line)
            else:
                notes[line.step] += [note.text for note in line.notes]
        remarks: dict[int, list[str]] = defaultdict(list)
        for remark in self._remarks:
            if self.seat is ... or (self.seat == remark.seat and not remark.hindsight):
                remarks[remark.step].append(remark.sentence)

        states = record.states()
        start = next(states)
        first = Step(0, 0, self._scene(start, NO_CARDS))
        walk = self._walk(first, states, set(record.assumed_actions))
        for state, step in chain([(start, first)], walk):
            yield attrs.evolve(
                step,
                notes=tuple(notes[step.number]),
                remarks=tuple(remarks[step.number]),
                lines=tuple(self._branch(state, step, line) for line in lines[step.number]),
            )

    def _branch(self, state: State, step: Step, line: Line) -> tuple[Step, ...]:
        notes = _by_step(line.notes)
        first, *rest = (step for _, step in self._walk(step, states_along(line, state)))
        # A note on the place where the line starts is about the whole line.
        notes[first.number][:0] = notes[step.number]
        return tuple(attrs.evolve(s, notes=tuple(notes[s.number])) for s in (first, *rest))

    def _walk(
        self, step: Step, states: Iterable[State], guessed: Container[int] = ()
    ) -> Iterator[tuple[State, Step]]:
        """The states that follow a step, each with a step of its own."""
        deal, assumed, unknown, scene = step.deal, step.assumed, step.unknown, step.scene
        for state in states:
            is_deal = state.last_action is not None and isinstance(state.last_action[1], Deal)
            if is_deal:
                deal, unknown = deal + 1, NO_CARDS
            plays = frozenset() if is_deal else scene.guessed
            was_assumed, assumed = assumed, assumed_after(state.action, assumed)
            seen = state.events if self.seat is ... else state.events_for(self.seat)
            events = tuple(event for event, _ in with_causes(seen))
            unknown |= assumed & _laid_down(events)
            if isinstance(state.action, Play) and is_guess(state.action, was_assumed):
                plays |= {(s, state.action.card) for s in map(player_in, events) if s is not None}
            if is_made_up := state.step in guessed:
                events = tuple(event for event in events if not isinstance(event, Acted))
            # The table stands still until made-up actions have led to something that is known.
            if not (is_made_up and state.step + 1 in guessed):
                is_between_hands = scene.view.turn is None and not is_deal
                scene = _as_ruled(scene, state) if is_between_hands else self._scene(state, assumed)
                view = scene.view if is_between_hands else _as_recorded(scene.view, state, guessed)
                scene = attrs.evolve(scene, view=view, guessed=plays)
            yield (
                state,
                Step(state.step, deal, scene, events, assumed, unknown, is_assumed=is_made_up),
            )

    def _scene(self, state: State, assumed: CardSet) -> Scene:
        return scene_of(state if self.seat is ... else state.view(self.seat), assumed)


def _as_recorded(view: View, state: State, guessed: Container[int]) -> View:
    """A view without the actions at these steps."""
    if not guessed:
        return view
    # Each step has one of these events, but for those of the table.
    steps = iter(range(state.step, 0, -1))
    seen = [
        event
        for event in reversed(view.seen)
        if not isinstance(event, (Acted, Ruled)) or next(steps) not in guessed
    ]
    return attrs.evolve(view, seen=tuple(reversed(seen)))


def _as_ruled(scene: Scene, state: State) -> Scene:
    """The table after a ruling between hands. A new view would go through all those before it."""
    phase: Any = state.phase
    view = attrs.evolve(
        scene.view,
        phase=phase,
        scores=state.scores,
        winners=state.winners,
        dealer=state.dealer,
    )
    return attrs.evolve(scene, view=view)


def _laid_down(events: Iterable[Event]) -> CardSet:
    """The cards that were turned up, discarded or given.

    Any other card that an action names, as in a call for a partner, says nothing of where it lies.
    """
    cards = NO_CARDS
    for event in events:
        if isinstance(event, Moved) and (event.source.kind, event.target.kind) != _DRAWN:
            cards |= event.cards or ()
    return cards


def _by_step(notes: Iterable[Note]) -> dict[int, list[str]]:
    texts: dict[int, list[str]] = defaultdict(list)
    for note in notes:
        texts[note.step].append(note.text)
    return texts


def showings(
    source: Source | Sequence[Source], seat: Onlooker, remarks: Iterable[Remark]
) -> list[Showing]:
    """Each game of a source, as that seat saw it. Remarks can go with a single game only."""
    records = records_in(source)
    remarks = NOT_REVIEWED if remarks is NOT_REVIEWED else tuple(remarks)
    if remarks and len(records) > 1:
        raise TrickEngineError(f"Remarks belong to one game, and there are {len(records)}.")
    return [showing(record, seat, remarks) for record in records]


def showing(record: Record, seat: Onlooker, remarks: Iterable[Remark]) -> Showing:
    """One game as that seat saw it. A seat that the game lacks is refused."""
    seat = seat if seat is ... else record.state.view(seat).seat
    return Showing(record, seat, tuple(remarks), is_reviewed=remarks is not NOT_REVIEWED)
