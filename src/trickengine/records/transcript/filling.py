"""Finding a deal under which a hand and all its alternative lines are legal.

A deal is a row of slots, each with the mask of the cards that it may hold. Face-down moves carry
slots from seat to seat, and there are few ways to choose those, as most slots are alike. Each way
says which slots a seat ends up with: its cards must be there, and the suits that it lacks must not.
What remains is to match cards to slots. The search is complete, and uses no chance.
"""

from collections.abc import Iterator, Sequence

import attrs

from trickengine.cards import Card, CardSet
from trickengine.cards.cardset import cards_in
from trickengine.engine import Action, Deal, Discard, Give, Play
from trickengine.engine.errors import RecordError
from trickengine.games.euchre import Under
from trickengine.records.transcript.model import (
    HAND_SIZE,
    NOBODY,
    SEATS,
    UNDER_SIZE,
    Cards,
    Transcript,
)
from trickengine.records.transcript.script import FaceDown, Open, Script

# Slots run as a deal does: the four hands, the up-card, the three under it, the rest.
UP = SEATS * HAND_SIZE
UNDER = range(UP + 1, UP + 1 + UNDER_SIZE)
# Real hands take a few hundred steps. Only dozens of vague lines in one hand could take more.
_MOST_STEPS = 30_000

Masks = tuple[int, ...]
Slots = tuple[int, ...]


def pile_of(slot: int) -> range:
    """The slots whose order makes no difference to the play."""
    if slot < UP:
        first = slot - slot % HAND_SIZE
        return range(first, first + HAND_SIZE)
    return UNDER if slot in UNDER else range(slot, slot + 1)


@attrs.frozen
class Filling:
    """A card for each slot, and for each script the slots that its face-down moves take."""

    cards: tuple[Card, ...]
    taken: tuple[Slots, ...]

    def deal(self) -> Deal:
        """The deal."""
        starts = range(0, UP, HAND_SIZE)
        hands = tuple(CardSet(self.cards[start : start + HAND_SIZE]) for start in starts)
        return Deal(hands, self.cards[UP:])

    def actions(self, number: int, script: Script) -> list[Action]:
        """The moves of a script, with every card named."""
        cards = (self.cards[slot] for slot in self.taken[number])
        return [
            move.action
            if isinstance(move, Open)
            else move.action([next(cards) for _ in move.cards])
            for move in script.moves
        ]


@attrs.frozen
class _Pick:
    """One card of a face-down move. ``only_dealt`` rules out cards that came after the deal."""

    giver: int
    taker: int
    mask: int
    only_dealt: bool


