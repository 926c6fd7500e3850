"""What a settings page needs of an option."""

import pickle
from itertools import product

import attrs
import pytest

import trickengine
from tests.testing.plugins import Tiny
from tests.wire.playing import NAMES
from trickengine import OptionError
from trickengine.games.euchre import Euchre
from trickengine.games.napoleon import Napoleon
from trickengine.testing.generators.random_options import candidates


def option_of(game, name):
    return next(option for option in game.options() if option.name == name)


@pytest.mark.parametrize(
    ("game", "name", "kind", "text", "value"),
    [
        (Euchre, "target", int, " 11 ", 11),
        (Euchre, "target", int, "", None),
        (Euchre, "target", int, "none", None),
        (Euchre, "lowest_rank", int, "7", 7),
        (Euchre, "joker", bool, "on", True),
        (Euchre, "joker", bool, "TRUE", True),
        (Euchre, "joker", bool, "", False),
        (Euchre, "joker", bool, "0", False),
        (Napoleon, "joker", str, "Strong", "strong"),
        (Napoleon, "joker", str, "none", "none"),
        (Napoleon, "joker", str, "None", "none"),
    ],
)
def test_an_option_reads_a_forms_text(game, name, kind, text, value):
    option = option_of(game, name)
    assert option.type is kind
    assert repr(option.parse(text)) == repr(value)


@pytest.mark.parametrize(
    ("name", "text"),
    [
        *product(["target"], ["ten", "0", "1.5", "on", "9" * 5000]),
        *product(["joker"], ["maybe", "none", "2"]),
        *product(["lowest_rank", "loner_lead"], ["", "6"]),
    ],
)
def test_text_that_is_not_allowed_names_its_option(name, text):
    with pytest.raises(OptionError, match=f"^{name} must be") as caught:
        option_of(Euchre, name).parse(text)
    assert caught.value.to_dict()["details"] == {"options": [name]}
    assert pickle.loads(pickle.dumps(caught.value)).options == (name,)


@pytest.mark.parametrize("name", NAMES)
def test_every_value_is_read_from_its_text_and_every_clash_names_its_options(name):
    game = trickengine.get_game(name)
    settings = []
    for option in game.options():
        values = list(dict.fromkeys(candidates(option)))
        assert [option.parse(str(value)) for value in values] == values
        assert {type(value) for value in values} <= {option.type, type(None)}
        settings += [(option.name, value) for value in {*values[:4], values[-1]}]
    for pair in product(settings, repeat=2):
        try:
            game(**dict(pair))
        except OptionError as error:
            assert set(error.options) & set(dict(pair)), error
            assert set(error.options) <= {option.name for option in game.options()}


@pytest.mark.parametrize("argument", ["seed", "dealer", "scores", "hands_scored", "carried"])
def test_a_bad_start_names_its_argument(argument):
    with pytest.raises(OptionError) as caught:
        Euchre().new_game(**{argument: 1.5})
    assert caught.value.options == (argument,)


def test_a_plain_field_takes_any_text():
    @attrs.frozen(kw_only=True)
    class Plain(Tiny):
        stake: int = 1

    assert option_of(Plain, "stake").parse("5") == 5
