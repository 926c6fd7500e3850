"""The kernel of trick play: a game's trick rules and a table, compiled into data.

It answers the questions of play about a position: ``held`` (the labelled mask of the cards still
in the hands), the ``row`` of the trick under way, the group ``led``, and the trick's ``number``.
Play, the solver and rollouts all ask here. A hook that a game overrides is asked in place of the
data, which is slower.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Final, final

import attrs

from trickengine.cards.card import NO_GROUP, TRUMPS, Card
from trickengine.cards.cardset import from_mask, mask_of
from trickengine.cards.masks import (
    added,
    cards_in,
    distinct,
    has_copies,
    labelled,
    size_of,
    unlabelled,
)
from trickengine.cards.rows import BITS, cards_of
from trickengine.cards.suits import Suit
from trickengine.engine.hand.card_moves import MOST_SEATS
from trickengine.engine.hand.finished_tricks import FinishedTrick
from trickengine.engine.hand.phase import NOBODY
from trickengine.engine.hand.table import Table
from trickengine.engine.values.caching import builder_of
from trickengine.engine.values.contract import Goal
from trickengine.engine.values.trick import CLAIMED, Trick
from trickengine.primitives.card_actions import actions_of
from trickengine.primitives.duties import Duty, FaceDown, TrickDuty, meet, narrow
from trickengine.primitives.hooks import Hooks
from trickengine.primitives.ranking import RankData
from trickengine.primitives.turns import turn_orders

if TYPE_CHECKING:
    from trickengine.primitives.trick_rules import TrickRules

_new_trick: Final = builder_of(Trick)
_TO_LEAD: Final = [Trick(seat, (), (), None, None) for seat in range(MOST_SEATS)]


@final
class Kernel:
    """Trick play from one ``table`` on, until a hook changes that table.

    ``hands`` are labelled, and ``all_cards`` is ``held`` before a card is played from them. After
    a claim every trick goes to ``taker``. ``players`` says who chooses each seat's cards, if the
    game has a say in that. ``shortest`` is the hand that will run out first. If cards lie face down
    in the trick under way, ``down`` is that trick, and ``lookers`` the seats whose card its winner
    will see.
    """

    __slots__ = (
        "_goals",
        "_lifts_the_ban",
        "_whole_pack",
        "actions",
        "all_cards",
        "down",
        "exempt",
        "hands",
        "has_plain_follows",
        "has_plain_leads",
        "hooks",
        "lookers",
        "orders",
        "pack",
        "players",
        "ranks",
        "rules",
        "shortest",
        "table",
        "taker",
        "watched",
        "watches_cards",
    )

    def __init__(
        self,
        rules: TrickRules,
        hooks: Hooks,
        exempt: int,
        watched: Card | None,
        table: Table,
        taker: int = NOBODY,
        lookers: tuple[int, ...] = (),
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
        trick = table.trick
        self.down: Final = trick if trick is not None and trick.face_down else None
        self.lookers: Final = lookers
        self.shortest: Final = _shortest(hands, self.orders[0], trick)
        self.players: Final = _players(rules, table) if hooks.player_of else None
        waits = hooks.card_appeared or (hooks.after_opening_lead and not table.played_mask)
        self.watches_cards: Final = waits or hooks.after_card
        # Any card may be led as it is, and following suit is the only duty.
        has_odd_cards = all_cards & pack.jokers != 0 or has_copies(all_cards)
        self.has_plain_leads: Final = not (has_odd_cards or hooks.bend_leads)
        self.has_plain_follows: Final = not (has_odd_cards or hooks.bend_follows)
        # Once one of these cards has been played, nothing binds a later lead.
        ban = rules.lead_ban() if hooks.only_bans_leads else None
        self._lifts_the_ban: Final = 0 if ban is None else all_cards & ban.banned_mask
        self._whole_pack = 0
        self._goals: tuple[Goal, ...] | None = None

    def on_table(self, table: Table, lookers: tuple[int, ...] | None = None) -> Kernel:
        """The same rules on another table."""
        lookers = self.lookers if lookers is None else lookers
        return Kernel(self.rules, self.hooks, self.exempt, self.watched, table, self.taker, lookers)

    def claimed_for(self, taker: int) -> Kernel:
        """The same play, with every trick going to this seat."""
        table, lookers = self.table, self.lookers
        return Kernel(self.rules, self.hooks, self.exempt, self.watched, table, taker, lookers)

    def whole_pack(self) -> int:
        """The mask of the cards that the game is played with."""
        if not self._whole_pack:
            self._whole_pack = mask_of(self.table.rules.pack)
        return self._whole_pack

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
        hooks = self.hooks
        if led != NO_GROUP:
            if not (hooks.follow_duties if number == 1 else hooks.later_follow_duties):
                return meet(hand, self.ranks.members[led], self.exempt)
        elif not hooks.lead_duties or self._lifts_the_ban & ~held:
            return hand
        return narrow(hand, self.duties(held, number, row, led, hand), self.pack)

    def duties(
        self, held: int, number: int, row: int, led: int, among: int = -1
    ) -> tuple[Duty, ...]:
        """What ``playable`` keeps to, with the codes and sentences."""
        if led == NO_GROUP:
            if row:
                return ()
            return self.rules.lead_duties(number, from_mask(self.played(held), self.pack))
        cards = cards_of(row, self.pack)
        suit = self.pack.groups[led] or _stand_in_suit(cards, self.ranks)
        duties = self.rules.follow_duties(number, cards, suit)
        for duty in duties:
            if isinstance(duty, TrickDuty):
                return self.spelt_out(duties, number, row, led, among)
        return duties

    def spelt_out(
        self, duties: tuple[Duty, ...], number: int, row: int, led: int, among: int
    ) -> tuple[Duty, ...]:
        """The duties, with the cards of each ``TrickDuty``. Only those ``among`` a mask matter."""
        named = []
        for duty in duties:
            if isinstance(duty, TrickDuty) and led != NO_GROUP:
                wanted = from_mask(self._wanted(duty, number, row, led, among), self.pack)
                exempt = from_mask(self.exempt, self.pack)
                duty = Duty(wanted, duty.code, duty.sentence, exempt=exempt)
            named.append(duty)
        return tuple(named)

    def _wanted(self, duty: TrickDuty, number: int, row: int, led: int, among: int) -> int:
        trumps, cards = self.ranks.trumps, cards_of(row, self.pack)
        wanted = among & ~self.exempt & distinct(self.whole_pack())
        wanted &= trumps if duty.trumps else -1
        if not duty.heads:
            return wanted
        if duty.trumps and not any(card.bit & trumps for card in cards):
            return 0
        for card in cards_in(wanted, self.pack):
            if self.winner(number, row | card.index + 1 << BITS * len(cards), led) != len(cards):
                wanted ^= card.bit
        return wanted

    def hook_suit(self, cards: tuple[Card, ...], led: int) -> Suit:
        """The suit led, as hooks get it."""
        return self.pack.groups[led] or _stand_in_suit(cards, self.ranks)

    def group_led(self, card: Card) -> int:
        """The group that a lead calls for, or ``NO_GROUP`` if it calls for none by itself."""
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
        return self.rules.winner(number, cards, self.hook_suit(cards, led))

    def waits_for(self, held: int) -> bool:
        """Whether a hook has yet to be called for the opening lead or for the watched card."""
        hooks, watched = self.hooks, self.watched
        if hooks.after_opening_lead and not self.played(held):
            return True
        return hooks.card_appeared and watched is not None and distinct(held) & watched.bit != 0

    def trick(self, number: int, seats: tuple[int, ...], row: int, led: int) -> Trick:
        """The public form of the trick under way."""
        if not row:
            return _TO_LEAD[seats[0]] if self.down is None else self.down
        cards, winner = cards_of(row, self.pack), self.winner(number, row, led)
        reason = self.rules.win_reason(number, cards, self.hook_suit(cards, led), winner)
        suit, so_far = self.pack.groups[led], seats[: len(cards)]
        return self._with_down(_new_trick(seats[0], cards, so_far, suit, seats[winner], reason))

    def describe_trick(self, finished: FinishedTrick) -> Trick:
        """The public form of a finished trick."""
        seats, row, led = finished.seats, finished.row, finished.led
        cards, suit, reason = finished.cards, self.pack.groups[led], CLAIMED
        if not finished.is_claimed:
            winner = seats.index(finished.winner)
            reason = self.rules.win_reason(
                finished.number, cards, self.hook_suit(cards, led), winner
            )
        key = (row * MOST_SEATS + finished.winner) * len(self.pack.groups) + led
        trick: Trick | None = self.actions.tricks.get(key, seats, reason)
        if trick is None:
            trick = _new_trick(seats[0], cards, seats, suit, finished.winner, reason)
            self.actions.tricks.keep(key, seats, reason, trick)
        return self._with_down(trick)

    def _with_down(self, trick: Trick) -> Trick:
        down = self.down
        if down is None:
            return trick
        return attrs.evolve(trick, leader=down.leader, face_down=down.face_down)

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
        counted = self.whole_pack() if self.hooks.card_worth else 0
        cards = self.pack.cards
        return [self.rules.card_worth(self.table, c) if counted & c.bit else 0 for c in cards]


def _players(rules: TrickRules, table: Table) -> list[int]:
    out = table.sitting_out
    return [seat if seat in out else rules.player_of(table, seat) for seat in range(table.players)]


def _shortest(hands: tuple[int, ...], seats: tuple[int, ...], trick: Trick | None) -> int:
    shortest, fewest = 0, -1
    have_played: tuple[int, ...] = () if trick is None else trick.seats + trick.face_down
    for seat in seats:
        size = size_of(hands[seat])
        if have_played and seat in have_played:
            size += 1
        if size < fewest or fewest < 0:
            shortest, fewest = hands[seat], size
    return shortest


def is_played_out(rules: TrickRules, table: Table) -> bool:
    """Whether some seat in play has no card for another trick."""
    if table.trick is not None:
        return False
    empty = [seat for seat in turn_orders(table)[0] if not table.hand_masks[seat]]
    return not all(table.aside(seat) and _could_lead_aside(rules, table, seat) for seat in empty)


def _could_lead_aside(rules: TrickRules, table: Table, seat: int) -> bool:
    trick = _TO_LEAD[seat]
    table = table.after_play(table.hand_masks, table.played_mask, table.finished_tricks, trick)
    return face_down_cards(table, seat, rules.plays_face_down(table, seat)) != 0


def face_down_cards(table: Table, seat: int, offer: FaceDown | None) -> int:
    """The mask of the different cards that an offer lets a seat play face down."""
    if offer is None:
        return 0
    return distinct(mask_of(offer.cards & (table.hand(seat) | table.aside(seat))))


def usual_duties(rules: TrickRules, table: Table) -> tuple[Duty, ...]:
    """``lead_duties`` or ``follow_duties``, for the trick under way on a table."""
    trick, number, ranks = table.trick, len(table.finished_tricks) + 1, rules.ranking.data
    if trick is None or not (trick.cards or trick.suit):
        return rules.lead_duties(number, table.played)
    if group_of(trick, ranks) == NO_GROUP:
        return ()
    suit = trick.suit or _stand_in_suit(trick.cards, ranks)
    return rules.follow_duties(number, trick.cards, suit)


def group_of(trick: Trick, ranks: RankData) -> int:
    """The group that a trick calls for, or ``NO_GROUP`` until that is settled."""
    if trick.suit is not None:
        return ranks.pack.group_of(trick.suit)
    return NO_GROUP if first_with_a_suit(trick.cards, ranks) is None else TRUMPS


def first_with_a_suit(cards: tuple[Card, ...], ranks: RankData) -> Card | None:
    """The first of these cards that follows in some group."""
    for card in cards:
        if ranks.groups[card.index] != NO_GROUP:
            return card
    return None


def _stand_in_suit(cards: tuple[Card, ...], ranks: RankData) -> Suit:
    """The printed suit of a trump that has none. Among cards of no suit, any will do."""
    first = first_with_a_suit(cards, ranks)
    return (None if first is None else first.suit) or ranks.pack.suits[0]
