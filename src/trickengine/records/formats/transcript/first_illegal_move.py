"""Finding the action at fault in a hand that no deal makes legal."""

from bisect import bisect_left
from collections.abc import Callable

import attrs

from trickengine.cards import CardSet
from trickengine.cards.card import suit_index
from trickengine.cards.cardset import mask_of
from trickengine.engine import Play, State
from trickengine.engine.errors import IllegalActionError, RecordError
from trickengine.games.euchre import Under
from trickengine.primitives.duties import FollowSuit, breach
from trickengine.records.formats.transcript.filling import Filler
from trickengine.records.formats.transcript.model import named
from trickengine.records.formats.transcript.script import Move, Open, Script


def first_illegal_move(before: State, filler: Filler, scripts: list[Script]) -> RecordError:
    """The first fault of the hand, or else of its first alternative line that has one."""
    if filler.fill([]) is None:
        return RecordError("No deal fits these hands.", code="invalid_deal", state=before)
    line = _first(len(scripts), lambda n: _is_faulty(filler, scripts[: n + 1]))
    return _Inquiry(filler, scripts[:line], scripts[line]).verdict(before)


def first_revoke(before: State, filler: Filler, script: Script) -> tuple[int, Script] | None:
    """Where a hand first revokes, and its script excused from there. Raises any other fault."""
    excused = [attrs.evolve(script, moves=_excused(script.moves, 0))]
    if _is_faulty(filler, excused):
        error = first_illegal_move(before, filler, excused)
        if error.code != "must_follow_suit":
            raise error
        # The engine stops at a revoke, and so never comes to the fault that cannot be excused.
        fault = script.fault or RecordError(
            "Even with its revoke excused, no deal gives the seats the cards that they play.",
            code="card_not_held",
        )
        fault.state = error.state
        raise fault
    inquiry = _Inquiry(filler, [], script)
    if inquiry.position == len(script.moves):
        return None
    return inquiry.position, attrs.evolve(script, moves=_excused(script.moves, inquiry.position))


def refusal(error: IllegalActionError, state: State, line: int) -> RecordError:
    """The engine's refusal, with its place. ``line`` counts the alternative lines from 1."""
    trick = None if state.trick is None else len(state.tricks) + 1
    reason = _in_line(str(error), line)
    return RecordError(reason, code=error.code, trick=trick, seat=state.turn, state=state)


def _in_line(sentence: str, line: int) -> str:
    return f"In alternative line {line}: {sentence}" if line else sentence


def _is_faulty(filler: Filler, scripts: list[Script]) -> bool:
    return any(script.fault for script in scripts) or filler.fill(scripts) is None


def _first(count: int, fails: Callable[[int], bool]) -> int:
    """The first number that fails, as all after it do; ``count`` if none does."""
    return bisect_left(range(count), True, key=fails)


class _Inquiry:
    """A revoke shows only when the card that was kept back is played, tricks later.

    So the cards are placed first, as far as they can be, with no thought for following suit. The
    move at fault is the first that cannot be legal on those cards.
    """

    def __init__(self, filler: Filler, sound: list[Script], script: Script) -> None:
        self._filler, self._sound, self._script = filler, sound, script
        moves = script.moves
        placeable = _first(len(moves), lambda n: not self._fits(_excused(moves[: n + 1], 0)))
        moves = moves[:placeable]
        self.position = _first(placeable, lambda n: not self._fits(_excused(moves, n + 1)))
        self._moves = _excused(moves, self.position)

    def verdict(self, before: State) -> RecordError:
        line, scripts = len(self._sound), self._scripts(self._moves)
        filling = self._filler.fill(scripts)
        assert filling is not None
        state = before.apply(filling.deal())
        try:
            for action in filling.actions(line, scripts[line])[: self.position]:
                state = state.apply(action)
        except IllegalActionError as error:
            return refusal(error, state, line)
        if self.position < len(self._script.moves):
            return refusal(self._breach(state), state, line)
        fault = self._script.fault
        assert fault is not None
        reason = _in_line(fault.reason, line)
        return RecordError(reason, code=fault.code, trick=fault.trick, seat=fault.seat, state=state)

    def _scripts(self, moves: tuple[Move, ...]) -> list[Script]:
        return [*self._sound, attrs.evolve(self._script, moves=moves)]

    def _fits(self, moves: tuple[Move, ...]) -> bool:
        return self._filler.fill(self._scripts(moves)) is not None

    def _breach(self, state: State) -> IllegalActionError:
        move = self._script.moves[self.position]
        if isinstance(move, Open):
            if self.position < len(self._moves):
                return self._revoke(state, move)
            error = state.why_not(move.action)
        else:
            cards = named(move.cards)
            error = state.why_not(move.action(cards)) if len(cards) == len(move.cards) else None
        if isinstance(error, IllegalActionError):
            return error
        if not isinstance(move, Open) and move.kind is Under:
            sentence = "Going under takes three cards of rank ten or lower that this seat holds."
            return IllegalActionError("cannot_go_under", sentence)
        return IllegalActionError("card_not_held", "You hold no such card.")

    def _revoke(self, state: State, move: Open) -> IllegalActionError:
        """The engine's sentence, about only those cards that the seat is sure to hold."""
        assert isinstance(move.action, Play) and state.trick and state.trick.suit
        suit, earlier, later = state.trick.suit, *self._around()
        sure = CardSet(
            card
            for card in state.hand(move.seat) & move.lacks
            if not self._fits((*earlier, attrs.evolve(move, lacks=CardSet(card)), *later))
        )
        duty = FollowSuit(state.rules.ranking(state.trump), suit_index(suit))
        return breach(move.action.card, mask_of(sure | move.action.card), (duty,)) or (
            IllegalActionError(
                duty.code,
                f"{duty.sentence}, and you must follow suit: "
                "every deal that fits the record leaves you one.",
            )
        )

    def _around(self) -> tuple[tuple[Move, ...], tuple[Move, ...]]:
        return self._moves[: self.position], self._moves[self.position + 1 :]


def _excused(moves: tuple[Move, ...], start: int) -> tuple[Move, ...]:
    """The moves, with those from ``start`` on excused from following suit."""
    later = [Open(m.seat, m.action) if isinstance(m, Open) else m for m in moves[start:]]
    return (*moves[:start], *later)
