"""Fitting a deal to one typed hand, and playing it as far as the seats' actions go."""

from collections.abc import Sequence

from trickengine.engine import Award, Claim, Misdeal, Play
from trickengine.engine.errors import IllegalActionError, RecordError, listed, quote
from trickengine.records.formats.typed.blame import explained
from trickengine.records.formats.typed.doubts import Doubts
from trickengine.records.formats.typed.hands import Score, Spoken, TypedHand
from trickengine.records.formats.typed.phrases import Ruled, Said
from trickengine.records.formats.typed.words import BIDS
from trickengine.records.replaying.following import Follower, followed
from trickengine.records.replaying.hidden_cards import fit_hand
from trickengine.records.replaying.moves import WrittenMove
from trickengine.records.replaying.placing import placed
from trickengine.records.replaying.replayer import Replayer


class HandInPlay:
    """A hand that the ``game`` is about to deal."""

    def __init__(
        self, game: Replayer, hand: TypedHand, names: Sequence[str], *, is_last: bool
    ) -> None:
        self._game, self._hand, self._names, self._is_last = game, hand, names, is_last
        self._stated = hand.points_stated(game.state.scores)

    def play(self) -> Sequence[Ruled | Score]:
        """Deal and play, and rule on any revoke. Returns the rulings and scores that are left."""
        game, hand = self._game, self._hand
        deal = hand.deal(game.state.sizes_to_deal)
        written = followed(game.state, deal, self._give)
        written.notes.extend(hand.notes)
        # A slip in the typing is likelier than a revoke, and may well look like one.
        lenient = game.lenient or written.fault is not None
        try:
            fitted = fit_hand(game.state, deal, [written], lenient=lenient)
        except RecordError as error:
            if written.blamed and error is not written.fault:
                move, misfit = written.blamed
                error.reason = explained(error.reason, misfit, move, hand, self._names)
                error.args = (error.reason,)
            raise
        doubts = Doubts(game, hand, written, self._names)
        game.play_fitted(doubts.settled(deal, fitted), [written])
        if game.revoke is not None:
            return self._rule_on_revoke(doubts.is_score_open)
        if game.lenient and hand.ruling is None and not doubts.is_score_open:
            game.rule_on_unfinished(may_go_on=True)
        return hand.closing

    def _give(self, follower: Follower) -> None:
        for spoken in self._hand.spoken:
            self._give_row(follower, spoken)
        ruling, goes_on = self._hand.ruling, self._stated is not None or not self._is_last
        if isinstance(ruling, Claim):
            follower.go_to(Play.verb, line=self._hand.closing[0].line)
        elif ruling is None and goes_on and not self._game.lenient:
            follower.check_last_trick()

    def _give_row(self, follower: Follower, spoken: Spoken) -> None:
        moves = (self._move(follower, said) for said in spoken.actions)
        if spoken.is_trick:
            follower.trick(list(moves), spoken.number)
        else:
            for move in moves:
                follower.take(move)

    def _move(self, follower: Follower, said: Said) -> WrittenMove:
        """The reading of an action that the game is waiting for."""
        moves = said.readings
        if moves[1:] or not (said.has_verb or moves[0].verb in BIDS):
            offered = [move for move in moves if follower.offers(move.verb, move.seat)]
            moves = [move for move in offered if move.verb in BIDS] or offered or moves[:1]
            # Where a seat may bid, a slip in a bid must not pass for something else.
            may_bid = any(action.verb in BIDS for action in follower.phase.legal)
            if moves[1:] or (may_bid and not (said.has_verb or moves[0].verb in BIDS)):
                choices = listed([f"'{move.action}'" for move in moves], "or")
                sentence = f"{quote(said.text)} is no plain bid. If you mean {choices}, write that."
                raise RecordError(sentence, line=moves[0].line)
        moves[0].notes.extend(said.notes)
        return moves[0]

    def _rule_on_revoke(self, is_score_open: bool) -> Sequence[Ruled | Score]:
        """The table's own ruling on the hand, if it made one, goes into that on the revoke."""
        game, ruling, state = self._game, self._hand.ruling, self._game.state
        stated = ruling.points if isinstance(ruling, Award) else self._stated
        if stated is not None and state.why_not(Award(stated)) is not None:
            stated = None
        if isinstance(ruling, Claim):
            try:
                game.play([WrittenMove(ruling)])
            except IllegalActionError as refusal:
                raise placed(refusal, state, None, self._hand.closing[0].line) from None
        is_open = is_score_open and stated is None
        cause = "the table ruled" if isinstance(ruling, Misdeal) else "cards are missing" * is_open
        game.rule_on_revoke(stated, "the points that the table gave", misdeal=cause)
        if not isinstance(ruling, Claim | Award | Misdeal):
            return self._hand.closing
        game.note(self._hand.closing[0].notes)
        return self._hand.closing[1:]
