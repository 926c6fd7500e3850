"""Hands rebuilt from the play: what counts as fact, and who is blamed when nothing fits."""

import json
import random

import pytest

from tests.helpers import cli
from tests.records.outside import (
    HANDS,
    LONE_TRICKS,
    TRICKS,
    as_json,
    deal,
    game,
    line,
    moves,
    random_record,
    read_json,
    refused,
)
from trickengine import CardSet
from trickengine.engine import Deal
from trickengine.engine.values.actions import is_guess
from trickengine.games.euchre import Euchre
from trickengine.records import Record, dumps, reads

UNSEEN = CardSet("9D JS KD QD")
BEST = {"partners_best": True}
UNDER = {"go_under": True}


def test_the_undealt_cards_and_the_discard_are_assumed():
    record = read_json(game(deal()))
    assert record.assumed == {1: UNSEEN}
    hands = record.state.history[0][1].hands
    assert [hand - UNSEEN for hand in hands] == [CardSet(hand) - UNSEEN for hand in HANDS]


def test_the_filling_is_the_same_in_every_release():
    assert str(read_json(game(deal())).state.history[0][1]).endswith("TH 9S JS / QH KD QD 9D")


def test_the_state_alone_still_knows_what_is_assumed():
    state = read_json(game(deal())).state
    assert reads(dumps(state))[0].assumed == {1: UNSEEN}
    assert reads(dumps(Record(state, assumed={})))[0].assumed == {}


def test_a_hand_that_sat_out_is_assumed():
    record = read_json(game(deal("Order", LONE_TRICKS, isAlone=True)))
    assert record.assumed == {1: UNSEEN | HANDS[2]}


def test_a_dealer_who_never_plays_the_up_card_has_discarded_it():
    record = read_json(game(deal("Order", TRICKS.replace("Qh", "9d"))))
    assert (moves(record.state)[1], record.assumed) == ("discard QH", {1: UNSEEN - "9D"})


def test_recorded_hands_tell_the_discard():
    record = read_json(game(deal(hands=["", "", "", HANDS[3]])))
    assert (moves(record.state)[1], record.assumed) == ("discard 9D", {1: UNSEEN - "9D"})


def test_the_dealers_hand_may_be_recorded_after_the_pick_up():
    record = read_json(game(deal(hands=["", "", "", "Th Qc Jc 9s Qh"])))
    assert record.state == read_json(game(deal())).state


def test_a_card_that_only_a_line_plays_is_placed_by_that_line():
    record = read_json(
        game(deal(lines=[line(0, "Pass Pass Pass Pass s", "Kh 9h Ad Th / As Ts Qs Js")]))
    )
    assert (moves(record.state)[1], record.assumed) == ("discard JS", {1: UNSEEN - "JS"})


def test_filled_in_cards_respect_what_a_seat_has_shown_it_lacks():
    # Three seats are out of trumps, so the five that are unplayed can lie in just six places.
    record = read_json(game(deal("Pass Pass Pass Pass s", "9s 9h Th 9d", up="Ac")))
    trumps = CardSet("TS JS QS KS AS JC")
    assert all(record.state.hand(seat).isdisjoint(trumps) for seat in (1, 2, 3))


def test_a_card_known_only_by_its_rank_narrows_the_filling():
    record = read_json(game(deal(discard="9x")))
    assert moves(record.state)[1] == "discard 9D"


def test_a_guessed_discard_from_a_recorded_hand_is_marked_and_the_hand_survives():
    record = read_json(game(deal("Order", "Jh", hands=HANDS)))
    assert record.assumed == {3: CardSet(HANDS[3]) | "QH"}
    written = as_json(reads(dumps(record))[0])["deals"][0]
    assert "discard" not in written["phases"][0]
    assert list(map(CardSet, written["initialState"]["playerCards"])) == list(map(CardSet, HANDS))


def test_after_an_unrecorded_partners_best_the_makers_dealt_hand_is_no_fact():
    record = read_json(game(deal("Order", LONE_TRICKS, isAlone=True), rules=BEST))
    assert record.assumed == {1: UNSEEN | HANDS[0] | HANDS[2]}
    exchanges = as_json(record)["deals"][0]["phases"][0]["cardExchanges"]
    assert [exchange["cards"] for exchange in exchanges] == [[], []]


def test_an_unrecorded_partners_best_is_worked_out_from_the_hands():
    hand = deal("Order", LONE_TRICKS.replace("9c Ac Qc", "Jd Ac Qc"), isAlone=True, hands=HANDS)
    record = read_json(game(hand, rules=BEST))
    assert (moves(record.state)[2:4], record.assumed) == (["give JD", "give 9C"], {})


