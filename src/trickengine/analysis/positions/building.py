"""``view_after``: from what a player knows to that player's view."""

from collections.abc import Iterable, Sequence
from typing import Any, TypeVar

from trickengine.analysis.positions.moves import checked_seat, read_move
from trickengine.analysis.positions.position import Position, too_open
from trickengine.cards import Card, CardSet
from trickengine.cards.cardset import mask_of
from trickengine.engine import Action, Event, Facts, Rules, State, View
from trickengine.engine.errors import IllegalActionError, NotationError, TrickEngineError, quote
from trickengine.engine.game.protocols import Game
from trickengine.engine.values.notation import deal_card
from trickengine.engine.values.refusals import invalid_deal
from trickengine.fitting import Cue, TooOpenError

R = TypeVar("R", bound=Rules)
A = TypeVar("A", bound=Action)
E = TypeVar("E", bound=Event)
F = TypeVar("F", bound=Facts)

Cards = str | Iterable[Card | str]


def view_after(
    rules: Game[State[R, A, E, F]],
    *actions: A | str | tuple[int, A | str],
    hand: Cards,
    seen: Cards = (),
    seat: int = 0,
    dealer: int | None = None,
    scores: Sequence[int] | None = None,
    hands_scored: int = 0,
    carried: F | None = None,
) -> View[R, A, E, F]:
    """The view of a seat that is to act, from no more than its player knows.

    ``hand`` is the seat's cards as they were dealt, and ``actions`` is what all the seats have
    done since. ``seen`` is the other cards that it was shown or given, in the order in which that
    happened: an up-card, a pass, a dummy. The last seat deals unless ``dealer`` is given.

    Another seat's hidden action may be only its verb, such as ``discard``, and may be left out
    where that seat could do nothing else. ``(seat, action)`` says who acted.

    A position that cannot be, or that lacks something which the player must have seen, raises
    ``IllegalActionError`` with the cause.
    """
    game: Any = rules
    if not isinstance(game, Rules):
        raise TrickEngineError(f"Give a game's rules, as its class makes them, not {quote(game)}.")
    seat = checked_seat(game, seat)
    moves = [read_move(game, action) for action in actions]
    dealer = game.players - 1 if dealer is None else dealer
    start = game.new_game(0, dealer, scores, hands_scored, carried=carried)
    held, others = _cards(hand, game.pack), _cards(seen, game.pack)
    _check_cards(start, seat, held, others)
    try:
        position = Position(start, seat, held, others)
        for number, move in enumerate(moves, 1):
            _make(position, move, number)
        return position.view()
    except TooOpenError:
        raise too_open() from None


def _make(position: Position, move: Cue, number: int) -> None:
    try:
        position.make(move)
    except IllegalActionError as error:
        by = f" by seat {error.details['actor']}" if "actor" in error.details else ""
        sentence = f"Action {number}, {quote(str(move.action))}{by}: {error}"
        details = {**error.details, "action_number": number}
        raise IllegalActionError(error.code, sentence, details) from None


def _cards(given: object, pack: CardSet) -> tuple[Card, ...]:
    if isinstance(given, str | Card):
        given = str(given).replace(",", " ").split()
    if not isinstance(given, Iterable):
        raise NotationError(f"{quote(given)} is not a list of cards.")
    return tuple(map(pack.card, given))


def _check_cards(start: State, seat: int, hand: Sequence[Card], seen: Sequence[Card]) -> None:
    rules: Rules = start.rules
    for card in (*hand, *seen):
        if card not in rules.pack:
            raise invalid_deal("not_in_pack", "The pack of this game has no {cards}.", cards=card)
    held = 0
    for card in hand:
        held = deal_card(held, card, mask_of(rules.pack))
    size = start.sizes_to_deal[seat]
    if len(hand) != size and (hand or start.deal().view(seat).hand):
        sentence = "You are dealt {hand_size} cards, not {count}. Give your hand as it was dealt."
        raise invalid_deal("hand_size", sentence, hand_size=size, count=len(hand))
