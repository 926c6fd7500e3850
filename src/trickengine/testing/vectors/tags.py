"""The corners of the rules that a hand reaches."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from trickengine.engine import Action, State
from trickengine.testing.generators.replays import card_owner
from trickengine.testing.outcomes.listing import outcome_of


def kind_of(action: Action) -> str:
    """An action's text without its cards, suits and numbers, such as ``order alone``."""
    return " ".join([word for word in str(action).split() if word.islower()])


def tags_of(hand: Sequence[State]) -> Iterator[str]:
    """The tags of a hand's states, from the deal on, with repeats. Codes are not among them."""
    end = hand[-1]
    yield f"outcome:{outcome_of(end)}"
    yield from (f"action:{kind_of(state.action)}" for state in hand[1:])
    yield from (f"won_by:{trick.reason}" for trick in end.tricks)
    if end.sitting_out:
        yield "sitting_out"
    if end.is_over:
        yield "game_over"
    ranking = end.rules.ranking_for(end.trump, end.facts)
    changed = [card for card in end.rules.pack if ranking.suit_of(card) is not card.suit]
    for trick in end.tricks:
        if trick.cards[0] in changed:
            yield "changed_suit:leads"
        if trick.cards[trick.seats.index(trick.winner or 0)] in changed:
            yield "changed_suit:wins"
    for state in hand if changed else ():
        if state.turn is not None and state.trick is not None and state.trick.cards:
            held, led = state.hand(card_owner(state, state.turn)), state.trick.suit
            for card in held & changed:
                if ranking.suit_of(card) is led:
                    yield "changed_suit:follows"
                elif card.suit is led:
                    yield "changed_suit:does_not_follow"
