"""A game's own suits and cards, and sets that hold any number of copies."""

import copy
import pickle
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.own_packs import BELLS, FOURFOLD, LEAVES, RAINBOW, TAROT, TRIUMPHS, Rainbow
from trickengine import Card, CardSet, NotationError, Rank, Suit
from trickengine.cards import define_pack, define_suit, pack
from trickengine.primitives import Ranking


def test_text_is_read_by_the_pack():
    ace = FOURFOLD.card("as")
    assert (ace.name, ace.suit, ace.rank) == ("ace of bells", BELLS, Rank.ACE)
    assert ace != Card("AS")
    assert CardSet("AS") != FOURFOLD & "AS"
    assert (Card("AS").name, Card("TH").name) == ("ace of spades", "10 of hearts")


@pytest.mark.parametrize("text", ["10H", "10h", "10♥", " 10 ♥️ "])
def test_a_card_is_read_as_people_type_it(text):
    assert str(TAROT.card(text)) == "10H"


def test_a_suits_own_symbol_is_read():
    assert FOURFOLD.card("O🔔") == FOURFOLD.card("OS")
    assert FOURFOLD.of_suit("🔔") == FOURFOLD.of_suit("bells") == FOURFOLD.of_suit(BELLS)


@pytest.mark.parametrize(
    ("read", "message"),
    [
        (lambda: TAROT.card("AS"), "written like 1C and EX"),
        (lambda: TAROT.of_suit("E"), "which has C, D, H, S, T"),
        (lambda: FOURFOLD.of_suit(Suit.SPADES), "not a suit of this pack"),
        (lambda: TAROT.of_rank("A"), "not a rank of this pack"),
        (lambda: Card("NH"), "not a card"),
        (lambda: Card("KH") in TAROT, "from another pack"),
        (lambda: TAROT - CardSet("KH"), "from another pack"),
        (lambda: pack() | TAROT.card("KH"), "from another pack"),
        (lambda: CardSet([TAROT.card("KH"), Card("KH")]), "from another pack"),
        (lambda: Ranking(TRIUMPHS), "not a suit of this pack"),
        (lambda: Ranking(as_trumps=TAROT.of_rank("K")), "from another pack"),
    ],
)
def test_a_card_of_one_pack_is_never_taken_for_that_of_another(read, message):
    with pytest.raises(NotationError, match=message):
        read()


def test_an_empty_set_goes_with_any_pack():
    king = TAROT.card("KH")
    assert CardSet() == TAROT - TAROT
    assert king not in CardSet()
    assert "21T" in (CardSet() + king) | "21T"
    assert "21T" not in (TAROT & CardSet())
    assert "21T" not in CardSet() | (TAROT - TAROT)


def test_no_number_is_taken_for_a_court_card():
    assert str(CardSet(card for card in TAROT if card.rank == Rank.KING)) == "KC KD KH KS"
    assert str(TAROT.of_rank(13, "N")) == "NC ND NH NS 13T"
    assert [card.rank for card in RAINBOW.of_suit("R")] == list(range(1, 17))


def test_each_card_may_have_its_own_text_name_symbol_and_colour():
    cards = define_pack(
        {LEAVES: "O 2 1"},
        others="Z",
        texts={"1G": "PAGAT"},
        names={"1G": "Pagat", "O": "Ober", "Z": "jester"},
        symbols={"Z": "🃏", "O": "♛"},
        colours={"Z": "blue"},
    )
    assert [(str(card), card.name, card.symbol, card.colour) for card in cards] == [
        ("PAGAT", "Pagat", "G", "green"),
        ("2G", "2 of leaves", "G", "green"),
        ("OG", "Ober of leaves", "♛", "green"),
        ("Z", "jester", "🃏", "blue"),
    ]


@pytest.mark.parametrize(
    ("define", "message"),
    [
        (lambda: define_pack({LEAVES: range(1, 130)}), "1 to 128 cards, but this one has 129"),
        (lambda: define_pack({LEAVES: "A K"}, copies=65), "this one has 130"),
        (lambda: define_pack({LEAVES: "A K"}, copies={"A": 0}), "copies of AG, not 0"),
        (lambda: define_pack({}), "this one has 0"),
        (lambda: define_pack({LEAVES: "A"}, others="AG"), "text AG: ace of leaves and AG"),
        (lambda: define_pack({LEAVES: "A K"}, texts={"KG": "AG"}), "Two cards .* text AG"),
        (lambda: define_pack({BELLS: "A", Suit.SPADES: "K"}), "text S: bells and spades"),
        (lambda: define_pack({LEAVES: "A"}, names={"AE": "sow"}), "no card or rank 'AE'"),
        (lambda: define_pack({LEAVES: "a"}), "capitals or digits, unlike 'a'"),
        (lambda: define_pack({LEAVES: "A"}, names={"A": "\x1b[2J"}), "printable characters"),
        (lambda: define_suit("G", "leaves", colour="url(x)"), "A colour is black, red"),
        (lambda: define_suit("G", "leaves", symbol="♠"), "is read as S"),
    ],
)
def test_a_pack_that_cannot_be_is_refused_by_name(define, message):
    with pytest.raises(ValueError, match=message):
        define()


@pytest.mark.parametrize("value", [TAROT, FOURFOLD, BELLS, TAROT.card("NH"), TAROT.card("NH").rank])
def test_a_copy_or_a_pickle_is_of_the_same_pack(value):
    assert pickle.loads(pickle.dumps(value)) == copy.deepcopy(value) == value


def test_a_ranking_goes_by_the_order_of_its_pack():
    def winner(ranking, cards):
        trick = tuple(map(TAROT.card, cards.split()))
        return str(trick[ranking.winner(trick, trick[0].suit)])

    trumps = pickle.loads(pickle.dumps(Ranking(TRIUMPHS, pack=TAROT)))
    assert winner(trumps, "10H JH NH 1H") == "NH"
    assert winner(trumps, "KH 1T EX KS") == "1T"
    assert winner(trumps, "20T 21T KH 9T") == "21T"
    assert winner(Ranking(order={"H": "1 10"}, pack=TAROT), "KH 10H 1H 21T") == "1H"
    assert winner(Ranking(TRIUMPHS, highest="EX", pack=TAROT), "21T EX") == "EX"


some_cards = st.lists(st.sampled_from([*FOURFOLD]), max_size=12) | st.just([*FOURFOLD])


@given(some_cards, some_cards)
def test_sets_count_copies_as_counters_do(first, second):
    ours, theirs = CardSet(first), CardSet(second)
    one, other = Counter(first), Counter(second)
    assert list(ours) == sorted(first)
    assert Counter(ours + theirs) == one + other
    assert Counter(ours - theirs) == one - other
    assert Counter(ours & theirs) == one & other
    assert Counter(ours | theirs) == one | other
    assert Counter(ours ^ theirs) == (one - other) + (other - one)
    assert (ours <= theirs) == (one <= other)
    assert Counter(ours.of_suit(BELLS)) == Counter(card for card in first if card.suit is BELLS)


def test_a_trick_of_twelve_seats_keeps_all_its_cards():
    class Crowd(Rainbow):
        name = "test_crowd"
        players = 12

    state = Crowd().new_game(1).deal().apply("name R")
    played = []
    for _ in range(12):
        played.append(state.legal_actions()[-1].card)
        state = state.apply(state.legal_actions()[-1])
    assert state.tricks[0].cards == tuple(played)
