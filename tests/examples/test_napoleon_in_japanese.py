"""An app can tell a game and word its refusals with no English sentence."""

import re
import runpy
from types import SimpleNamespace

import pytest

from tests.helpers import ROOT
from tests.wire.playing import errors_of, states_of
from trickengine import wire
from trickengine.games.napoleon import Napoleon
from trickengine.testing import state_after

EXAMPLES = ROOT / "docs" / "examples"
app = SimpleNamespace(**runpy.run_path(str(EXAMPLES / "napoleon_in_japanese.py")))
ENGLISH = re.compile(r"[A-Za-z_]{2}|[{}]")


def without_english(data):
    """The data, less its sentences and the notation of its actions."""
    if isinstance(data, dict):
        english = ("message", "text") if "type" in data or "code" in data else ()
        return {key: without_english(value) for key, value in data.items() if key not in english}
    return [without_english(each) for each in data] if isinstance(data, list) else data


def test_every_code_has_a_sentence():
    assert set(app.REFUSALS) == set(wire.schema(Napoleon)["$defs"]["ErrorCode"]["enum"])


def test_every_refusal_is_worded_in_japanese():
    for error in errors_of("napoleon"):
        sentence = app.refuse(without_english(error.to_dict()))
        typed = error.details.get("text", "")
        assert sentence.endswith("。") and not ENGLISH.search(sentence.replace(typed, ""))


def test_every_event_is_told_in_japanese():
    for state in states_of("napoleon"):
        for event in (*state.events, *state.events_for(None)):
            line = app.tell(without_english(event.to_dict()))
            assert not ENGLISH.search(line)
            assert line or event.kind in ("moved", "showed_void")


@pytest.mark.parametrize(
    ("action", "sentence"),
    [
        ("bid 12C", "「ハートで12枚を宣言」より強い宣言が必要です。"),
        ("bid 21S", "宣言は20枚までです。"),
        ("play AS", "今はプレイではなく、パス、宣言の場面です。"),
    ],
)
def test_a_refusal_has_its_details(action, sentence):
    assert app.refuse(state_after(Napoleon(), "bid 12H").why_not(action).to_dict()) == sentence


def test_it_tells_the_sample_game(capsys, monkeypatch):
    monkeypatch.setattr("sys.argv", ["tell", str(EXAMPLES / "napoleon.jsonl")])
    runpy.run_path(str(EXAMPLES / "napoleon_in_japanese.py"), run_name="__main__")
    told = capsys.readouterr().out
    assert told.count("が取りました") == 10
    assert "がナポレオンです。" in told
