"""What EGN can say, on samples of our own."""

import json

import pytest

from tests.helpers import texts
from tests.records.outside import (
    HANDS,
    LONE_TRICKS,
    TRICKS,
    annotated_game,
    deal,
    game,
    line,
    match,
    moves,
    read_json,
    refused,
)
from trickengine import CardSet
from trickengine.games.euchre import Euchre
from trickengine.records import Note, reads

STANDARD = Euchre(stick_the_dealer=True)


def test_a_deal_is_replayed_and_scored():
    record = read_json(game(deal(), initialScore=[3, 7], title="Friday"))
    assert [trick.winner for trick in record.state.tricks] == [0, 0, 0, 1, 0]
    assert record.state.scores == (4, 7, 4, 7)
    assert (record.title, record.players) == ("Friday", ("Zoë", "B", "C", "D"))
    assert (record.state.rules, record.warnings) == (STANDARD, ())


def test_reading_a_file_twice_gives_equal_records():
    assert read_json(annotated_game()) == read_json(annotated_game())


@pytest.mark.parametrize(
    ("ruleset", "options"),
    [
        ({"std": False}, {"stick_the_dealer": False}),
        ({"canadian": True}, {"canadian_loner": True}),
        ({"loner_lead": "LEFT_OF_LONER"}, {"loner_lead": "left_of_loner"}),
        ({"winning_score": 5}, {"target": 5}),
        ({"num_deals": 8}, {"hands": 8, "target": None}),
        ({"num_deals": 8, "winning_score": 10}, {"hands": 8, "target": None}),
        ({"loner_march_score": 5}, {"lone_march_points": 5}),
        ({"loner_euchred_score": 4}, {"lone_euchre_points": 4}),
        ({"min_rank": 7}, {"lowest_rank": 7}),
        ({"allow_no_trump": True}, {"no_trump": True}),
        *[({k: True}, {k: True}) for k in ("joker", "defend_alone", "partners_best", "go_under")],
        ({"farmers": False, "fast_break": False, "four_trick_tokens": False, "num_players": 4}, {}),
    ],
)
def test_each_key_of_the_ruleset_sets_its_option(ruleset, options):
    rules = read_json(game(rules=ruleset)).state.rules
    assert rules == Euchre(**{"stick_the_dealer": True, **options})


@pytest.mark.parametrize(
    "ruleset",
    [
        {"farmers": True},
        {"fast_break": True},
        {"four_trick_tokens": True},
        {"num_players": 3},
        {"min_rank": 6},
        {"loner_lead": "ANYONE"},
        {"std": "yes"},
        {"screw_the_dealer": True},
        {"joker": True, "allow_no_trump": True},
    ],
)
def test_a_rule_that_we_lack_is_refused_by_name(ruleset):
    error = refused(game(rules=ruleset))
    assert next(iter(ruleset)) in str(error)
    assert error.code is None


def test_version_one_has_its_own_spellings():
    old = deal(calls_annotations={"0": ["Easy."]})
    old["initialState"] |= {"player_cards": [HANDS[0].split(), [], [], []], "kitty": ["", "", ""]}
    old["phases"][1] |= {"initialLead": 0, "tricks_annotations": {"0": ["High."]}}
    record = read_json(game(old) | {"version": "1.0.0"})
    assert (record.notes, record.warnings) == ((Note(2, "Easy."), Note(4, "High.")), ())


def test_version_one_has_its_own_spelling_of_the_games_id():
    assert read_json(game(matchId="g1")).metadata == {"gameId": "g1"}


def test_version_one_has_its_own_spelling_of_exchanges_in_a_hand_and_in_a_line():
    def going_under(key):
        lines = [line(0, "Order", **{key: []})]
        hand = deal("Pass", None, lines=lines, **{key: [{"receiver": 0, "cards": []}]})
        return read_json(game(hand, rules={"go_under": True}))

    old = going_under("card_exchanges")
    assert (old.state.history[1][1].verb, texts(old.lines[0].actions)) == ("under", ["order"])
    assert (old, old.warnings) == (going_under("cardExchanges"), ())


