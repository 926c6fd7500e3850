import functools
import json
import pickle
import random
import subprocess
import sys
import textwrap

import attrs
import pytest
from hypothesis import given
from hypothesis import strategies as st

import trickengine
from trickengine import CardSet, RecordError, Suit, TrickEngineError, dumps, loads
from trickengine.engine import option
from trickengine.engine.game import registry
from trickengine.games.euchre import Euchre
from trickengine.games.hearts import Hearts
from trickengine.games.napoleon import Napoleon
from trickengine.records import Line, Note, Record, reads
from trickengine.records.files import text

DEAL = "deal 9C TC JC QC KC / AC 9D TD JD QD / KD AD 9H TH JH / KH AH 9S TS JS / QH QS KS AS"
HEADER = {
    "format": "trickengine",
    "version": 1,
    "game": "euchre",
    "rules_version": 1,
    "options": {},
    "seed": "7",
    "dealer": 3,
    "scores": [0, 0, 0, 0],
    "hands_scored": 0,
}
START = Euchre().new_game(seed=7, dealer=3)
DEALT = {"seat": None, "action": DEAL}


def log(*lines, **header):
    return "".join(json.dumps(line) + "\n" for line in ({**HEADER, **header}, *lines))


def act(seat, action):
    return {"seat": seat, "action": action}


def refusal(source):
    with pytest.raises(RecordError) as caught:
        loads(source)
    return caught.value


def after(state, steps, rng):
    while state.step < steps and not state.is_over:
        state = (
            state.deal() if state.turn is None else state.apply(rng.choice(state.legal_actions()))
        )
    return state


@st.composite
def records(draw):
    rng = random.Random(draw(st.integers()))
    rules = draw(st.sampled_from([Euchre(joker=True, target=None), Napoleon(players=6), Hearts()]))
    state = after(rules.new_game(draw(st.text())), draw(st.integers(0, 150)), rng)
    steps = st.integers(0, state.step)
    lines = []
    for step in draw(st.lists(steps, max_size=3)):
        end = after(Record(state).state_at(step), step + draw(st.integers(0, 80)), rng)
        notes = draw(st.lists(st.builds(Note, st.integers(step, end.step), st.text()), max_size=3))
        lines.append(Line(step, [action for _, action in end.history[step:]], notes))
    values = st.none() | st.booleans() | st.integers() | st.floats(-1e300, 1e300) | st.text()
    return Record(
        state,
        players=draw(st.just(()) | st.tuples(*[st.text()] * rules.players)),
        title=draw(st.text()),
        notes=draw(st.lists(st.builds(Note, steps, st.text()), max_size=4)),
        lines=lines,
        assumed={1: CardSet("AS 9C")} if state.step and draw(st.booleans()) else {},
        metadata=draw(st.dictionaries(st.text(), values | st.lists(values), max_size=3)),
    )


@given(records())
def test_a_record_comes_back_from_its_log(record):
    written = dumps(record)
    assert written.isascii()
    assert reads(written) == (record,)
    assert loads(written) == record.state


def test_a_log_is_a_header_with_every_option_and_a_line_for_each_action():
    header, *lines = map(json.loads, dumps(START.apply(DEAL).apply("PASS")).splitlines())
    assert header == {**HEADER, "options": {o.name: o.default for o in Euchre.options()}}
    assert lines == [DEALT, act(0, "pass")]


def test_a_loaded_game_goes_on_with_the_deals_that_it_would_have_had():
    state = after(Euchre().new_game(scores=(3, 4, 3, 4), hands_scored=5), 10, random.Random(1))
    assert after(loads(dumps(state)), 80, random.Random(2)) == after(state, 80, random.Random(2))


def test_logs_that_differ_only_in_a_seed_are_told_apart():
    for seed in ("1", "2", 'a"b', ""):
        assert loads(log(seed=seed)) == Euchre().new_game(seed, dealer=3)
        decoy = {"metadata": {"seed": seed}, **HEADER}
        assert loads(json.dumps(decoy)) == START
        decoy = {"metadata": {"options": {}, "seed": seed}, **HEADER}
        assert loads(json.dumps(decoy)) == START


def test_given_a_class_another_game_is_refused():
    assert loads(log(), Euchre) == START
    with pytest.raises(RecordError, match="log of euchre, not of Hearts"):
        loads(log(), Hearts)
    with pytest.raises(TypeError, match="class of a game"):
        loads(log(), Euchre())


@pytest.mark.parametrize(
    "untidy",
    [
        lambda clean: clean.rstrip(),
        lambda clean: "\n \n" + clean.replace("\n", "\r\n\t\r\n"),
        lambda clean: f"```jsonl\n{clean}```\n".encode("utf-8-sig"),
        lambda clean: clean.replace(DEAL, DEAL.lower().replace("tc", "10♣")).encode("utf-8-sig"),
        lambda clean: clean.replace('{"seat": 0, "action": "pass"}', '{"action":"pass","seat":0}'),
    ],
)
def test_an_untidy_log_reads_as_a_clean_one(untidy):
    assert loads(untidy(log(DEALT, act(0, "pass")))) == START.apply(DEAL).apply("pass")


