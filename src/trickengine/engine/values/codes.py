"""The stable words that any game can have, and the type variables for a game's own."""

from typing import Literal

from typing_extensions import TypeVar

CommonPhase = Literal["dealing", "playing", "over"]
CommonOutcome = Literal["thrown_in", "misdeal", "awarded", "forfeited"]
CommonCode = Literal[
    "bid_too_low",
    "cannot_claim",
    "cannot_end",
    "cannot_name_suit",
    "card_not_held",
    "game_over",
    "has_seen_cards",
    "invalid_deal",
    "invalid_ruling",
    "must_follow_suit",
    "must_name_suit",
    "not_a_seats_action",
    "not_allowed",
    "not_your_turn",
    "nothing_to_take_back",
    "stale_step",
    "wrong_phase",
]

Word = TypeVar("Word", bound=str)
Phase_co = TypeVar("Phase_co", bound=str, covariant=True, default=str)
Outcome_co = TypeVar("Outcome_co", bound=str, covariant=True, default=str)