def test_a_kitty_places_the_undealt_cards_and_so_the_discard():
    old = deal()
    old["initialState"]["kitty"] = ["Js", "Kd", "Qd"]
    record = read_json(game(old))
    assert (moves(record.state)[1], record.assumed) == ("discard 9D", {})


def test_phases_go_by_type_not_by_number_or_order():
    shuffled = deal()
    shuffled["phases"] = [phase | {"phaseNumber": 7} for phase in reversed(shuffled["phases"])]
    assert read_json(game(shuffled)) == read_json(game(deal()))


@pytest.mark.parametrize(
    ("calls", "tricks"),
    [
        ("o", TRICKS.replace("9", "N")),
        ("ORDER", TRICKS.replace("Jh", "R").replace("Jd", "L")),
        ("order", TRICKS.upper()),
        ("Order", TRICKS.lower().replace("t", "10")),
    ],
)
def test_other_spellings_read_the_same(calls, tricks):
    assert read_json(game(deal(calls, tricks))) == read_json(game(deal()))


def test_the_joker_is_the_highest_trump():
    record = read_json(game(deal("Order", "Jh B 9h Th"), rules={"joker": True}))
    assert record.state.tricks[0].winner == 1


def test_no_trump_has_no_bowers():
    hand = deal("p p p p n", "Ah Jh 9h Th")
    assert read_json(game(hand, rules={"allow_no_trump": True})).state.tricks[0].winner == 0


def test_a_lone_maker_plays_tricks_of_three():
    state = read_json(game(deal("Order", LONE_TRICKS, isAlone=True))).state
    assert (state.sitting_out, state.scores) == ((2,), (1, 0, 1, 0))


@pytest.mark.parametrize(
    ("defender", "answers", "tricks"),
    [
        (1, ["defend alone"], "Jh 9h"),
        (3, ["pass", "defend alone"], "Jh Th"),
        (-1, ["pass", "pass"], "Jh 9h Th"),
        (None, ["pass", "pass"], "Jh 9h Th"),
    ],
)
def test_the_defenders_are_asked_in_turn(defender, answers, tricks):
    hand = deal("Order", tricks, isAlone=True, aloneDefender=defender)
    state = read_json(game(hand, rules={"defend_alone": True})).state
    assert moves(state)[2 : 2 + len(answers)] == answers
    assert len(state.tricks) == 1


def test_partners_best_moves_a_card_each_way():
    exchanges = [
        {"sender": 2, "receiver": 0, "cards": ["Jd"]},
        {"sender": 0, "receiver": 2, "cards": ["9c"]},
    ]
    hand = deal("Order", "Jd 9h Th", isAlone=True, cardExchanges=exchanges)
    state = read_json(game(hand, rules={"partners_best": True})).state
    assert moves(state)[2:5] == ["give JD", "give 9C", "play JD"]
    assert "JD" in state.history[0][1].hands[2]


@pytest.mark.parametrize("laid_down", [[], [{"sender": 3}], [{"sender": 3, "receiver": 3}]])
def test_a_seat_goes_under_just_before_it_speaks(laid_down):
    exchanges = [{"receiver": 3, "cards": ["Js", "Kd", "Qd"]}]
    exchanges += [each | {"cards": ["Th", "9s", "9d"]} for each in laid_down]
    hand = deal("Pass Pass Pass Pass", None, hands=HANDS, cardExchanges=exchanges)
    record = read_json(game(hand, rules={"go_under": True}))
    assert moves(record.state) == ["pass"] * 3 + ["under 9D TH 9S", "pass"]
    assert (record.state.hand(3), record.assumed) == (CardSet("QC JC JS KD QD"), {})


