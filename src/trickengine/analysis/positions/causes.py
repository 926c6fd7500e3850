"""Why a position cannot be, in words that name no card but those that the player knows."""

from collections.abc import Sequence

from trickengine.cards import Card, CardSet
from trickengine.engine import Acted, Event, Moved, Play, ShowedVoid, View
from trickengine.engine.errors import IllegalActionError
from trickengine.engine.knowledge.card_tracking import cards_gone, shown_cards
from trickengine.engine.values.refusals import Refusal


def why_not_held(
    view: View, known: Sequence[Event], holder: int | None, cards: CardSet
) -> IllegalActionError | None:
    """What plainly keeps cards from another seat, or from the undealt ones for ``None``."""
    shown = shown_cards(known, view.rules.players)
    others = [seat for seat in range(view.rules.players) if seat not in (holder, view.seat)]
    played = [event.action for event in known if isinstance(event, Acted)]
    played_cards = CardSet([action.card for action in played if isinstance(action, Play)])
    places = [
        (view.hand, "{card} is in your own hand."),
        (played_cards, "{card} has already been played."),
        (cards_gone(known) - played_cards, "{card} was turned up or laid aside."),
        *[(shown[seat], f"{{card}} is among the cards that seat {seat} shows.") for seat in others],
    ]
    for card in cards - view.rules.pack:
        return Refusal("card_not_held", "The pack of this game has no {card}.", card=card).error()
    left: CardSet = view.rules.pack
    for place, sentence in places:
        left -= place
        for card in cards - left:
            return Refusal("card_not_held", sentence, card=card).error()
    return None if holder is None else _revoke(known, holder, cards)


def _revoke(known: Sequence[Event], seat: int, cards: CardSet) -> IllegalActionError | None:
    """An earlier play of the seat that it could not have made with these cards in its hand."""
    proof: tuple[Card, Card] | None = None
    played = None
    for event in known:
        if isinstance(event, Acted) and isinstance(event.action, Play):
            played = event.action.card
        elif isinstance(event, Moved) and (event.target.kind, event.target.seat) == ("hand", seat):
            proof = None
        elif isinstance(event, ShowedVoid) and event.seat == seat and played and not proof:
            proof = next(((card, played) for card in cards & event.cards), None)
    if proof is None:
        return None
    sentence = "Seat {seat} cannot hold {card}, or it revoked when it played {played}."
    return Refusal("must_follow_suit", sentence, seat=seat, card=proof[0], played=proof[1]).error()
