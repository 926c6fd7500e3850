"""What lasts from hand to hand: the start, the scores, the dealer and the finished hands."""

from __future__ import annotations

import operator
import os
from typing import TYPE_CHECKING, Any, Final, final

from trickengine.cards.cardset import cards_in
from trickengine.engine.actions import Deal
from trickengine.engine.definition import checked_pack
from trickengine.engine.errors import OptionError, quote
from trickengine.engine.ledger import Ledger
from trickengine.engine.phase import THE_TABLE, HandOver, Phase
from trickengine.engine.shuffling import check_deal, first_dealer, shuffle
from trickengine.engine.table import Table, bare_table
from trickengine.engine.values import HandResult, Sides

if TYPE_CHECKING:
    from trickengine.engine.rules import Rules

# Scores and counts stay exact in a reader whose numbers are floats.
_LARGEST: Final = 1 << 53


def whole_number(value: object) -> int | None:
    """The value as an int, if it is an integer of any kind but a bool."""
    if type(value) is int:
        return value
    if isinstance(value, bool):
        return None
    try:
        return operator.index(value)  # type: ignore[arg-type]
    except TypeError:
        return None


@final
class Setting:
    """What follows from the rules alone."""

    def __init__(self, rules: Rules) -> None:
        self.rules: Final = rules
        self.pack: Final[int] = checked_pack(rules)._mask
        self.cards: Final = cards_in(self.pack)
        self.table: Final = bare_table(rules)
        self.no_scores: Final = self.table.scores
        # For each dealer, the phase before the first deal of a game that starts from nothing.
        self.openings: Final[dict[int, Phase]] = {}


# Programs tend to start game after game under the same rules.
_LATEST: Final[list[Setting | None]] = [None]


@final
class Start:
    """The rules and the checked arguments of ``new_game``."""

    __slots__ = ("dealer", "hands_scored", "players", "rules", "scores", "seed", "setting")

    def __init__(
        self, rules: Rules, seed: object, dealer: object, scores: object, hands_scored: object
    ) -> None:
        setting = _LATEST[0]
        if setting is None or setting.rules is not rules:
            setting = Setting(rules)
            _LATEST[0] = setting
        players = setting.table.players
        text = seed_text(seed)
        self.rules: Final = rules
        self.setting: Final = setting
        self.players: Final = players
        self.seed: Final = text
        self.dealer: Final = (
            first_dealer(text, players) if dealer is None else _dealer(dealer, players)
        )
        self.scores: Final[tuple[int, ...]] = (
            setting.no_scores if scores is None else _scores(scores, players, setting.table._sides)
        )
        self.hands_scored: Final = _hands_scored(hands_scored)

    def arguments(self) -> tuple[object, ...]:
        """What makes this start again, and tells it from any other."""
        return self.rules, self.seed, self.dealer, self.scores, self.hands_scored


def seed_text(seed: object) -> str:
    """A seed as text, so that ``7`` is ``"7"``. ``None`` gives 128 random bits."""
    if type(seed) is int and 0 <= seed < _LARGEST:
        return str(seed)
    if seed is None:
        return os.urandom(16).hex()
    if isinstance(seed, str):
        return seed
    number = whole_number(seed)
    if number is None or number.bit_length() > 4096:
        raise OptionError(f"seed must be a whole number or a string, not {quote(seed)}.")
    return str(number)


def _dealer(dealer: object, players: int) -> int:
    seat = whole_number(dealer)
    if seat is None or not 0 <= seat < players:
        raise OptionError(f"dealer must be a seat from 0 to {players - 1}, not {quote(dealer)}.")
    return seat


def _scores(scores: Any, players: int, sides: Sides | None) -> tuple[int, ...]:
    checked: list[int] = []
    if isinstance(scores, (tuple, list)) and len(scores) == players:
        for score in scores:
            number = whole_number(score)
            if number is not None and abs(number) < _LARGEST:
                checked.append(number)
    if len(checked) != players:
        raise OptionError(
            f"scores must be {players} whole numbers, one for each seat, not {quote(scores)}."
        )
    for side in sides or ():
        if len({checked[seat] for seat in side}) > 1:
            raise OptionError(f"scores must be the same for the partners in seats {side}.")
    return tuple(checked)


