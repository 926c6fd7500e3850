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
    line,
    match,
    random_record,
    read_json,
)
from trickengine import CardSet, RecordError
from trickengine.games.euchre import Euchre
from trickengine.games.hearts import Hearts
from trickengine.records import Note, Record, dumps, reads
from trickengine.records.formats.egn.writing import write_game, write_match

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
    original["metadata"] |= {"gameId": "g1", "description": "Close."}
    original["metadata"]["players"][1] = {"name": "B", "playerIds": [{"id": "7", "source": "club"}]}
    record = read_json(original)
    text, losses = write_game(reads(dumps(record))[0])
    assert (reads(text), losses) == ((record,), [])
    assert original["metadata"].items() <= json.loads(text)["metadata"].items()


def test_only_the_hands_that_a_file_gave_are_written_back():
    written = as_json(read_json(game(deal(hands=["", HANDS[1]]))))["deals"][0]
    hands = list(map(CardSet, written["initialState"]["playerCards"]))
    assert hands == [CardSet(), CardSet(HANDS[1]), CardSet(), CardSet()]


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
        (lambda r: r.with_note(1, "On the deal."), "a note has moved"),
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


def test_a_note_on_the_discard_is_on_call_16():
    record = read_json(game(deal(lines=[line(1, "", discard="9s")]))).with_note(3, "Void.")
    lines = [attrs.evolve(record.lines[0], notes=[Note(3, "Or this.")])]
    record = attrs.evolve(record, lines=lines)
    text, losses = write_game(record)
    assert json.loads(text)["deals"][0]["phases"][0]["callAnnotations"] == {"16": ["Void."]}
    assert (reads(text), losses) == ((record,), [])


def test_the_dealer_of_a_game_with_no_deal_is_lost_with_a_warning():
    assert "first dealer" in write_game(Record(Euchre().new_game(seed=1, dealer=2)))[1][1]


def test_the_old_spelling_of_the_games_id_is_written_in_the_new():
    record = read_json(game(matchId="g1"))
    for each in (record, attrs.evolve(record, metadata={"egn": {"other": {"matchId": "g1"}}})):
        text, losses = write_game(each)
        about = json.loads(text)["metadata"]
        assert (about["gameId"], "matchId" in about, losses) == ("g1", False, [])


@pytest.mark.parametrize(
    ("about", "words"),
    [
        ({"gameId": "x" * 65}, "only 64 characters in 'gameId'"),
        ({"gameId": "g1", "matchId": "m1"}, "no key 'matchId'"),
        ({"venue": {"town": "Perth"}}, "no key 'venue'"),
        ({"date": "last Friday"}, "as 'date', not 'last Friday'"),
        ({"date": "2026-13-06T20:00:00Z"}, "only a date such as"),
        ({"date": "2026-03-06T20:00Z"}, "only a date such as"),
        ({"description": "x" * 1025}, "only 1024 characters in a description"),
        ({"teamNames": ["x" * 65, "Them"]}, "only 64 characters in a name"),
        ({"players": ["x" * 65, "B", "C", "D"]}, "only 64 characters in a name"),
        ({"players": [{"name": "A", "age": 9}, "B", "C", "D"]}, "no key 'age'"),
        ({"players": [{"name": "A", "playerIds": [{"id": "7"}]}, *"BCD"]}, "with its 'source'"),
    ],
)
def test_metadata_past_the_schema_is_kept_with_a_warning(about, words):
    record = read_json(game(deal(), **about))
    text, (loss,) = write_game(record)
    assert words in loss
    assert about.items() <= json.loads(text)["metadata"].items()
    assert loss in write_match([record])[1]


@pytest.mark.parametrize("date", ["", "2026-03-06", "2026-03-06 20:00", "2026-03-06T20:00:00.103Z"])
def test_metadata_within_the_schema_has_no_warning(date):
    assert write_game(read_json(game(date=date, gameId="x" * 64, title="x" * 128)))[1] == []


@pytest.mark.parametrize(
    "noted",
    [
        lambda notes: deal(callAnnotations={"0": notes}),
        lambda notes: deal(play_notes={"3": notes}),
        lambda notes: deal(lines=[line(1, tricks="Ah", play_notes={"0": notes})]),
    ],
)
def test_notes_past_the_schema_are_kept_with_a_warning(noted):
    assert write_game(read_json(game(noted(["x" * 1024] * 50))))[1] == []
    for notes, words in ((["x"] * 51, "50 notes on one action"), (["x" * 1025], "1024 char")):
        record = read_json(game(noted(notes)))
        text, (loss,) = write_game(record)
        assert words in loss
        assert reads(text) == (record,)


@pytest.mark.parametrize(
    "junk", [None, 7, "x", [7], {"stated": {"1": 7}, "players": [7], "ids": 7}]
)
def test_metadata_from_a_log_cannot_break_the_writer(junk):
    record = attrs.evolve(read_json(game(deal())), metadata={"egn": junk, "date": junk})
    assert reads(write_match([record])[0])[0].state == record.state
