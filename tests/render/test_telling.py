import re

import pytest

import trickengine
from tests.render.games import (
    BIDDING,
    DEAL,
    EXAMPLES,
    HAND,
    NAMES,
    PLAY,
    after,
    at_random,
    games_in,
)
from trickengine import TrickEngineError
from trickengine.engine import Claim
from trickengine.games.bridge import Bridge
from trickengine.games.euchre import Euchre, EuchreFacts
from trickengine.games.hearts import Hearts
from trickengine.games.napoleon import Napoleon
from trickengine.games.spades import Spades
from trickengine.records import Line, Note, Record
from trickengine.render import hand_rows, summary, table_data, tell, to_html
from trickengine.testing import state_after

TOLD = """\
Euchre. South and North against West and East.

Hand 1: East deals. JS is turned up.
  South  KC QC JC TC 9C
  West   AC QD JD TD 9D
  North  JH TH 9H AD KD
  East   TS 9S AH KH QH
  South passes. West orders it up. Spades are trump. East picks up JS and discards QH.
  Trick 1: South 9C, West AC, North 9H, East 9S. East wins.
  Trick 2: East JS, South JC, West 9D, North TH. East wins.
  Trick 3: East AH, South TC, West TD, North JH. East wins.
  Trick 4: East TS, South QC, West JD, North KD. East wins.
  Trick 5: East KH, South KC, West QD, North AD. East wins.
  West is the maker. West and East took 5 tricks. March. Points: West +2, East +2. Score: 0 to 2.

The game is not over: South is to deal. Score: 0 to 2."""


def lines_of(*actions, **written):
    return tell(Record(after(*actions), NAMES, **written)).splitlines()


def test_a_hand_is_told_with_its_deal_bidding_tricks_and_score():
    assert tell(Record(after(*HAND), NAMES)) == TOLD


def test_a_file_is_told_in_one_call(tmp_path):
    path = tmp_path / "game.jsonl"
    trickengine.save(Record(after(*HAND), NAMES), path)
    assert tell(path) == tell(str(path)) == TOLD
    assert tell([path, path]) == f"{TOLD}\n\n{TOLD}"
    assert summary(path)["scores"] == [0, 2, 0, 2]


def test_a_game_that_was_taken_up_tells_its_starting_score_and_its_winners():
    text = tell(after(*HAND, rules=Euchre(stick_the_dealer=True), scores=(8, 9, 8, 9)))
    assert text.startswith("Euchre (stick the dealer). ")
    assert "Starting score: 8 to 9." in text
    assert text.endswith("Seat 1 and Seat 3 win. Final score: 8 to 11.")


def test_a_game_may_stop_before_the_deal_or_within_a_trick():
    assert lines_of()[-1] == "The game is not over: East is to deal. Score: 0 to 0."
    assert lines_of(DEAL, *BIDDING, *PLAY[:2])[-3:] == [
        "  Trick 1: South 9C, West AC ...",
        "",
        "The game is not over: North is to act. Score: 0 to 0.",
    ]


def test_each_round_of_passes_is_one_sentence():
    assert lines_of(DEAL, *["pass"] * 8)[-4:-2] == [
        "  South, West, North and East pass. South, West, North and East pass.",
        "  The hand is thrown in.",
    ]


def test_cards_that_go_one_by_one_are_told_together():
    state = state_after(Hearts(), "give 2D", "give 3D", "give 4D")
    assert "Seat 0 gives 2D 3D 4D." in tell(state)
    assert "Seat 0 lays 3 cards face down." in tell(state, seat=1)


def test_a_sentence_about_several_seats_is_not_joined_to_one_about_the_first():
    state = state_after(Euchre(go_under=True), "under 9C 9D 9H", "pass", "pass")
    told = "Seat 0 lays 3 cards face down and picks up 3 cards. Seat 0 and Seat 1 pass."
    assert told in tell(state, seat=1)


def test_seats_that_score_alone_get_a_column_each():
    state = at_random(Napoleon(players=6, hands=1), 1000)
    rows = {line.split()[0]: line.split()[1:] for line in tell(state).splitlines() if line}
    assert rows["Score"] == [str(score) for score in state.scores]
    assert sum(map(int, rows["Tricks"])) == 8
    assert len(rows["Captured"]) == 6