def test_a_hand_thrown_in_passes_the_deal():
    record = read_json(game(deal("Pass " * 8, None, dealer=2), deal(), rules={"std": False}))
    assert [result.thrown_in for result in record.state.results] == [True, False]


@pytest.mark.parametrize(
    ("hand", "phase", "turn"),
    [
        (deal(None, None), "bidding", 0),
        (deal("Pass Pass", None), "bidding", 2),
        (deal("Order", None), "discarding", 3),
        (deal("Order", ""), "discarding", 3),
        (deal("Order", None, discard="9d"), "playing", 0),
        (deal("Order", "Jh 9h Jd Th / Ah Td"), "playing", 2),
    ],
)
def test_the_last_deal_may_stop_anywhere(hand, phase, turn):
    state = read_json(game(hand)).state
    assert (state.phase, state.turn) == (phase, turn)


def test_annotations_count_calls_and_cards_across_tricks():
    record = read_json(annotated_game())
    noted = [(str(record.state.history[note.step - 1][1]), note.text) for note in record.notes]
    assert noted == [("order", "Easy."), ("play AH", "Again."), ("play AH", "Yes.")]


@pytest.mark.parametrize("given", [{"discard": "9d"}, {}])
def test_call_16_is_the_discard_even_if_its_card_is_not_recorded(given):
    record = read_json(game(deal(callAnnotations={"16": ["Void."]}, **given)))
    assert (record.notes, record.warnings) == ((Note(3, "Void."),), ())
    assert record.state.history[2][1].verb == "discard"


@pytest.mark.parametrize(
    ("branch", "step"),
    [
        (line(0, "Pass Order", "Jh"), 4),
        (line(1, "", discard="9s"), 3),
        (line(5, "", "Kh"), 7),  # The hand's own discard, so the note is on the whole line.
    ],
)
def test_call_16_is_the_discard_in_a_line_too(branch, step):
    branch["phases"][0]["callAnnotations"] = {"16": ["Void."]}
    record = read_json(game(deal(lines=[branch])))
    assert (record.lines[0].notes, record.warnings) == ((Note(step, "Void."),), ())


@pytest.mark.parametrize("index", ["5", "16"])
def test_a_note_on_a_call_or_discard_that_was_not_made_stays_in_the_bidding(index):
    record = read_json(game(deal("Pass " * 4 + "s", "As", callAnnotations={index: ["Stray."]})))
    assert record.notes == (Note(6, "Stray."),)
    assert "on no call or card" in record.warnings[0]


def test_a_line_branches_in_the_bidding_or_in_the_play():
    in_bidding, in_play = read_json(annotated_game()).lines
    assert (in_bidding.step, texts(in_bidding.actions[3:6])) == (1, ["pass", "call S", "play AS"])
    assert in_bidding.notes == (Note(6, "Or spades."),)
    # The deal, the order, the discard and twelve cards come first.
    assert (in_play.step, texts(in_play.actions[:2])) == (15, ["play KH", "play KC"])
    assert in_play.notes == (Note(17, "Thrown away."),)


def test_a_line_may_start_in_the_middle_of_a_trick():
    record = read_json(game(deal(lines=[line(4, tricks="Qh / Ah")])))
    assert texts(record.state_after(record.lines[0]).tricks[0].cards) == ["JH", "9H", "JD", "QH"]


def test_a_line_may_discard_another_card():
    record = read_json(game(deal(discard="9d", lines=[line(1, "", "Jh", discard="9s")])))
    assert (record.lines[0].step, texts(record.lines[0].actions)) == (2, ["discard 9S", "play JH"])


def test_a_match_has_a_record_for_each_game():
    first, second = reads(json.dumps(match(game(deal()), game(deal("Pass", None), players=[]))))
    assert (first.state.scores, moves(second.state)) == ((1, 0, 1, 0), ["pass"])


