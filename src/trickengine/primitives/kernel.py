"""The kernel of trick play: a game's trick rules and a table, compiled into data.

It answers the questions of play about a position: ``held`` (the labelled mask of the cards still
in the hands), the ``row`` of the trick under way, the group ``led``, and the trick's ``number``.
Play, the solver and rollouts all ask here. A hook that a game overrides is asked in place of the
data, which is slower.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Final, final

from trickengine.cards.card import NO_GROUP, TRUMPS, Card
from trickengine.cards.cardset import CardSet, from_mask, mask_of
from trickengine.cards.masks import added, distinct, has_copies, labelled, unlabelled
from trickengine.cards.rows import cards_of
from trickengine.cards.suits import Suit
from trickengine.engine.hand.finished_tricks import FinishedTrick
from trickengine.engine.hand.phase import NOBODY
from trickengine.engine.hand.table import Table
from trickengine.engine.values.contract import Goal
from trickengine.engine.values.trick import CLAIMED, Trick
from trickengine.primitives.card_actions import actions_of
from trickengine.primitives.duties import Duty, meet, narrow
from trickengine.primitives.hooks import Hooks
from trickengine.primitives.turns import turn_orders

if TYPE_CHECKING:
    from trickengine.primitives.trick_rules import TrickRules


@final
class Kernel:
    """Trick play from one ``table`` on, until a hook changes that table.

    ``hands`` are labelled, and ``all_cards`` is ``held`` before a card is played from them. After
    a claim every trick goes to ``taker``. ``players`` says who chooses each seat's cards, if the
    game has a say in that.
    """

    __slots__ = (
        "_goals",
        "actions",
        "all_cards",
        "exempt",
        "hands",
        "hooks",
        "is_plain",
        "orders",
        "pack",
        "players",
        "ranks",
        "rules",
        "table",
        "taker",
        "watched",
    )

    def __init__(
        self,
        rules: TrickRules,
        hooks: Hooks,
        exempt: int,
        watched: Card | None,
        table: Table,
        taker: int = NOBODY,
    ) -> None:
        hands = labelled(table.hand_masks)
        all_cards = 0
        for hand in hands:
            all_cards |= hand
        pack = table.pack
        if rules.ranking.data.pack is not pack:
            raise ValueError("A game with its own pack gives it to each Ranking, as pack=.")
        self.pack: Final = pack
        self.actions: Final = actions_of(pack)
        self.rules: Final = rules
        self.hooks: Final = hooks
        self.exempt: Final = exempt
        self.watched: Final = watched
        self.table: Final = table
        self.taker: Final = taker
        self.ranks: Final = rules.ranking.data
        self.hands: Final = hands
        self.all_cards: Final = all_cards
        self.orders: Final = turn_orders(table)
        self.players: Final = _players(rules, table) if hooks.player_of else None
        # Any card may be led as it is, and following suit is the only duty.
        has_odd_cards = all_cards & pack.jokers != 0 or has_copies(all_cards)
        self.is_plain: Final = not (has_odd_cards or hooks.bend_the_turn)
        self._goals: tuple[Goal, ...] | None = None

    def on_table(self, table: Table) -> Kernel:
        """The same rules on another table."""
        return Kernel(self.rules, self.hooks, self.exempt, self.watched, table, self.taker)

    def claimed_for(self, taker: int) -> Kernel:
        """The same play, with every trick going to this seat."""
        return Kernel(self.rules, self.hooks, self.exempt, self.watched, self.table, taker)

    def played(self, held: int) -> int:
        """The mask of all the cards played in the hand."""
        return added(self.table.played_mask, unlabelled(self.all_cards ^ held))

    def table_at(
        self, held: int, finished: tuple[FinishedTrick, ...], trick: Trick | None
    ) -> Table:
        """The table at a position."""
        hands = tuple(unlabelled(hand & held) for hand in self.hands)
        return self.table.after_play(hands, self.played(held), finished, trick)

    def playable(self, hand: int, held: int, number: int, row: int, led: int) -> int:
        """Which of a hand's distinct cards may be played, unless ``seat_duties`` is overridden."""
        if self.hooks.follow_duties if row else self.hooks.lead_duties:
            return narrow(hand, self.duties(held, number, row, led), self.pack)
        return meet(hand, self.ranks.members[led], self.exempt)

    def duties(self, held: int, number: int, row: int, led: int) -> tuple[Duty, ...]:
        """What ``playable`` keeps to, with the codes and sentences."""
        if not row:
            return self.rules.lead_duties(number, from_mask(self.played(held), self.pack))
        cards = cards_of(row, self.pack)
        return self.rules.follow_duties(number, cards, _hook_suit(cards, led))

    def group_led(self, card: Card) -> int:
        """The group that a lead calls for, or ``NO_GROUP`` if its leader names a suit."""
        group = self.ranks.groups[card.index]
        if not self.hooks.suit_led:
            return group
        suit = self.rules.suit_led(card)
        if suit is None:
            return NO_GROUP if card.suit is None else group
        return self.pack.group_of(suit)

    def winner(self, number: int, row: int, led: int) -> int:
        """The position of the card that wins a trick, which may be unfinished."""
        if not self.hooks.winner:
            return self.ranks.winner(row, led)
        cards = cards_of(row, self.pack)
        return self.rules.winner(number, cards, _hook_suit(cards, led))

    def waits_for(self, held: int) -> bool:
        """Whether a hook has yet to be called for the opening lead or for the watched card."""
        hooks, watched = self.hooks, self.watched
        if hooks.after_opening_lead and not self.played(held):
            return True
        return hooks.card_appeared and watched is not None and distinct(held) & watched.bit != 0

    def trick(self, number: int, seats: tuple[int, ...], row: int, led: int) -> Trick:
        """The public form of the trick under way."""
        if not row:
            return Trick(seats[0], (), (), None, None)
        return self._trick(number, seats, row, led, self.winner(number, row, led))

    def describe_trick(self, finished: FinishedTrick) -> Trick:
        """The public form of a finished trick."""
        seats, row, led = finished.seats, finished.row, finished.led
        if finished.is_claimed:
            return Trick(
                seats[0], finished.cards, seats, self.pack.groups[led], finished.winner, CLAIMED
            )
        return self._trick(finished.number, seats, row, led, seats.index(finished.winner))

    def _trick(self, number: int, seats: tuple[int, ...], row: int, led: int, winner: int) -> Trick:
        cards = cards_of(row, self.pack)
        reason = self.rules.win_reason(number, cards, _hook_suit(cards, led), winner)
        key = (row * len(seats) + winner) * len(self.pack.groups) + led
        trick: Trick | None = self.actions.tricks.get(key, seats, reason)
        if trick is None:
            suit = self.pack.groups[led]
            trick = Trick(seats[0], cards, seats[: len(cards)], suit, seats[winner], reason)
            self.actions.tricks.keep(key, seats, reason, trick)
        return trick

    def goals(self) -> tuple[Goal, ...]:
        """What the game declares that the seats play for."""
        goals = self._goals
        if goals is None:
            goals = self._goals = tuple(self.rules.goals(self.table))
        return goals

    def goal_of(self, seat: int) -> Goal:
        """A seat's goal. By default its side plays for more, or for fewer penalties."""
        for goal in self.goals():
            if seat in goal.seats:
                return goal
        at_most = 0 if self.table.rules.lowest_score_wins else None
        return Goal(self.table.side_of(seat), at_most=at_most)

    def has_one_goal_a_side(self) -> bool:
        """Whether two sides play, and all the seats of each pool what they take."""
        sides = self.table.sides or ()
        out = self.table.sitting_out
        return len(sides) == 2 and all(
            {*self.goal_of(seat).seats, *out} == {*side, *out}
            for side in sides
            for seat in side
            if seat not in out
        )

    def card_worths(self) -> list[int]:
        """What each card counts, by its index. All count 0 unless ``card_worth`` is overridden."""
        pack: CardSet = self.table.rules.pack
        counted = mask_of(pack) if self.hooks.card_worth else 0
        cards = self.pack.cards
        return [self.rules.card_worth(self.table, c) if counted & c.bit else 0 for c in cards]


def _players(rules: TrickRules, table: Table) -> list[int]:
    out = table.sitting_out
    return [seat if seat in out else rules.player_of(table, seat) for seat in range(table.players)]


def usual_duties(rules: TrickRules, table: Table) -> tuple[Duty, ...]:
    """``lead_duties`` or ``follow_duties``, for the trick under way on a table."""
    trick, number = table.trick, len(table.finished_tricks) + 1
    if trick is None or not trick.cards:
        return rules.lead_duties(number, table.played)
    return rules.follow_duties(number, trick.cards, _hook_suit(trick.cards, group_of(trick)))


def group_of(trick: Trick) -> int:
    """The group that was led to a trick that has cards."""
    return TRUMPS if trick.suit is None else trick.cards[0].origin.group_of(trick.suit)


def _hook_suit(cards: tuple[Card, ...], led: int) -> Suit:
    suit = cards[0].suit if led == TRUMPS else cards[0].origin.groups[led]
    assert suit is not None
    return suit