def test_a_led_joker_is_told_with_the_suit_that_it_calls_for():
    rules = Napoleon(joker="strong")
    state = state_after(rules, "bid 20S", ..., "partner AS", ..., "play JK H", hands={0: "JK"})
    assert "Trick 1: Seat 0 JK for hearts ..." in tell(state)


def test_a_note_follows_the_action_or_trick_that_it_is_on():
    notes = [Note(0, "A friendly."), Note(2, "Timid."), Note(6, "Forced.\r\nNo choice.")]
    lines = lines_of(*HAND, notes=notes, title="Club night")
    assert (lines[0], lines[2]) == ("Club night", "Note: A friendly.")
    assert lines[9:15] == [
        "  South passes.",
        "  Note (South passes): Timid.",
        "  West orders it up. Spades are trump. East picks up JS and discards QH.",
        "  Trick 1: South 9C, West AC, North 9H, East 9S. East wins.",
        "  Note (West plays AC): Forced.",
        "      No choice.",
    ]


def test_an_alternative_line_follows_its_hand_and_starts_with_the_whole_trick():
    actions = [Euchre().parse_action(text) for text in ("play KH", "play 9D")]
    line = Line(7, actions, [Note(7, "Or duck."), Note(9, "On lead.")])
    assert lines_of(*HAND, lines=[line])[14:-2] == [
        "  Alternative line, if East plays KH:",
        "    Trick 1: South 9C, West AC, North 9H, East KH. West wins.",
        "    Note (East plays KH): Or duck.",
        "    Trick 2: West 9D ...",
        "    Note (West plays 9D): On lead.",
    ]


@pytest.mark.parametrize("step", range(len(HAND) + 1))
def test_a_line_may_start_at_any_step(step):
    record = Record(after(*HAND))
    record = record.with_line(step, record.state_at(step).legal_actions()[:1])
    assert tell(record).count("Alternative line, if Seat ") == 1


def test_the_notes_of_a_line_without_actions_are_kept():
    assert "  Note (South passes): Hm." in lines_of(*HAND, lines=[Line(2, [], [Note(2, "Hm.")])])


def test_names_titles_and_notes_cannot_steer_a_terminal():
    nasty = "\x1b[2J\x07\x9b\u202e\ud800\r\nHand 9: x"
    record = Record(after(*HAND), [f"{n}{nasty}" for n in NAMES], nasty, [Note(1, nasty)])
    lines = tell(record).split("\n")
    assert all(line.isprintable() for line in lines)
    assert not any(line.strip().startswith("Hand 9") and line[:4] != "    " for line in lines)


def test_a_name_is_never_taken_for_a_card_or_for_another_name():
    record = Record(after(*HAND), ["{1}", "QH", "\\1", "??"], assumed={1: "QH"})
    assert "Trick 1: {1} 9C, QH AC, \\1 9H, ?? 9S. ?? wins." in tell(record)
    assert "QH orders it up." in tell(record)


def test_namesakes_and_the_nameless_are_told_apart():
    assert "Al (0) and Seat 2 against Al (1) and Bo." in tell(
        Record(after(), ["Al", "Al", " ", "Bo"])
    )


@pytest.mark.parametrize(
    ("names", "shown"),
    [
        (["Al", "Al", "Al (0)", "Bo"], ["Al (0)", "Al (1)", "Al (0) (2)", "Bo"]),
        (["", "Seat 0", "\u200b", "\u200d "], ["Seat 0 (0)", "Seat 0 (1)", "Seat 2", "Seat 3"]),
        (["\xe9", "e\u0301", "A  B", "A\nB"], ["\xe9 (0)", "e\u0301 (1)", "A B (2)", "A B (3)"]),
        (["\a", "\\x07", "A", "A\u200d"], ["\a (0)", "\\x07 (1)", "A (2)", "A\u200d (3)"]),
    ],
)
def test_names_that_only_look_alike_are_told_apart(names, shown):
    assert games_in(to_html(Record(after(), names)))[0]["setting"]["names"] == shown


def test_the_makers_tricks_come_before_their_euchre_in_words_and_in_the_viewer():
    record = Record(after(DEAL, "order", *HAND[3:]), NAMES)
    assert "South and North took 0 tricks. Euchred. Points: West" in tell(record)
    assert " took 0 tricks. Euchred" in to_html(record)


