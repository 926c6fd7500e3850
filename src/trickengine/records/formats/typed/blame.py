"""The refusal of a move, in words for the person who typed it."""

from collections.abc import Sequence
from typing import Any

from trickengine.cards import Card, CardSet
from trickengine.engine import Phase, Play
from trickengine.engine.errors import listed, quote
from trickengine.engine.hand.phase import each_seats_phase
from trickengine.fitting import MisfitError
from trickengine.fitting.courses import owner_of
from trickengine.records.formats.typed.hands import TypedHand, in_lines
from trickengine.records.formats.typed.phrases import cards_of
from trickengine.records.replaying.moves import WrittenMove

IF_SO = "If the table did play so, --lenient rules on it."


def explained(
    reason: str, misfit: MisfitError, move: WrittenMove, hand: TypedHand, names: Sequence[str]
) -> str:
    """A refusal in the player's own names and lines, with what to do about it."""
    phase, what = misfit.phase, quote(hand.text_of(move))
    if misfit.seat is None:
        return (
            f"The hand is over before {what}. Take out what is too much, "
            "or start a new hand with a line 'Hand'."
        )
    if misfit.code == "not_your_turn" and move.seat is not None:
        waiting: Any = misfit.details["waiting_for"]
        due = listed([names[seat] for seat in waiting], "or")
        return (
            f"It is {due}'s turn, not {names[move.seat]}'s. "
            "Check the dealer, the order of the players, and what came before."
        )
    if move.seat is None and misfit.code == "not_allowed" and misfit.details.get("allowed") == ():
        return f"{what} is said out of turn, so put the player's name and a colon before it."
    who = names[misfit.seat if move.seat is None else move.seat]
    # A wrong card may give its trick to another seat, and then all later cards fall to wrong ones.
    check = "Check the cards and their order" + ", in the earlier tricks too" * bool(misfit.tricks)
    if misfit.is_revoke:
        kept = misfit.details.get("allowed")
        cards = list(kept)[:3] if isinstance(kept, CardSet) else []
        return f"{who} revokes with {what}. {reason}{_places(hand, cards, move)} {check}. {IF_SO}"
    if misfit.code == "card_not_held" and cards_of(move):
        places = _places(hand, list(cards_of(move)), move)
        owner = owner_of(phase) if move.seat is None or misfit.trick else move.seat
        if (line := hand.line_of(owner)) and line != move.line:
            places += f" The cards dealt to {names[owner]} are in line {line}."
        return f"{names[owner]} cannot hold {cards_of(move)} here.{places} {check}."
    if misfit.code == "wrong_phase" and move.verb == Play.verb:
        return (
            f"No card can be played yet: {who} must still {verbs_due(phase)}. "
            "Is a word or a line missing?"
        )
    if misfit.code == "wrong_phase" and misfit.trick and not misfit.tricks:
        return f"The bidding is over, but {what} follows. Is there a word too many before it?"
    if misfit.trick is None and not cards_of(move):
        advice = "Check the bids and their order, with every pass."
        return f"{what} by {who} is out of order. {reason} {advice}"
    advice = " Is a word or a line missing?" * (misfit.code == "wrong_phase")
    return f"{what} by {who} is not allowed. {reason}{advice}"


def _places(hand: TypedHand, cards: Sequence[Card], move: WrittenMove) -> str:
    sentences = ""
    for card in cards:
        if lines := [line for line in hand.lines_with(card) if line != move.line]:
            sentences += f" {card} is {in_lines(lines)}."
    return sentences


def verbs_due(phase: Phase) -> str:
    """What the game is waiting for, such as ``'pass' or 'order'``."""
    verbs = dict.fromkeys(f"'{a.verb}'" for own in each_seats_phase(phase) for a in own.legal)
    return listed(verbs, "or")
