import functools
import pickle
import random

import attrs
import pytest

from tests.games.bridge_hands import board
from tests.records.bridge_boards import PBN
from trickengine import CardSet, RecordError, bots
from trickengine.games.euchre import Euchre
from trickengine.records import Line, Note, Record, dumps, loads, reads
from trickengine.records.record import heading_of

DEAL = "deal 9C TC JC QC KC / AC 9D TD JD QD / KD AD 9H TH JH / QH KH AH 9S TS / JS QS KS AS"
START = Euchre().new_game(seed=1, dealer=0)
PASS = START.rules.parse_action("pass")
ORDER = START.rules.parse_action("order")
STATE = START.apply(DEAL).apply("pass").apply("pass")


def test_a_record_is_stepped_through_from_before_the_first_deal():
    dealt = START.apply(DEAL)
    assert list(Record(STATE).states()) == [START, dealt, dealt.apply("pass"), STATE]
    assert Record(STATE).state_at(1) == dealt


@pytest.mark.parametrize("step", [-1, 4, True, "1"])
def test_there_is_no_state_outside_the_game(step):
    with pytest.raises(RecordError, match="step"):
        Record(STATE).state_at(step)


def test_a_line_branches_from_any_point_and_leaves_the_game_alone():
    record = Record(STATE).with_line(1, ["order", "discard 9c"])
    assert record.state == STATE
    assert record.state_after(record.lines[0]) == START.apply(DEAL).apply(ORDER).apply("discard 9C")


def test_an_illegal_line_is_refused_with_the_rule():
    with pytest.raises(RecordError, match="line from step 1") as refusal:
        Record(STATE).with_line(1, ["order", "discard AH"])
    assert refusal.value.code == "card_not_held"


def test_notes_and_lines_are_kept_in_the_order_of_their_steps():
    record = Record(STATE, lines=[Line(2, [ORDER]), Line(1, [ORDER])])
    record = record.with_note(2, "b").with_note(2, "a").with_note(0, "c")
    assert [note.text for note in record.notes] == ["c", "b", "a"]
    assert [line.step for line in record.lines] == [1, 2]


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"state": STATE.view(0)}, "must be of type State"),
        ({"players": ["Ann"]}, "all 4 seats or none"),
        ({"players": "NESW"}, "must be a sequence"),
        ({"players": [1, 2, 3, 4]}, "of type str"),
        ({"title": None}, "title"),
        ({"notes": ["good"]}, "of type Note"),
        ({"notes": [Note(4, "late")]}, "from 0 to 3, not 4"),
        ({"lines": [Line(4, [PASS])]}, "from 0 to 3, not 4"),
        ({"assumed": {2: CardSet("AS")}}, "no deal of AS"),
        ({"assumed": {0: CardSet("AS")}}, "no deal of AS"),
        ({"assumed": {1: CardSet("2S")}}, "no deal of 2S"),
        ({"metadata": []}, "mapping"),
        ({"metadata": {1: 2}}, "keys of metadata"),
        ({"metadata": {"a": [float("nan")]}}, "plain JSON"),
        ({"metadata": {"a": 10**100}}, "plain JSON"),
        ({"metadata": {"a": {1}}}, "plain JSON"),
        ({"metadata": functools.reduce(lambda v, _: {"a": v}, range(64), 0)}, "too deeply"),
    ],
)
def test_what_does_not_fit_the_game_is_refused(fields, cause):
    with pytest.raises(RecordError, match=cause):
        Record(**{"state": STATE, **fields})


def test_the_notes_of_a_line_lie_within_it():
    with pytest.raises(RecordError, match="from 1 to 2, not 3"):
        Line(1, [PASS], [Note(3, "late")])


def test_a_record_keeps_its_own_copy_of_metadata():
    metadata = {"tags": ["club"]}
    record = Record(STATE, metadata=metadata)
    metadata["tags"].append("night")
    assert record.metadata == {"tags": ["club"]}


def test_records_are_values_whose_warnings_do_not_count():
    record = Record(STATE, assumed={1: CardSet("AS")}, metadata={"a": 1}).with_line(1, [ORDER])
    copies = {record, pickle.loads(pickle.dumps(record)), attrs.evolve(record, warnings=("odd",))}
    assert copies == {record}
    assert record != attrs.evolve(record, assumed={})


