"""Trick play: one phase for every game, steered by the hooks of ``TrickRules``."""

from __future__ import annotations

from typing import Any, ClassVar, Final, final

from trickengine._native import mypyc_attr, skip_init
from trickengine.cards.card import COMPILED, JOKER, Card
from trickengine.cards.cardset import FULL_MASK, JOKER_MASK, CardSet
from trickengine.cards.suits import SUITS, Suit
from trickengine.engine.actions import Action, Play
from trickengine.engine.definition import unwritten
from trickengine.engine.errors import IllegalActionError
from trickengine.engine.events import Event, ShowedVoid
from trickengine.engine.phase import Phase
from trickengine.engine.table import Table
from trickengine.engine.trail import Taken
from trickengine.engine.values import Trick
from trickengine.primitives.duties import (
    Duty,
    FollowSuit,
    breach,
    card_not_held,
    narrow,
    proven_missing,
)
from trickengine.primitives.menus import PLAYS
from trickengine.primitives.ranking import Ranking
from trickengine.primitives.turns import around

_known_plays: Final = PLAYS.known.get
_JOKER_LEADS: Final = tuple([Play(JOKER, suit) for suit in SUITS])


@mypyc_attr(allow_interpreted_subclasses=True)
class TrickRules:
    """How a game plays its tricks. Subclass it, write ``finish``, and call ``start``.

    By default a seat must follow suit, the ranking picks the winner, and the winner leads until
    the hands are empty. ``exempt`` cards may be played whatever was led. An instance holds
    nothing of a hand in progress, so one can serve any number. Tricks are numbered from 1.
    """

    def __init__(self, ranking: Ranking, *, exempt: CardSet | None = None) -> None:
        self.ranking: Final = ranking
        self._follow: Final[list[tuple[Duty, ...]]] = [
            _duties(FollowSuit(ranking, suit, exempt)) for suit in SUITS
        ]
        # Where a game leaves a hook alone, its answer is known without the cost of a call.
        kind = type(self)
        self._leads_freely: Final = kind.lead_duties is TrickRules.lead_duties
        self._only_follows: Final = exempt is None and (
            kind.follow_duties is TrickRules.follow_duties
        )
        self._ranks_plainly: Final = (
            kind.suit_led is TrickRules.suit_led and kind.winner is TrickRules.winner
        )
        self._suits: Final = ranking._suits
        self._suit_masks: Final = [ranking.cards_of(suit)._mask for suit in SUITS]

    def start(self, table: Table, leader: int, *, watch: Card | None = None) -> Phase:
        """The phase of the first lead. Playing the card to ``watch`` calls ``card_appeared``."""
        if leader in table._sitting_out:
            raise ValueError(f"Seat {leader} sits out, so it cannot lead.")
        order = around(table, leader - 1)
        return _lead(table, self, watch, order, FULL_MASK, ())

    def finish(self, table: Table) -> Phase:
        """What follows the last trick: usually ``HandOver``, with the points."""
        raise unwritten(self, "finish")

    def lead_duties(self, number: int, played: CardSet) -> tuple[Duty, ...]:
        """What binds the leader, given the cards of the earlier tricks."""
        return ()

    def follow_duties(self, number: int, cards: tuple[Card, ...], suit: Suit) -> tuple[Duty, ...]:
        """What binds the next seat, given the trick so far and its suit."""
        return self._follow[suit._index]

    def suit_led(self, card: Card) -> Suit | None:
        """The suit that a lead calls for. With ``None`` for a joker, its leader names the suit."""
        return self._suits[card._index]

    def winner(self, number: int, cards: tuple[Card, ...], suit: Suit) -> int:
        """The position of the card that wins a trick, which may be unfinished."""
        return self.ranking.winner(cards, suit)

    def card_appeared(self, table: Table, seat: int) -> Table:
        """The table once the watched card has been played."""
        return table

    def worth(self, table: Table, number: int, cards: tuple[Card, ...]) -> int:
        """What a trick adds to the tally of its winner's side.

        It may depend on the trick and on what was settled before the play. For more than that,
        override ``tally``.
        """
        return 1

    def head_start(self, table: Table, side: tuple[int, ...]) -> int:
        """What counts toward a side's tally apart from its tricks."""
        return 0

    def tally(self, table: Table, side: tuple[int, ...]) -> int:
        """What a side has taken so far: tricks, by default. The solver plays for this."""
        total = self.head_start(table, side)
        for index, taken in enumerate(table._taken):
            if taken.winner in side:
                total += self.worth(table, index + 1, taken.cards)
        return total


def _duties(*duties: Duty) -> tuple[Duty, ...]:
    return duties