def test_what_each_partner_bid_is_told_apart():
    bids = state_after(Spades(), "bid 3", "nil", "bid 4", "bid 2", dealer=3)
    told = " ".join(tell(Record(bids.apply(Claim(0)), ["Al", "Bo", "Cy", "Di"])).split())
    assert "Bids: 3 for Al, 0 for Bo, 4 for Cy, 2 for Di." in told


def test_players_with_no_name_are_called_after_their_seats_where_the_game_names_those():
    state = state_after(Bridge(), *["pass"] * 4)
    record = Record(state, ["", "Bo", " ", ""])
    assert record.names == ("North", "Bo", "South", "West")
    assert [row["player"] for row in hand_rows(record)] == ["North", "Bo", "South", "West"]
    assert table_data(state.view(0))["names"] == ["North", "East", "South", "West"]
    assert "Seat" not in tell(state)


def test_sides_are_named_with_their_tricks_if_the_game_says_nothing(monkeypatch):
    monkeypatch.delattr(EuchreFacts, "describe_result")
    assert "Tricks: 0 for South and North, 5 for West and East." in tell(
        Record(after(*HAND), NAMES)
    )


@pytest.mark.parametrize("discards_to", ["opponents", "first_trick", "napoleon"])
def test_napoleons_scoring_cards_are_told_against_the_bid(discards_to, monkeypatch):
    counted, score = [], Napoleon.score_hand

    def spy(rules, table, taken):
        counted.append(taken)
        return score(rules, table, taken)

    monkeypatch.setattr(Napoleon, "score_hand", spy)
    for seed in range(4):
        state = at_random(Napoleon(hands=1, discards_to=discards_to), 1000, seed)
        told = rf"took {counted[-1]} scoring cards? against a bid of {state.facts.bid.number}\."
        assert re.search(told, tell(state))


def test_a_summary_lists_thrown_in_and_unfinished_hands():
    state = after(*HAND, DEAL, *["pass"] * 8, DEAL, "order", "discard AC")
    while not state.tricks:
        state = state.apply(state.legal_actions()[0])
    data = summary(state)
    hands = data.pop("hands")
    assert data == {
        "game": "euchre",
        "is_over": False,
        "scores": [0, 2, 0, 2],
        "players": [],
        "winners": [],
        "rulings": [],
    }
    keys = ("dealer", "trick_winners", "scores", "outcome", "points")
    assert [[hand[key] for key in keys] for hand in hands] == [
        [3, [3, 3, 3, 3, 3], [0, 2, 0, 2], "march", [0, 2, 0, 2]],
        [0, [], [0, 2, 0, 2], "thrown_in", [0, 0, 0, 0]],
        [1, [state.tricks[0].winner], [0, 2, 0, 2], None, None],
    ]
    assert [(hand["trump"], hand["facts"]["maker"]) for hand in hands[1:]] == [
        (None, None),
        ("S", 2),
    ]


def test_ending_a_game_adds_no_hand():
    state = after(*HAND, "end", rules=Euchre(target=None))
    assert (summary(state)["is_over"], len(summary(state)["hands"])) == (True, 1)
    assert tell(state).count("Hand ") == 1
    assert tell(state).endswith("Seat 1 and Seat 3 win. Final score: 0 to 2.")


@pytest.mark.parametrize("show", [tell, to_html, summary])
@pytest.mark.parametrize("wrong", [None, 7, [], after().view(0)])
def test_what_is_no_game_is_refused(show, wrong):
    with pytest.raises(TrickEngineError, match="is not a state, a record or the path of one"):
        show(wrong)


def test_a_summary_is_of_one_game():
    with pytest.raises(TrickEngineError, match="one game, not 2"):
        summary([after(), after()])


@pytest.mark.parametrize("game", ["euchre", "napoleon"])
def test_each_sample_game_is_finished_and_annotated(game):
    path = EXAMPLES / f"{game}.jsonl"
    assert (summary(path)["game"], summary(path)["is_over"]) == (game, True)
    assert "Alternative line, if" in tell(path)
    assert "A language model wrote the notes" in tell(path)
