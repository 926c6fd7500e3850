"""The rules of trick play, as a game states them."""

from __future__ import annotations

import functools
from collections.abc import Sequence
from types import GenericAlias
from typing import TYPE_CHECKING, Any, Final, Generic, TypeAlias

from trickengine._native import mypyc_attr
from trickengine.cards.card import NO_GROUP, TRUMPS, Card, Pack
from trickengine.cards.cardset import CardSet, mask_in, mask_of
from trickengine.cards.masks import cards_in
from trickengine.cards.suits import Suit
from trickengine.engine.errors import unwritten
from trickengine.engine.hand.card_moves import CardMove
from trickengine.engine.hand.phase import A, Phase
from trickengine.engine.hand.table import F, R_co, Table
from trickengine.engine.values.actions import Action
from trickengine.engine.values.contract import Goal
from trickengine.engine.values.recent import Recent
from trickengine.engine.values.refusals import Refusal
from trickengine.primitives.duties import Duty, FaceDown, FollowSuit
from trickengine.primitives.hooks import HOOK_NAMES, Hooks
from trickengine.primitives.kernel import Kernel, first_with_a_suit, is_played_out, usual_duties
from trickengine.primitives.ranking import Ranking
from trickengine.primitives.trick_play import play_from

if TYPE_CHECKING:
    from trickengine.engine.knowledge.view import View

# The hooks are given tuples. With ``Any``, the compiled build lets a game call them with lists too.
Cards: TypeAlias = "tuple[Card, ...] | Any"
Seats: TypeAlias = "tuple[int, ...] | Any"


