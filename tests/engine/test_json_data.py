"""The one converter: what it reads, and how it names what it refuses."""

import enum
from typing import Any, Literal

import attrs
import pytest

from trickengine import Card, NotationError, RecordError, TrickEngineError
from trickengine.engine.values.json_data import from_data, to_dict


class Pace(enum.Enum):
    SLOW = "slow"


@attrs.frozen
class Player:
    name: str = ""
    rating: float | None = None
    age: int = attrs.field(default=18, validator=attrs.validators.ge(0))


@attrs.frozen
class Club:
    tables: tuple[tuple[Player, ...], ...] = attrs.field(alias="allTables")
    day: Literal["Friday", "Sunday"] = "Friday"
    host: Player | None = None
    pace: Pace = Pace.SLOW
    pair: tuple[int, int] = (0, 2)
    wins: dict[str, int] = attrs.Factory(dict)
    extra: dict[str, Any] = attrs.Factory(dict)
    mascot: Card | None = None


def club(**keys):
    return {"allTables": [], **keys}


def test_a_value_comes_back_from_its_data():
    value = Club(((Player("Ann", 1.5), Player("Bo", 2)),), wins={"Ann": 1}, mascot=Card("AS"))
    assert from_data(to_dict(value), Club, "a club") == value


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ([], "it must be an object, not []"),
        ({}, "it lacks its 'allTables'"),
        (club(allTables="ab"), "'allTables' must be a list, not 'ab'"),
        (club(allTables=[[], ["Ann"]]), "'allTables[1][0]' must be an object, not 'Ann'"),
        (club(allTables=[[{"name": 1}]]), "'allTables[0][0].name' must be a string, not 1"),
        (club(host={"age": True}), "'host.age' must be a whole number, not True"),
        (club(host={"rating": "1"}), "'host.rating' must be a number or null, not '1'"),
        (club(host=3), "'host' must be an object or null, not 3"),
        (club(day="Monday"), "'day' must be 'Friday' or 'Sunday', not 'Monday'"),
        (club(pair=[0, 2.0]), "'pair[1]' must be a whole number, not 2.0"),
        (club(extra=[]), "'extra' must be an object, not []"),
    ],
)
def test_a_refusal_names_the_place_and_the_cause(data, cause):
    with pytest.raises(RecordError) as caught:
        from_data(data, Club, "a club", error=RecordError)
    assert str(caught.value) == f"This is not a club: {cause}."


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (club(host={"age": -1}), "'host' is refused with .*must be >= 0"),
        (club(pace="fast"), "'pace' is refused with .*not a valid Pace"),
        (club(pair=[0]), "'pair' is refused"),
        (club(wins={"Ann": "1"}), "wins.*Ann.* must be a whole number"),
    ],
)
def test_the_refusals_of_other_code_become_ours(data, cause):
    with pytest.raises(TrickEngineError, match=cause):
        from_data(data, Club, "a club")


def test_an_error_of_ours_keeps_its_class():
    with pytest.raises(NotationError, match="not a card"):
        from_data(club(mascot="1X"), Club, "a club")


def test_an_unknown_key_is_ignored_unless_the_class_is_closed():
    assert from_data(club(tables=1), Club, "a club") == Club(())
    with pytest.raises(TrickEngineError, match="it has an unknown key, 'tables'"):
        from_data(club(tables=1), Club, "a club", closed=True)


def test_a_list_is_read_no_further_than_its_first_fault():
    read = []

    @attrs.frozen
    class Counted:
        number: int = attrs.field(validator=lambda _self, _field, number: read.append(number))

    with pytest.raises(TrickEngineError):
        from_data([{"number": 1}, {}, {"number": 3}], tuple[Counted, ...], "a list")
    assert read == [1]