def test_a_fault_in_a_match_names_its_game():
    error = refused(match(game(deal()), game(deal(), deal())))
    assert str(error).startswith("game 2, deal 2, seat 3: It is seat 0's turn to deal")


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (game(deal(), finalScore=[2, 0]), "'finalScore' is [2, 0], but the play comes to [1, 0]"),
        (game(deal(discrad="9d")), "deal 1: A phase has an unknown key, 'discrad'"),
        (match(game()) | {"gaems": []}, "The match has an unknown key, 'gaems'"),
        (
            game(
                deal("Pass", None, cardExchanges=[{"receiver": 1, "crads": []}]),
                rules={"go_under": True},
            ),
            "A card exchange has an unknown key, 'crads'",
        ),
        (game(deal(play_notes={"20": ["Late."]})), "An annotation is on no call or card"),
    ],
)
def test_what_is_odd_but_playable_is_a_warning(data, words):
    (warning,) = read_json(data).warnings
    assert words in warning


def test_a_whole_number_may_have_a_point():
    record = read_json(game(deal(dealer=3.0), initialScore=[0.0, 0.0], finalScore=[1.0, 0.0]))
    assert record == read_json(game(deal(), finalScore=[1, 0]))


def test_a_right_final_score_is_no_warning():
    assert read_json(game(deal(), finalScore=[1, 0])).warnings == ()


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (game("AQIDBA=="), "deal 1: The deal is a string, which is EGN's condensed base64"),
        (game(deal("Order", "Jh Xx")), "trick 1: 'Xx' is an unknown card"),
        (game(deal("Order", "Jh 9x")), "'9x' is an unknown card"),
        *[(game(deal("Order", f"A{s}")), f"'A{s}' has a suit relative to trump") for s in "tng"],
        (game(deal("Order", "1h")), "'1h' is not a card"),
        (game(deal(up="Xx")), "the up-card must be known"),
        (game(deal(up="R")), "'R' is a bower, but no trump"),
        (game(deal("Double")), "'Double' is not a call"),
        (game(deal("Pass x", None)), "'x' is an unknown call"),
        (game(deal(dealer=4)), "'dealer' must be a seat"),
        (game(deal(isAlone="no")), "'isAlone' must be true or false"),
        (game(deal(lines=[line(22, tricks="Jh")])), "'branchIndex' is 22, but the deal has 21"),
        (game(deal(lines=[line(1, tricks="Jh")] * 51)), "limit of 50"),
        (game(deal("Pass " * 101)), "'calls' has more items than the limit of 100"),
        (match(*[game()] * 50) | {"metadata": {"title": "x" * 10**5}}, "limit of 4 MiB"),
        (game(initialScore=[0.5, 0]), "must be a whole number, not 0.5"),
        (game(initialScore=[0]), "'initialScore' must be two whole numbers"),
        (game(players=["A"] * 5), "5 names"),
        (game() | {"version": "2.0"}, "version '2.0'"),
        (game() | {"version": "1.7"}, "version '1.7'"),
        (game() | {"fileType": "Bridge"}, "'fileType' is 'Bridge'"),
        (game() | {"deals": None}, "lacks its 'deals'"),
        (match(), "no games"),
        (b"\x01\x0a\x14Euchre Game Notation\x12\x031.4", "binary EGN (.egnb)"),
        (b"\x00\x0a\x14Euchre Game Notation\x12\x031.4", "binary EGN (.egnb)"),
        (b"\x0a\x14Euchre Game Notation\x12\x031.1", "binary EGN (.egnb)"),
        (b"\x02\x0a\x15Euchre Match Notation\x12\x031.2", "match in binary EGN (.emnb)"),
        (b"\x02\x0a\x031.2\x12\x81\x00", "match in binary EGN (.emnb)"),
    ],
)
def test_what_cannot_be_read_is_refused_by_name(data, words):
    error = refused(data)
    assert words in str(error)
    assert error.code is None
