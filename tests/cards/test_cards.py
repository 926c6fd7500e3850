import copy
import operator
import pickle
from collections.abc import Set

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.helpers import texts
from trickengine import Card, CardSet, NotationError, Rank, Suit
from trickengine.cards import JOKER, pack

ALL = [rank + suit for suit in "CDHS" for rank in "23456789TJQKA"] + ["JK"]
some_cards = st.frozensets(st.sampled_from(ALL).map(Card))


def test_every_card_prints_as_it_is_read():
    assert texts(pack(joker=True)) == ALL == [str(Card(text)) for text in ALL]


@pytest.mark.parametrize("text", ["TH", "th", "10H", "10♥", " t h ", "T♡", "10♥\ufe0f"])
def test_reading_is_forgiving(text):
    assert (Card(text).rank, Card(text).suit) == (Rank.TEN, Suit.HEARTS)


@pytest.mark.parametrize("bad", ["", "1H", "HT", "JX", "AS KS", "11H", None, 7, 1.5, b"AS", []])
def test_what_is_no_card_is_a_notation_error(bad):
    with pytest.raises(NotationError, match="is not a card"):
        Card(bad)


def test_an_error_quotes_bad_input_briefly_and_harmlessly():
    class Loud:
        def __repr__(self):
            return "\x1b[2J\n"

    for bad in ("\x1b[2J" + "x" * 10_000, Loud(), 10**5000):
        with pytest.raises(NotationError) as caught:
            Card(bad)
        assert str(caught.value).isprintable()
        assert len(str(caught.value)) < 200


def test_a_card_is_also_made_from_rank_and_suit():
    assert Card(Rank.JACK, Suit.DIAMONDS) == Card(11, "d") == Card("J", "diamonds") == Card("JD")
    assert Card(10, "♠") == Card("10", "S") == Card(Card("TS"))
    with pytest.raises(NotationError, match="15 is not a rank"):
        Card(15, "S")
    with pytest.raises(NotationError, match="'X' is not a suit"):
        Card(9, "X")


def test_the_joker_has_neither_rank_nor_suit():
    assert (JOKER.rank, JOKER.suit, repr(JOKER)) == (None, None, "Card('JK')")


def test_cards_are_values():
    card = Card("AS")
    assert card != "AS"
    assert card != Card("AH")
    assert len({card, Card("as"), pickle.loads(pickle.dumps(card)), copy.deepcopy(card)}) == 1
    assert texts(sorted(map(Card, ["2S", "AC", "9C"]))) == ["9C", "AC", "2S"]
    with pytest.raises(TypeError, match="only among cards, not with 'AC'"):
        sorted(["AC", Card("9C")])
    with pytest.raises(AttributeError):
        card.rank = Rank.TWO
    with pytest.raises(AttributeError):
        card.owner = 1


def test_suits_know_their_colour_symbol_and_name():
    assert [(s.symbol, s.plural, s.is_red, str(s.same_colour)) for s in Suit] == [
        ("♣", "clubs", False, "S"),
        ("♦", "diamonds", True, "H"),
        ("♥", "hearts", True, "D"),
        ("♠", "spades", False, "C"),
    ]
    assert f"{Suit.CLUBS!r} {Rank.TEN!r} {Rank.TEN:>2}" == "Suit.CLUBS Rank.TEN  T"


@given(some_cards, some_cards)
def test_a_card_set_behaves_as_a_frozenset_does(a, b):
    for combine in (operator.and_, operator.or_, operator.sub, operator.xor):
        assert combine(CardSet(a), CardSet(b)) == combine(a, b)
        assert combine(CardSet(a), b) == combine(list(a), CardSet(b)) == combine(a, b)
    for compare in (operator.le, operator.lt, operator.ge, operator.gt, operator.eq, operator.ne):
        for other in (a, b, a | b, a & b):
            assert compare(CardSet(a), CardSet(other)) == compare(a, other)
    assert CardSet(a).isdisjoint(b) == a.isdisjoint(b)
    assert (len(CardSet(a)), bool(CardSet(a)), hash(CardSet(a))) == (len(a), bool(a), hash(a))
    assert list(CardSet(a)) == sorted(a)
    assert [card in CardSet(a) for card in b] == [card in a for card in b]
    assert pickle.loads(pickle.dumps(CardSet(a))) == a


