"""Meeting the demands of a hand and of its alternative lines with one deal.

A card that goes unseen from pile to pile takes its place along, and there are few ways to choose
that place, as most are alike. Each way leaves a mask for every place. What remains is to match
cards to them, so that any statements about the hands are true. The search is complete.
"""

from bisect import bisect
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import reduce
from itertools import accumulate, groupby
from operator import or_
from random import Random
from typing import NamedTuple

from trickengine._native import let_python_run
from trickengine.cards.masks import all_copies, bits_in, copies_in, distinct, size_of
from trickengine.engine.errors import TrickEngineError
from trickengine.fitting.demands import (
    ANY_CARD,
    UNDEALT,
    Carries,
    Demand,
    Draws,
    Holds,
    Lacks,
    Meets,
    Takes,
    Trace,
    hand_places,
)
from trickengine.fitting.matching import Matching
from trickengine.fitting.stated_hands import StatedHand, repair_of

# Work is counted in places looked at. A real hand takes some thousands, and a question about it a
# few hundred. It takes many lines with unrecorded exchanges to need more than these.
_MOST_WORK = 4_000_000
MOST_WORK_TO_PROVE = 150_000
# In a larger hand the named cards are too many to try in turn for each hidden move.
_SMALL_HAND = 5

Masks = tuple[int, ...]
Places = tuple[int, ...]
StatedHands = tuple[StatedHand, ...]
Branches = Sequence[tuple[int, Trace]]
"""For each alternative line, how many entries of the hand's trace it shares, and its own trace."""


class TooOpenError(TrickEngineError):
    """A script leaves so much open that the search gave up."""


class _Way(NamedTuple):
    """The ``masks`` and ``piles`` of the places, after some demands were met in one way.

    A card that is ``played`` keeps its place, which is never known. ``chosen`` has the places of
    each open action, and ``forks`` the ways from which lines start. What was ``stated`` is met
    last, when the masks are at their narrowest.
    """

    masks: Masks
    piles: tuple[int, ...]
    played: int = 0
    chosen: tuple[Places, ...] = ()
    forks: tuple["_Way", ...] = ()
    stated: StatedHands = ()


class Solution(NamedTuple):
    """The bit of the card in each place. For each line, the places of each open action."""

    cards: Sequence[int]
    chosen: Sequence[tuple[Places, ...]]


