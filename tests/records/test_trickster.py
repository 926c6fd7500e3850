"""Trickster hand records, on a sample of our own."""

import pytest

from tests.records.outside import HANDS, TRICKSTER, as_json, moves, refused
from trickengine import CardSet
from trickengine.games.euchre import Euchre
from trickengine.records import reads

DEAL = TRICKSTER[: TRICKSTER.index("[Declarer")]


def read_text(text):
    (record,) = reads(text)
    return record


def with_options(text, options):
    return text.replace('\\"noWatching\\":true', options.replace('"', '\\"'))


def without(text, *tags):
    lines = text.splitlines(keepends=True)
    return "".join(line for line in lines if not line.startswith(tuple(f"[{t} " for t in tags)))


def test_columns_are_seats_and_the_replay_starts_from_zero():
    record = read_text(TRICKSTER)
    dealt = record.state.history[0][1]
    assert list(dealt.hands) == list(map(CardSet, HANDS))
    assert moves(record.state)[:2] == ["order", "discard 9D"]
    assert moves(record.state)[-4:] == ["play KC", "play KS", "play QC", "play KH"]
    assert (record.state.scores, record.assumed) == ((1, 0, 1, 0), {})
    assert (record.players, record.title) == (("Zoë", "E", "S", "W"), "Friday")
    assert record.metadata == {"GameScores": "N:4 2 4 2"}


@pytest.mark.parametrize(
    ("given", "options"),
    [
        ('"defendAlone":true', {"defend_alone": True}),
        ('"goUnder":true', {"go_under": True}),
        ('"allowNotrump":true', {"no_trump": True}),
        ('"allowNoTrump":true', {"no_trump": True}),
        ('"callForBest":true', {"partners_best": True}),
        ('"aloneTake5":true', {"alone_must_take_five": True}),
        ('"gameOverScore":11', {"target": 11}),
        ('"noSuggestions":true', {}),
    ],
)
def test_each_option_is_ours(given, options):
    rules = read_text(with_options(TRICKSTER, given)).state.rules
    assert rules == Euchre(stick_the_dealer=True, **options)


def test_older_exports_leave_out_escapes_and_a_bracket():
    old = TRICKSTER.replace("\\", "").replace("[North", '[LocalDateTime "3/6/2026 8:00 PM"\n[North')
    record = read_text(old)
    assert record.state == read_text(TRICKSTER).state
    assert record.metadata["LocalDateTime"] == "3/6/2026 8:00 PM"


@pytest.mark.parametrize(
    "tags", [["Event", "GameCode", "North"], ["Dealer"], ["Declarer", "Contract"], ["CardsRemoved"]]
)
def test_most_tags_may_be_missing(tags):
    assert read_text(without(TRICKSTER, *tags)).state == read_text(TRICKSTER).state


def test_the_contract_stands_in_for_a_missing_auction():
    text = without(TRICKSTER, "Auction").replace("♥ - - -\n", "")
    assert read_text(text).state == read_text(TRICKSTER).state


def test_without_the_undealt_cards_their_order_is_assumed():
    assert read_text(without(TRICKSTER, "Undealt")).assumed == {1: CardSet("JS KD QD")}


@pytest.mark.parametrize(
    ("size", "rank", "more"), [(24, 9, ""), (28, 8, "S8H8D8C8"), (32, 7, "S8H8D8C8S7H7D7C7")]
)
def test_the_deck_size_is_the_lowest_rank(size, rank, more):
    record = read_text(with_options(TRICKSTER, f'"deckSize":{size}').replace("DKDQ", "DKDQ" + more))
    assert (record.state.rules.lowest_rank, record.assumed) == (rank, {})
    assert record.state.scores == (1, 0, 1, 0)


def test_unknown_hands_are_rebuilt_from_the_play():
    text = TRICKSTER.replace("9.T.9.QJ A.AKJ..9 T.9.T.AK KQ..AJ.T", "- - - -")
    assert read_text(text) == read_text(TRICKSTER)


def test_unknown_hands_that_are_not_played_are_assumed():
    record = read_text(DEAL.replace("T.9.T.AK KQ..AJ.T", "- -"))
    assert record.assumed == {1: CardSet(HANDS[1]) | CardSet(HANDS[2])}
    written = as_json(record)["deals"][0]["initialState"]["playerCards"]
    assert list(map(CardSet, written)) == list(map(CardSet, [HANDS[0], "", "", HANDS[3]]))


def test_a_record_is_limited_to_64_kib():
    full = TRICKSTER.ljust(65_536, "%")
    assert read_text(full) == read_text(TRICKSTER)
    assert "limited to 64 KiB" in str(refused(full + "%"))


def test_a_record_may_stop_after_any_line():
    lines = TRICKSTER.splitlines(keepends=True)
    steps = [read_text("".join(lines[:count])).state.step for count in range(12, len(lines) + 1)]
    assert steps == [1, 1, 1, 1, 2, 2, 3, 3, 7, 11, 15, 19, 23]


def test_a_dash_is_a_seat_that_has_not_played_yet():
    state = read_text(TRICKSTER.replace("HK CK SK CQ", "- CK SK -")).state
    assert (moves(state)[-2:], state.turn) == (["play KC", "play KS"], 3)


