"""What each ruling does to a game, and when it makes no sense."""

from __future__ import annotations

from trickengine.engine.errors import IllegalActionError, NotationError, quote
from trickengine.engine.hand.claims import after_claim
from trickengine.engine.hand.phase import THE_TABLE, HandOver, Phase, TrickPhase, table_of
from trickengine.engine.match.match import Match
from trickengine.engine.values.notation import text_of
from trickengine.engine.values.refusals import Refusal
from trickengine.engine.values.rulings import (
    RULINGS,
    Award,
    Claim,
    Forfeit,
    NextDealer,
    Ruling,
    read_ruling,
)
from trickengine.engine.values.sides import side_of


def checked_ruling(given: Ruling) -> Ruling:
    """A ruling as a log would read it back, so that its fields hold plain numbers."""
    ruling = read_ruling(text_of(given)) if type(given) in RULINGS else None
    if ruling is None:
        raise NotationError(f"{quote(given)} is none of the engine's rulings.")
    return ruling


def after_ruling(match: Match, phase: Phase, ruling: Ruling) -> tuple[Match, Phase]:
    """The match and the phase after a ruling. Raises ``IllegalActionError``."""
    if isinstance(ruling, Award):
        return _award(match, phase, ruling.points)
    if isinstance(ruling, Forfeit):
        return _forfeit(match, phase, _seat(match, ruling.seat))
    if isinstance(ruling, NextDealer):
        dealer = _seat(match, ruling.seat)
        if phase.turn != THE_TABLE:
            raise _not_now(ruling, "The dealer can change only between hands.")
        return match.with_dealer(dealer), phase
    if isinstance(ruling, Claim):
        claimer = _seat(match, ruling.seat)
        if not isinstance(phase, TrickPhase):
            raise _not_now(ruling, "Tricks can be claimed only during trick play.")
        end = after_claim(phase, claimer, ruling.tricks)
    elif phase.turn == THE_TABLE:
        raise _not_now(ruling, "Only a hand under way can be a misdeal.")
    else:
        end = HandOver(table_of(phase), None, "misdeal", same_dealer=True)
    return match.after(end), end


def _award(match: Match, phase: Phase, points: tuple[int, ...]) -> tuple[Match, Phase]:
    setting = match.start.setting
    if len(points) != setting.players:
        sentence = "An award has points for each of {players} seats, not for {count}."
        raise _invalid("wrong_count", sentence, players=setting.players, count=len(points))
    for side in setting.sides or ():
        if len({points[seat] for seat in side}) > 1:
            sentence = "Seat {seat} and its partners must be awarded the same points."
            raise _invalid("partners_differ", sentence, seat=side[0])
    if phase.turn == THE_TABLE:
        return match.with_points(points, 0), phase
    end = HandOver(table_of(phase), points, "awarded")
    return match.after(end), end


def _forfeit(match: Match, phase: Phase, seat: int) -> tuple[Match, Phase]:
    losers = side_of(match.start.setting.sides, seat)
    if len(losers) == len(match.scores):
        raise _invalid(
            "no_opponent", "Seat {seat} has no opponent to forfeit the game to.", seat=seat
        )
    if phase.turn == THE_TABLE:
        return match.ended(losers), phase
    end = HandOver(table_of(phase), None, "forfeited")
    return match.after(end).ended(losers), end


def _seat(match: Match, seat: int) -> int:
    if not 0 <= seat < len(match.scores):
        sentence = "There is no seat {seat}, only 0 to {last}."
        raise _invalid("no_such_seat", sentence, seat=seat, last=len(match.scores) - 1)
    return seat


def _not_now(ruling: Ruling, sentence: str) -> IllegalActionError:
    return Refusal("wrong_phase", sentence, verb=ruling.verb).error()


def _invalid(reason: str, sentence: str, **details: object) -> IllegalActionError:
    return Refusal("invalid_ruling", sentence, reason=reason, **details).error()