@pytest.mark.parametrize("step", [-1, 4, True, "1"])
def test_nothing_is_added_outside_the_game(step):
    with pytest.raises(RecordError, match=r"(?i)a note"):
        Record(STATE).with_note(step, "Where?")
    with pytest.raises(RecordError, match=r"(?i)a line"):
        Record(STATE).with_line(step, ["pass"])


def test_adding_one_by_one_makes_the_same_record_and_leaves_the_first_alone():
    bare = Record(STATE, list("NESW"), "Friday", metadata={"a": 1}, warnings=("odd",))
    record = bare.with_line(2, ["pass"]).with_line(1, ["pass"]).with_line(1, ["order"])
    record = record.with_note(3, "b").with_note(0, "a")
    lines = [Line(1, [PASS]), Line(1, [ORDER]), Line(2, [PASS])]
    assert record == attrs.evolve(bare, lines=lines, notes=[Note(0, "a"), Note(3, "b")])
    assert (record.warnings, bare.notes, bare.lines) == (("odd",), (), ())
    assert pickle.loads(pickle.dumps(record)).state_at(1) == START.apply(DEAL)


def test_states_are_found_in_any_order():
    states, rng = [Euchre(target=None, hands=4).new_game(seed=2)], random.Random(2)
    while not states[-1].is_over:
        states.append(states[-1].apply(rng.choice(states[-1].legal_actions())))
    record = Record(states[-1])
    for state in rng.sample(states, len(states)):
        assert record.state_at(state.step) == state


def test_a_record_of_another_game_has_that_games_states():
    record = Record(STATE).with_line(2, ["order"])
    other = START.apply(DEAL).apply("order").apply("discard 9C")
    assert attrs.evolve(record, state=other, lines=()).state_at(2) == other.previous


@pytest.mark.parametrize("backwards", [False, True])
def test_annotating_every_hand_replays_each_only_a_few_times(backwards):
    opened = []

    class Counted(Euchre):
        def open_hand(self, table):
            opened.append(table.dealer)
            return super().open_hand(table)

    state = bots.play_out(Counted(target=None, hands=20).new_game(1), bots.random(1))
    deals = [step for step, (seat, _) in enumerate(state.history, 1) if seat is None]
    record = Record(state)
    opened.clear()
    for step in reversed(deals) if backwards else deals:
        assert record.state_at(step + 1).step == step + 1
        record = record.with_note(step, "Dealt.").with_line(step, ["pass"])
    assert len(deals) <= len(opened) <= 2 * len(deals)


class TestAssumedActions:
    @pytest.fixture
    def record(self):
        return reads(PBN[: PBN.index("X AP")] + "*")[0]

    def test_they_stay_marked_in_a_log_in_a_pickle_and_in_the_state_alone(self, record):
        state = record.state
        copies = [reads(dumps(record))[0], pickle.loads(pickle.dumps(record)), Record(state)]
        copies += [Record(loads(dumps(state))), Record(pickle.loads(pickle.dumps(state)))]
        assert [each.assumed_actions for each in copies] == [(10, 11, 12, 13)] * 5

    def test_an_undo_takes_their_marks_away_and_cannot_keep_them(self, record):
        assert reads(dumps(record) + '{"undo": 4}')[0].assumed_actions == (10,)
        with pytest.raises(RecordError, match="nor anything assumed"):
            reads(dumps(record) + '{"undo": 2, "keep": true}')

    def test_only_a_seats_action_without_cards_can_be_one(self, record):
        log = dumps(record.state.previous)
        for seat, action in [("null", "misdeal"), (1, "play AD")]:
            with pytest.raises(RecordError, match="Only a seat's action that names no card"):
                reads(log + f'{{"seat": {seat}, "action": "{action}", "is_assumed": true}}')

    def test_an_empty_list_of_cards_does_not_make_one(self):
        log = dumps(board()) + '{"seat": 0, "action": "pass", "assumed": []}'
        assert reads(log)[0].assumed_actions == ()


@pytest.mark.parametrize(
    ("title", "metadata", "heading"),
    [
        ("Cup", {"Room": "Open", "Board": "46"}, "Cup, board 46, open room"),
        ("", {"Board": 3, "Room": "B", "Table": "7"}, "Board 3, room B, table 7"),
        ("Cup", {"Table": ["rows"]}, "Cup"),
    ],
)
def test_a_heading_tells_a_board_from_the_others_of_its_event(title, metadata, heading):
    assert heading_of(Record(board(), title=title, metadata=metadata)) == heading
