"""Making sure that no assumed card decides how a typed hand went."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial

from trickengine.cards import CardSet
from trickengine.engine import Claim, Moved, Phase
from trickengine.engine.errors import IllegalActionError, RecordError, quote
from trickengine.engine.hand.claims import after_claim
from trickengine.engine.hand.phase import HandOver, TrickPhase, table_of
from trickengine.fitting import FittedLine, TooOpenError
from trickengine.records.formats.typed.hands import TypedHand
from trickengine.records.replaying.hidden_cards import FittedHand, WrittenDeal, fit_hand
from trickengine.records.replaying.moves import WrittenHand
from trickengine.records.replaying.replayer import Replayer, certain_points

_OPEN_SCORE = "The score of this hand rests on cards that are not given"


class Doubts:
    """Compares a hand with every other way that it could have gone, for all that is written.

    ``is_score_open`` says that unknown cards would decide the points of a hand that stops short.
    """

    def __init__(
        self, game: Replayer, hand: TypedHand, written: WrittenHand, names: Sequence[str]
    ) -> None:
        self._game, self._hand, self._written, self._names = game, hand, written, names
        self._refit = partial(fit_hand, game.state, lines=[written], lenient=game.lenient)
        self.is_score_open = False

    def settled(self, deal: WrittenDeal, fitted: FittedHand) -> FittedHand:
        """The fit to play. Raises ``RecordError`` for a doubt that no stated score removes."""
        doubt, stated = self._doubt(fitted), self._hand.points_stated(self._game.state.scores)
        if doubt is None:
            return fitted if fitted.revoke else _as_usual(deal, fitted, self._refit)
        if stated is None or self._points(fitted.fit.first.phase) is None:
            raise doubt
        try:
            fitted = self._refit(deal, ends_well=lambda phase: self._points(phase) == stated)
        except RecordError:
            if self.is_score_open:
                sentence = f"{_OPEN_SCORE}, and none were found that make it the one below."
                doubt = RecordError(f"{sentence} Write them in.", line=doubt.line)
            raise doubt from None
        if doubt := self._doubt(fitted, is_scored=True):
            raise doubt
        self._game.warnings.append(f"{_OPEN_SCORE}, so the typed one is taken.")
        return fitted

    def _points(self, phase: Phase) -> tuple[int, ...] | None:
        """What the cards make of the hand's score, if they have a say in it."""
        ruling = self._hand.ruling
        with suppress(IllegalActionError):
            if isinstance(ruling, Claim) and isinstance(phase, TrickPhase):
                return after_claim(phase, ruling.seat, ruling.tricks).points
        if isinstance(phase, HandOver) or (self._game.lenient and ruling is None):
            return certain_points(phase)
        return None

    def _doubt(self, fitted: FittedHand, *, is_scored: bool = False) -> RecordError | None:
        ours, row = fitted.fit.first, self._hand.row
        assert row is not None
        points, is_winner_open = self._points(ours.phase), False
        # Only a lenient reader would end any other hand, and it can do so with a misdeal.
        is_ended = isinstance(ours.phase, HandOver) or self._hand.ruling is not None
        try:
            for other in fitted.fit.rivals(every_place=points is not None and not is_scored):
                if table_of(other.phase).trump != table_of(ours.phase).trump:
                    return row.error("Trump rests on a card that is not given. Add 'Turned up:'.")
                if other.seats != ours.seats:
                    return self._whose_turn(ours, other)
                self.is_score_open |= (is_other := self._points(other.phase) != points)
                if is_other and is_ended and not fitted.revoke:
                    advice = "Write them in, or put the table's 'Score:' after the hand."
                    return row.error(f"{_OPEN_SCORE}. {advice}")
                is_winner_open |= _winners(other) != _winners(ours)
        except TooOpenError:
            return row.error("Too much is left open to tell how this hand went. Give more cards.")
        if is_winner_open:
            self._game.warnings.append("Who won the last trick is a guess, as a card is not given.")
        return None

    def _whose_turn(self, one: FittedLine, other: FittedLine) -> RecordError:
        steps = zip(self._written.moves, one.seats, other.seats, strict=True)
        move, *seats = next(step for step in steps if step[1] != step[2])
        text, (first, second) = self._hand.text_of(move), (self._names[seat] for seat in seats)
        return RecordError(
            f"{quote(text)} could be {first}'s or {second}'s, as that rests on cards that are not "
            f"given. Put the player's name before it, as in {quote(f'{first}: {text}')}.",
            line=move.line,
        )


def _winners(line: FittedLine) -> list[int | None]:
    return [trick.winner for trick in line.tricks]


def _as_usual(
    given: WrittenDeal,
    fitted: FittedHand,
    refit: Callable[[WrittenDeal], FittedHand],
) -> FittedHand:
    """The fit, with the same cards made up whichever of the known ones were written down.

    So a game keeps its history when it is written out with all that is known, and read again.
    """
    assumed, deal = fitted.fit.assumed, fitted.fit.first.deal
    if not assumed:
        return fitted
    moves = [event for event in fitted.fit.first.state.view(None).seen if isinstance(event, Moved)]
    shown = {card for move in moves if move.source.kind == "undealt" for card in move.cards or ()}
    depth = max((n for n, card in enumerate(deal.undealt, 1) if card in shown), default=0)
    turned = given.undealt[:depth]
    if not (any(given.hands) or given.undealt[depth:]):
        return fitted
    known = [hand - assumed for hand in deal.hands]
    with suppress(RecordError):
        bare = refit(WrittenDeal((), turned))
        hands = [hand - assumed for hand in bare.fit.first.deal.hands]
        if hands == known and bare.fit.assumed == assumed and _has(bare, given.undealt):
            return bare
    with suppress(RecordError):
        return refit(WrittenDeal([[CardSet([c]) for c in hand] for hand in known], given.undealt))
    return fitted


def _has(fitted: FittedHand, undealt: Sequence[CardSet]) -> bool:
    return all(map(CardSet.__contains__, undealt, fitted.fit.first.deal.undealt))
