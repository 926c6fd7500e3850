"""Claims: playing out a hand with the tricks going where the table says.

Every card is played through the game's own trick rules, so stocks are drawn, hands end early and
points are counted as in any other hand.
"""

from __future__ import annotations

from trickengine.cards.masks import added, removed, size_of
from trickengine.engine.errors import IllegalActionError
from trickengine.engine.hand.phase import HandOver, Phase, TrickPhase, tricks_of
from trickengine.engine.values.refusals import Refusal


def after_claim(phase: TrickPhase, seat: int, tricks: int | None) -> HandOver:
    """The end of the hand after a ``Claim``. Raises ``IllegalActionError``."""
    table = phase.current_table()
    if seat in table.sitting_out:
        raise _cannot("sits_out", "Seat {seat} sits out, so it can take no trick.", seat=seat)
    if tricks is None:
        return _in_whole_tricks(phase, hand_out(phase, [seat], shows=True))

    playing = [other for other in range(table.players) if other not in table.sitting_out]
    ours = [seat] + [other for other in playing if other in table.side_of(seat)]
    theirs = [other for other in playing if other not in ours]
    if not (theirs and phase.counts_only_tricks()):
        raise _not_by_number()
    end = hand_out(phase, [seat] * tricks + [theirs[0]], shows=True)
    # A hand that ends early has fewer tricks than cards, and one with a stock has more.
    played_out = len(tricks_of(end)) - len(phase.finished_tricks())
    left = max(size_of(table.hand_masks[phase.owner()]), played_out)
    if not 0 <= tricks <= left:
        raise _cannot(
            "out_of_range",
            "A claim is for 0 to {left} tricks, not {tricks}.",
            left=left,
            tricks=tricks,
        )
    # A game that has declared no goals may still score for more than the number.
    if hand_out(phase, [theirs[-1]] * (left - tricks) + [ours[-1]]).points != end.points:
        raise _not_by_number()
    return _in_whole_tricks(phase, end)


def hand_out(start: TrickPhase, takers: list[int], *, shows: bool = False) -> HandOver:
    """The end of the hand, had its tricks gone to these seats, and any further ones to the last.

    With ``shows``, the seats lay their cards face up first, and again when they have drawn.
    """
    done = len(start.finished_tricks())
    phase: Phase = start
    shown = None
    while isinstance(phase, TrickPhase):
        if shows and (phase is start or phase.table.latest_note is not shown):
            phase = _with_hands_shown(phase)
            shown = phase.table.latest_note
        taker = takers[min(len(phase.finished_tricks()) - done, len(takers) - 1)]
        phase = phase.claimed_for(taker).after(phase.legal[0])
    if not isinstance(phase, HandOver):
        raise _cannot(
            "more_to_decide",
            "This hand has more to decide than its tricks, so it cannot be claimed.",
        )
    return phase


def _in_whole_tricks(start: TrickPhase, end: HandOver) -> HandOver:
    """Take back what a claim played to a trick that the hand ended in, as no event tells of it."""
    table, trick = end.table, end.table.trick
    if trick is None:
        return end
    is_same_trick = len(tricks_of(end)) == len(start.finished_tricks())
    kept = start.current_table().trick if is_same_trick else None
    hands, played = list(table.hand_masks), table.played_mask
    for place in range(0 if kept is None else len(kept.cards), len(trick.cards)):
        seat, bit = trick.seats[place], trick.cards[place].bit
        hands[seat] = added(hands[seat], bit)
        played = removed(played, bit)
    return HandOver(
        table.after_play(tuple(hands), played, tricks_of(end), kept),
        end.points,
        end.outcome,
        same_dealer=end.same_dealer,
        carry=end.carry,
        winners=end.winners,
        nobody_wins=end.ends_game and not end.winners,
    )


def _with_hands_shown(phase: TrickPhase) -> TrickPhase:
    table = phase.current_table()
    for seat in range(table.players):
        if seat not in table.sitting_out and table.hand(seat):
            table = table.show(seat)
    return phase.on_table(table)


def _not_by_number() -> IllegalActionError:
    return _cannot(
        "not_by_number",
        "A number of tricks can be claimed only where two sides count nothing else.",
    )


def _cannot(reason: str, sentence: str, **details: object) -> IllegalActionError:
    return Refusal("cannot_claim", sentence, reason=reason, **details).error()