def _hands_scored(hands_scored: object) -> int:
    count = whole_number(hands_scored)
    if count is None or not 0 <= count < _LARGEST:
        raise OptionError(f"hands_scored must be 0 or more, not {quote(hands_scored)}.")
    return count


@final
class Match:
    """The game around the latest hand. ``past`` holds the hands before that one."""

    __slots__ = ("dealer", "hands_scored", "is_over", "offered", "past", "scores", "start")

    def __init__(
        self,
        start: Start,
        past: Ledger,
        dealer: int,
        scores: tuple[int, ...],
        hands_scored: int,
        is_over: bool = False,
    ) -> None:
        self.start: Final = start
        self.past: Final = past
        self.dealer: Final = dealer
        self.scores: Final = scores
        self.hands_scored: Final = hands_scored
        self.is_over: Final = is_over
        # The seed's next deal, once a state has listed it.
        self.offered: Deal | None = None

    def table(self, deal: Deal | None) -> Table:
        """The table after a deal, or a bare one."""
        table = self.start.setting.table._copy()
        table.dealer = self.dealer
        table.scores = self.scores
        table.hands_scored = self.hands_scored
        if deal is not None:
            table._hands = tuple([hand._mask for hand in deal.hands])
            table._undealt = deal.undealt
        return table

    def before_the_deal(self) -> Phase:
        """The phase of a game that has had no deal yet. One that would be over is refused."""
        setting = self.start.setting
        is_usual = self.scores is setting.no_scores and not self.hands_scored
        if is_usual and self.dealer in setting.openings:
            return setting.openings[self.dealer]
        if setting.rules.is_over(self.scores, self.hands_scored):
            raise OptionError(
                f"The game would already be over with scores {self.scores} "
                f"and hands_scored {self.hands_scored}."
            )
        phase = Phase(self.table(None), THE_TABLE, ())
        if is_usual:
            setting.openings[self.dealer] = phase
        return phase

    def offer(self, number: int) -> Deal:
        """The seed's next deal, which has this number, counting from 0."""
        deal = self.offered
        if deal is None:
            start = self.start
            size = start.rules.hand_size(self.hands_scored)
            deal = shuffle(start.setting.cards, start.players, size, start.seed, number)
            self.offered = deal
        return deal

    def check(self, deal: Deal) -> None:
        """Refuse a deal that does not fit the next hand."""
        start = self.start
        size = start.rules.hand_size(self.hands_scored)
        check_deal(deal, start.setting.pack, start.players, size)

    def after(self, hand: HandOver) -> Match:
        """The match once a hand is over."""
        start = self.start
        dealer = self.dealer if hand.same_dealer else (self.dealer + 1) % start.players
        points = hand.points
        if points is None:
            return Match(start, self.past, dealer, self.scores, self.hands_scored)
        scores = tuple(map(operator.add, self.scores, points))
        count = self.hands_scored + 1
        return Match(start, self.past, dealer, scores, count, start.rules.is_over(scores, count))

    def result(self, hand: HandOver) -> HandResult:
        """The line of the score sheet for the hand that led to this match."""
        table = hand.table
        return HandResult(
            table.dealer,
            table._trump,
            self.start.rules.facts(table),
            hand.outcome,
            hand.points is None,
            table.tricks_won,
            hand.points or (0,) * table.players,
            self.scores,
        )

    def in_play(self, past: Ledger) -> Match:
        """The match during the next hand, which follows these finished ones."""
        if past is self.past:
            return self
        return Match(self.start, past, self.dealer, self.scores, self.hands_scored)

    def ended(self) -> Match:
        """The match after the table has ended it."""
        return Match(self.start, self.past, self.dealer, self.scores, self.hands_scored, True)

    def winners(self) -> tuple[int, ...]:
        """The seats with the best score, once the game is over."""
        if not self.is_over:
            return ()
        best = min(self.scores) if self.start.rules.lowest_score_wins else max(self.scores)
        return tuple([seat for seat, score in enumerate(self.scores) if score == best])
