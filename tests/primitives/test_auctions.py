import attrs
import pytest

from tests.games.hands import actors, code, legal, passes, refusal, then
from tests.primitives.toy import Double, Offer, dealt, table_of, throw_in
from trickengine import NotationError, Suit
from trickengine.engine import HandOver, Pass
from trickengine.primitives import Auction, NamingTrump, Round, SuitBid, paid_to, side_points

HANDS = "2C / 3C / 4C / 5C"
OFFERS = (Offer(1), Offer(2), Offer(3))


class Asking(Round):
    """Each seat may offer its own number, which breaks off the round."""

    def choices(self, table, seat):
        return (Pass(), Offer(seat))

    def after(self, action):
        if isinstance(action, Offer):
            return HandOver(self.table, [0] * 4, "broken_off")
        return self.next_seat(self.table)

    def close(self, table):
        return throw_in(table)


class Sale(Auction):
    """The winner scores its bid."""

    def won(self, table, seat, bid):
        return HandOver(table, [bid.amount * (each == seat) for each in range(table.players)])

    def passed_out(self, table):
        return throw_in(table)


def asking(*actions):
    return then(dealt(HANDS, lambda table: Asking(table, (2, 0, 3))), *actions)


def sale(*actions, **options):
    return then(dealt(HANDS, lambda table: Sale(table, 2, OFFERS, **options)), *actions)


def test_in_a_round_each_listed_seat_speaks_once_and_then_it_closes():
    state = asking(*passes(3))
    assert (actors(state), state.results[-1].thrown_in) == ([2, 0, 3], True)


def test_each_seat_of_a_round_has_its_own_choices():
    assert (asking().phase, legal(asking())) == ("bidding", ["pass", "offer 2"])
    assert legal(asking("pass")) == ["pass", "offer 0"]


def test_a_round_may_be_broken_off():
    assert asking("pass", "offer 0").results[-1].outcome == "broken_off"


def test_an_auction_offers_a_pass_and_every_bid_above_the_standing_one():
    assert legal(sale()) == ["pass", "offer 1", "offer 2", "offer 3"]
    assert legal(sale("offer 2")) == ["pass", "offer 3"]
    assert legal(sale("offer 3")) == ["pass"]


def test_the_last_bid_wins_once_all_the_others_have_passed():
    state = sale("offer 1", "offer 2", *passes(3))
    assert (actors(state), state.scores) == ([2, 3, 0, 1, 2], (0, 0, 0, 2))


def test_by_default_a_seat_that_has_passed_is_skipped():
    assert sale("pass", "offer 1", "pass", "offer 2").turn == 3


def test_unless_a_pass_is_final_a_bid_lets_every_seat_speak_again():
    state = sale("pass", "offer 1", "pass", "offer 2", *passes(3), pass_is_final=False)
    assert (actors(state), state.scores) == ([2, 3, 0, 1, 2, 3, 0], (0, 2, 0, 0))


@pytest.mark.parametrize("pass_is_final", [True, False])
def test_an_auction_is_passed_out_when_nobody_bids(pass_is_final):
    state = sale(*passes(4), pass_is_final=pass_is_final)
    assert (actors(state), state.results[-1].thrown_in) == ([2, 3, 0, 1], True)


def test_a_low_bid_is_refused_with_the_bid_to_beat():
    assert refusal(sale("offer 2"), "offer 1") == ("bid_too_low", "Your bid must beat 2.")


def test_a_bid_that_is_only_a_verb_is_named_by_it():
    state = dealt(HANDS, lambda table: Sale(table, 2, (Double(),))).apply("double")
    assert refusal(state, "double")[1] == "Your bid must beat double."


def test_what_is_no_bid_is_not_called_too_low():
    assert code(sale("offer 2"), "play 5C") == "wrong_phase"
    assert code(sale(), "offer 9") == "not_allowed"


def test_a_hook_that_a_game_must_write_has_no_silent_default():
    table = table_of(2)
    auction = Auction(table, 0, OFFERS)

    class Unclosed(Round):
        def choices(self, table, seat):
            return OFFERS

    for message, hook in {
        "Round must define choices": lambda: Round(table, (0, 1)),
        "Unclosed must define close": lambda: Unclosed(table, (0,)).next_seat(table),
        "Auction must define won": lambda: auction.won(table, 0, OFFERS[0]),
        "Auction must define passed_out": lambda: auction.passed_out(table),
    }.items():
        with pytest.raises(NotImplementedError, match=rf"^{message}\.$"):
            hook()


