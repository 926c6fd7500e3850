"""What a test asks of a deal: each position in the pack has a set of cards that it may hold."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from random import Random

from trickengine.cards import Card, CardSet
from trickengine.cards.cardset import mask_of
from trickengine.cards.masks import all_copies, card_at, distinct, size_of
from trickengine.engine import Deal, Rules
from trickengine.engine.errors import IllegalActionError, quote
from trickengine.engine.values.notation import deal_card
from trickengine.engine.values.numbers import whole_number
from trickengine.fitting.demands import bits_of, cards_at, deal_from, hand_places
from trickengine.fitting.matching import Matching
from trickengine.testing.generators.wildcards import Cards, is_pattern, matches, words_of


class DealRequest:
    """The positions of one deal: the hands from seat 0, then the undealt cards.

    ``allowed`` has a mask for each position, and ``cards`` is the present arrangement. Methods
    raise an ``invalid_deal`` error, with the cause, as soon as no arrangement is left.
    """

    def __init__(self, rules: Rules, sizes: tuple[int, ...]) -> None:
        self._pack = rules.pack
        self._players = rules.players
        self._hands = hand_places(sizes)
        self.allowed = [distinct(mask_of(self._pack))] * len(self._pack)
        self.cards = list(self._pack)

    def ask(
        self,
        hands: Mapping[int, Cards] | None,
        lacks: Mapping[int, Cards] | None,
        undealt: Cards | None,
    ) -> DealRequest:
        """Take a user's request, and check that some deal meets it."""
        held = self._by_seat(hands, "hands")
        for seat, words in held.items():
            self._fix(self.hand(seat), words, f"Seat {seat} is dealt")
        rest = range(self._hands[-1].stop, len(self.cards))
        self._fix(rest, words_of(undealt), "This deal leaves undealt")
        for seat, words in self._by_seat(lacks, "lacks").items():
            positions, named = self.hand(seat), len(held.get(seat, ()))
            for word in words:
                mask = self._mask(word)
                if not is_pattern(word) and mask in [self.allowed[p] for p in positions[:named]]:
                    raise _impossible(
                        f"Seat {seat} cannot both hold and lack {self._pack.card(word)}."
                    )
                self.forbid(positions[named:] if is_pattern(word) else positions, mask)
        self.settle(Random(0))
        return self

    def shuffle(self, order: Iterable[Card], rng: Random) -> None:
        """Put each fixed card in its place, and the others in this order as far as they may."""
        pack = self._pack.origin
        fixed = {p: card_at(m, pack) for p, m in enumerate(self.allowed) if size_of(m) == 1}
        rest = list(order)
        for card in fixed.values():
            rest.remove(card)
        self.cards = [fixed[p] if p in fixed else rest.pop(0) for p in range(len(self.allowed))]
        self.settle(rng)

    def forbid(self, positions: Iterable[int], mask: int) -> None:
        """Keep cards out of some positions, from the next ``settle`` on."""
        for position in positions:
            self.allowed[position] &= ~mask

    def settle(self, rng: Random) -> None:
        """Move as few cards as it takes for each to lie where it may."""
        pack = mask_of(self._pack)
        masks = [all_copies(mask, pack) for mask in self.allowed]
        matching = Matching(masks, pack, bits_of(self.cards), rng)
        if matching.stuck:
            raise self._shortage(matching.stuck)
        self.cards = cards_at(matching.cards, self._pack.origin)

    def deal(self) -> Deal:
        """The present arrangement."""
        return deal_from(self.cards, map(len, self._hands))

    def place_of(self, position: int) -> str:
        """A position in words."""
        seats = [seat for seat, hand in enumerate(self._hands) if position in hand]
        return f"seat {seats[0]}'s hand" if seats else "the undealt cards"

    def hand(self, seat: int) -> range:
        """The positions of a seat's hand."""
        return self._hands[seat]

    def _by_seat(self, given: Mapping[int, Cards] | None, name: str) -> dict[int, list[str]]:
        if given is not None and not isinstance(given, Mapping):
            raise _impossible(f"{name} maps seats to cards, as in {{0: 'AH'}}, not {quote(given)}.")
        for seat in given or ():
            if whole_number(seat) not in range(self._players):
                raise _impossible(f"There is no seat {quote(seat)}, only 0 to {self._players - 1}.")
        return {seat: words_of(cards) for seat, cards in (given or {}).items()}

    def _fix(self, positions: range, words: list[str], subject: str) -> None:
        if len(words) > len(positions):
            raise _impossible(f"{subject} {len(positions)} cards, not {len(words)}.")
        for position, word in zip(positions, words, strict=False):
            mask = self._mask(word)
            if size_of(mask) == 1:
                card = card_at(mask, self._pack.origin)
                deal_card(mask_of([card] * self.allowed.count(mask)), card, mask_of(self._pack))
            self.allowed[position] = mask

    def _mask(self, word: str) -> int:
        if is_pattern(word):
            cards = CardSet({card for card in self._pack if matches(card, word)})
        else:
            cards = self._pack & self._pack.card(word)
        if not cards:
            raise _impossible(f"The pack of this game has no {quote(word)}.")
        return mask_of(cards)

    def _shortage(self, positions: list[int]) -> IllegalActionError:
        fitting = CardSet(c for c in self._pack if any(self.allowed[p] & c.bit for p in positions))
        places = " and ".join(dict.fromkeys(self.place_of(p) for p in sorted(positions)))
        return _impossible(
            f"No deal fits: {len(positions)} of the places in {places} "
            f"must be filled from {len(fitting)} cards ({fitting or 'none'})."
        )


def _impossible(message: str) -> IllegalActionError:
    return IllegalActionError("invalid_deal", message)