@mypyc_attr(allow_interpreted_subclasses=True)
class TrickRules(Generic[R_co, F, A]):
    """How a game plays its tricks. Subclass it, write ``finish``, and call ``start``.

    It is generic in the game's rules and facts, and in any actions that it offers beside ``Play``.
    By default a seat must follow suit, the ranking picks the winner, and the winner leads until
    a hand is empty. ``exempt`` cards may be played whatever was led, the ``first_trick`` has
    these further duties, and the ``last_trick`` is worth so much more. With ``stop_when_decided``,
    play ends once no card with a ``card_worth`` is left. An instance holds nothing of a hand in
    progress. Tricks are numbered from 1.

    The hooks that return a table or a phase go on with the play on that table, or leave it for
    that phase. ``self.finish(table)`` ends the hand early.
    """

    def __init__(
        self,
        ranking: Ranking,
        *,
        exempt: CardSet | None = None,
        first_trick: Sequence[Duty] = (),
        last_trick: int = 0,
        stop_when_decided: bool = False,
    ) -> None:
        self.ranking: Final = ranking
        self._exempt: Final = 0 if exempt is None else mask_in(exempt, ranking.data.pack)
        self._given_first_duties: Final = tuple(first_trick)
        self._last_trick_bonus: Final = last_trick
        self._stops_when_decided: Final = stop_when_decided
        self._hooks: Hooks | None = None
        self._follow: list[tuple[Duty, ...]] | None = None

    @classmethod
    def __class_getitem__(cls, types: Any) -> Any:
        return GenericAlias(cls, types)

    def start(
        self, table: Table[Any, F], leader: int, *, watch: Card | None = None
    ) -> Phase[R_co, F]:
        """Trick play from this leader, after any tricks that the table already has.

        A trick that this seat has led and that is still under way goes on. Playing the card to
        ``watch`` calls ``card_appeared``.
        """
        if leader in table.sitting_out:
            raise ValueError(f"Seat {leader} sits out, so it cannot lead.")
        return play_from(Kernel(self, self._overridden(), self._exempt, watch, table), leader)

    def finish(self, table: Table[Any, F]) -> Phase[R_co, F]:
        """What follows the last trick: usually ``HandOver``, with the points."""
        raise unwritten(self, "finish")

    # Who may play what.

    def lead_ban(self) -> Duty | None:
        """A ban on leading some cards, which is broken once one of them has been played.

        If it bans whole suits, the solver reaches further than with ``lead_duties``.
        """
        return None

    def lead_duties(self, number: int, played: CardSet) -> tuple[Duty, ...]:
        """What binds the leader, given the cards of the earlier tricks: by default ``lead_ban``."""
        ban = self.lead_ban()
        duties = () if ban is None or mask_of(played) & ban.banned_mask else (ban,)
        return self._given_first_duties + duties if number == 1 else duties

    def follow_duties(self, number: int, cards: Cards, suit: Suit) -> tuple[Duty, ...]:
        """What binds the next seat, given the trick so far and its suit.

        After the lead of a trump that has no suit, this hook and ``winner`` get its printed suit.
        """
        follow = self._follow
        if follow is None:
            follow = self._follow = _duties_to_follow(self.ranking, self._exempt)
        ranks = self.ranking.data
        trick: tuple[Card, ...] = tuple(cards)
        group = ranks.groups[trick[0].index] if trick else NO_GROUP
        if group == NO_GROUP and self._overridden().suits_to_name:
            first = first_with_a_suit(trick, ranks)
            group = (
                ranks.groups[first.index] if first is not None and first.suit is suit else NO_GROUP
            )
        is_own_group = group == TRUMPS or ranks.pack.groups[group] is suit
        duties = follow[group if is_own_group else ranks.pack.group_of(suit)]
        return duties + self._given_first_duties if number == 1 else duties

    def seat_duties(self, table: Table[Any, F], seat: int) -> tuple[Duty, ...]:
        """All that binds a seat's card: by default the two hooks above, which are quicker."""
        return usual_duties(self, table)

    def plays_face_down(self, table: Table[Any, F], seat: int) -> FaceDown | None:
        """What a seat may play face down to this trick, if anything.

        The last seat is not asked if all the others have done so, as some card must win.
        """
        return None

    def player_of(self, table: Table[Any, F], seat: int) -> int:
        """Who chooses a seat's cards. That player must be able to see them: ``show`` them."""
        return seat

    # Who wins a trick.

    def suit_led(self, card: Card) -> Suit | None:
        """The suit that a lead calls for. With ``None`` for a joker, its leader names the suit."""
        return self.ranking.suit_of(card)

    def suits_to_name(self, table: Table[Any, F], seat: int, card: Card) -> Sequence[Suit]:
        """What a seat may call for if it leads a card that calls for no suit: by default, any.

        With none on offer, the first card that has a suit settles it. No duty binds until then.
        """
        return table.pack.suits

    def winner(self, number: int, cards: Cards, suit: Suit) -> int:
        """The position of the card that wins a trick, which may be unfinished."""
        return self.ranking.winner(cards, suit)

    def win_reason(self, number: int, cards: Cards, suit: Suit, winner: int) -> str:
        """A stable word for why the card at that position wins."""
        trick: tuple[Card, ...] = tuple(cards)
        ranking, card = self.ranking, trick[winner]
        if winner != ranking.winner(trick, suit):
            return "special_rule"
        if card in ranking.trumps:
            return "highest_trump"
        return "special_card" if card in ranking.highest else "highest_of_suit"

    # What happens on the way.

    def card_appeared(self, table: Table[Any, F], seat: int) -> Table[Any, F]:
        """The table once the watched card has been played."""
        return table

    def after_opening_lead(self, table: Table[Any, F]) -> Table[Any, F]:
        """The table once the first card of the hand has been played."""
        return table

    def after_card(self, table: Table[Any, F], seat: int) -> Table[Any, F] | Phase[R_co, F]:
        """What follows each card, which is the last of ``table.trick``."""
        return table

    def stop_if_won_by(self, table: Table[Any, F]) -> Sequence[int]:
        """The seats that end the play by winning a trick, by what was settled before the play.

        The solver is far quicker with this than with the same rule in ``after_trick``.
        """
        return ()

    def after_trick(self, table: Table[Any, F], winner: int) -> Table[Any, F] | Phase[R_co, F]:
        """What follows each trick, the last one too, such as drawing from a stock."""
        is_decided = self._stops_when_decided and not any(
            self.card_worth(table, card) for card in table.rules.pack - table.played
        )
        return self.finish(table) if is_decided or winner in self.stop_if_won_by(table) else table

    def other_actions(self, table: Table[Any, F], seat: int) -> Sequence[A]:
        """What a seat might do instead of playing a card. ``forbids`` rules some of it out."""
        return ()

    def forbids(self, table: Table[Any, F], seat: int, action: Action) -> Refusal | None:
        """The rule against an action other than a play, if there is one."""
        return None

    def after_action(
        self, table: Table[Any, F], seat: int, action: A
    ) -> Table[Any, F] | Phase[R_co, F]:
        """What follows one of ``other_actions``. On a table, the same seat is still to play."""
        raise unwritten(self, "after_action")

    # What the seats play for.

    def goals(self, table: Table[Any, F]) -> Sequence[Goal]:
        """What the seats play these tricks for: by default the game's ``goals_for``."""
        goals: Sequence[Goal] = table.rules.goals_for(table)
        return goals

    def card_worth(self, table: Table[Any, F], card: Card) -> int:
        """What a card counts, by what was settled before the play. Override it to count cards."""
        return 0

    def card_worths(self, view: View) -> dict[Card, int]:
        """``card_worth`` for the whole pack, for a bot. Its table is the view's, with no cards."""
        table = view.table()
        cards, nothing = _worthless(mask_of(view.rules.pack), table.pack)
        # A copy spares hashing the cards that count nothing, which are most.
        worths = nothing.copy()
        for card in cards:
            if worth := self.card_worth(table, card):
                worths[card] = worth
        return worths

    def worth(self, table: Table[Any, F], number: int, cards: Cards) -> int:
        """What a trick adds to the tally of its winner's side: 1, or else the worth of its cards.

        It may depend on the trick and on what was settled before the play. For more than that,
        override ``tally``. The bonus for the last trick is part of it.
        """
        bonus = self._last_trick_bonus
        if bonus and not (number == len(table.finished_tricks) and is_played_out(self, table)):
            bonus = 0
        if not self._overridden().card_worth:
            return 1 + bonus
        trick: tuple[Card, ...] = tuple(cards)
        return sum(self.card_worth(table, card) for card in trick) + bonus

    def head_start(self, table: Table[Any, F], side: Seats) -> int:
        """What counts toward a side's tally apart from its tricks.

        Beside ``card_worth``, it too goes by what was settled before the play.
        """
        return 0

    def tally(self, table: Table[Any, F], side: Seats) -> int:
        """What a side has taken so far: tricks, by default. The solver plays for this.

        Cards that were added to its winnings, or taken from them, count their ``card_worth``.
        """
        hooks = self._overridden()
        seats: tuple[int, ...] = tuple(side)
        counts_one = not (hooks.worth or hooks.card_worth)
        total = self.head_start(table, seats)
        for trick in table.finished_tricks:
            for seat in seats:
                if seat == trick.winner:
                    total += 1 if counts_one else self.worth(table, trick.number, trick.cards)
        for move in table.moves_to_winnings:
            total += self.worth_of_move(table, move, seats)
        return total

    def worth_of_move(self, table: Table[Any, F], move: CardMove, side: tuple[int, ...]) -> int:
        """Internal: what a side gains by cards that went to some seat's winnings."""
        is_lost = move.source.kind == "won" and move.source.seat in side
        sign = int(move.target.seat in side) - int(is_lost)
        return sign * sum([self.card_worth(table, card) for card in move.cards])

    def _overridden(self) -> Hooks:
        """Which hooks the game has its own version of, in its class or on this instance."""
        hooks = self._hooks
        if hooks is None:
            given = (1 if self._given_first_duties else 0) | (2 if self._last_trick_bonus else 0)
            hooks = _hooks_of(type(self), given | (4 if self._stops_when_decided else 0))
            own = HOOK_NAMES.intersection(vars(self)) if hooks.may_vary else None
            if own:
                hooks = Hooks(hooks.names | own, may_vary=True)
            self._hooks = hooks
        return hooks