def auction(kind, *actions):
    return then(dealt(HANDS, lambda table: kind(table, 2, list(OFFERS))), *actions)


class Holding(Sale):
    """A lower seat may hold a bid, and the last seat left names the contract."""

    last_seat_must_bid = True

    def beats(self, bid, standing):
        return bid.amount > standing.amount or (bid == standing and self.turn < self.bidder)


class OnceRound(Sale):
    comes_round_again = False


def test_a_game_may_let_a_seat_hold_the_standing_bid():
    assert legal(auction(Holding, "offer 2")) == ["pass", "offer 3"]
    assert legal(auction(Holding, "offer 2", "pass")) == ["pass", "offer 2", "offer 3"]


def test_the_last_seat_left_may_have_to_name_its_bid_again_or_a_higher_one():
    state = auction(Holding, "offer 2", *passes(3))
    assert (state.turn, legal(state)) == (2, ["offer 2", "offer 3"])
    assert refusal(state, "pass") == ("not_allowed", "All the others are out, so you must bid.")
    assert state.apply("offer 3").scores == (0, 0, 3, 0)


def test_such_a_seat_must_bid_even_if_nobody_has():
    class Stuck(Sale):
        last_seat_must_bid = True

    assert legal(auction(Stuck, *passes(3))) == ["offer 1", "offer 2", "offer 3"]
    assert auction(Stuck, *passes(3), "offer 1").scores == (0, 1, 0, 0)
    assert legal(auction(Stuck, "offer 2", *passes(3))) == ["offer 2", "offer 3"]


def test_in_an_auction_that_does_not_come_round_again_each_seat_speaks_once():
    state = auction(OnceRound, "offer 1", "pass", "offer 2", "pass")
    assert (actors(state), state.scores) == ([2, 3, 0, 1], (2, 0, 0, 0))


@attrs.frozen
class HighOrLow(SuitBid):
    low: bool = False


@attrs.frozen
class InASuit(SuitBid):
    suit: Suit


@pytest.mark.parametrize(
    ("bid", "text", "words"),
    [
        (SuitBid(7, Suit.HEARTS), "bid 7H", "bids 7 in hearts"),
        (SuitBid(10, None), "bid 10NT", "bids 10 in no trump"),
        (HighOrLow(4, None, low=True), "bid 4LOW", "bids 4 in low"),
    ],
)
def test_a_bid_of_a_number_and_a_strain_reads_and_writes_itself(bid, text, words):
    assert (str(bid), bid.describe()) == (text, words)
    assert type(bid).parse(text.upper().split()[1:]) == bid


@pytest.mark.parametrize("words", [["7NT"], ["7LOW"], ["7"], ["H"], []])
def test_a_strain_that_the_bid_does_not_have_is_refused(words):
    with pytest.raises(NotationError):
        InASuit.parse(words)


def test_a_seat_names_trump_from_the_suits_on_offer():
    state = dealt(HANDS, lambda table: NamingTrump(table, 1, [Suit.HEARTS, None], throw_in))
    assert (state.phase, state.turn, legal(state)) == ("naming_trump", 1, ["trump H", "trump NT"])
    assert [a.describe() for a in state.legal_actions()] == [
        "makes hearts trump",
        "chooses no trump",
    ]
    assert (state.apply("trump hearts").trump, state.apply("trump nt").trump) == (Suit.HEARTS, None)
    assert code(state, "trump S") == "not_allowed"
    assert isinstance(state.why_not("trump"), NotationError)


def test_a_sides_points_are_spread_over_its_seats():
    assert side_points(table_of(4), (1, 3), 5) == [0, 5, 0, 5]
    assert side_points(table_of(3), [2], -4, others=1) == [1, 1, -4]


def test_each_opponent_pays_and_the_first_seat_gets_what_is_over():
    assert paid_to(table_of(4), (2, 1), 20) == [-20, 20, 20, -20]
    assert paid_to(table_of(4), (2,), -50) == [50, 50, -150, 50]
    assert paid_to(table_of(5), (3, 0), 1) == [1, -1, -1, 2, -1]