def test_a_card_set_is_read_from_text():
    hand = CardSet("as  9c 10♥")
    assert repr(hand) == "CardSet('9C TH AS')"
    assert isinstance(hand, Set)
    assert "9c" in hand
    assert hand != "9C TH AS"
    assert str(hand.of_suit(Suit.HEARTS)) == "TH"
    assert str(hand.of_rank(9, "A")) == "9C AS"
    with pytest.raises(NotationError, match="5 is not a set of cards"):
        CardSet(5)


def test_a_pack_runs_from_its_lowest_rank_to_the_ace():
    assert str(pack(13, joker=True)) == "KC AC KD AD KH AH KS AS JK"
    assert [len(pack(lowest)) for lowest in (2, 7, 9)] == [52, 32, 24]
    for bad in (1, 15, "nine", None):
        with pytest.raises(NotationError, match="is not a rank"):
            pack(bad)


@pytest.mark.parametrize("compare", [operator.lt, operator.le, operator.gt, operator.ge])
def test_every_comparison_of_cards_follows_the_order_of_the_pack(compare):
    some = ["2C", "AC", "2D", "AS", "JK"]
    for a, first in enumerate(some):
        for b, second in enumerate(some):
            assert compare(Card(first), Card(second)) is compare(a, b)
    for pair in [(Card("AS"), "AS"), ("AS", Card("AS")), (Card("AS"), None)]:
        with pytest.raises(TypeError):
            compare(*pair)


def test_a_set_may_still_take_a_card_as_its_subset():
    assert Card("AS") <= CardSet("AS KS")
    assert not Card("QS") <= CardSet("AS KS")


def test_cards_sets_suits_and_ranks_are_formatted_as_their_text():
    assert f"{Card('10h'):>4}|{JOKER:<3}|{CardSet('AS 9C'):*^7}" == "  TH|JK |*9C AS*"
    assert f"{Suit.HEARTS:>2}|{Rank.TEN:>2}|{Card('AS')}" == " H| T|AS"


def test_both_builds_take_the_same_loose_arguments():
    assert (pack(9, joker=1), pack(9, joker=None)) == (pack(9) | "JK", pack(9))
    assert CardSet("AS 9C").of_suit("♠") == CardSet("AS")
    with pytest.raises(NotationError, match="not a suit"):
        pack().of_suit(None)
    with pytest.raises(NotationError, match="not a rank"):
        pack().of_rank(None)


def test_a_set_holds_a_card_twice_and_loses_no_copy():
    double = CardSet("9C JH") + "JH"
    assert (str(double), len(double)) == ("9C JH JH", 3)
    assert CardSet(str(double)) == CardSet(iter(double)) == CardSet() | list(double) == double
    assert double <= str(double) and double - list(double) == str(double) - double == CardSet()
    assert (str(double - "JH"), str(double - "JH JH"), str(double & "JH")) == ("9C JH", "9C", "JH")
    assert (str(double.of_suit(Suit.HEARTS)), str(double.of_rank("J"))) == ("JH JH", "JH JH")
    assert str(double ^ "JH AS") == "9C JH AS"
    assert CardSet("JH") < double != CardSet("9C JH")
    assert eval(repr(double)) == pickle.loads(pickle.dumps(double)) == double
    assert double + "JH" == CardSet("JH JH 9C JH")
    with pytest.raises(NotationError, match="at most 128 copies of JH"):
        CardSet("JH " * 1_000_000)
