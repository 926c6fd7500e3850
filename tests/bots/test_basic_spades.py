"""The habits of the basic bot in Spades. Seat 3 deals."""

from tests.games.hands import plays
from trickengine import bots
from trickengine.games.spades import Spades, SpadesFacts
from trickengine.testing import state_after

LOW_HAND = "2C 4C 7C 9C 3D 5D 8D 2H 6H 9H JH 2S 5S"


def choice(*actions, rules=None, **where):
    state = state_after(rules or Spades(), *actions, **where)
    return str(bots.basic(0)(state.view(state.turn)))


def bids(*numbers):
    return [f"bid {number}" for number in numbers]


def test_it_bids_its_aces_and_high_spades():
    assert choice(hands={0: "AC 2C 3C AD 2D 3D 2H 3H 4H 5H AS KS QS"}) == "bid 5"


def test_it_bids_nil_on_low_cards():
    assert choice(hands={0: LOW_HAND}) == "bid 0"
    assert choice(hands={0: LOW_HAND.replace("5S", "AS")}) == "bid 1"


def test_it_does_not_bid_nil_beside_a_partners():
    assert choice(*bids(0, 3), hands={2: LOW_HAND}) == "bid 1"


def test_it_keeps_within_what_partner_has_left():
    assert choice(*bids(12, 3), hands={2: "AS KS QS JS"}) == "bid 1"


def test_it_bids_blind_only_when_about_to_lose():
    rules = Spades(blind_nil=True)
    assert choice(rules=rules, scores=(0, 300) * 2) == "look"
    assert choice(rules=rules, scores=(100, 450) * 2) == "blind nil"


def test_on_nil_it_ducks_with_its_highest_loser():
    assert choice(*bids(3, 0, 3, 3), "play TH", hands={1: "2H 9H AH"}) == "play 9H"


def test_it_overtakes_a_partner_on_nil():
    hands, lacks = {2: "2H QH AH"}, {2: "3H 4H 5H 6H 7H 8H 9H JH KH"}
    assert choice(*bids(0, 3, 3, 3), *plays("TH 3H"), hands=hands, lacks=lacks) == "play QH"


def test_it_plays_high_ahead_of_a_partner_on_nil():
    assert choice(*bids(3, 3, 3, 0), "play 5H", hands={1: "2H 9H KH"}, lacks={1: "AH"}) == "play KH"


def test_it_leaves_a_rival_on_nil_with_the_trick():
    assert choice(*bids(0, 3, 3, 3), "play TH", hands={1: "9H AH"}) == "play 9H"


def test_it_wins_tricks_until_the_contract_is_made_and_then_avoids_bags():
    first_two = plays("AC 2C 3C 4C", "AD 2D 3D 4D", "2H KH")
    hand = {2: "AH QH"}
    assert choice(*bids(2, 1, 1, 1), *first_two, hands=hand) == "play AH"
    assert choice(*bids(1, 1, 1, 1), *first_two, hands=hand) == "play QH"
    assert (
        choice(*bids(1, 1, 1, 1), *first_two, hands=hand, rules=Spades(bag_limit=None)) == "play AH"
    )


def test_it_bids_more_when_close_to_the_bag_limit():
    def total(bags):
        starts = [
            Spades().new_game(s, 3, carried=SpadesFacts(bags=(bags, bags))) for s in range(30)
        ]
        return sum(bots.basic(0)(start.deal().view(0)).tricks for start in starts)

    assert total(8) > total(0)


def test_it_makes_most_of_its_contracts_and_nils():
    results = bots.play_out(Spades(target=None, hands=40).new_game(3), bots.basic(0)).results
    nils = [not r.tricks_won[s] for r in results for s in range(4) if r.facts.bids[s] == 0]
    made = [
        r.tricks_won[s] + r.tricks_won[s + 2] >= r.facts.contract(s)
        for r in results
        for s in (0, 1)
    ]
    assert len(nils) >= 5
    assert sum(nils) > 0.7 * len(nils)
    assert sum(made) > 0.8 * len(made)
