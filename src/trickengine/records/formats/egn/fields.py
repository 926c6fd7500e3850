"""The objects of EGN's JSON, and their fields.

Each is converted on its own, as it is reached, so that an error can name its game, deal and line.
"""

from typing import Any, TypeVar

import attrs

from trickengine.engine.errors import RecordError, quote
from trickengine.engine.values.json_data import from_data
from trickengine.records.formats.transcript.model import NOBODY, SEATS

T = TypeVar("T")
Json = dict[str, Any]

# No list within a deal has a use for more than 50 items.
_LONGEST_LIST = 100
_TAKEN_AS_GIVEN = ("version", "deals", "games", "teamNames")
_OLD_SPELLINGS = {
    "playerCards": "player_cards",
    "callAnnotations": "calls_annotations",
    "playAnnotations": "tricks_annotations",
    "cardExchanges": "card_exchanges",
    "gameId": "matchId",
}


def _seat(_: object, field: "attrs.Attribute[Any]", seat: int | None) -> None:
    is_declined = (field.alias, seat) == ("aloneDefender", NOBODY)
    if seat not in (None, *range(SEATS)) and not is_declined:
        sentence = f"'{field.alias}' must be a seat from 0 to {SEATS - 1}, not {quote(seat)}."
        raise RecordError(sentence)


# A field has the very name of its key. One of type ``Any`` is allowed, and says nothing to us.


@attrs.frozen
class EgnFile:
    fileType: str
    version: Any


@attrs.frozen
class EgnMatch(EgnFile):
    games: list[Any]
    metadata: Json = attrs.Factory(dict)


@attrs.frozen
class EgnMatchGame:
    gameData: Json
    playersOverride: tuple[str, ...] = ()
    players: tuple[str, ...] = ()
    gameIndex: Any = None


@attrs.frozen
class EgnGame(EgnFile):
    metadata: Json
    deals: list[Any]


@attrs.frozen
class EgnMetadata:
    initialScore: list[int]
    ruleset: Json = attrs.Factory(dict)
    title: str = ""
    players: list[Any] = attrs.Factory(list)
    gameId: str | None = None
    description: str | None = None
    date: str | None = None
    teamNames: list[Any] | None = None
    finalScore: list[int] | None = None


@attrs.frozen
class EgnPlayer:
    name: str


@attrs.frozen
class EgnDeal:
    initialState: Json
    phases: tuple[Json, ...] = ()
    alternativeLines: tuple[Json, ...] = ()
    dealNumber: Any = None


@attrs.frozen
class EgnInitialState:
    dealer: int = attrs.field(validator=_seat)
    upCard: str
    playerCards: tuple[tuple[str, ...], ...] = ()
    kitty: tuple[str, ...] = ()


@attrs.frozen
class EgnLine:
    branchIndex: int
    phases: tuple[Json, ...]


@attrs.frozen(kw_only=True)
class EgnPhase:
    type: str
    isAlone: bool | None = None
    phaseNumber: Any = None


@attrs.frozen
class EgnBidding(EgnPhase):
    calls: tuple[str, ...]
    discard: str = ""
    aloneDefender: int | None = attrs.field(default=None, validator=_seat)
    cardExchanges: tuple[Json, ...] | None = None
    callAnnotations: Json = attrs.Factory(dict)


@attrs.frozen
class EgnPlay(EgnPhase):
    tricks: tuple[tuple[str, ...], ...]
    initialLead: int | None = None
    playAnnotations: Json = attrs.Factory(dict)


@attrs.frozen
class EgnExchange:
    sender: int | None = attrs.field(default=None, validator=_seat)
    receiver: int | None = attrs.field(default=None, validator=_seat)
    cards: tuple[str, ...] = ()


def read_value(data: object, kind: type[T], what: str) -> T:
    """A value of this type, or else an error that says ``what`` it was meant for."""
    value: T = from_data(data, kind, f"what EGN allows for {what}", error=RecordError)
    return value


def read_object(data: object, kind: type[T], what: str, warnings: list[str] | None = None) -> T:
    """One of the classes above. An unknown key is warned of, as it may be a misspelling."""
    known, unknown = split_keys(read_value(data, Json, what), kind)
    if warnings is not None and unknown:
        subject, key = what[0].upper() + what[1:], next(iter(unknown))
        warnings.append(f"{subject} has an unknown key, {quote(key)}, which is ignored.")
    return read_value(known, kind, what)


def split_keys(data: Json, kind: type[Any]) -> tuple[Json, Json]:
    """What a class has fields for, spelt as today, and the rest. ``null`` counts as absent."""
    known, rest = {}, {key: value for key, value in data.items() if value is not None}
    for field in attrs.fields(kind):
        key = field.name if field.name in rest else _OLD_SPELLINGS.get(field.name)
        if key in rest:
            value = rest.pop(key)
            known[field.name] = value if key in _TAKEN_AS_GIVEN else tidied(value, key)
    return known, rest


def tidied(value: object, key: str) -> object:
    """A value whose lists are short. To JSON Schema, 4.0 is a whole number."""
    if isinstance(value, list):
        if len(value) > _LONGEST_LIST:
            raise RecordError(f"{quote(key)} has more items than the limit of {_LONGEST_LIST}.")
        return [tidied(item, key) for item in value]
    return int(value) if isinstance(value, float) and value.is_integer() else value
