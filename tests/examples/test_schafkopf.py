"""The example plugin follows the rules in its docstring. Seat 3 deals."""

import json

import pytest

from tests.games.hands import code, legal, passes, playable, plays, then
from tests.helpers import RECORDS, needs_records, texts
from trickengine.testing import state_after

Schafkopf = pytest.importorskip("schafkopf").Schafkopf

# Seat 0 may call acorns, whose ace is with seat 2.
HANDS = [
    "OE OG OH UE AH TH 7E AG",
    "OS UG 9H KE 9E TG AS TS",
    "UH 8H AE TE KG 9G KS 9S",
    "US KH 7H 8E 8G 7G 8S 7S",
]


def dealt(*actions, hands=HANDS):
    return then(Schafkopf().new_game(0, dealer=3), f"deal {' / '.join(hands)}", *actions)


def called(*actions):
    return dealt("call E", *passes(3), *actions)


@needs_records
def test_real_games_score_as_recorded():
    games = (RECORDS / "schafkopf" / "games.jsonl").read_text().splitlines()
    for game in map(json.loads, games):
        bids = [game["bid"] if seat == game["declarer"] else "pass" for seat in range(4)]
        state = dealt(*bids, hands=game["hands"])
        for seat, word in zip(game["doubled_by"], ["kontra", "retour"], strict=False):
            state = state.apply(word, seat=seat)
        assert list(then(state, *plays(*game["tricks"])).scores) == game["points"], game
    assert len(games) == 139


class TestBidding:
    def test_a_caller_holds_the_suit_and_not_its_ace(self):
        assert [move for move in legal(dealt()) if move.startswith("call")] == ["call E"]
        assert code(dealt(), "call G") == code(dealt(), "call S") == "cannot_call"

    def test_hearts_cannot_be_called(self):
        assert code(dealt("pass"), "call H") == "cannot_call"

    def test_only_a_higher_kind_beats_a_bid(self):
        assert legal(dealt("call E")) == ["pass", "wenz", "solo E", "solo G", "solo H", "solo S"]
        assert legal(dealt("solo E")) == ["pass"]

    def test_each_seat_speaks_once(self):
        state = dealt("call E", "wenz", "pass", "pass")
        assert (state.phase, state.facts.declarer, state.turn) == ("playing", 1, 0)

    def test_four_passes_throw_the_hand_in(self):
        assert dealt(*passes(4)).results[-1].outcome == "thrown_in"


class TestTheCalledAce:
    def test_its_holder_is_secret_until_it_is_played(self):
        assert called(*plays("7E 9E")).view(1).sides is None
        assert called(*plays("7E 9E AE")).view(1).sides == ((0, 2), (1, 3))

    def test_it_must_be_played_when_its_suit_is_led(self):
        assert playable(called(*plays("7E 9E"))) == "AE"

    def test_it_may_not_be_played_to_another_suit(self):
        state = called(*plays("OE 9H 8H 7H", "OG UG UH KH", "OH OS"))
        assert code(state, "play AE") == "must_keep_called_ace"

    @pytest.mark.parametrize(("others", "may_run"), [("TE KE 9S", False), ("TE KE 9E", True)])
    def test_its_holder_leads_a_lower_card_only_from_four(self, others, may_run):
        hands = {0: f"AE {others} OE OG OH OS"}
        state = state_after(Schafkopf(), "pass", "call E", "pass", "pass", hands=hands, dealer=3)
        assert ("play TE" in legal(state)) == may_run

    def test_an_ober_does_not_follow_its_printed_suit(self):
        assert playable(called(*plays("AG"))) == "TG"


class TestDoubling:
    def test_only_opponents_are_offered_kontra_and_nobody_waits(self):
        state = called()
        offered = [texts(state.view(seat).out_of_turn) for seat in range(4)]
        assert (offered, state.waiting_for) == ([[], ["kontra"], [], ["kontra"]], (0,))

    def test_a_retour_shows_the_partner(self):
        state = called().apply("kontra", seat=3)
        assert state.view(1).sides is None
        assert state.apply("retour", seat=2).view(None).partial_sides == ((0, 2), (3,))

    def test_it_is_too_late_after_the_second_card(self):
        assert called(*plays("OE")).why_not("kontra", seat=3) is None
        assert called(*plays("OE 9H")).why_not("kontra", seat=3).code == "cannot_double"