def test_an_undo_takes_back_actions_and_all_that_hangs_on_them():
    kept = {"undo": 1, "keep": True}
    lines = [
        {"note": "stays"},
        {**DEALT, "assumed": ["AS"]},
        {"note": "goes"},
        act(0, "order"),
        kept,
    ]
    assert reads(log(*lines, {"undo": 1})) == (Record(START, notes=[Note(0, "stays")]),)


def test_an_undo_reaches_back_into_earlier_hands():
    state = after(Euchre(target=None).new_game(seed=7), 100, random.Random(1))
    assert loads(dumps(state) + '{"undo": 90}\n') == Record(state).state_at(10)


def test_a_broken_rule_is_placed_and_keeps_the_last_good_state():
    good = [DEALT, act(0, "order"), act(3, "discard 9S"), act(0, "play 9C")]
    error = refusal("\n" + log(*good, act(1, "play 9D")))
    assert (error.line, error.deal, error.trick, error.seat) == (7, 1, 1, 1)
    assert error.code == "must_follow_suit"
    assert error.state == loads(log(*good))
    assert pickle.loads(pickle.dumps(error)).state == error.state


def test_line_numbers_hold_far_into_a_log():
    lines = [DEALT, *[act(0, "pass"), {"undo": 1}] * 4000]
    assert refusal(log(*lines, act(1, "pass"))).line == 8003


@pytest.mark.parametrize(
    ("line", "code", "cause"),
    [
        (act(1, "pass"), "not_your_turn", "seat 0's turn, not seat 1's"),
        (act(None, "pass"), "not_your_turn", "not the table's"),
        (act(0, "play 9C"), "wrong_phase", "play"),
        (act(0, "play 1X"), None, "1X"),
        (act(1, "shuffle"), None, "not an action"),
        (act(9, "pass"), None, "no seat 9"),
        (act(False, "pass"), None, "'seat' must be a whole number or null"),
        (act(0.0, "pass"), None, "'seat' must be"),
        (act(0, "pass" + " " * 997), None, "limit of 1000"),
        (act(0, 7), None, "'action' must be a string"),
        ({"action": "pass"}, None, "lacks its 'seat'"),
        ({**act(0, "pass"), "note": "x"}, None, "unknown key, 'note'"),
        ({**act(0, "pass"), "assumed": ["AS"]}, None, "Only a deal"),
        ({"undo": 2}, None, "cannot be undone"),
        ({"undo": 0}, None, "cannot be undone"),
        ({"undo": -1, "keep": True}, None, "cannot be undone"),
        ({"undo": 1, "notes": ["x"]}, None, "keeps its actions"),
        ({"note": None}, None, "'note' must be a string"),
        ([], None, "an action, an undo or a note"),
        (HEADER, None, "an action, an undo or a note"),
    ],
)
def test_a_bad_line_is_refused_with_its_cause(line, code, cause):
    error = refusal(log(DEALT, line))
    assert (error.line, error.code, error.state) == (3, code, START.apply(DEAL))
    assert cause in error.reason


@pytest.mark.parametrize(("card", "cause"), [("2S", "has no 2S"), ("ZZ", "ZZ")])
def test_assumed_cards_are_cards_of_their_deal(card, cause):
    error = refusal(log({**DEALT, "assumed": [card]}))
    assert cause in error.reason
    assert error.state == START


def test_alternative_lines_do_not_nest():
    kept = {"undo": 1, "keep": True}
    lines = [DEALT, act(0, "pass"), act(1, "pass"), kept, kept]
    assert "cannot hold another" in refusal(log(*lines)).reason


def test_nothing_follows_the_end_of_a_game():
    state = after(Euchre(hands=1).new_game(seed=1), 1000, random.Random(1))
    assert refusal(dumps(state) + json.dumps(act(0, "pass"))).code == "game_over"


@pytest.mark.parametrize(
    ("header", "cause"),
    [
        ({"version": 2, "seed": [], "news": 1}, "newer trickengine"),
        ({"version": "1"}, "'version' must be a whole number"),
        ({"rules_version": 2}, "newer version of the rules"),
        ({"format": "other"}, "not the header of a log"),
        ({"game": "os:system"}, "not installed"),
        ({"options": {"trumps": 1}}, "no option 'trumps'"),
        ({"options": {"joker": 0}}, "joker must be False or True"),
        ({"options": {"target": [10]}}, "target must be"),
        ({"seed": 7}, "'seed' must be a string"),
        ({"dealer": 4}, "dealer must be a seat"),
        ({"scores": [10, 0, 10, 0]}, "already be over"),
        ({"scores": [0, 0, 0, False]}, "'scores[3]' must be a whole number, not False"),
        ({"players": ["Ann"]}, "all 4 seats"),
        ({"players": "NESW"}, "'players' must be a list, not 'NESW'"),
        ({"metadata": []}, "'metadata' must be an object"),
        ({"carried": {"luck": 1}}, "carried: it has an unknown key, 'luck'"),
        ({"carried": {"maker": "0"}}, "carried: 'maker' must be a whole number or null"),
        ({"colour": "red"}, "unknown key, 'colour'"),
    ],
)
def test_a_bad_header_is_refused_with_its_cause(header, cause):
    loads(log(options={"joker": False}))  # What is remembered of this must not let 0 pass.
    error = refusal(log(**header))
    assert (error.line, error.code) == (1, None)
    assert cause in error.reason


