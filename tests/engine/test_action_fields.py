"""Whatever action a game may register can be saved and loaded, and any other is refused."""

import enum
import itertools
from typing import Annotated, Literal, NewType, Optional

import attrs
import pytest

from trickengine import Card, CardSet, NotationError, Rank, Rules, Suit, dumps, loads, register_game
from trickengine.cards import pack
from trickengine.engine import Action, CommonEvent, Deal, Facts, HandOver, Phase
from trickengine.engine.game import registry
from trickengine.primitives import Ranking
from trickengine.wire import action_from_dict


class Contract(enum.Enum):
    SOLO = 1
    OPEN_MISERE = "om"


SETS = [CardSet(), CardSet("AS"), CardSet("9C AS")]
VALUES = {
    int: [0, -3, 12],
    bool: [False, True],
    Card: [Card("AS")],
    Rank: [Rank.NINE, Rank.ACE],
    CardSet: SETS,
    CardSet | None: [None, *SETS],
    Suit | None: [None, Suit.HEARTS],
    None | int: [None, 9],
    Optional[Card]: [None, Card("9C")],  # noqa: UP045
    Literal["misère", "null", "null ouvert", 7, None]: ["misère", "null", "null ouvert", 7, None],
    Contract: list(Contract),
    Annotated[NewType("Seat", int), "a seat"]: [2],
}


def kind_with(verb="say", **fields):
    made = {
        name: attrs.field(type=each[0], default=each[1])
        if isinstance(each, tuple)
        else attrs.field(type=each)
        for name, each in fields.items()
    }
    kind = attrs.make_class("Say", made, (Action,), frozen=True, kw_only=True)
    kind.verb = verb
    return kind


@pytest.fixture
def register(monkeypatch):
    monkeypatch.setattr(registry, "_GAMES", dict(registry._GAMES))

    def register(kind, actions=()):
        class Saying(Phase):
            def after(self, action):
                return HandOver(self.table, None)

        @register_game
        @attrs.frozen(kw_only=True)
        class Says(Rules[Deal | kind, CommonEvent, Facts]):
            name, players, pack = "says", 2, pack(9)

            def hand_size(self, hands_scored):
                return 1

            def ranking(self, trump):
                return Ranking(trump)

            def open_hand(self, table):
                return Saying(table, 0, tuple(actions))

        return Says

    return register


@pytest.mark.parametrize("first", VALUES, ids=str)
def test_every_value_of_any_two_fields_comes_back_from_a_log_and_from_json(first, register):
    for second, has_default in itertools.product(VALUES, [False, True]):
        kind = kind_with(one=first, two=(second, VALUES[second][-1]) if has_default else second)
        actions = [kind(one=one, two=two) for one in VALUES[first] for two in VALUES[second]]
        game = register(kind, actions)
        dealt = game().new_game(1).deal()
        for action in actions:
            assert loads(dumps(dealt.apply(action))).last_action == (0, action)
            assert action_from_dict(action.to_dict(), game) == action


def test_the_text_leaves_out_only_what_a_missing_word_means(register):
    bid = kind_with("bid", level=int | None, trump=Suit | None, game=Contract | None, alone=bool)
    written = {
        "bid": bid(level=None, trump=None, game=None, alone=False),
        "bid 3 alone": bid(level=3, trump=None, game=None, alone=True),
        "bid - H": bid(level=None, trump=Suit.HEARTS, game=None, alone=False),
        "bid 3 - open_misere": bid(level=3, trump=None, game=Contract.OPEN_MISERE, alone=False),
    }
    rules = register(bid)()
    assert [str(action) for action in written.values()] == list(written)
    # Release 1.1 wrote these into logs, and could not read them.
    assert rules.parse_action("bid H") == written["bid - H"]
    assert rules.parse_action("bid 3 Contract.OPEN_MISERE") == written["bid 3 - open_misere"]
    with pytest.raises(NotationError, match="'X' is not a suit"):
        rules.parse_action("bid 3 x")


@pytest.mark.parametrize(
    ("kind", "cause"),
    [
        *[
            (kind_with(what=each), r"Say\.what cannot be saved, as its type has no notation")
            for each in (str, float, tuple[int, ...], int | Suit, enum.Flag("Extras", "A B"))
        ],
        (kind_with(alone=bool | None), "never None"),
        (kind_with(game=Literal["solo", "Solo"]), "words of their own"),
        (kind_with(game=Literal["", "solo"]), "words of their own"),
        (kind_with(game=Literal["solo"] | None, solo=bool), "also a value of another field"),
        (kind_with(game=Literal["null", "null 2"], stake=int), "another and a second field"),
        (kind_with("Say"), "one or two words in lower case"),
        (kind_with("go all in"), "one or two words in lower case"),
        (kind_with("deal again"), "have the same verb"),
    ],
)
def test_an_action_that_would_not_load_is_refused_when_its_game_is_registered(
    kind, cause, register
):
    with pytest.raises(TypeError, match=cause):
        register(kind)


def test_a_flag_may_share_its_name_with_a_value_that_must_come_first(register):
    kind = kind_with(suit=Suit, hearts=bool)
    assert register(kind)().parse_action("say hearts hearts") == kind(suit=Suit.HEARTS, hearts=True)


def test_a_field_of_any_type_is_taken_with_a_notation_of_its_own(register):
    kind = kind_with(what=str)
    kind.parse = staticmethod(lambda words: kind(what=words[0].lower()))
    state = register(kind, [kind(what="hello")])().new_game(1).deal().apply("say hello")
    assert loads(dumps(state)) == state
