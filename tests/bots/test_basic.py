"""Each game's rules of thumb. The last seat deals."""

import pytest

from trickengine import bots
from trickengine.analysis import simulate
from trickengine.games.bid_euchre import BidEuchre
from trickengine.games.euchre import CutthroatEuchre, Euchre
from trickengine.games.hearts import Hearts
from trickengine.games.napoleon import Napoleon
from trickengine.testing import state_after

PASSES = ("pass",) * 4


def choice(rules, seat, hand, *actions, others=None, **options):
    state = state_after(rules, *actions, hands={seat: hand, **(others or {})}, **options)
    assert state.turn == seat
    return str(bots.basic()(state.view(seat)))


@pytest.mark.parametrize(
    ("hand", "said"),
    [
        ("JH QH 9H 9C TD", "call H"),
        ("JD QH 9H 9C TC", "call H"),
        ("JH JD 9C TC TS", "call D"),
        ("KH QH 9H 9C TD", "pass"),
        ("JH QH 9C TS TC", "pass"),
        ("JH JD AH KH AC", "call H alone"),
        ("JH JD AH KH 9C", "call H alone"),
        ("JH KH QH AC AD", "call H alone"),
        ("JH JD AH 9C TS", "call H"),
        ("JH JD AC KC TS", "call D"),
    ],
)
def test_euchre_makes_trump_and_goes_alone_by_the_advice(hand, said):
    assert choice(Euchre(), 0, hand, *PASSES, undealt="9S") == said


@pytest.mark.parametrize(("seat", "said"), [(0, "pass"), (1, "order"), (2, "pass"), (3, "order")])
def test_euchre_orders_a_bower_only_to_its_own_side(seat, said):
    assert choice(Euchre(), seat, "KH QH 9H 9C TD", *PASSES[:seat], undealt="JH") == said


@pytest.mark.parametrize(("ours", "said"), [(7, "order alone"), (8, "order"), (9, "order")])
def test_euchre_stays_with_its_partner_when_two_points_win(ours, said):
    assert choice(Euchre(), 0, "JH JD AH KH 9C", undealt="9H", scores=(ours, 0, ours, 0)) == said


@pytest.mark.parametrize(
    ("up", "ours", "theirs", "said"),
    [
        ("JH", 9, 6, "order"),
        ("JH", 9, 7, "order"),
        ("JH", 9, 8, "pass"),
        ("JH", 9, 5, "pass"),
        ("JH", 8, 6, "pass"),
        ("9H", 9, 6, "pass"),
    ],
)
def test_euchre_gives_two_points_away_to_stop_a_loner_that_would_win(up, ours, theirs, said):
    assert choice(Euchre(), 0, "9C TC 9S TS QD", undealt=up, scores=(ours, theirs) * 2) == said


def test_euchre_discards_to_make_a_void():
    assert choice(Euchre(), 3, "JH QH AC 9C KS", "order", undealt="9H") == "discard KS"


@pytest.mark.parametrize(("led", "second", "played"), [("AS", "9S", "9C"), ("9S", "AS", "TH")])
def test_euchre_trumps_low_and_never_partners_trick(led, second, played):
    opening = ("order", "discard *", f"play {led}", f"play {second}")
    assert choice(Euchre(), 2, "JH TH 9C TD QD", *opening, undealt="9H") == f"play {played}"


def test_a_euchre_maker_draws_trumps():
    assert choice(Euchre(), 0, "JH QH TH AC 9D", "order", "discard *", undealt="9H") == "play JH"


@pytest.mark.parametrize(
    ("option", "seat", "hand", "before", "said"),
    [
        ("stick_the_dealer", 3, "KH QH 9C TS TD", ("pass",) * 7, "call H"),
        ("no_trump", 0, "AH AD AC 9C TS", PASSES, "call NT"),
        ("go_under", 0, "9C TC 9D QH KD", (), "under 9C TC 9D"),
        ("canadian_loner", 1, "JS QS TS 9C TD", ("pass",), "pass"),
        ("canadian_loner", 1, "JS JC AS KS AD", ("pass",), "order alone"),
        ("partners_best", 2, "JC AH AD TS 9C", ("order alone", "discard *"), "give JC"),
        ("defend_alone", 1, "JS JC AS 9C TD", ("order alone", "discard *"), "defend alone"),
        ("defend_alone", 1, "JS AH AD 9C TD", ("order alone", "discard *"), "pass"),
        ("joker", 0, "JK QS TS 9C TD", (), "order"),
    ],
)
def test_euchre_uses_the_house_rules(option, seat, hand, before, said):
    assert choice(Euchre(**{option: True}), seat, hand, *before, undealt="9S") == said


STRONG = "JH AH KH QH 9H 5H AC 3C 4D 7S"
CONTRACT = ("bid 13H", *PASSES)
BLIND = {"undealt": "3S 4S"}
FIRST_LEAD = (*CONTRACT, "partner AS", "discard 3S", "discard 4S")