class _Plan:
    """A script, as the search needs it."""

    def __init__(self, script: Script, size: int) -> None:
        self.holders = [slot // HAND_SIZE if slot < UP else NOBODY for slot in range(size)]
        self.picks: list[_Pick] = []
        self.shared = 0
        played, lacks, anyone = [0] * SEATS, [0] * SEATS, 0
        for position, move in enumerate(script.moves):
            if isinstance(move, FaceDown):
                self._add(move)
                self.shared += len(move.cards) * (position < script.shared)
            elif isinstance(move.action, Play):
                played[move.seat] |= move.action.card._bit
                lacks[move.seat] |= move.lacks._mask
                anyone |= move.action.card._bit
        self.allowed = {s: ~(anyone & ~played[s] | lacks[s]) for s in range(SEATS)}
        self.allowed[NOBODY] = ~anyone

    def _add(self, move: FaceDown) -> None:
        is_under = move.kind is Under
        for slot in UNDER if is_under else [UP] if move.kind is Discard else []:
            self.holders[slot] = move.seat
        taker = (move.seat + 2) % SEATS if move.kind is Give else NOBODY
        for card in move.cards:
            self.picks.append(_Pick(move.seat, taker, (card & move.among)._mask, is_under))


class Filler:
    """Searches for fillings of one hand. All its searches share one limit of effort."""

    def __init__(self, transcript: Transcript, pack: CardSet) -> None:
        def padded(cards: Cards, size: int) -> list[int]:
            return [(card & pack)._mask for card in cards] + [pack._mask] * (size - len(cards))

        hands = [mask for hand in transcript.hands for mask in padded(hand, HAND_SIZE)]
        undealt = padded(transcript.undealt, len(pack) - UP - 1)
        self.recorded: Masks = (*hands, transcript.up_card._bit, *undealt)
        self._pack = pack._mask
        self._steps = 0

    def fill(self, scripts: Sequence[Script]) -> Filling | None:
        """A filling that fits the scripts, of which the first is the hand's own; or ``None``."""
        return self._search(self._plans(scripts), self.recorded, (), set())

    def placed(self, scripts: Sequence[Script], filling: Filling) -> CardSet:
        """The cards that lie in the same pile in every filling.

        Undealt cards count only if the record names them, or a seat takes them.
        """
        plans = self._plans(scripts)
        taken = any(plan.holders[UNDER[0]] != NOBODY for plan in plans)
        placed = []
        for slot, card in enumerate(filling.cards[: UNDER.stop if taken else UP]):
            pile = pile_of(slot)
            masks = [m & ~card._bit if s in pile else m for s, m in enumerate(self.recorded)]
            if card._bit in self.recorded or not self._search(plans, tuple(masks), (), set()):
                placed.append(card)
        return CardSet(placed) | [card for card in filling.cards if card._bit in self.recorded]

    def _plans(self, scripts: Sequence[Script]) -> list[_Plan]:
        return [_Plan(script, len(self.recorded)) for script in scripts]

    def _search(
        self, plans: list[_Plan], masks: Masks, taken: tuple[Slots, ...], tried: set[object]
    ) -> Filling | None:
        main = taken[0] if taken else ()
        if (len(taken), main, masks) in tried:
            return None
        tried.add((len(taken), main, masks))
        self._step()
        if len(taken) == len(plans) or len(taken) > 1:
            cards = _match(masks, self._pack)
            if cards is None or len(taken) == len(plans):
                return None if cards is None else Filling(cards, taken)
        plan = plans[len(taken)]
        for narrowed, slots in self._ways(plan, masks, plan.holders, (), main):
            filling = self._search(plans, narrowed, (*taken, slots), tried)
            if filling is not None:
                return filling
        return None

    def _ways(
        self, plan: _Plan, masks: Masks, holders: list[int], slots: Slots, main: Slots
    ) -> Iterator[tuple[Masks, Slots]]:
        """Each different way to make the rest of a plan's face-down moves."""
        self._step()
        if len(slots) == len(plan.picks):
            allowed = plan.allowed
            narrowed = tuple([m & allowed[h] for m, h in zip(masks, holders, strict=True)])
            if _may_match(narrowed, self._pack):
                yield narrowed, slots
            return
        pick = plan.picks[len(slots)]
        if len(slots) < plan.shared:
            choices = [main[len(slots)]]
        else:
            held = range(UP if pick.only_dealt else len(masks))
            choices = [slot for slot in held if holders[slot] == pick.giver]
            # The likeliest guesses come first: a gift goes straight back, and the up-card is kept.
            choices.sort(key=lambda slot: (slot not in slots, slot == UP))
        seen = set()
        for slot in choices:
            kind = (pile_of(slot), masks[slot], slot in main and main.index(slot) + 1)
            if masks[slot] & pick.mask and kind not in seen:
                seen.add(kind)
                moved = [*holders[:slot], pick.taker, *holders[slot + 1 :]]
                narrowed = (*masks[:slot], masks[slot] & pick.mask, *masks[slot + 1 :])
                yield from self._ways(plan, narrowed, moved, (*slots, slot), main)

    def _step(self) -> None:
        self._steps += 1
        if self._steps > _MOST_STEPS:
            raise RecordError(
                "The alternative lines leave too much open to rebuild the hands. "
                "Record the hands, or the cards that go face down."
            )


def _may_match(masks: Masks, pack: int) -> bool:
    union = 0
    for mask in masks:
        union |= mask
    return union == pack and all(masks)


def _match(masks: Masks, pack: int) -> tuple[Card, ...] | None:
    """A different card for each slot, by augmenting paths, low cards first."""
    slot_of: dict[int, int] = {}
    free = pack
    visited = 0

    def place(slot: int) -> bool:
        nonlocal free, visited
        while options := masks[slot] & free or masks[slot] & ~visited:
            bit = options & -options
            visited |= bit
            if bit & free or place(slot_of[bit]):
                free &= ~bit
                slot_of[bit] = slot
                return True
        return False

    for slot in range(len(masks)):
        visited = 0
        if not place(slot):
            return None
    return tuple([cards_in(bit)[0] for bit in sorted(slot_of, key=slot_of.__getitem__)])