def test_a_no_trump_loner_gets_partners_best_and_both_defenders_play():
    text = with_options(DEAL, '"allowNotrump":true,"callForBest":true,"defendAlone":true') + (
        '[Contract "NT alone"]\n[Auction "N"]\nPass Pass Pass Pass\nNTalone - - -\n'
        '[CardsPassed "S:N:DA"]\n[CardsPassed "N:S:C9"]\n[Play "N"]\nDA DT - D9\n'
    )
    assert moves(read_text(text).state)[4:] == [
        *("call NT alone", "give AD", "give 9C", "pass", "pass"),
        *("play AD", "play TD", "play 9D"),
    ]


def test_three_cards_go_under_just_before_that_seats_call():
    text = with_options(DEAL, '"goUnder":true') + (
        '[Auction "N"]\nPass Pass Pass ♥\n[CardsAdded "W:DQSJDK"]\n[CardsRemoved "W:S9HTD9"]\n'
        '[CardsAdded "W:HQ"]\n[CardsRemoved "W:DQ"]\n'
    )
    assert moves(read_text(text).state)[3:] == ["under 9D TH 9S", "order", "discard QD"]


def test_a_joker_is_a_fifth_group():
    text = with_options(DEAL, '"withJoker":true').replace("A.AKJ..9", "A.AKJ...H")
    assert "JK" in read_text(text.replace("DKDQ", "DKDQC9")).state.hand(0)


def test_it_converts_to_egn_with_its_hands():
    written = as_json(read_text(TRICKSTER))["deals"][0]
    assert list(map(CardSet, written["initialState"]["playerCards"])) == list(map(CardSet, HANDS))


LONE_DEFENCE = with_options(DEAL, '"defendAlone":true') + '[Auction "N"]\n♥alone - - -\n'


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (TRICKSTER.replace('"Euchre"', '"Spades"'), "line 3: This is a record of 'Spades'"),
        (
            with_options(TRICKSTER, '"deckSize":16,"variation":1'),
            "line 4: The option 'variation', set to 1",
        ),
        (with_options(TRICKSTER, '"goUnder":1'), "'goUnder', set to 1, cannot be played"),
        (with_options(TRICKSTER, '"deckSize":16'), "'deckSize', set to 16, cannot be played"),
        (with_options(TRICKSTER, '"deckSize":[24]'), "the pack has 24, 28 or 32 cards"),
        (with_options(TRICKSTER, '"STICKTHEDEALER":false'), "'STICKTHEDEALER' is given twice"),
        (TRICKSTER.replace("♥ - - -", "♥ Dbl - -"), "line 16: '♥ Dbl - -' cannot be read"),
        (TRICKSTER.replace("♥ - - -", "3♥ - - -"), "'3H' is not Pass, a suit or NT"),
        (TRICKSTER.replace("SA ST", "AS ST"), "'AS' is not a card, which has its suit first"),
        (TRICKSTER.replace('Declarer "N', 'Declarer "E'), "another seat makes trump"),
        (TRICKSTER.replace('Contract "♥', 'Contract "♠'), "another contract"),
        (TRICKSTER.replace('Auction "N', 'Auction "E'), "not left of the dealer"),
        (TRICKSTER.replace("W:HQ", "W:SJ"), "not what the Undealt tag has"),
        (TRICKSTER.replace("W:D9", "E:D9"), "only a dealer who is ordered up"),
        (TRICKSTER.replace("W:D9", "W:D9S9"), "one pick-up of one card"),
        (TRICKSTER.replace("[North", "Hello\n[North"), "line 6: 'Hello' cannot be read"),
        (TRICKSTER + '[Defender "E"]', "line 25: '[Defender \"E\"]' cannot be read"),
        (TRICKSTER * 2, "given twice"),
        (without(TRICKSTER, "Deal"), "no Deal tag"),
        (without(DEAL, "Undealt"), "the up-card is not known"),
        (LONE_DEFENCE + "Defend - - -\n", "'Defend - - -' cannot be read"),
        (LONE_DEFENCE + '[Play "N"]\nHJ H9 - -\nHA DT - -\n', "how a lone defender is written"),
    ],
)
def test_what_is_not_explained_is_refused_and_quoted(text, words):
    error = refused(text)
    assert words in str(error)
    assert error.code is None


@pytest.mark.parametrize(
    ("text", "code", "words"),
    [
        (
            TRICKSTER.replace("H9 DJ", "H9 CT"),
            "must_follow_suit",
            "line 20, deal 1, trick 1, seat 2: Hearts",
        ),
        (TRICKSTER.replace("HJ H9", "HQ H9"), "card_not_held", "seat 0: You do not hold QH"),
        (TRICKSTER.replace("HK CK SK CQ", "HK CK - -"), "not_your_turn", "trick 5, seat 0"),
        (TRICKSTER.replace("SA ST SQ S9", "SA ST - S9"), "wrong_trick_size", "trick 3"),
        (TRICKSTER.replace("A.AKJ..9", "A.AKJ.."), "invalid_deal", "N has 4"),
        (TRICKSTER.replace("A.AKJ..9", "..."), "invalid_deal", "N has 0"),
        (TRICKSTER.replace("A.AKJ..9", "A.AKJ..A"), "invalid_deal", "AC is dealt twice"),
        (LONE_DEFENCE + '[Play "N"]\nHJ H9 DJ -\n', "not_your_turn", "seat 2: This seat sits out"),
    ],
)
def test_illegal_play_is_refused_with_its_rule(text, code, words):
    error = refused(text)
    assert words in str(error)
    assert error.code == code