def test_assumed_cards_are_neither_told_nor_exported_even_after_our_log(tmp_path):
    (tmp_path / "a.egn").write_text(json.dumps(game(deal("Order", LONE_TRICKS, isAlone=True))))
    cli("convert", tmp_path / "a.egn", tmp_path / "b.jsonl")
    cli("convert", tmp_path / "b.jsonl", tmp_path / "c.egn")
    shown = cli("replay", tmp_path / "b.jsonl")[1] + (tmp_path / "c.egn").read_text().upper()
    words = set(shown.replace('"', " ").replace(".", " ").replace(",", " ").split())
    assert "JH" in words
    assert words.isdisjoint(map(str, UNSEEN | HANDS[2]))


def forget(data, rng):
    """Leave out what real transcribers leave out."""
    share = rng.choice([0, 0.3, 0.8])
    for hand in data["deals"]:
        start = hand["initialState"]
        start["playerCards"] = [
            [c for c in h if rng.random() < share] for h in start["playerCards"]
        ]
        for course in (hand, *hand.get("alternativeLines", [])):
            for phase in course["phases"]:
                if "discard" in phase and rng.random() > share:
                    phase["discard"] = "Xx"
                for exchange in phase.get("cardExchanges", []):
                    exchange["cards"] *= rng.random() < share
    return data


@pytest.mark.parametrize("seed", range(30))
def test_a_legal_game_is_rebuilt_whatever_is_left_out_and_no_guess_is_called_a_fact(seed):
    rules = Euchre(go_under=True, partners_best=True, defend_alone=True, joker=seed % 2 == 0)
    truth = random_record(rules, seed, steps=50)
    rebuilt = read_json(forget(as_json(truth), random.Random(seed)))
    for record in (rebuilt, read_json(as_json(rebuilt))):
        assert truth.state.step - record.state.step in (0, 1)
        pairs = zip(truth.state.history, record.state.history, strict=False)
        for step, ((_, real), (_, ours)) in enumerate(pairs, 1):
            if isinstance(real, Deal):
                assumed = record.assumed.get(step, CardSet())
                assert all(a - assumed <= b for a, b in zip(ours.hands, real.hands, strict=True))
            else:
                assert ours.verb == real.verb
                assert is_guess(ours, assumed) or ours == real


def under(seat, cards):
    return [{"sender": seat, "cards": cards.split()}]


