import pytest

from tests.games.hands import actors, code, legal, passes, refusal, then
from tests.primitives.toy import Double, Offer, dealt, table_of, throw_in
from trickengine.engine import HandOver, Pass
from trickengine.primitives import Auction, Round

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