@final
class TrickPlay(Phase):
    """One card to play.

    Most actions of any game pass through here, so the table is not rebuilt at each step: a
    seat's hand is what it held on ``table`` and is still ``unplayed``.
    """

    __slots__ = ("cards", "order", "rules", "suit", "taken", "unplayed", "watched")
    name: ClassVar[str] = "playing"

    rules: TrickRules
    watched: Card | None
    order: tuple[int, ...]
    cards: tuple[Card, ...]
    suit: Suit | None
    unplayed: int
    taken: tuple[Taken, ...]

    def __init__(self) -> None:
        """A blank. ``after`` and ``_lead`` fill it in, which is quicker than passing arguments."""

    @property
    def played(self) -> int:
        """The mask of the cards played so far."""
        return FULL_MASK ^ self.unplayed

    def after(self, action: Any) -> Phase:
        card: Card = action.card
        table = self.table
        rules = self.rules
        order = self.order
        cards = self.cards + (card,)  # noqa: RUF005 - quicker than unpacking
        unplayed = self.unplayed - card._bit
        suit = self.suit
        if suit is None:
            suit = rules._suits[card._index] if rules._ranks_plainly else rules.suit_led(card)
            if suit is None:
                suit = action.suit
                assert suit is not None
        if self.watched is not None and card._index == self.watched._index:
            table = table._after_play(FULL_MASK ^ unplayed, self.taken)
            table = rules.card_appeared(table, self.turn)
        count = len(cards)
        if count == len(order):
            if rules._ranks_plainly:
                position = rules.ranking.winner(cards, suit)
            else:
                position = rules.winner(len(self.taken) + 1, cards, suit)
            won = Taken()
            won.cards = cards
            won.seats = order
            won.suit = suit
            won.winner = order[position]
            won._trick = None
            if position:
                order = order[position:] + order[:position]
            taken = self.taken + (won,)  # noqa: RUF005
            return _lead(table, rules, self.watched, order, unplayed, taken)

        play = TrickPlay()
        play.turn = turn = order[count]
        hand = table._hands[turn] & unplayed
        if rules._only_follows:
            hand = hand & rules._suit_masks[suit._index] or hand
        else:
            hand = narrow(hand, rules.follow_duties(len(self.taken) + 1, cards, suit))
        play.legal = PLAYS.of(hand) if COMPILED else _known_plays(hand) or PLAYS.of(hand)
        play.table = table
        play.rules = rules
        play.watched = self.watched
        play.order = order
        play.cards = cards
        play.suit = suit
        play.unplayed = unplayed
        play.taken = self.taken
        play._story = None
        return play

    def refusal(self, action: Action) -> IllegalActionError | None:
        if not isinstance(action, Play):
            return None
        hand = self.table._hands[self.turn] & self.unplayed
        error = card_not_held(CardSet(None, hand), action.card) or breach(
            action.card, hand, self._duties()
        )
        if error is not None:
            return error
        if action.suit is None:
            return IllegalActionError(
                "must_name_suit", "Whoever leads the joker names a suit, as in 'play JK H'."
            )
        return IllegalActionError(
            "cannot_name_suit", f"You cannot name a suit here: write 'play {action.card}'."
        )

    def _duties(self) -> tuple[Duty, ...]:
        number = len(self.taken) + 1
        suit = self.suit
        if suit is None:
            return self.rules.lead_duties(number, CardSet(None, self.played))
        return self.rules.follow_duties(number, self.cards, suit)

    def _table_now(self) -> Table:
        return self.table._after_play(self.played, self.taken)

    def _tricks_taken(self) -> tuple[Taken, ...]:
        return self.taken

    def _trick(self) -> Trick | None:
        cards, order, suit = self.cards, self.order, self.suit
        if suit is None:
            return Trick(order[0], (), (), None, None)
        winner = order[self.rules.winner(len(self.taken) + 1, cards, suit)]
        return Trick(order[0], cards, order[: len(cards)], suit, winner)

    def _shown_by(self, action: Any) -> Event | None:
        card: Card = action.card
        duties = self._duties()
        if not proven_missing(card, -1, duties):
            return None
        pack: CardSet = self.table.rules.pack
        missing = proven_missing(card, pack._mask & self.unplayed, duties)
        return ShowedVoid(self.turn, CardSet(None, missing)) if missing else None


skip_init(TrickPlay)


def _lead(
    table: Table,
    rules: TrickRules,
    watched: Card | None,
    order: tuple[int, ...],
    unplayed: int,
    taken: tuple[Taken, ...],
) -> Phase:
    leader = order[0]
    hand = table._hands[leader] & unplayed
    if not hand:
        return rules.finish(table._after_play(FULL_MASK ^ unplayed, taken))
    if not rules._leads_freely:
        hand = narrow(hand, rules.lead_duties(len(taken) + 1, CardSet(None, FULL_MASK ^ unplayed)))
    play = TrickPlay()
    play.turn = leader
    play.legal = PLAYS.of(hand) if COMPILED else _known_plays(hand) or PLAYS.of(hand)
    if hand >= JOKER_MASK and rules.suit_led(JOKER) is None:
        play.legal = play.legal[:-1] + _JOKER_LEADS
    play.table = table
    play.rules = rules
    play.watched = watched
    play.order = order
    play.cards = ()
    play.suit = None
    play.unplayed = unplayed
    play.taken = taken
    play._story = None
    return play