@pytest.mark.parametrize(
    ("data", "code", "words"),
    [
        (
            game(deal("Order", "Jh 9h Tc Th / Ah Td Jd Qh")),
            "must_follow_suit",
            "deal 1, trick 1, seat 2: Hearts are trump, so JD is a heart, and you must follow "
            "suit with it. JD is the left bower.",
        ),
        (
            game(deal("Order", "Jh Td", hands=HANDS)),
            "must_follow_suit",
            "trick 1, seat 1: The lead calls for hearts, and you must follow suit with 9H.",
        ),
        (
            game(deal("Order", "Jh 9h Jd Qc", discard="9d")),
            "must_follow_suit",
            "seat 3: The lead calls for hearts, and you must follow suit with QH.",
        ),
        (
            game(deal("Order", "Jh 9h Jd Th / Ah 9h")),
            "card_not_held",
            "trick 2, seat 1: You do not hold 9H. It was played in trick 1.",
        ),
        (game(deal("Order", "Qh")), "card_not_held", "trick 1, seat 0: You do not hold QH."),
        (game(deal("Order", "7h")), "card_not_held", "7H. It is not in the pack"),
        (game(deal(discard="Jc")), "card_not_held", "trick 4, seat 3: You do not hold JC."),
        (game(deal(discard="Jh", hands=HANDS)), "card_not_held", "seat 3: You do not hold JH."),
        (game(deal("Pass Pass Pass Pass h")), "suit_turned_down", "seat 0: Hearts were turned"),
        (game(deal("Pass " * 8, None)), "dealer_is_stuck", "seat 3: The dealer may not pass"),
        (game(deal("s")), "wrong_phase", "seat 0: In round one"),
        (game(deal("Order Pass")), "wrong_phase", "The bidding is over"),
        (game(deal("Pass")), "wrong_phase", "nobody has made trump"),
        (game(deal("p p p p s", None, discard="9d")), "wrong_phase", "nobody ordered the up-card"),
        (game(deal("Pass Order"), rules={"canadian": True}), "must_go_alone", "seat 1"),
        (game(deal(isAlone=True)), "wrong_trick_size", "trick 1: 3 seats play"),
        (game(deal("Order", LONE_TRICKS)), "wrong_trick_size", "trick 1: 4 seats play"),
        (game(deal("Order", TRICKS + " / Js")), "wrong_phase", "over after five tricks"),
        (game(deal(aloneDefender=1)), "wrong_phase", "seat 1: Only an opponent of a lone maker"),
        (game(deal("Pass", None), deal(dealer=0)), "wrong_phase", "deal 2: The deal before"),
        (game(deal(), deal(dealer=2)), "not_your_turn", "deal 2, seat 2: It is seat 0's turn"),
        (game(deal(), deal(dealer=0), initialScore=[9, 0]), "game_over", "over at 10 to 0"),
        (game(deal(), initialScore=[10, 0]), "game_over", "over before it starts"),
        (game(deal(hands=["Jh", "Jh"])), "invalid_deal", "JH is dealt twice."),
        (game(deal(hands=[HANDS[0] + " Js"])), "invalid_deal", "seat 0 has 6"),
        (game(deal(up="B")), "invalid_deal", "has no JK"),
        (game(deal(cardExchanges=under(0, ""))), "option_is_off", "seat 0: Going under is not"),
        (game(deal(cardExchanges=under(1, "")), rules=UNDER), "wrong_phase", "never has its turn"),
        (
            game(deal(cardExchanges=under(0, ""), hands=HANDS), rules=UNDER),
            "cannot_go_under",
            "seat 0: Going under takes three cards of rank ten or lower",
        ),
        (
            game(deal("Order", None, cardExchanges=under(0, "As 9c Tc")), rules=UNDER),
            "cannot_go_under",
            "seat 0: Going under takes exactly three cards",
        ),
        (
            game(deal(cardExchanges=[{"sender": 2, "receiver": 0, "cards": []}]), rules=BEST),
            "wrong_phase",
            "seat 2: Only a lone maker and partner",
        ),
        (
            game(deal(lines=[line(1, tricks="Ah"), line(2, tricks="Td")])),
            "must_follow_suit",
            "trick 1, seat 1: In alternative line 2: The lead calls for hearts",
        ),
    ],
)
def test_illegal_play_is_blamed_on_the_first_action_at_fault(data, code, words):
    error = refused(data)
    assert words in str(error)
    assert error.code == code


def test_a_revoke_is_blamed_where_it_happened_with_the_state_before_it():
    error = refused(game(deal("Order", "Jh 9h Tc Th / Ah Td Jd Qh")))
    assert (error.deal, error.trick, error.seat, error.state.turn) == (1, 1, 2, 2)
    assert moves(error.state)[2:] == ["play JH", "play 9H"]


def test_an_error_quotes_no_assumed_card():
    # The filling gives seat 1 low cards first, but of its clubs the record shows only AC.
    error = refused(game(deal("Pass Pass Pass Pass d", "Kc 9h Qc Jc / As Ac")))
    assert error.reason == "The lead calls for clubs, and you must follow suit with AC."


def test_a_revoke_that_only_counting_proves_names_no_card():
    # The six other trumps do not fit in the three undealt cards and a hand that is recorded.
    error = refused(game(deal("p p p p s", "9s 9h Th 9d", up="Ac", hands=["9s Ah Kh Qh Jh"])))
    assert (error.code, error.seat) == ("must_follow_suit", 3)
    assert error.reason.endswith("every deal that fits the record leaves you one.")


@pytest.mark.parametrize("seed", range(12))
def test_with_all_hands_recorded_the_refusal_is_the_engines_own(seed):
    rng = random.Random(seed)
    state = Euchre(stick_the_dealer=True).new_game(seed).deal()
    while not (state.trick and state.trick.cards and rng.random() < 0.3):
        state = state.apply(rng.choice(state.legal_actions()))
    played = [card for trick in (*state.tricks, state.trick) for card in trick.cards]
    illegal = [c for c in state.rules.pack - played if state.why_not(f"play {c}")]
    card = rng.choice([c for c in illegal if c in state.hand(state.turn)] or illegal)
    data = as_json(Record(state))
    data["deals"][-1]["phases"][1]["tricks"][-1].append(str(card))
    error = refused(data)
    assert (error.reason, error.seat) == (str(state.why_not(f"play {card}")), state.turn)
    assert error.state.history == state.history
