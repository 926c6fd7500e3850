"""What ``View.from_dict`` refuses, though every value in it has the right type."""

import re

import attrs
import pytest

from tests.engine.playing import DEAL, after, states_of
from tests.games.napoleon_hands import auction_won
from trickengine import CardSet, TrickEngineError, View
from trickengine.engine import Facts
from trickengine.engine.knowledge.view_checks import check_view
from trickengine.games.euchre import Euchre
from trickengine.games.hearts import Hearts
from trickengine.games.napoleon import Napoleon

# Seat 3 has won a trick and led to the next, so seat 0 is to play.
PLAYS = [f"play {card}" for card in ("9C", "AC", "KD", "TS", "AH")]
EUCHRE = after(DEAL, "order", "discard 9S", *PLAYS).view(0)
HEARTS = Hearts().new_game(seed=1).deal().view(0)
NAPOLEON = auction_won().view(0)


def changed(view, path, value):
    data = inner = view.to_dict()
    *way, last = (int(key) if key.isdigit() else key for key in re.findall(r"\w+", path))
    for key in way:
        inner = inner[key]
    inner[last] = value
    return data


@pytest.mark.parametrize("seat", [-1, 99])
@pytest.mark.parametrize(
    ("view", "path"),
    [
        *[(EUCHRE, path) for path in ("seat", "turn", "dealer", "trick.leader", "trick.seats[0]")],
        *[(EUCHRE, f"facts.{name}") for name in ("maker", "lone_defender", "went_under")],
        *[(EUCHRE, f"seen[{path}") for path in ("0].dealer", "2].seat", "3].maker")],
        *[(EUCHRE, path) for path in ("tricks[0].winner", "seen[4].target.seat", "sides[0][0]")],
        *[(NAPOLEON, f"facts.{name}") for name in ("bidder", "napoleon", "partner")],
        (HEARTS, "facts.pass_distance"),
    ],
    ids=lambda value: value if isinstance(value, str) else value.rules.name,
)
def test_a_seat_that_the_game_lacks_is_refused_wherever_it_stands(view, path, seat):
    field = re.sub(r"(\[\d+\])+$", "", path)
    with pytest.raises(TrickEngineError, match=re.escape(f"view: {field} has {seat}, but the")):
        View.from_dict(changed(view, path, seat))


@pytest.mark.parametrize(
    ("view", "path", "value", "cause"),
    [
        (EUCHRE, "hand_sizes", [4, 4], "hand_sizes must have an entry for each of 4 seats, not 2"),
        (EUCHRE, "scores", [0] * 5, "scores must have an entry for each of 4 seats, not 5"),
        (EUCHRE, "seen[0].hands", [], "hands must have an entry for each"),
        (HEARTS, "facts.penalties", [0], "penalties must have an entry for each"),
        (NAPOLEON, "facts.captured", [], "captured must have an entry for each of 5"),
        (EUCHRE, "hand_sizes[1]", -1, "hand_sizes has -1"),
        (EUCHRE, "hand_sizes[1]", 10**9, "hand_sizes has 1000000000"),
        (EUCHRE, "hand_sizes[0]", 3, "hand has more cards than"),
        (EUCHRE, "hands_scored", -1, "hands_scored is below 0"),
        (EUCHRE, "hand[0]", "2C", "hand has 2C, which is not in the pack"),
        (EUCHRE, "trick.cards[0]", "JK", "trick.cards has JK"),
        (EUCHRE, "facts.up_card", "2C", "up_card has 2C"),
        (EUCHRE, "legal_actions[0].card", "2C", r"legal_actions\[0\] has 2C"),
        (Hearts().new_game(1, 3).deal().view(0), "legal_actions[0].card", "JK", "has JK"),
        (NAPOLEON, "sides", [[]], "sides has no seats"),
        (EUCHRE, "seen[0].undealt", ["2C"], r"seen\[0\] has 2C"),
        (EUCHRE, "seen[1].count", -1, "count below 0"),
        (EUCHRE, "trick.seats", [], "as many cards as seats"),
        (EUCHRE, "trick.winner", 1, "a winner who played to it"),
        (EUCHRE, "tricks[0].winner", None, "a winner who played to it"),
        (EUCHRE, "seat", None, "a spectator has no hand"),
        (EUCHRE, "turn", None, "no seat has the turn"),
        (EUCHRE, "winners", [0, 2], "winners only when its phase is 'over'"),
        (EUCHRE, "phase", "over", "no seat has the turn once"),
        (EUCHRE, "sides", [[0, 2], [1, 2]], "sides has a seat twice"),
        (EUCHRE, "sitting_out", [4], "sitting_out has 4"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_cannot_be_a_view_is_refused(view, path, value, cause):
    with pytest.raises(TrickEngineError, match=cause):
        View.from_dict(changed(view, path, value))


def test_a_seat_that_a_plugin_does_not_mark_is_checked_through_its_sentence():
    @attrs.frozen
    class Taken(Facts):
        taker: int = 0

        def describe(self, names):
            return f"{names[self.taker]} takes"

    check_view(attrs.evolve(EUCHRE, facts=Taken(3)))
    with pytest.raises(TrickEngineError, match="facts has a seat or a number that is out of range"):
        check_view(attrs.evolve(EUCHRE, facts=Taken(4)))


@pytest.mark.parametrize(
    "change",
    [{"hand": CardSet()}, {"turn": 1}, {"hand": EUCHRE.hand - CardSet("TC") | CardSet("AH")}],
    ids=["a hidden hand", "several seats to act", "a card twice"],
)
def test_what_some_game_may_do_is_not_refused(change):
    view = attrs.evolve(EUCHRE, **change)
    assert View.from_dict(view.to_dict()) == view


def test_a_fact_for_each_seat_may_be_empty_until_the_game_sets_its_facts():
    @attrs.frozen
    class Bids(Facts):
        stake: int = 1
        bids: tuple[int, ...] = attrs.field(default=(), metadata={"holds": "per_seat"})

    check_view(attrs.evolve(EUCHRE, facts=Bids()))
    with pytest.raises(TrickEngineError, match="bids must have an entry for each of 4 seats"):
        check_view(attrs.evolve(EUCHRE, facts=Bids(stake=2)))


@pytest.mark.parametrize(
    "rules",
    [
        Euchre(hands=2, joker=True, go_under=True, partners_best=True, defend_alone=True),
        Napoleon(hands=1, players=6, joker="strong"),
        Hearts(hands=1),
    ],
    ids=type,
)
def test_every_real_view_passes(rules):
    for state in states_of(rules, seed=3, hands=2):
        view = state.view(state.turn)
        assert View.from_dict(view.to_dict()) == view
