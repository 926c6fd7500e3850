from random import Random

import pytest

from tests import own_packs
from tests.every_game import INSTALLED
from trickengine import NotationError
from trickengine.games.bid_euchre import BidEuchre
from trickengine.games.bridge import Bridge
from trickengine.games.euchre import Euchre
from trickengine.games.hearts import Hearts
from trickengine.games.napoleon import Napoleon
from trickengine.games.skat import Skat
from trickengine.games.spades import Spades
from trickengine.testing import state_after

CARDS = {"hands": {0: "JD AD TH 9C 9S"}, "undealt": "9D"}
ROUND_ONE = state_after(Euchre(), **CARDS)
ROUND_TWO = state_after(Euchre(no_trump=True), *["pass"] * 4, **CARDS)
TO_LEAD = state_after(Euchre(), *["pass"] * 4, "call H", **CARDS)
AUCTION = state_after(Napoleon(min_bid=10))
CALLING = state_after(Napoleon(joker="strong"), "bid 13H", *["pass"] * 4)
PASSING = state_after(Hearts(), hands={0: "QS AH 2C"})
DECLARING = state_after(Skat(), "bid 18", "pass", "pass")
MEANINGS = [
    (ROUND_ONE, "order", ["order up", "Order up ♦", "order it up!", "pick it up", "diamonds"]),
    (ROUND_ONE, "order alone", ["alone", "go alone", "order up alone", "Pick it up, alone"]),
    (ROUND_ONE, "pass", [" PASS ", "I pass.", "\u00a0pass\r\n"]),
    (ROUND_TWO, "call H", ["hearts", "h", "call hearts", "♥\ufe0f", "heart"]),
    (ROUND_TWO, "call S alone", ["spades alone", "alone in spades"]),
    (ROUND_TWO, "call NT", ["no trump", "no-trumps", "nt"]),
    (TO_LEAD, "play AD", ["ace of diamonds", "ad", "a d", "A♦", "play the ace", "ace diamond"]),
    (TO_LEAD, "play TH", ["10h", "th", "ten of hearts", "10 of hearts", "10♥"]),
    (TO_LEAD, "play JD", ["jd", "jack", "the left bower"]),
    (TO_LEAD, "play 9C", ["nine of clubs", "club", "play a club"]),
    (AUCTION, "bid 13H", ["13h", "13 hearts", "bid thirteen in hearts", "13♥"]),
    (AUCTION, "bid 10C", ["10c", "ten clubs"]),
    (CALLING, "partner AS", ["mighty", "as", "call the ace of spades"]),
    (CALLING, "partner JK", ["the joker"]),
    (CALLING, "partner JH", ["jack of trumps"]),
    (PASSING, "give QS, give AH, give 2C", ["qs,ah,2c", "pass queen of spades, AH and 2 clubs"]),
    (PASSING, "give QS", ["pass qs"]),
    (state_after(Bridge()), "bid 2H", ["2h", "two hearts"]),
    (state_after(Bridge()), "bid 3NT", ["3 no trump", "3nt", "3n"]),
    (state_after(Spades()), "bid 0", ["nil", "zero", "bid nil"]),
    (state_after(BidEuchre()), "moon H", ["shoot the moon in hearts"]),
    (state_after(BidEuchre()), "bid 4LOW", ["4 low", "four in low no trump"]),
    (DECLARING, "pickup", ["take the skat", "pick up"]),
    (DECLARING, "declare null", ["null", "null hand"]),
]


@pytest.mark.parametrize(
    ("state", "meant", "typed"),
    [(state, meant, typed) for state, meant, texts in MEANINGS for typed in texts],
    ids=lambda value: ascii(value) if isinstance(value, str) else "",
)
def test_typing_is_read_as_a_person_means_it(state, meant, typed):
    assert ", ".join(map(str, state.view(state.turn).parse(typed))) == meant


@pytest.mark.parametrize(
    ("state", "typed", "answer"),
    [
        (
            ROUND_TWO,
            "alone",
            "could mean 'call C alone', 'call H alone', 'call S alone' or 'call NT",
        ),
        (AUCTION, "hearts", "'bid 13H' or others"),
        (state_after(Bridge()), "hearts", "could mean 'bid 1H', 'bid 2H'"),
        (AUCTION, "13", "not one of the choices"),
        (ROUND_ONE, "don't order", "not one of the choices"),
        (ROUND_ONE, "not alone", "not one of the choices"),
        (ROUND_ONE, "order up hearts", "not one of the choices"),
        (ROUND_ONE, "", "not one of the choices"),
        (ROUND_ONE, "end", "not one of the choices"),
        (ROUND_ONE, str(ROUND_ONE.history[0][1]), "not one of the choices"),
        (ROUND_ONE, "order " * 100_000, "not one of the choices"),
        (ROUND_ONE, None, "takes the text"),
    ],
    ids=lambda value: value[:20] if isinstance(value, str) else "",
)
def test_typing_that_means_nothing_or_several_things_is_refused(state, typed, answer):
    with pytest.raises(NotationError, match=answer):
        state.view(state.turn).parse(typed)


def test_a_seat_that_may_not_act_has_nothing_to_choose():
    with pytest.raises(NotationError, match="nothing to choose"):
        ROUND_ONE.view(1).parse("pass")


def test_a_forbidden_action_is_given_so_that_its_rule_can_be_named():
    [call] = ROUND_TWO.view(0).parse("diamonds")
    assert ROUND_TWO.why_not(call).code == "suit_turned_down"


def test_a_minus_sign_is_not_taken_for_a_dash():
    state = state_after(Spades())
    assert state.why_not(*state.view(0).parse("-1")).code == "bid_out_of_range"


def test_nobody_goes_alone_without_saying_so():
    state = state_after(Euchre(canadian_loner=True), "pass", undealt="9D")
    [order] = state.view(1).parse("order up")
    assert state.why_not(order).code == "must_go_alone"
    with pytest.raises(NotationError):
        state.view(1).parse("diamonds")


@pytest.mark.parametrize("game", [*INSTALLED, own_packs.Tarot, own_packs.Fourfold])
def test_an_action_is_read_from_its_notation_its_label_and_the_name_of_its_card(game):
    rng, state = Random(1), game().new_game(1).deal()
    while state.turn is not None and len(state.tricks) < 2:
        view = state.view(state.turn)
        action = rng.choice(view.in_turn().legal_actions())
        texts = [str(action), view.label(action)]
        if hasattr(action, "card") and not getattr(action, "suit", None):
            texts.append(action.card.name)
        assert [view.parse(text) for text in texts] == [(action,)] * len(texts)
        state = state.apply(action)