class DealSolver:
    """Solves traces for one deal of a labelled ``pack``. All its searches share a limit of work."""

    def __init__(self, places: Sequence[int], pack: int, sizes: Sequence[int]) -> None:
        self.pack = pack
        self.hands = hand_places(sizes)
        self.dealt = sum(sizes)
        self.places = places
        self._is_double = pack != distinct(pack)
        self._masks = self._pooled([self._copies(mask) for mask in places])
        holders = [seat for seat, hand in enumerate(self.hands) for _ in hand]
        self._piles = tuple(holders + [UNDEALT] * (len(places) - self.dealt))
        self._work = 0
        self._limit = _MOST_WORK
        self._origins: list[int] = []
        self._liked: Sequence[int] = ()

    def _copies(self, cards: int) -> int:
        if cards < 0:
            return self.pack & ~all_copies(~cards, self.pack)
        return all_copies(cards, self.pack)

    def _pooled(self, masks: list[int]) -> Masks:
        """Make a hand's named cards like its others, by keeping them out of all other places."""
        spare = self.pack
        for hand in [hand for hand in self.hands if len(hand) > _SMALL_HAND]:
            named = [place for place in hand if size_of(distinct(self.places[place])) == 1]
            pool = 0
            for place in named:
                pool |= copies_in(spare & ~pool, self.places[place])
            usual = next((masks[place] for place in reversed(hand) if place not in named), 0)
            alike = named + [place for place in hand if masks[place] == usual]
            masks = [usual | pool if p in alike else mask & ~pool for p, mask in enumerate(masks)]
            # A card that is named too often leaves its place empty.
            if size_of(pool) < len(named):
                masks[named[0]] = 0
            spare ^= pool
        return tuple(masks)

    def spend(self, work: int) -> None:
        """Count work, and raise ``TooOpenError`` beyond the limit."""
        let_python_run()
        self._work += work
        if self._work > self._limit:
            raise TooOpenError("Too much is left open to rebuild the hands.")

    @contextmanager
    def at_most(self, work: int) -> Iterator[None]:
        """A lower limit, for one question."""
        limit, self._limit = self._limit, min(self._limit, self._work + work)
        try:
            yield
        finally:
            self._limit = limit

    def groups(self, trace: Trace, lines: Branches = ()) -> list[range]:
        """The places whose order makes no difference: each hand, each draw, and the rest."""
        cuts = {self.dealt, len(self.places)}
        for whole in (trace, *([*trace[:shared], *own] for shared, own in lines)):
            counts = [each.count for step in whole for each in step if isinstance(each, Draws)]
            cuts.update(accumulate(counts, initial=self.dealt))
        starts = sorted(cuts)
        return [*self.hands, *map(range, starts, starts[1:])]

    def solve(
        self,
        trace: Trace,
        lines: Branches = (),
        *,
        liked: Sequence[int] = (),
        rng: Random | None = None,
        ban: tuple[range, int] = (range(0), 0),
    ) -> Solution | None:
        """A deal that meets the demands, near the ``liked`` one. A ``ban`` keeps bits from places.

        With neither ``liked`` nor ``rng`` it is the same in every release.
        """
        masks = tuple([m & ~ban[1] if p in ban[0] else m for p, m in enumerate(self._masks)])
        order = sorted(range(len(lines)), key=lambda number: _openness(lines[number][1]))
        for way in self._main_ways(trace, lines, masks, liked):
            rest = [self._fork(way, lines, number) for number in order]
            # One line that cannot fit would otherwise be tried after every way of all the others.
            if (
                all(self._settle([line], way, set()) for line in rest[1:])
                and (ways := self._settle(rest, way, set())) is not None
            ):
                last = (way, *ways)[-1]
                if dealt := self._matched(last.masks, last.stated, liked, rng):
                    by_number = [ways[order.index(number)] for number in range(len(lines))]
                    return Solution(dealt, [each.chosen for each in (way, *by_number)])
        return None

    def spread(
        self, trace: Trace, piles: Sequence[int] | None, liked: Sequence[int], rng: Random
    ) -> Iterator[tuple[int, Solution]]:
        """Solutions in which, between them, each of these piles ends with each card that it can.

        Each comes with all that its pile has had so far. With no ``liked`` deal, fewer are needed.
        ``None`` is every pile.
        """
        found: dict[int, int] = {}
        cards = bits_in(self.pack)
        for way in list(self._main_ways(trace, (), self._masks, liked)):
            places = list(zip(way.masks, way.piles, strict=True))
            for pile in sorted(set(way.piles)) if piles is None else piles:
                possible = reduce(or_, [mask for mask, lies in places if lies == pile], 0)
                for bit in rng.sample(cards, len(cards)):
                    if bit & possible & ~found.get(pile, 0) & ~way.played:
                        self.spend(len(cards))
                        masks = [mask if lies == pile else mask & ~bit for mask, lies in places]
                        start = liked or rng.sample(cards, len(cards))
                        if dealt := self._matched(masks, way.stated, start, rng):
                            for card, lies in zip(dealt, way.piles, strict=True):
                                found[lies] = found.get(lies, 0) | card & ~way.played
                            yield found[pile], Solution(dealt, [way.chosen])

    def outside(self, trace: Trace, groups: Sequence[range]) -> list[int]:
        """For each group of places, at least the cards that some solution deals elsewhere."""
        masks = [0] * len(self.places)
        for way in self._main_ways(trace, (), self._masks, ()):
            masks = list(map(or_, masks, way.masks))
        return [reduce(or_, masks[: group.start] + masks[group.stop :], 0) for group in groups]

    def _matched(
        self, masks: Sequence[int], stated: StatedHands, liked: Sequence[int], rng: Random | None
    ) -> Sequence[int]:
        """A card for each place, such that the statements are true, or else none.

        While one is false, a card that would help is moved for good, or failing that is left for
        good where it is.
        """
        matching = Matching(masks, self.pack, liked, rng)
        if matching.stuck:
            return ()
        cards, faults = matching.cards, []
        for hand in stated:
            self.spend(len(masks))
            repair = repair_of(hand, masks, cards, self._copies)
            if repair is None:
                return ()
            if repair.moves:
                faults.append((repair.card, hand.places))
        if not faults:
            return cards
        bit, places = faults[0]
        is_held = cards.index(bit) in places
        for holds in (not is_held, is_held):
            narrow = [m if (p in places) == holds else m & ~bit for p, m in enumerate(masks)]
            if dealt := self._matched(narrow, stated, cards, rng):
                return dealt
        return ()

    def _main_ways(
        self, trace: Trace, lines: Branches, masks: Masks, liked: Sequence[int]
    ) -> Iterator[_Way]:
        starts = [group.start for group in self.groups(trace, lines)]
        self._origins = [bisect(starts, place) for place in range(len(masks))]
        self._liked = liked
        forks = {shared for shared, _ in lines}
        demands: list[Demand | None] = []
        for number, step in enumerate(trace, 1):
            demands += [*step, None] if number in forks else step
        return self._ways(_Way(masks, self._piles), demands)

    def _fork(self, main: _Way, lines: Branches, number: int) -> tuple[_Way, list[Demand]]:
        shared, own = lines[number]
        start = main.forks[sorted({each for each, _ in lines}).index(shared)]
        return start._replace(forks=main.forks), [each for step in own for each in step]

    def _settle(
        self, lines: list[tuple[_Way, list[Demand]]], so_far: _Way, failed: set[object]
    ) -> list[_Way] | None:
        """A way for each of these lines, such that all fit one deal with the way ``so_far``."""
        if not lines:
            return []
        (start, demands), *rest = lines
        masks, stated = so_far.masks, so_far.stated
        tried: list[_Way] = []
        if (len(lines), masks, stated) not in failed:
            for way in self._ways(start._replace(masks=masks, stated=stated), demands):
                self.spend(len(masks) + len(tried))
                if not any(_is_within(way, wider) for wider in tried):
                    tried.append(way)
                    if self._matched(way.masks, way.stated, (), None):
                        later = self._settle(rest, way, failed)
                        if later is not None:
                            return [way, *later]
        failed.add((len(lines), masks, stated))
        return None

    def _ways(self, start: _Way, demands: Sequence[Demand | None]) -> Iterator[_Way]:
        """Each different way to meet demands. ``None`` among them marks where a line forks."""
        stack = [(0, iter([start]))]
        while stack:
            position, options = stack[-1]
            way = next(options, None)
            if way is None:
                stack.pop()
                continue
            self.spend(len(way.masks))
            way, position = self._narrowed(way, demands, position)
            if reduce(or_, way.masks) != self.pack or not all(way.masks):
                continue
            if position == len(demands):
                yield way
            else:
                stack.append((position + 1, self._options(way, demands[position])))

    def _narrowed(
        self, way: _Way, demands: Sequence[Demand | None], position: int
    ) -> tuple[_Way, int]:
        """Meet the next demands, as far as they leave no choice and move no place."""
        bans, played = dict.fromkeys(way.piles, 0), way.played
        for demand in demands[position:]:
            if isinstance(demand, Lacks) and demand.pile in bans:
                bans[demand.pile] |= self._copies(demand.cards) & ~played
            elif isinstance(demand, Holds) and not self._is_double:
                if demand.cards & (played | ~self.pack):
                    return way._replace(masks=(0,)), position
                for pile in bans:
                    if pile != demand.pile:
                        bans[pile] |= demand.cards
                played |= demand.cards if demand.is_played else 0
            else:
                break
            position += 1
        masks = tuple([m & ~bans[pile] for m, pile in zip(way.masks, way.piles, strict=True)])
        return _Way(masks, way.piles, played, way.chosen, way.forks, way.stated), position

    def _options(self, way: _Way, demand: Demand | None) -> Iterator[_Way]:
        if demand is None:
            yield way._replace(forks=(*way.forks, way))
        elif isinstance(demand, Draws):
            top = [place for place, pile in enumerate(way.piles) if pile == UNDEALT]
            yield _moved(way, top[: demand.count], demand.target, self._copies(demand.among))
        elif isinstance(demand, Takes):
            yield _moved(way, [self.dealt + depth for depth in demand.depths], demand.target, -1)
        elif isinstance(demand, Carries):
            runs = [(mask, len(list(run))) for mask, run in groupby(demand.masks)]
            yield from self._carried(way, demand, runs, ())
        elif isinstance(demand, Holds):
            yield from self._copies_held(way, demand, bits_in(distinct(demand.cards)))
        elif isinstance(demand, Meets):
            places = tuple([place for place, pile in enumerate(way.piles) if pile == demand.pile])
            hand = StatedHand(demand.statement, places, way.played)
            yield way._replace(stated=(*way.stated, hand))
        else:
            yield way

    def _carried(
        self, way: _Way, demand: Carries, runs: list[tuple[int, int]], taken: Places
    ) -> Iterator[_Way]:
        """Move the places for each run of like masks in turn."""
        if not runs:
            yield way._replace(chosen=(*way.chosen, taken)) if demand.is_chosen else way
            return
        (cards, count), *rest = runs
        mask = self._copies(cards) & ~way.played
        held = [p for p, pile in enumerate(way.piles) if pile == demand.source and p not in taken]
        gifts = [place for place in held if self._piles[place] not in (UNDEALT, demand.source)]
        liked = [p for p in held if self._liked and self._liked[p] & self._copies(demand.liked)]
        # The likeliest guesses come first: a gift goes straight back, and a turned card is kept.
        held.sort(key=lambda place: (place not in liked, place not in gifts, place == self.dealt))
        kinds: dict[object, list[int]] = {}
        for place in held:
            if way.masks[place] & mask:
                past = [fork.piles[place] for fork in way.forks]
                past += [int(place in hand.places) for hand in way.stated]
                kinds.setdefault((way.masks[place], self._origins[place], *past), []).append(place)
        for places in _selections(list(kinds.values()), count):
            moved = _moved(way, places, demand.target, mask)
            yield from self._carried(moved, demand, rest, (*taken, *places))

    def _copies_held(self, way: _Way, demand: Holds, cards: list[int]) -> Iterator[_Way]:
        """In a pack with copies, each choice of the copies that the pile holds."""
        if not cards:
            yield way
            return
        card, *rest = cards
        kinds: dict[object, list[int]] = {}
        for copy in bits_in(all_copies(card, self.pack & ~way.played)):
            kinds.setdefault(tuple([mask & copy != 0 for mask in way.masks]), []).append(copy)
        for copies in _selections(list(kinds.values()), size_of(all_copies(card, demand.cards))):
            bits = sum(copies)
            places = zip(way.masks, way.piles, strict=True)
            masks = tuple([m if pile == demand.pile else m & ~bits for m, pile in places])
            played = way.played | bits if demand.is_played else way.played
            held = way._replace(masks=masks, played=played)
            if reduce(or_, masks) == self.pack:
                yield from self._copies_held(held, demand, rest)


def _moved(way: _Way, places: Sequence[int], target: int, mask: int) -> _Way:
    masks, piles = list(way.masks), list(way.piles)
    for place in places:
        masks[place] &= mask
        piles[place] = target
    return way._replace(masks=tuple(masks), piles=tuple(piles))


def _selections(kinds: list[list[int]], count: int) -> Iterator[list[int]]:
    """Each way to take so many places, where those of a kind are alike."""
    if not count:
        yield []
    elif count <= sum(map(len, kinds)):
        first, *rest = kinds
        for taken in range(min(count, len(first)), -1, -1):
            for places in _selections(rest, count - taken):
                yield first[:taken] + places


def _openness(trace: Trace) -> int:
    moves = [each for step in trace for each in step if isinstance(each, Carries)]
    return sum(len(move.masks) for move in moves if move.is_chosen or ANY_CARD not in move.masks)


def _is_within(narrow: _Way, wide: _Way) -> bool:
    masks = zip(narrow.masks, wide.masks, strict=True)
    return not any(inner & ~outer for inner, outer in masks) and narrow.stated == wide.stated
