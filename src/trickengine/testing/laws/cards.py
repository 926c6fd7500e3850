"""The laws of where the cards lie."""

from __future__ import annotations

from collections import Counter

from trickengine.cards import Card, CardSet
from trickengine.engine import Acted, Claim, Dealt, Moved, Pile, Play, State, Table
from trickengine.engine.hand.deals import hand_sizes
from trickengine.engine.hand.phase import table_of
from trickengine.primitives import around
from trickengine.primitives.kernel import is_played_out
from trickengine.primitives.trick_play import TrickPlay
from trickengine.testing.generators.replays import hand_so_far, is_dealt
from trickengine.testing.laws.trials import Breach, Trial

_PLAYED = "the cards that were played or won"

Piles = dict[str, Counter[Card]]


def cards_are_conserved(trial: Trial) -> None:
    """Each card lies in exactly one place, and moves only as the events say."""
    state = trial.state
    if state.turn is None and not is_dealt(state):
        return
    table, before = _table(state), _table(hand_so_far(state, 2)[0])
    piles = _piles(table)
    places, pack = sum(piles.values(), Counter[Card]()), Counter(state.rules.pack)
    for card in _differing(places, pack):
        raise Breach(f"{card} lies in {places[card]} places.")
    if _differing(Counter(table.played), Counter(card for _, card in _plays(table))):
        raise Breach(f"The played cards, {table.played}, are not those in the tricks.")
    expected = _piles(before)
    for event in state.events:
        _follow(event, expected)
    if isinstance(state.action, Claim):
        for seat, card in _plays(table)[len(_plays(before)) :]:
            _move(expected, _place(Pile("hand", seat)), _PLAYED, CardSet(card))
    for place, cards in piles.items():
        if strays := _differing(cards, expected[place]):
            raise Breach(f"{strays} came to or left {place}, with no event.")


def shown_cards_are_held(trial: Trial) -> None:
    """A card that a view gives as shown is in that hand."""
    state = trial.state
    for viewer in trial.viewers():
        for seat, shown in enumerate(state.view(viewer).shown):
            if lacking := shown - state.hand(seat):
                raise Breach(f"view({viewer}) has seat {seat} show {lacking}, which it lacks.")


def no_cards_are_left_over(trial: Trial) -> None:
    """When one hand runs out, the others hold no more than they were dealt beyond it."""
    state = trial.state
    if state.turn is not None or not isinstance(state.action, Play) or state.previous is None:
        return
    table, last = _table(state), state.previous.current_phase
    seats = around(table, 0)
    left = {seat: len(table.hand(seat)) for seat in seats if table.hand(seat)}
    if not (left and isinstance(last, TrickPlay) and is_played_out(last.kernel.rules, table)):
        return
    if not isinstance(last.kernel.rules.after_trick(table, table.tricks[-1].winner or 0), Table):
        return
    dealt = hand_sizes(state.rules, table.hands_scored, table.dealer)
    for seat, count in left.items():
        if count > dealt[seat] - min(dealt[other] for other in seats):
            raise Breach(
                f"The play ran out while seat {seat} still held {table.hand(seat)}. Have it "
                "discard, deal it so by hand_size, or end the play in after_trick."
            )


def _table(state: State) -> Table:
    return table_of(state.current_phase)


def _plays(table: Table) -> list[tuple[int, Card]]:
    """Each card played, with its owner. A hand may end with a trick unfinished."""
    tricks = (*table.tricks, *filter(None, [table.trick]))
    return [play for trick in tricks for play in zip(trick.seats, trick.cards, strict=True)]


def _piles(table: Table) -> Piles:
    piles = {
        _place(Pile("undealt")): Counter(table.undealt),
        _place(Pile("turned")): Counter(table.turned),
    }
    for seat in range(table.players):
        piles[_place(Pile("hand", seat))] = Counter(table.hand(seat))
        piles[_place(Pile("aside", seat))] = Counter(table.aside(seat))
        piles[_place(Pile("trick", seat))] = Counter(table.cards_in(Pile("trick", seat)))
    won = table.won(*range(table.players))
    under_way = table.trick.cards if table.trick else ()
    return {**piles, _PLAYED: Counter([*won, *under_way])}


def _place(pile: Pile) -> str:
    if pile.kind == "won":
        return _PLAYED
    return f"the {pile.kind} cards" if pile.seat is None else f"seat {pile.seat}'s {pile.kind}"


def _differing(first: Counter[Card], second: Counter[Card]) -> CardSet:
    return CardSet({card for card in (*first, *second) if first[card] != second[card]})


def _follow(event: object, piles: Piles) -> None:
    if isinstance(event, Dealt):
        for pile in piles.values():
            pile.clear()
        piles[_place(Pile("undealt"))].update(event.undealt)
        for seat, hand in enumerate(event.hands):
            piles[_place(Pile("hand", seat))].update(hand)
    elif isinstance(event, Moved):
        _move(piles, _place(event.source), _place(event.target), CardSet(event.cards))
    elif isinstance(event, Acted) and isinstance(event.action, Play):
        owner = event.seat if event.owner is None else event.owner
        _move(piles, _place(Pile("hand", owner)), _PLAYED, CardSet(event.action.card))


def _move(piles: Piles, source: str, target: str, cards: CardSet) -> None:
    piles[source].subtract(cards)
    piles[target].update(cards)
