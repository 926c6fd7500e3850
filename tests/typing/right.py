"""A user's program, which strict mypy must pass without meeting a single ``Any``."""

import random

from typing_extensions import assert_never, assert_type

import trickengine
from trickengine import Card, Suit, View, engine
from trickengine.games import euchre, napoleon
from trickengine.games.euchre import Euchre, EuchreAction, EuchreEvent, EuchreState, EuchreView
from trickengine.games.napoleon import Napoleon, NapoleonAction, NapoleonState


def card_of(action: NapoleonAction) -> Card | None:
    match action:
        case engine.Play(card) | engine.Discard(card) | napoleon.Partner(card):
            return card
        case engine.Deal() | engine.End() | engine.Pass() | napoleon.Bid():
            return None
        case _:
            assert_never(action)


def seat_of(event: EuchreEvent) -> int | None:
    match event:
        case engine.Acted():
            assert_type(event.action, EuchreAction | None)
            return event.seat
        case engine.HandScored():
            return event.result.facts.maker
        case euchre.TrumpMade(maker):
            return maker
        case engine.SatOut(seat) | engine.ShowedVoid(seat):
            return seat
        case engine.Shown(seat) | engine.Looked(seat) | engine.Stated(seat):
            return seat
        case engine.Dealt() | engine.Ruled() | engine.Moved() | engine.TrickWon():
            return None
        case engine.ThrownIn() | engine.GameOver():
            return None
        case _:
            assert_never(event)


def first_choice(view: EuchreView) -> EuchreAction:
    return view.legal_actions()[0]


state = Euchre(stick_the_dealer=True).new_game(seed=7)
assert_type(state, EuchreState)
state = state.deal().apply(euchre.Order(alone=True)).apply(random.choice(state.legal_actions()))
state = state.apply(first_choice(state.view(0)), seat=0).apply("play JD")
assert_type(state.history[-1][1], EuchreAction | engine.Ruling)
assert_type(state.rules.target, int | None)
assert_type(state.facts.up_card, Card | None)
assert_type(state.view(None).trump, Suit | None)
assert_type(state.results[-1].facts.alone, bool)
assert_type([seat_of(event) for event in state.view(1).seen], list[int | None])
assert_type(state.view(0).sample(random.Random(1)), EuchreState)
assert_type(trickengine.loads(trickengine.dumps(state), Euchre), EuchreState)
assert_type(trickengine.load("game.jsonl", Napoleon), NapoleonState)
assert_type(View.from_dict({}, Euchre), EuchreView)  # type: ignore[misc]  # JSON holds Any.
assert_type(card_of(Napoleon().parse_action("bid 13H")), Card | None)
assert_type(Napoleon().new_game().view(0).facts.bid, napoleon.Bid | None)
if (error := state.why_not("pass")) is not None:
    assert_type(error.code, str)
