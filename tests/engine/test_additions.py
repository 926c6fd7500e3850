"""A subclass adds facts, events, actions and rules of bidding to every built-in game."""

import importlib

import attrs
import pytest

import trickengine
from build_support.compiling import HOT_MODULES
from tests.testing.speaking import Kontra
from trickengine import View, bots, game_names, get_game, wire
from trickengine.engine import Acted, Event, Misdeal, Pass, Phase, Refusal
from trickengine.engine.values.notation import vocabulary
from trickengine.games.bridge import Bridge
from trickengine.games.euchre import Euchre, EuchreFacts
from trickengine.games.hearts import Hearts
from trickengine.games.spades import Spades
from trickengine.testing import check_game, state_after

BUILT_IN = [
    game for game in map(get_game, game_names()) if game.__module__.startswith("trickengine.")
]
each_game = pytest.mark.parametrize("game", BUILT_IN, ids=lambda game: game.name)


@attrs.frozen
class Counted(Event):
    kind = "counted"
    count: int


def counting(game):
    """The game, with counts of the choices before the tricks, and one kontra a hand."""

    @attrs.frozen
    class Counts(vocabulary(game).facts):
        in_hand: int = 0
        in_game: int = attrs.field(default=0, metadata={"carried": True})
        is_doubled: bool = False

    class Counting(game):
        adds = (Counts, Counted, Kontra)

        def choice_made(self, table, seat, action):
            old = table.facts
            facts = attrs.evolve(old, in_hand=old.in_hand + 1, in_game=old.in_game + 1)
            return table.with_facts(facts).announce(Counted(facts.in_hand))

        def actions_out_of_turn(self, table, seat):
            return [] if table.facts.is_doubled else [Kontra()]

        def after_out_of_turn(self, table, seat, action):
            return table.with_facts(attrs.evolve(table.facts, is_doubled=True))

    return Counting


def choices_in(state):
    return sum(isinstance(e, Acted) and e.verb != "play" for e in state.view(None).seen)


@each_game
def test_added_facts_last_through_the_hand_and_only_carried_ones_longer(game):
    rules = counting(game)()
    state, plain, total = rules.new_game(3), game().new_game(3), 0
    for _ in range(2):
        state, plain = state.deal(), plain.deal()
        assert (state.facts.in_hand, state.facts.in_game) == (0, total)
        while plain.turn is not None:
            plain = plain.apply(bots.basic()(plain.view(plain.turn)))
            if plain.trick is None or not plain.tricks:
                # Each of the game's phases must be able to go on after an interruption.
                spoken = state.apply(Kontra(), seat=0)
                assert spoken.legal_actions() == state.legal_actions()
                assert spoken.apply(plain.action).facts.is_doubled
            state = state.apply(plain.action)
        total += choices_in(plain)
        assert state.results[-1].facts.in_hand == choices_in(plain) > 0
        assert (state.facts.in_game, state.scores) == (total, plain.scores)
    view = state.view(0)
    assert Counted(1) in view.seen
    assert View.from_dict(view.to_dict(), type(rules)) == view


@pytest.mark.parametrize("rules", [Euchre(), Hearts(pass_together=True)], ids=lambda r: r.name)
def test_the_subclass_keeps_every_law(rules):
    check_game(counting(type(rules))(**rules.to_dict()), effort=1)


def test_the_game_s_own_carried_facts_go_on_beside_the_added_ones():
    game = counting(Spades)
    carried = vocabulary(game).facts(bags=(3, 4), in_game=7)
    state = game().new_game(0, carried=carried).deal().apply("bid 3")
    assert state.apply(Misdeal()).deal().carried == carried
    later = bots.play_out(state, bots.basic(), hands=1)
    assert later.deal().carried == type(carried)(bags=later.facts.bags, in_game=11)


def test_the_schema_has_the_additions_and_leaves_room_for_new_codes():
    defined = wire.schema(counting(Euchre))["$defs"]
    assert {"Counts", "Counted", "Kontra"} <= set(defined)
    assert "EuchreFacts" not in defined
    assert defined["ErrorCode"] == {"type": "string"}


class NoOpeningPass(Bridge):
    def forbids_choice(self, table, seat, action):
        if action == Pass() and table.facts.bid is None:
            return Refusal("must_open", "The dealer must open.")
        return None


class NoAcesPassed(Hearts):
    def forbids_choice(self, table, seat, action):
        if str(action).startswith("give A"):
            return Refusal("no_aces", "An ace may not be passed.")
        return None


def test_a_rule_of_bidding_is_kept_by_the_engine_the_bots_and_the_fitter():
    dealt = NoOpeningPass().new_game(1).deal()
    assert bots.basic()(Bridge().new_game(1).deal().view(dealt.turn)) == Pass()
    assert Pass() not in dealt.legal_actions()
    assert dealt.why_not("pass").code == "must_open"
    assert str(bots.basic()(dealt.view(dealt.turn))) == "bid 1C"
    assert state_after(NoOpeningPass(), "bid 1C", "pass").step == 3
    with pytest.raises(trickengine.IllegalActionError, match="must open"):
        state_after(NoOpeningPass(), "pass")


def test_it_binds_each_of_the_seats_that_choose_at_once():
    state = state_after(NoAcesPassed(pass_together=True), (1, "give 2C"), hands={2: "AS"})
    assert state.why_not("give AS", seat=2).code == "no_aces"


@pytest.mark.parametrize("kind", [int, "kontra", type("Undecorated", (EuchreFacts,), {})])
def test_only_actions_events_and_facts_can_be_added(kind):
    with pytest.raises(TypeError, match=r"Odd\.adds takes frozen attrs classes"):
        type("Odd", (Euchre,), {"adds": (kind,)})().new_game()


def test_every_compiled_phase_says_how_it_goes_on():
    """The default copies a phase, which a compiled class does not allow."""
    hot = {f"trickengine.{name.replace('/', '.')}" for name in HOT_MODULES}
    copying = {Phase.on_table, trickengine.primitives.Choice.on_table}
    classes = [each for name in hot for each in vars(importlib.import_module(name)).values()]
    phases = {c for c in classes if isinstance(c, type) and issubclass(c, Phase)}
    lacking = {c.__name__ for c in phases if c.__module__ in hot and c.on_table in copying}
    # These are bases, or are never interrupted.
    assert lacking == {"Phase", "Choice", "_Parting", "HandOver", "Interruption"}