def _all_at_nothing(mask: int, pack: Pack) -> tuple[list[Card], dict[Card, int]]:
    cards = cards_in(mask, pack)
    return cards, dict.fromkeys(cards, 0)


def _follow_suit(ranking: Ranking, exempt: int) -> list[tuple[Duty, ...]]:
    return [(FollowSuit(ranking, led, exempt),) for led in range(len(ranking.data.members))]


def _hooks_of(cls: type, given: int) -> Hooks:
    """``given`` has a bit for each of ``_GIVEN`` that an instance was given as data."""
    kept: Hooks | None = _HOOKS.get(given, cls, None)
    if kept is not None:
        return kept
    names = [name for name in HOOK_NAMES if getattr(cls, name) is not getattr(TrickRules, name)]
    names += [name for place, name in enumerate(_GIVEN) if given >> place & 1]
    may_vary = any("__dict__" in vars(base) for base in cls.__mro__)
    return _HOOKS.keep(given, cls, None, Hooks(frozenset(names), may_vary=may_vary))


_duties_to_follow: Final = functools.lru_cache(maxsize=128)(_follow_suit)
_worthless: Final = functools.lru_cache(maxsize=64)(_all_at_nothing)
_HOOKS: Final = Recent()
_GIVEN: Final = ("first_trick", "worth", "after_trick")
