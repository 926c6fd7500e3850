"""What we write as EGN, and what we say that it cannot hold."""

import json
import re

import attrs
import pytest

from tests.records.outside import (
    HANDS,
    annotated_game,
    as_json,
    deal,
    game,
    match,
    random_record,
    read_json,
)
from trickengine import CardSet, RecordError
from trickengine.games.euchre import Euchre
from trickengine.games.hearts import Hearts
from trickengine.records import Note, Record, dumps, read, reads, write
from trickengine.records.egn import write_game, write_match

SEED_IS_LOST = "EGN cannot hold the seed, so any further deals would be different ones."
OPTIONS = [
    {},
    {"stick_the_dealer": True},
    {"canadian_loner": True},
    {"loner_lead": "left_of_loner"},
    {"target": 3},
    {"target": None, "hands": 2},
    {"lone_march_points": 5, "lone_euchre_points": 3},
    {"lowest_rank": 8},
    {"lowest_rank": 7},
    {"no_trump": True},
    {"joker": True},
    {"defend_alone": True},
    {"partners_best": True},
    {"go_under": True},
    {"go_under": True, "partners_best": True, "defend_alone": True, "lowest_rank": 7},
]


def ends_of_lines(record):
    return {record.state_after(line).history for line in record.lines}


@pytest.mark.parametrize("options", OPTIONS, ids=lambda options: "-".join(options))
def test_random_games_come_back_equal_in_rules_and_history(options):
    compared = 0
    for seed in range(6):
        record = random_record(Euchre(**options), seed)
        text, losses = write_game(record)
        if losses == [SEED_IS_LOST]:
            (back,) = reads(text)
            assert (back.state.rules, back.state.history) == (
                Euchre(**options),
                record.state.history,
            )
            assert ends_of_lines(back) == ends_of_lines(record)
            assert (back.assumed, back.warnings) == ({}, ())
            compared += 1
        else:
            assert "between two defenders" in losses[1]
    assert compared >= 3


def test_a_game_of_our_own_has_its_full_hands():
    state = Euchre().new_game(seed=1, dealer=2, scores=(3, 4, 3, 4)).deal()
    written = as_json(Record(state))
    start = written["deals"][0]["initialState"]
    assert list(map(CardSet, start["playerCards"])) == [state.hand(seat) for seat in range(4)]
    assert (start["dealer"], start["upCard"].upper()) == (2, str(state.facts.up_card))
    assert written["metadata"]["initialScore"] == [3, 4]
    assert written["metadata"]["ruleset"]["std"] is False


# The keys that version 1.6 of the published schema allows: those required, then the others.
KEYS = {
    "": ("fileType version metadata deals", ""),
    "metadata": (
        "players initialScore",
        "gameId title description teamNames finalScore date ruleset",
    ),
    "deals": ("dealNumber initialState phases", "alternativeLines"),
    "initialState": ("dealer upCard", "playerCards"),
    "alternativeLines": ("branchIndex phases", ""),
    "cardExchanges": ("receiver cards", "sender"),
    "EUCHRE_BIDDING": (
        "type calls",
        "phaseNumber isAlone aloneDefender discard cardExchanges callAnnotations",
    ),
    "TRICK_PLAY": ("type tricks", "phaseNumber isAlone playAnnotations"),
}


def check_schema(value, key=""):
    if isinstance(value, list):
        for item in value:
            check_schema(item, key)
    elif key == "ruleset":
        assert not {"winning_score", "num_deals"} <= value.keys()
    elif key in KEYS or key == "phases":
        required, others = (set(keys.split()) for keys in KEYS[value.get("type", key)])
        assert required <= value.keys() <= required | others
        for inner, item in value.items():
            check_schema(item, inner)
    elif key in ("upCard", "playerCards", "discard", "cards", "tricks"):
        assert re.fullmatch("[789TJQKA][cdhs]|B|Xx", value)
    elif key == "calls":
        assert value in ("Pass", "Order", "c", "d", "h", "s", "n")


def test_what_we_write_keeps_to_the_published_schema():
    rules = Euchre(**OPTIONS[-1], joker=True, target=None, hands=2)
    for record in (read_json(annotated_game()), *(random_record(rules, n) for n in range(8))):
        check_schema(as_json(record))


