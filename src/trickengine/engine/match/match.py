"""What lasts from hand to hand: the scores, the dealer, what is carried, and the finished hands."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, Final, final

from trickengine.cards.cardset import mask_of
from trickengine.engine.hand.deals import check_deal, hand_sizes, shuffle
from trickengine.engine.hand.phase import HandOver
from trickengine.engine.hand.table import Table
from trickengine.engine.match.finished_hands import NONE_YET, FinishedHand, FinishedHands
from trickengine.engine.match.start import RECORDED, Start, recorded_seed
from trickengine.engine.values.actions import Deal
from trickengine.engine.values.additions import carried_on
from trickengine.engine.values.hand_result import HandResult


@final
class Match:
    """The game around the latest hand. ``past`` holds the hands before that one.

    ``deals`` counts the deals so far. ``carried`` is the facts with which the latest hand opened,
    and ``carry`` those with which the next will. ``named`` is the winners, where the scores do
    not decide them.
    """

    __slots__ = (
        "carried",
        "carry",
        "dealer",
        "deals",
        "hands_scored",
        "is_over",
        "named",
        "offered",
        "past",
        "scores",
        "start",
    )

    def __init__(
        self,
        start: Start,
        past: FinishedHands,
        deals: int,
        dealer: int,
        scores: tuple[int, ...],
        hands_scored: int,
        carried: Any,
    ) -> None:
        self.start: Final = start
        self.past: Final = past
        self.deals: Final = deals
        self.dealer = dealer
        self.scores = scores
        self.hands_scored = hands_scored
        self.carried: Final = carried
        self.carry = carried
        self.is_over = False
        self.named: tuple[int, ...] | None = None
        # The seed's next deal, once a state has listed it.
        self.offered: Deal | None = None

    def _copy(self) -> Match:
        """A copy of a match that is not over."""
        match = Match(
            self.start,
            self.past,
            self.deals,
            self.dealer,
            self.scores,
            self.hands_scored,
            self.carried,
        )
        match.carry = self.carry
        return match

    def table(self, deal: Deal | None) -> Table:
        """The table after a deal, or one with no cards."""
        setting = self.start.setting
        hands = setting.zeros if deal is None else tuple(mask_of(hand) for hand in deal.hands)
        return Table(
            setting.rules,
            self.dealer,
            self.scores,
            self.hands_scored,
            setting.sides,
            setting.first_facts if self.carried is None else self.carried,
            hands,
            () if deal is None else deal.undealt,
            setting.cards.origin,
        )

    def hand_sizes(self) -> tuple[int, ...]:
        """How many cards each seat gets in the next deal."""
        return hand_sizes(self.start.rules, self.hands_scored, self.dealer)

    def offer(self) -> Deal:
        """The seed's next deal."""
        deal = self.offered
        if deal is None:
            setting = self.start.setting
            # Anybody could work out the deals of the seed that old records share.
            seed = recorded_seed() if self.start.seed == RECORDED else self.start.seed
            deal = shuffle(setting.bits, setting.cards.origin, self.hand_sizes(), seed, self.deals)
            self.offered = deal
        return deal

    def check(self, deal: Deal) -> None:
        """Refuse a deal that does not fit the next hand."""
        setting = self.start.setting
        check_deal(deal, setting.cards, self.hand_sizes())

    def dealt(self, past: FinishedHands) -> Match:
        """The match during the next hand, which follows these finished ones."""
        return Match(
            self.start,
            past,
            self.deals + 1,
            self.dealer,
            self.scores,
            self.hands_scored,
            self.carry,
        )

    def rewound(self) -> tuple[FinishedHand, Match]:
        """The hand before the latest one, and the match while that was played."""
        hand, past = self.past.pop()
        deals = self.deals - 1
        return hand, Match(
            self.start, past, deals, hand.dealer, hand.scores, hand.hands_scored, hand.carried
        )

    def after(self, hand: HandOver) -> Match:
        """The match once a hand is over."""
        points = hand.points
        match = self._copy() if points is None else self.with_points(points, 1)
        if not hand.same_dealer:
            match.dealer = (self.dealer + 1) % len(self.scores)
        if hand.carry is not None:
            match.carry = hand.carry
        base = self.start.setting.words.base_facts
        if base is not None and hand.outcome != "misdeal":
            match.carry = carried_on(base, match.carry, hand.table.facts)
        if match.carry is not None and not match.is_over:
            match.is_over = self.start.rules.is_over_with(match.hands_scored, match.carry)
        if hand.ends_game:
            match.is_over = True
            match.named = hand.winners
        return match

    def with_points(self, points: tuple[int, ...], hands: int) -> Match:
        """The match with more points for each seat, and more hands scored."""
        match = self._copy()
        match.scores = _totals(self.scores, points)
        match.hands_scored += hands
        match.is_over = self.start.rules.is_over(match.scores, match.hands_scored)
        return match

    def with_dealer(self, dealer: int) -> Match:
        """The match with another seat to deal next."""
        match = self._copy()
        match.dealer = dealer
        return match

    def ended(self, losers: tuple[int, ...] = ()) -> Match:
        """The match after the table has ended it. With ``losers``, the best others win."""
        match = self._copy()
        match.is_over = True
        if losers:
            rest = [seat for seat in range(len(self.scores)) if seat not in losers]
            match.named = best_of(rest, self.scores, self.start.rules.lowest_score_wins)
        return match

    def winners(self) -> tuple[int, ...]:
        """The seats that won, once the game is over."""
        if not self.is_over:
            return ()
        if self.named is not None:
            return self.named
        return tuple(sorted(self.start.rules.winners_for(self.scores)))


def best_of(seats: Sequence[int], scores: Sequence[int], lowest_wins: object) -> tuple[int, ...]:
    """Those of the seats that have the best score among them."""
    theirs = [scores[seat] for seat in seats]
    best = min(theirs) if lowest_wins else max(theirs)
    return tuple([seat for seat in seats if scores[seat] == best])


def first_match(start: Start) -> Match:
    """The match before anything has happened."""
    return Match(start, NONE_YET, 0, start.dealer, start.scores, start.hands_scored, start.carried)


def result_of(hand: HandOver) -> HandResult:
    """The line of the score sheet for a hand."""
    table = hand.table
    points = hand.points or (0,) * table.players
    return HandResult(
        table.dealer,
        table.trump,
        table.rules.facts(table),
        hand.outcome,
        hand.points is None,
        table.tricks_won,
        points,
        _totals(table.scores, points),
    )


def result_of_award(match: Match, points: tuple[int, ...]) -> HandResult:
    """The line of the score sheet for points that were awarded between hands, bringing a match."""
    setting = match.start.setting
    facts = setting.words.facts()
    return HandResult(
        match.dealer, None, facts, "awarded", False, setting.zeros, points, match.scores, True
    )


def _totals(scores: tuple[Any, ...], points: tuple[Any, ...]) -> tuple[int, ...]:
    # Any, so that both builds leave it to ``check_game`` to report points that are no integers.
    return tuple([score + points[seat] for seat, score in enumerate(scores)])
