import pickle

import pytest

from tests.helpers import texts
from trickengine import Card, CardSet, Suit
from trickengine.cards import JOKER, pack
from trickengine.primitives import Ranking

CLUBS, DIAMONDS, HEARTS, SPADES = Suit


def cards(text):
    return tuple(map(Card, text.split()))


def winner(ranking, trick, led):
    return trick.split()[ranking.winner(cards(trick), led)]


def test_without_trumps_the_highest_card_of_the_suit_led_wins():
    assert winner(Ranking(), "3C AS AC KC", CLUBS) == "AC"
    assert winner(Ranking(), "AS 2C AH", CLUBS) == "2C"


def test_the_lowest_trump_beats_the_ace_of_the_suit_led():
    assert winner(Ranking(HEARTS), "AC 2H KC", CLUBS) == "2H"
    assert winner(Ranking(HEARTS), "AC 2H 4H 3H", CLUBS) == "4H"


def test_special_cards_beat_all_others_in_their_order_whatever_was_led():
    ranking = Ranking(HEARTS, highest=cards("2S 3D"))
    assert winner(ranking, "AC AH 3D", CLUBS) == "3D"
    assert winner(ranking, "AC 3D 2S AH", CLUBS) == "2S"
    assert (ranking.highest, ranking.suit_of(Card("2S"))) == (CardSet("2S 3D"), SPADES)


def test_if_no_card_can_win_the_first_does():
    assert winner(Ranking(), "JK AS AH", CLUBS) == "JK"


def test_a_card_that_cannot_win_has_no_strength():
    ranking = Ranking(HEARTS)
    assert [ranking.strength(card, CLUBS) for card in cards("AS JK")] == [0, 0]
    assert ranking.strength(Card("2C"), CLUBS) > 0


def test_an_adopted_card_leaves_its_printed_suit_for_trumps():
    ranking = Ranking(HEARTS, as_trumps=cards("5D"))
    assert (ranking.trump, ranking.suit_of(Card("5D"))) == (HEARTS, HEARTS)
    assert ranking.cards_of(HEARTS) == pack().of_suit(HEARTS) | "5D"
    assert ranking.cards_of(DIAMONDS) == pack().of_suit(DIAMONDS) - "5D"


def test_of_two_equal_cards_the_first_wins():
    assert winner(Ranking(HEARTS, as_trumps=cards("5D")), "AC 5D 5H", CLUBS) == "5D"


def test_a_joker_has_no_suit_unless_it_is_a_trump_and_then_it_tops_the_ace():
    assert Ranking(HEARTS).suit_of(JOKER) is None
    assert winner(Ranking(HEARTS, as_trumps=[JOKER]), "AH JK", HEARTS) == "JK"


@pytest.mark.parametrize(
    ("trump", "order"),
    [
        (None, "JK AS 2S KH 3H AC 4C 5D"),
        (SPADES, "JK AS 2S KH 3H AC 4C 5D"),
        (HEARTS, "JK KH 3H AC 4C 5D AS 2S"),
        (DIAMONDS, "JK 5D AS 2S KH 3H AC 4C"),
    ],
)
def test_a_sorted_hand_has_trumps_first_and_alternates_colours(trump, order):
    assert texts(Ranking(trump).sort(CardSet(order))) == order.split()


@pytest.mark.parametrize("highest", ["JH JD", ["jh", Card("JD")]])
def test_a_ranking_takes_cards_as_text(highest):
    ranking = Ranking(Suit.HEARTS, highest=highest, as_trumps="JD")
    assert ranking.sort(map(Card, ["AH", "JD", "JH"])) == (Card("JH"), Card("JD"), Card("AH"))


def test_a_joker_joins_no_trumps_that_have_no_suit():
    assert Ranking(as_trumps=["JC"]).trumps == CardSet("JC")


def test_a_pickle_keeps_the_trump_the_special_cards_and_the_order():
    ranking = Ranking(HEARTS, highest=["2C"], as_trumps=["3D"], order="9 A")
    copy = pickle.loads(pickle.dumps(ranking))
    assert (copy.trump, copy.highest, copy.suit_of(Card("3D"))) == (HEARTS, CardSet("2C"), HEARTS)
    assert copy.winner(cards("AS 9S"), SPADES) == 1
