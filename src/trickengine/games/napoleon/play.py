"""The tricks: the special cards, the rule of twos, and the house rules that bend them."""

from __future__ import annotations

import functools
from typing import Any, Final

from trickengine import Card, CardSet, Rank, Suit
from trickengine.cards import JOKER, pack
from trickengine.engine import Phase, Table
from trickengine.games.napoleon.sides import (
    SCORING_CARDS,
    face_up_discards,
    napoleons_side,
    reveal_sides,
)
from trickengine.primitives import Duty, Ranking, TrickRules

MIGHTY: Final = Card("AS")
YOROMEKI: Final = Card("QH")
JOKER_HUNTER: Final = Card("3C")
TWOS: Final = {suit: Card(Rank.TWO, suit) for suit in Suit}


def _with_special_cards(trump: Suit) -> Ranking:
    jacks = [Card(Rank.JACK, trump), Card(Rank.JACK, trump.same_colour)]
    return Ranking(trump, highest=[MIGHTY, JOKER, *jacks])


PLAIN: Final = Ranking()
RANKINGS: Final[dict[Suit | None, Ranking]] = {
    None: PLAIN,
    **{trump: _with_special_cards(trump) for trump in Suit},
}


class NapoleonTricks(TrickRules):
    """The standard game."""

    def winner(self, number: int, cards: tuple[Card, ...], suit: Suit) -> int:
        if number == 1:
            return PLAIN.winner(cards, suit)
        return self.later_winner(cards, suit)

    def later_winner(self, cards: tuple[Card, ...], suit: Suit) -> int:
        """The mighty, the two jacks, the rule of twos, the highest trump, the suit led."""
        winner = self.ranking.winner(cards, suit)
        if cards[winner] in self.ranking.highest:
            return winner
        for card in cards:
            if self.ranking.suit_of(card) is not suit:
                return winner
        return cards.index(TWOS[suit]) if TWOS[suit] in cards else winner

    def card_appeared(self, table: Table, seat: int) -> Table:
        return reveal_sides(table)

    def worth(self, table: Table, number: int, cards: tuple[Card, ...]) -> int:
        worth = len(SCORING_CARDS & cards)
        if number == 1 and table.rules.discards_to == "first_trick":
            worth += len(face_up_discards(table))
        return worth

    def head_start(self, table: Table, side: tuple[int, ...]) -> int:
        discards_to = "napoleon" if table.facts.napoleon in side else "opponents"
        return len(face_up_discards(table)) if table.rules.discards_to == discards_to else 0

    def finish(self, table: Table) -> Phase:
        taken = self.tally(table, napoleons_side(table))
        end: Phase = table.rules.score_hand(reveal_sides(table), taken)
        return end


PLAY_THE_JOKER: Final = Duty(
    CardSet(JOKER), "joker_hunted", "The three of clubs was led, so you must play the joker."
)
NO_JOKER_LEAD: Final = Duty(pack(), "joker_led_first", "The joker may not lead the first trick.")


class HouseTricks(NapoleonTricks):
    """The game with ``first_trick``, ``yoromeki``, ``joker`` or ``joker_hunter`` changed."""

    def __init__(
        self, ranking: Ranking, first_trick: str, yoromeki: bool, joker: str, joker_hunter: bool
    ) -> None:
        super().__init__(ranking, exempt=CardSet(JOKER))
        self.first_is_plain: Final = first_trick == "plain"
        self.yoromeki: Final = yoromeki
        self.joker_calls_trumps: Final = joker == "calls_trumps"
        self.joker_hunter: Final = joker_hunter

    def lead_duties(self, number: int, played: CardSet) -> tuple[Duty, ...]:
        return (NO_JOKER_LEAD,) if self.joker_calls_trumps and number == 1 else ()

    def follow_duties(self, number: int, cards: tuple[Card, ...], suit: Suit) -> tuple[Duty, ...]:
        duties = super().follow_duties(number, cards, suit)
        if self.joker_hunter and cards[0] == JOKER_HUNTER and not self._is_plain(number):
            return (PLAY_THE_JOKER, *duties)
        return duties

    def suit_led(self, card: Card) -> Suit | None:
        if self.joker_calls_trumps and card == JOKER:
            return self.ranking.trump
        return super().suit_led(card)

    def winner(self, number: int, cards: tuple[Card, ...], suit: Suit) -> int:
        if self._is_plain(number):
            # A led joker has no strength here, so it wins only if nobody follows.
            return PLAIN.winner(cards, suit)
        if self.yoromeki and MIGHTY in cards and YOROMEKI in cards:
            return cards.index(YOROMEKI)
        if self.joker_calls_trumps and JOKER in cards[1:]:
            # It cannot win, but it still spoils the rule of twos.
            others = tuple([card for card in cards if card != JOKER])
            return cards.index(others[self.ranking.winner(others, suit)])
        return self.ranking.winner(cards, suit) if number == 1 else self.later_winner(cards, suit)

    def _is_plain(self, number: int) -> bool:
        return number == 1 and self.first_is_plain


def _choose_tricks(
    ranking: Ranking, first_trick: str, yoromeki: bool, joker: str, joker_hunter: bool
) -> TrickRules:
    if first_trick == "plain" and joker == "none" and not yoromeki:
        return NapoleonTricks(ranking)
    return HouseTricks(ranking, first_trick, yoromeki, joker, joker_hunter)


_tricks_under: Final = functools.lru_cache(maxsize=128)(_choose_tricks)


def trick_rules(rules: Any, trump: Suit | None) -> TrickRules:
    """The trick play that these options and this trump call for."""
    return _tricks_under(
        rules.ranking(trump), rules.first_trick, rules.yoromeki, rules.joker, rules.joker_hunter
    )


def start_play(table: Table, napoleon: int) -> Phase:
    """Napoleon leads, and the called card shows the sides when it is played."""
    return trick_rules(table.rules, table.trump).start(table, napoleon, watch=table.facts.called)
