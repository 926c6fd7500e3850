"""Words in which the tests of the games are written."""

import pytest

from tests.helpers import texts
from trickengine import IllegalActionError


def plays(*tricks):
    """The actions that play these cards, in order."""
    return [f"play {card}" for trick in tricks for card in trick.split()]


def passes(count):
    return ["pass"] * count


def then(state, *actions):
    for action in actions:
        state = state.apply(action)
    return state


def played_out(state, choice=0):
    """The end of the hand, when each seat takes its first (0) or last (-1) legal action."""
    while state.turn is not None:
        state = state.apply(state.legal_actions()[choice])
    return state


def legal(state):
    return texts(state.legal_actions())


def playable(state):
    """The legal actions, which must all be plays, without their verb."""
    assert state.phase == "playing"
    return " ".join(text.removeprefix("play ") for text in legal(state))


def actors(state):
    """The seat of each action since the first deal."""
    return [seat for seat, _ in state.history[1:]]


def winners(state):
    return [trick.winner for trick in state.tricks]


def refusal(state, action):
    """The code and the sentence with which an action is refused."""
    with pytest.raises(IllegalActionError) as refused:
        state.apply(action)
    return refused.value.code, str(refused.value)


def code(state, action):
    return refusal(state, action)[0]


def seats_that_know(state, card):
    """The seats whose view names a card. ``None`` stands for a spectator."""
    viewers = [*range(state.rules.players), None]
    return [seat for seat in viewers if card in _words(_shown(state.view(seat)))]


def _shown(view):
    # An action on offer, or a list of cards that a seat lacks, places no card.
    events = [event.to_dict() for event in view.seen if event.kind != "showed_void"]
    moves = [{**event, "among": None} for event in events]
    return [str(view.hand), view.to_dict()["facts"], moves]


def _words(data):
    if isinstance(data, dict):
        data = list(data.values())
    if isinstance(data, list):
        return {word for item in data for word in _words(item)}
    return set(str(data).split())
