"""The tricks: the special cards, the rule of twos, and the house rules that bend them."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from trickengine import Card, CardSet, Rank, Suit
from trickengine.cards import JOKER, pack
from trickengine.games.napoleon.facts import NapoleonFacts, NapoleonPhase, NapoleonTable
from trickengine.games.napoleon.sides import (
    SCORING_CARDS,
    face_up_discards,
    napoleons_side,
    reveal_sides,
    tricks_of,
)
from trickengine.primitives import Duty, Ranking, TrickRules

if TYPE_CHECKING:
    from trickengine.games.napoleon.rules import Napoleon

MIGHTY: Final = Card("AS")
YOROMEKI: Final = Card("QH")
JOKER_HUNTER: Final = Card("3C")
JOKER_ALONE: Final = CardSet(JOKER)
TWOS: Final = {suit: Card(Rank.TWO, suit) for suit in Suit}

PLAY_THE_JOKER: Final = Duty(
    JOKER_ALONE, "joker_hunted", "The three of clubs was led, so you must play the joker."
)
NO_JOKER_LEAD: Final = Duty(pack(), "joker_led_first", "The joker may not lead the first trick.")


def _with_special_cards(trump: Suit) -> Ranking:
    jacks = [Card(Rank.JACK, trump), Card(Rank.JACK, trump.same_colour)]
    return Ranking(trump, highest=[MIGHTY, JOKER, *jacks])


PLAIN: Final = Ranking()
RANKINGS: Final[dict[Suit | None, Ranking]] = {
    None: PLAIN,
    **{trump: _with_special_cards(trump) for trump in Suit},
}


class NapoleonTricks(TrickRules["Napoleon", NapoleonFacts]):
    """Follow suit, with a joker that is usually free to go on any trick."""

    def __init__(self, rules: Napoleon, trump: Suit | None) -> None:
        exempt = None if rules.joker_only_when_void else JOKER_ALONE
        super().__init__(rules.ranking(trump), exempt=exempt)
        self.rules: Final = rules

    def lead_duties(self, number: int, played: CardSet) -> tuple[Duty, ...]:
        return (NO_JOKER_LEAD,) if number == 1 and self.rules.joker == "calls_trumps" else ()

    def follow_duties(self, number: int, cards: tuple[Card, ...], suit: Suit) -> tuple[Duty, ...]:
        duties = super().follow_duties(number, cards, suit)
        if cards[0] == JOKER_HUNTER and self.rules.joker_hunter and not self._is_plain(number):
            return (PLAY_THE_JOKER, *duties)
        return duties

    def suit_led(self, card: Card) -> Suit | None:
        if card == JOKER and self.rules.joker == "calls_trumps":
            return self.ranking.trump
        return super().suit_led(card)

    def winner(self, number: int, cards: tuple[Card, ...], suit: Suit) -> int:
        return self._decide(number, cards, suit)[0]

    def win_reason(self, number: int, cards: tuple[Card, ...], suit: Suit, winner: int) -> str:
        position, reason = self._decide(number, cards, suit)
        return reason if position == winner else "special_rule"

    def _decide(self, number: int, cards: tuple[Card, ...], suit: Suit) -> tuple[int, str]:
        """The mighty, the two jacks, the rule of twos, the highest trump, the suit led."""
        if self._is_plain(number):
            # A led joker has no strength here, so it wins only if nobody follows.
            return PLAIN.winner(cards, suit), "highest_of_suit"
        if self.rules.yoromeki and MIGHTY in cards and YOROMEKI in cards:
            return cards.index(YOROMEKI), "yoromeki"
        best = self.ranking.winner(cards, suit)
        if self.rules.joker == "calls_trumps" and JOKER in cards[1:]:
            contenders = tuple([card for card in cards if card != JOKER])
            best = cards.index(contenders[self.ranking.winner(contenders, suit)])
        if cards[best] in self.ranking.highest:
            return best, self._title(cards[best])
        if number > 1 and TWOS[suit] in cards and self._twos_rule(cards, suit):
            return cards.index(TWOS[suit]), "rule_of_twos"
        return best, "highest_trump" if cards[best] in self.ranking.trumps else "highest_of_suit"

    def _title(self, special: Card) -> str:
        if special in (MIGHTY, JOKER):
            return "mighty" if special == MIGHTY else "joker"
        return "jack_of_trumps" if special.suit is self.ranking.trump else "other_jack"

    def _twos_rule(self, cards: tuple[Card, ...], suit: Suit) -> bool:
        if suit is self.ranking.trump and not self.rules.twos_in_trumps:
            return False
        return all(self.ranking.suit_of(card) is suit for card in cards)

    def _is_plain(self, number: int) -> bool:
        return number == 1 and self.rules.first_trick == "plain"

    def card_appeared(self, table: NapoleonTable, seat: int) -> NapoleonTable:
        return reveal_sides(table)

    def card_worth(self, table: NapoleonTable, card: Card) -> int:
        return 1 if card in SCORING_CARDS else 0

    def worth(self, table: NapoleonTable, number: int, cards: tuple[Card, ...]) -> int:
        worth = super().worth(table, number, cards)
        if number == 1 and table.rules.discards_to == "first_trick":
            worth += self._worth_of_discards(table)
        return worth

    def head_start(self, table: NapoleonTable, side: tuple[int, ...]) -> int:
        discards_to = "napoleon" if table.facts.napoleon in side else "opponents"
        return self._worth_of_discards(table) if table.rules.discards_to == discards_to else 0

    def _worth_of_discards(self, table: NapoleonTable) -> int:
        return sum([self.card_worth(table, card) for card in face_up_discards(table)])

    def finish(self, table: NapoleonTable) -> NapoleonPhase:
        taken = self.tally(table, napoleons_side(table))
        return table.rules.score_hand(reveal_sides(table), taken)


def start_play(table: NapoleonTable) -> NapoleonPhase:
    """The opening lead. The called card shows the sides when it is played."""
    leader = table.rules.opening_leader(table)
    return tricks_of(table).start(table, leader, watch=table.facts.called)
