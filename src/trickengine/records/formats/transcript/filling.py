"""Finding a deal under which a hand and all its alternative lines are legal.

A deal is a row of slots, each with the mask of the cards that it may hold. Face-down moves carry
slots from seat to seat, and there are few ways to choose those, as most slots are alike. Each way
says which slots a seat ends up with: its cards must be there, and the suits that it lacks must not.
What remains is to match cards to slots. The search is complete, and uses no chance.
"""

from collections.abc import Iterator, Sequence

import attrs

from trickengine.cards import Card, CardSet
from trickengine.cards.card import bit_of
from trickengine.cards.cardset import mask_of
from trickengine.cards.masks import cards_in
from trickengine.engine import Action, Deal, Discard, Give, Play
from trickengine.engine.errors import RecordError
from trickengine.games.euchre import Under
from trickengine.records.formats.transcript.model import (
    HAND_SIZE,
    NOBODY,
    SEATS,
    UNDER_SIZE,
    Cards,
    Transcript,
)
from trickengine.records.formats.transcript.script import FaceDown, Open, Script

# Slots run as a deal does: the four hands, the up-card, the three under it, the rest.
UP = SEATS * HAND_SIZE
UNDER = range(UP + 1, UP + 1 + UNDER_SIZE)
# Real hands take a few hundred steps in all. It takes several lines with unrecorded exchanges to
# need more than these, for one hand and for one question about it.
_MOST_STEPS = 200_000
_MOST_STEPS_TO_PROVE = 3_000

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
                played[move.seat] |= bit_of(move.action.card)
                lacks[move.seat] |= mask_of(move.lacks)
                anyone |= bit_of(move.action.card)
        self.allowed = {s: ~(anyone & ~played[s] | lacks[s]) for s in range(SEATS)}
        self.allowed[NOBODY] = ~anyone

    def _add(self, move: FaceDown) -> None:
        is_under = move.kind is Under
        for slot in UNDER if is_under else [UP] if move.kind is Discard else []:
            self.holders[slot] = move.seat
        taker = (move.seat + 2) % SEATS if move.kind is Give else NOBODY
        for card in move.cards:
            self.picks.append(_Pick(move.seat, taker, mask_of(card & move.among), is_under))


class Filler:
    """Searches for fillings of one hand. All its searches share one limit of effort."""

    def __init__(self, transcript: Transcript, pack: CardSet) -> None:
        def padded(cards: Cards, size: int) -> list[int]:
            return [mask_of(card & pack) for card in cards] + [mask_of(pack)] * (size - len(cards))

        hands = [mask for hand in transcript.hands for mask in padded(hand, HAND_SIZE)]
        undealt = padded(transcript.undealt, len(pack) - UP - 1)
        self._recorded: Masks = (*hands, bit_of(transcript.up_card), *undealt)
        self._pack = mask_of(pack)
        self._steps = 0
        self._last_step = _MOST_STEPS

    def fill(self, scripts: Sequence[Script]) -> Filling | None:
        """A filling that fits the scripts, of which the first is the hand's own; or ``None``."""
        return self._search(self._plans(scripts or [Script(())]), self._recorded)

    def try_to_fill(self, scripts: Sequence[Script]) -> Filling | None:
        """A filling, if one is found quickly."""
        return self._quickly(self._plans(scripts), self._recorded)[0]

    def rules_out(self, scripts: Sequence[Script]) -> bool:
        """Whether it is quickly proved that no filling fits."""
        return self._quickly(self._plans(scripts), self._recorded) == (None, True)

    def placed(self, scripts: Sequence[Script], filling: Filling) -> CardSet:
        """The cards that are proved to lie in the same pile in every filling.

        Undealt cards count only if the record names them, or a seat takes them.
        """
        plans = self._plans(scripts)
        is_taken = any(plan.holders[UNDER[0]] != NOBODY for plan in plans)
        placed = [card for card in filling.cards if bit_of(card) in self._recorded]
        for slot, card in enumerate(filling.cards[: UNDER.stop if is_taken else UP]):
            pile = pile_of(slot)
            masks = [m & ~bit_of(card) if s in pile else m for s, m in enumerate(self._recorded)]
            if card not in placed and self._quickly(plans, tuple(masks)) == (None, True):
                placed.append(card)
        return CardSet(placed)

    def _plans(self, scripts: Sequence[Script]) -> list[_Plan]:
        return [_Plan(script, len(self._recorded)) for script in scripts]

    def _quickly(self, plans: list[_Plan], masks: Masks) -> tuple[Filling | None, bool]:
        """What a short search finds, and whether it came to an end."""
        self._last_step = min(self._steps + _MOST_STEPS_TO_PROVE, _MOST_STEPS)
        try:
            return self._search(plans, masks), True
        except RecordError:
            return None, False
        finally:
            self._last_step = _MOST_STEPS

    def _search(self, plans: list[_Plan], masks: Masks) -> Filling | None:
        """Settle the hand's own moves, and then its lines, the least vague first."""
        main, *lines = plans
        lines.sort(key=lambda plan: len(plan.picks) - plan.shared)
        for narrowed, slots in self._ways(main, masks, main.holders, (), ()):
            taken = {main: slots}
            # One line that cannot fit would otherwise be tried after every way of all the others.
            if all(self._settle([line], narrowed, slots, {}, set()) for line in lines[1:]):
                cards = self._settle(lines, narrowed, slots, taken, set())
                if cards is not None:
                    return Filling(cards, tuple(taken[plan] for plan in plans))
        return None

    def _settle(
        self,
        lines: list[_Plan],
        masks: Masks,
        main: Slots,
        taken: dict[_Plan, Slots],
        failed: set[tuple[int, Masks]],
    ) -> tuple[Card, ...] | None:
        """Cards for the slots under which these lines fit. Their moves are noted in ``taken``."""
        cards = None if (len(lines), masks) in failed else _match(masks, self._pack)
        if cards is None or not lines:
            return cards
        line, *rest = lines
        tried: list[Masks] = []
        for narrowed, slots in self._ways(line, masks, line.holders, (), main):
            if not any(_is_within(narrowed, wider) for wider in tried):
                tried.append(narrowed)
                taken[line] = slots
                if cards := self._settle(rest, narrowed, main, taken, failed):
                    return cards
        failed.add((len(lines), masks))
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
            # Cards that go down together have no order, so only one order of them is tried.
            first = slots[-1] if slots and plan.picks[len(slots) - 1] == pick else 0
            held = range(first, UP if pick.only_dealt else len(masks))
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
        if self._steps > self._last_step:
            raise RecordError(
                "The alternative lines leave too much open to rebuild the hands. "
                "Record the hands, or the cards that go face down."
            )


def _is_within(narrow: Masks, wide: Masks) -> bool:
    return not any(inner & ~outer for inner, outer in zip(narrow, wide, strict=True))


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