def test_names_annotations_lines_and_metadata_survive_the_trip_through_our_log():
    original = annotated_game()
    original["metadata"] |= {"gameId": "g1", "description": "Close.", "venue": {"town": "Perth"}}
    original["metadata"]["players"][1] = {"name": "B", "playerIds": [{"id": "7", "source": "club"}]}
    record = read_json(original)
    text, losses = write_game(reads(dumps(record))[0])
    assert (reads(text), losses) == ((record,), [])
    assert original["metadata"].items() <= json.loads(text)["metadata"].items()


def test_only_the_hands_that_a_file_gave_are_written_back():
    written = as_json(read_json(game(deal(hands=["", HANDS[1]]))))["deals"][0]
    hands = list(map(CardSet, written["initialState"]["playerCards"]))
    assert hands == [CardSet(), CardSet(HANDS[1]), CardSet(), CardSet()]


def test_a_match_keeps_its_details_and_seating():
    original = match(game(deal()), annotated_game())
    text, losses = write_match(reads(json.dumps(original)))
    written = json.loads(text)
    assert (written["metadata"], losses) == (original["metadata"], [])
    assert written["games"][1]["playersOverride"] == ["id3", "id0", "id1", "id2"]


def test_a_new_match_lists_each_player_once(tmp_path):
    state = Euchre().new_game(seed=1).deal()
    games = [Record(state, players=list("ABCD")), Record(state, players=list("BEEA"))]
    write(games, tmp_path / "match.emn")
    written = json.loads((tmp_path / "match.emn").read_text())
    assert [player["name"] for player in written["metadata"]["players"]] == list("ABCDEE")
    assert written["games"][1]["playersOverride"] == ["p-02", "p-05", "p-06", "p-01"]
    assert [each.players for each in read(tmp_path / "match.emn")] == [g.players for g in games]


class HouseEuchre(Euchre):
    pass


@pytest.mark.parametrize(
    ("rules", "words"),
    [
        (Euchre(alone_must_take_five=True), "alone_must_take_five=True"),
        (Euchre(hands=8), "target=10 with hands=8"),
        (Euchre(target=None), "target=None with hands=None"),
        (HouseEuchre(), "this is HouseEuchre"),
        (Hearts(), "this is Hearts"),
    ],
)
def test_what_egn_cannot_express_is_refused_by_name(rules, words):
    with pytest.raises(RecordError, match=words):
        write_game(Record(rules.new_game(seed=1)))


def test_a_game_taken_up_midway_still_ends_after_the_same_deal():
    state = Euchre(target=None, hands=8).new_game(seed=1, hands_scored=5)
    text, losses = write_game(Record(state))
    assert reads(text)[0].state.rules.hands == 3
    assert "how many hands were scored" in losses[1]


@pytest.mark.parametrize(
    ("change", "words"),
    [
        (lambda r: attrs.evolve(r, metadata={"table": 4}), "the metadata 'table'"),
        (lambda r: attrs.evolve(r, title="x" * 129), "only 128 characters in a title"),
        (lambda r: r.with_note(0, "Whole."), "joined its description"),
        (lambda r: r.with_note(3, "On the discard."), "a note has moved"),
        (lambda r: r.with_line(r.state.step, r.state.legal_actions()), "within one deal"),
        (lambda r: r.with_line(2, []), "no actions"),
        (lambda r: attrs.evolve(r, lines=r.with_line(1, ["pass"]).lines * 51), "first 50"),
        (lambda r: reads(json.dumps(match(game(deal()))))[0], "details of the match"),
    ],
)
def test_each_loss_is_reported(change, words):
    text, (loss,) = write_game(change(read_json(game(deal()))))
    assert words in loss
    assert reads(text)[0].state.scores == (1, 0, 1, 0)


def test_a_note_on_the_discard_moves_to_the_order():
    record = read_json(game(deal())).with_note(3, "Short in diamonds.")
    assert read_json(as_json(record)).notes == (Note(2, "Short in diamonds."),)


@pytest.mark.parametrize(
    "junk", [None, 7, "x", [7], {"stated": {"1": 7}, "players": [7], "ids": 7}]
)
def test_metadata_from_a_log_cannot_break_the_writer(junk):
    record = attrs.evolve(read_json(game(deal())), metadata={"egn": junk, "date": junk})
    assert reads(write_match([record])[0])[0].state == record.state
