"""All that goes over the wire fits its game's schema, and comes back as it was."""

import ast
import enum
import inspect
import json
import os
from pathlib import Path
from typing import Literal

import attrs
import pytest

import trickengine
from tests.helpers import ROOT, cli
from tests.testing.plugins import Take, Tiny, TinyAction, TinyFacts
from tests.wire.playing import NAMES, errors_of, states_of
from trickengine import Card, Rules, TrickEngineError, View, wire
from trickengine.engine import CommonEvent, Event, Facts, Misdeal
from trickengine.games.euchre import Euchre
from trickengine.games.hearts import Hearts

Validator = pytest.importorskip("jsonschema").Draft202012Validator


def closed(schema):
    """The same, but no object may have a key that the schema does not describe."""
    definitions = {
        name: {"additionalProperties": False, **each} if "properties" in each else each
        for name, each in schema["$defs"].items()
    }
    return {"$defs": definitions}


def validator(game, name):
    return Validator({**closed(wire.schema(game)), "$ref": f"#/$defs/{name}"})


def sent(value):
    return json.loads(json.dumps(value.to_dict()))


def raised(fault):
    with pytest.raises(TrickEngineError) as caught:
        fault()
    return caught.value


def one_of_each(values, key, most=3):
    """Validating is slow, so this takes a few of each shape."""
    groups = {}
    for value in values:
        groups.setdefault(key(value), []).append(value)
    return [value for group in groups.values() for value in group[:: -(-len(group) // most)]]


def shape(data):
    if isinstance(data, dict):
        words = {key: data[key] for key in ("type", "code", "phase", "outcome") if key in data}
        return tuple((key, words.get(key) or shape(value)) for key, value in data.items())
    return frozenset(map(shape, data)) if isinstance(data, list) else type(data)


@pytest.mark.skipif(not os.environ.get("CI"), reason="only CI must have the example plugins")
def test_the_example_plugins_are_among_the_games():
    plugins = [path.parent.name for path in ROOT.glob("docs/examples/*/pyproject.toml")]
    assert plugins and set(plugins) <= set(NAMES)


@pytest.mark.parametrize("name", NAMES)
def test_values_fit_the_schema_and_come_back(name):
    game, states = trickengine.get_game(name), states_of(name)
    Validator.check_schema(wire.schema(game))
    events = [e for s in states for e in (*s.events, *s.events_for(0), *s.events_for(None))]
    kinds = [
        ("Event", wire.event_from_dict, events),
        ("Action", wire.action_from_dict, [a for s in states for a in s.legal_actions()]),
        ("Result", wire.result_from_dict, [r for s in states if s.is_over for r in s.results]),
        ("Options", wire.rules_from_dict, [state.rules for state in states]),
    ]
    for definition, read, values in kinds:
        check = validator(game, definition)
        values = list(dict.fromkeys(values))
        assert [read(sent(value), game) for value in values] == values != []
        for value in one_of_each(values, lambda value: shape(value.to_dict())):
            check.validate(sent(value))


@pytest.mark.parametrize("name", NAMES)
def test_views_fit_the_schema_and_come_back(name):
    check = validator(trickengine.get_game(name), "View")
    views = [state.view(state.turn) for state in states_of(name)]
    for view in one_of_each(views, lambda view: (view.phase, view.prompt and view.prompt.code), 2):
        check.validate(sent(view))
        assert View.from_dict(sent(view)).to_dict() == sent(view)


@pytest.mark.parametrize("name", NAMES)
def test_errors_fit_the_schema_and_come_back(name):
    game = trickengine.get_game(name)
    check = validator(game, "Error")
    errors = one_of_each(errors_of(name), lambda error: (error.code, *error.details))
    for fault in (lambda: game(no_such=1), lambda: game().new_game(dealer=99), lambda: Card("1X")):
        errors.append(raised(fault))
    errors.append(raised(lambda: wire.action_from_dict({}, game)))
    for error in errors:
        check.validate(sent(error))
        back = wire.error_from_dict(sent(error))
        assert isinstance(error, type(back))
        assert (str(back), back.to_dict()) == (str(error), sent(error))


@pytest.mark.parametrize("name", NAMES)
def test_a_game_declares_each_code_in_its_source_and_no_word_that_it_lacks(name):
    """Random play does not reach every refusal."""
    game = trickengine.get_game(name)
    definitions, common = wire.schema(game)["$defs"], wire.schema(Bare)["$defs"]
    path = Path(inspect.getfile(game))
    paths = [*path.parent.glob("*.py")] if "." in game.__module__ else [path]
    nodes = [node for each in paths for node in ast.walk(ast.parse(each.read_bytes()))]
    codes = {
        node.args[0 if node.func.id != "Duty" else 1].value
        for node in nodes
        if isinstance(node, ast.Call)
        and getattr(node.func, "id", "") in ("Refusal", "Duty", "IllegalActionError")
        and isinstance(node.args[0 if node.func.id != "Duty" else 1], ast.Constant)
    }
    assert codes <= set(definitions["ErrorCode"]["enum"])
    assert {"Phase", "Outcome"} <= {key for key, each in definitions.items() if "enum" in each}
    texts = [node.value for node in nodes if isinstance(node, ast.Constant)]
    own = set(definitions["ErrorCode"]["enum"]) - set(common["ErrorCode"]["enum"])
    assert [code for code in own if texts.count(code) < 2] == []


@pytest.mark.parametrize(
    ("definition", "change"),
    [
        ("View", {"phase": "biding"}),
        ("View", {"hand": ["1X"]}),
        ("View", {"seen": [{"type": "auction_won"}]}),
        ("View", {"legal_actions": [Misdeal().to_dict()]}),
        ("Options", {"target": 0}),
        ("Options", {"lowest_rank": 6}),
        ("Options", {"joker": "yes"}),
        ("Error", {"code": "joker_hunted"}),
    ],
)
def test_the_schema_refuses_what_the_game_cannot_send(definition, change):
    state = Euchre().new_game(seed=1).deal()
    good = {"View": state.view(0), "Options": state.rules, "Error": state.why_not("call H")}
    check = validator(Euchre, definition)
    assert check.is_valid(sent(good[definition]))
    assert not check.is_valid({**sent(good[definition]), **change})


def test_a_house_rule_may_add_words_of_its_own():
    class House(Euchre):
        pass

    assert wire.schema(House)["$defs"]["ErrorCode"] == {"type": "string"}


class Mood(enum.Enum):
    CALM = "calm"


@attrs.frozen
class Error(Event):
    kind = "error"
    mood: Mood
    pair: tuple[int, Card]
    last: Take | None


@attrs.frozen
class BareFacts(Facts[Literal["bidding"], Literal["scored"], Literal["not_allowed"]]):
    pass


class Bare(Rules[TinyAction, CommonEvent[TinyAction, TinyFacts] | Error, BareFacts]):
    pass


def test_a_plugins_own_types_are_described_and_take_no_name_of_ours():
    event, check = Error(Mood.CALM, (1, Card("AS")), Take(2)), validator(Bare, "Event")
    check.validate(sent(event))
    assert wire.event_from_dict(sent(event), Bare) == event
    assert not check.is_valid({**sent(event), "mood": "wild"})
    assert not check.is_valid({**sent(event), "pair": [1]})
    assert "message" in wire.schema(Bare)["$defs"]["Error"]["properties"]


def test_a_game_that_is_not_registered_has_a_schema():
    validator(Tiny, "View").validate(sent(Tiny().new_game().deal().view(0)))


def test_the_command_prints_the_schema():
    status, out, _ = cli("schema", "hearts")
    assert (status, json.loads(out)) == (0, wire.schema(Hearts))
    assert cli("schema", "snap")[0] == 2


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (Misdeal().to_dict(), "unknown type, 'misdeal'"),
        ({"type": "call", "alone": True}, "it lacks its 'suit'"),
        ({"type": "order", "alone": "yes"}, "'alone' must be true or false, not 'yes'"),
        ({"type": "play", "card": "1X"}, "not a card"),
        ({"card": "AS"}, "it lacks its 'type'"),
        *[(data, "not an action") for data in (None, 7, "pass", [], {"type": []}, {"type": ""})],
    ],
)
def test_a_bad_action_is_refused_with_its_cause(data, cause):
    with pytest.raises(TrickEngineError, match=cause):
        wire.action_from_dict(data, Euchre)


@pytest.mark.parametrize("data", [None, 7, "text", [], [[]], {"type": None}, {"code": 7}])
def test_every_reader_refuses_data_of_the_wrong_shape(data):
    for read in (wire.event_from_dict, wire.result_from_dict, wire.rules_from_dict):
        with pytest.raises(TrickEngineError):
            read(data, Euchre)
    with pytest.raises(TrickEngineError):
        wire.error_from_dict(data)


def test_options_that_are_left_out_have_their_defaults():
    assert wire.rules_from_dict({"target": 5}, Euchre) == Euchre(target=5)
    assert raised(lambda: wire.rules_from_dict({"target": "5"}, Euchre)).options == ("target",)