def test_napoleon_bids_on_its_hand_and_no_higher_than_it_must():
    assert choice(Napoleon(), 0, STRONG) == "bid 11H"
    assert choice(Napoleon(), 1, STRONG, "bid 12S") == "bid 13H"
    assert choice(Napoleon(), 1, STRONG, "bid 18S") == "pass"
    assert choice(Napoleon(), 0, "3C 4C 5C 3D 4D 5D 3H 4H 3S 4S") == "pass"


@pytest.mark.parametrize("hand", ["2H 4H 6H 7H 9H 2C 5C 3D 8D 4S", "3H 4H 6H 7H 8H 9H 5C 3D 8D 4S"])
def test_napoleon_does_not_bid_on_small_trumps_with_no_scoring_card(hand):
    assert choice(Napoleon(), 0, hand) == "pass"


def test_napoleon_gets_under_way_however_high_the_lowest_bid():
    assert bots.play_out(Napoleon(min_bid=20).new_game(seed=1), bots.basic(), hands=1).hands_scored


@pytest.mark.parametrize(
    ("joker", "hand", "called"),
    [
        ("none", STRONG, "AS"),
        ("none", STRONG.replace("7S", "AS"), "JD"),
        ("strong", STRONG.replace("7S", "AS"), "JK"),
    ],
)
def test_napoleon_calls_the_strongest_card_that_it_lacks(joker, hand, called):
    assert choice(Napoleon(joker=joker), 0, hand, *CONTRACT) == f"partner {called}"


def test_napoleon_keeps_its_trumps_and_scoring_cards():
    hand = "JH AH KH QH 3H 4H TC TD TS 7S"
    assert choice(Napoleon(), 0, hand, *CONTRACT, "partner AS", undealt="KC KD") == "discard 7S"


@pytest.mark.parametrize(("holder", "played"), [(1, "TC"), (2, "4C")])
def test_only_the_secret_partner_feeds_napoleons_trick(holder, played):
    hands = {1: "TC 4C 5D 6D 7D 8D 9D 5S 6S", 2: ""}
    hands[holder] += " AS"
    hands[3 - holder] += " 8S"
    actions = (*FIRST_LEAD, "play AC")
    assert choice(Napoleon(), 1, hands.pop(1), *actions, others=hands, **BLIND) == f"play {played}"


def test_an_opponent_feeds_a_trick_that_napoleon_has_lost():
    actions = (*FIRST_LEAD, "play 3C", "play AC")
    assert choice(Napoleon(), 2, "TC 4C 5D 6D 7D 8D 9D 5S 6S 8S", *actions, **BLIND) == "play TC"


def test_hearts_passes_a_queen_that_has_too_few_guards():
    assert choice(Hearts(), 0, "QS 2S 2C 3C 4C AC 2D 3D 4D 2H 3H 4H AH") == "give QS"
    assert choice(Hearts(), 0, "QS 2S 3S 4S 5S 2C 3C 4C 2D 3D 4D 2H AH") == "give AH"


@pytest.mark.parametrize(
    ("hand", "led", "played"),
    [
        ("3C 4C 5C 6C 3D 9D KD 2H 3H AH 2S 3S QS", "TD", "9D"),
        ("3C 4C 5C 6C 3D 9D KD 2H 3H AH 2S 3S QS", "KS", "QS"),
        ("3C 4C 5C 6C 3D 9D KD 2H 3H AH 2S 3S QS", "JS", "3S"),
        ("3C 4C 5C 6C 7C 2H 3H 4H 5H AH 2S 3S QS", "TD", "QS"),
    ],
)
def test_hearts_ducks_high_and_unloads_the_queen(hand, led, played):
    actions = ("play 2C", "play AC", "play 3C", "play KC", f"play {led}")
    said = choice(Hearts(), 2, hand, *actions, others={0: "2C"}, hands_scored=3)
    assert said == f"play {played}"


@pytest.mark.parametrize(
    ("hand", "said"),
    [
        ("JH JD AH KH AC AS", "moon H"),
        ("9H TH 9C TC 9S 9D", "moon LOW"),
        ("JH JD AH QC KS QS", "bid 3H"),
        ("QH KH QC KC QS TD", "pass"),
    ],
)
def test_bid_euchre_bids_its_best_strain(hand, said):
    assert choice(BidEuchre(), 3, hand, *PASSES[:3]) == said


@pytest.mark.parametrize(
    "rules",
    [
        Euchre(),
        CutthroatEuchre(hands=2),
        BidEuchre(hands=1),
        BidEuchre(hands=1, packs=2),
        Napoleon(hands=1),
        Hearts(hands=1),
        Hearts(hands=1, players=5, jack_of_diamonds=True, pass_together=True),
    ],
)
def test_basic_beats_random(rules):
    assert simulate(rules, ["basic", "random"], games=30, seed=1).standings[0].lead.low > 0


def test_basic_napoleons_make_a_fair_share_of_their_contracts():
    outcomes = simulate(Napoleon(), ["basic"], games=20, seed=1).outcomes
    assert 40 <= outcomes["made"] <= 75
    assert outcomes.get("thrown_in", 0) < 10