@pytest.mark.parametrize("source", ["", " \n\n", b"\xef\xbb\xbf"])
def test_an_empty_log_is_refused(source):
    assert "empty" in refusal(source).reason


def test_a_torn_last_line_is_an_error_wherever_it_is_cut():
    last = json.dumps({"note": 'a } and a \\" too'})
    for cut in range(1, len(last)):
        error = refusal(log(DEALT) + last[:cut])
        assert (error.line, error.state) == (3, START.apply(DEAL))
        assert "torn" in error.reason


def test_an_error_repeats_little_of_its_input_and_no_escape_code():
    message = str(refusal(log(DEALT, act(0, "\x1b[2J" * 200))))
    assert len(message) < 300
    assert "\x1b" not in message


def test_dumps_refuses_what_loads_would(monkeypatch):
    with pytest.raises(RecordError, match="surrogate"):
        dumps(Euchre().new_game(seed="\ud800"))
    with pytest.raises(RecordError, match="over the limit"):
        dumps(Record(START, title="é" * (text.MAX_LINE // 6)))
    monkeypatch.setattr(text, "MAX_SIZE", len(dumps(START)))
    assert loads(dumps(START)) == START
    with pytest.raises(RecordError, match="larger than the limit"):
        dumps(START.deal())


def test_the_most_that_metadata_may_hold_is_read_back():
    deepest = functools.reduce(lambda value, _: {"a": value}, range(62), [])
    record = Record(START, metadata={**deepest, "high": 10**100 - 1, "low": 1 - 10**99})
    assert reads(dumps(record)) == (record,)


def test_only_a_state_or_a_record_is_dumped():
    with pytest.raises(TrickEngineError, match="neither a state nor a record"):
        dumps(START.view(0))


def test_rules_that_would_load_as_another_class_are_refused():
    class HouseEuchre(Euchre):
        pass

    with pytest.raises(trickengine.UnknownGameError, match="register_game"):
        dumps(HouseEuchre().new_game())


def test_a_plugins_options_keep_their_types(monkeypatch):
    monkeypatch.setattr(registry, "_GAMES", dict(registry._GAMES))

    @trickengine.register_game
    @attrs.frozen(kw_only=True)
    class Fancy(Euchre):
        name = "fancy"
        favourite: Suit = option(Suit.CLUBS, "A suit", choices=list(Suit))  # noqa: RUF009
        bonuses: tuple[int, ...] = (1, 2)
        anything: object = None

    state = Fancy(favourite=Suit.HEARTS, bonuses=(3,)).new_game()
    assert loads(dumps(state), Fancy) == state
    assert trickengine.View.from_dict(state.view(0).to_dict()) == state.view(0)
    error = refusal(dumps(state).replace("[3]", '["3"]'))
    assert "bonuses: '[0]' must be a whole number, not '3'" in error.reason
    with pytest.raises(RecordError, match="JSON cannot hold its options"):
        dumps(Fancy(anything=object()).new_game())


def run_python(program):
    command = [sys.executable, "-c", textwrap.dedent(program)]
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout


def test_logs_need_no_game_no_outside_format_and_no_lock():
    modules = run_python("import sys; from trickengine import dumps; print(*sys.modules)").split()
    assert "trickengine.records.log" in modules
    unwanted = (
        "filelock",
        "trickengine.games",
        "trickengine.records.formats",
        "trickengine.render",
    )
    assert [name for name in modules if name.startswith(unwanted)] == []


def test_a_long_game_needs_no_deep_stack():
    # In a process of its own, as overflowing the C stack kills it.
    program = """
        import pickle, threading
        from trickengine import dumps, loads
        from trickengine.games.euchre import Euchre

        def work():
            state = Euchre().new_game(seed=1)
            while state.step < 9 * 3000:
                state = state.deal() if state.turn is None else state.apply("pass")
            copies = [pickle.loads(pickle.dumps(state)), loads(dumps(state))]
            verdict = len(state.results), len({state, *copies})
            del state, copies
            print(*verdict)

        threading.stack_size(128 * 1024)
        threading.Thread(target=work).start()
    """
    assert run_python(program) == "3000 1\n"
