"""Which hooks of ``TrickRules`` a game overrides. The kernel answers the others from data."""

from __future__ import annotations

from typing import Final, final

HOOK_NAMES: Final = frozenset(
    [
        *["lead_duties", "follow_duties", "seat_duties", "player_of", "suit_led", "winner"],
        *["card_appeared", "after_opening_lead", "after_card", "after_trick", "other_actions"],
        *["card_worth", "worth", "head_start", "tally", "lead_ban", "stop_if_won_by"],
        *["suits_to_name", "plays_face_down"],
    ]
)
_SEEING_THE_TABLE: Final = [
    *["seat_duties", "after_card", "after_trick", "other_actions", "tally"],
    *["suits_to_name", "plays_face_down"],
]


@final
class Hooks:
    """A flag for each hook that has to be asked. ``names`` are those overridden.

    They include any rule that was given to ``TrickRules`` as data. With ``may_vary``, an
    instance could hold more.
    """

    def __init__(self, names: frozenset[str], *, may_vary: bool) -> None:
        self.names: Final = names
        self.only_bans_leads: Final = "lead_ban" in names and "lead_duties" not in names
        self.later_follow_duties: Final = "follow_duties" in names
        # By default, one hook applies what another declares.
        if "first_trick" in names:
            names = names | {"lead_duties", "follow_duties"}
        if "lead_ban" in names:
            names = names | {"lead_duties"}
        if "stop_if_won_by" in names:
            names = names | {"after_trick"}
        self.may_vary: Final = may_vary
        self.lead_duties: Final = "lead_duties" in names
        self.follow_duties: Final = "follow_duties" in names
        self.seat_duties: Final = "seat_duties" in names
        self.player_of: Final = "player_of" in names
        self.suit_led: Final = "suit_led" in names
        self.winner: Final = "winner" in names
        self.card_appeared: Final = "card_appeared" in names
        self.after_opening_lead: Final = "after_opening_lead" in names
        self.after_card: Final = "after_card" in names
        self.after_trick: Final = "after_trick" in names
        self.other_actions: Final = "other_actions" in names
        self.suits_to_name: Final = "suits_to_name" in names
        self.plays_face_down: Final = "plays_face_down" in names
        self.offer_more: Final = self.other_actions or self.plays_face_down
        self.card_worth: Final = "card_worth" in names
        self.worth: Final = "worth" in names
        self.head_start: Final = "head_start" in names
        self.tally: Final = "tally" in names
        # What is legal is not just a matter of following suit.
        bends_both = self.seat_duties or self.offer_more
        self.bend_leads: Final = bends_both or self.lead_duties
        self.bend_follows: Final = bends_both or self.follow_duties
        # The tally is a count of tricks.
        self.counts_tricks: Final = names.isdisjoint(["card_worth", "worth", "head_start", "tally"])
        # What can still happen depends on more than the cards that are left.
        self.see_the_past: Final = not names.isdisjoint(_SEEING_THE_TABLE)
