"""Why a position cannot be, in words that name no card but those that the player knows."""

from collections.abc import Iterable, Sequence

from trickengine.cards import Card, CardSet
from trickengine.engine import Acted, Action, Event, Moved, Play, ShowedVoid, State, View
from trickengine.engine.errors import IllegalActionError
from trickengine.engine.hand.phase import TrickPhase, table_of
from trickengine.engine.knowledge.card_tracking import cards_gone, shown_cards
from trickengine.engine.match.state import first_state
from trickengine.engine.values.actions import cards_named
from trickengine.engine.values.refusals import Refusal
from trickengine.fitting import Cue, MisfitError, fit


def why_refused(
    refusal: IllegalActionError,
    state: State,
    seat: int,
    actor: int,
    script: Sequence[Cue],
    places: Sequence[int],
) -> IllegalActionError:
    """Why a script's last action is refused in ``state``, whose unseen cards are made up."""
    move, phase, view = script[-1], state.current_phase, state.view(seat)
    if refusal.code == "not_your_turn":
        sentence = "It is seat {waiting_for}'s turn, not seat {seat}'s."
        waiting = refusal.details["waiting_for"]
        return Refusal("not_your_turn", sentence, waiting_for=waiting, seat=move.seat).error()
    if actor == seat or refusal.code == "wrong_phase" or not isinstance(move.action, Action):
        return refusal
    holder = phase.owner() if isinstance(phase, TrickPhase) else actor
    cards, verb = cards_named(move.action), move.action.verb
    if cards and holder != seat and (refusal.code == "card_not_held" or verb == Play.verb):
        named = [cards_named(cue.action) for cue in script[:-1] if isinstance(cue.action, Action)]
        asides = map(table_of(phase).aside, range(view.rules.players))
        gone = CardSet({card for pile in asides for each in named for card in pile & each})
        if cause := why_not_held(view, holder, cards, gone):
            return cause
        if refusal.code == "card_not_held":
            sentence = "Seat {seat} cannot hold {cards}, by all that has been seen."
            return Refusal("card_not_held", sentence, seat=holder, cards=cards).error()
    try:
        fit(first_state(state.start), script, places=places)
    except MisfitError as misfit:
        if misfit.is_revoke and misfit.position == len(script) - 1:
            return misfit
    unseen = state.hand(holder) - view.shown[holder] - view.hand - cards
    if any(str(card) in str(refusal) for card in unseen):
        sentence = "Seat {seat} cannot do that with any cards that it may hold."
        return Refusal(refusal.code, sentence, seat=actor).error()
    # Its details may list made-up cards.
    return IllegalActionError(refusal.code, str(refusal))


def why_not_held(
    view: View, holder: int | None, cards: CardSet, gone: Iterable[Card] = ()
) -> IllegalActionError | None:
    """What plainly keeps cards from another seat, or from the undealt ones for ``None``.

    ``gone`` is the cards that the player says were laid aside, though the view does not show it.
    """
    known = view.seen
    shown = shown_cards(known, view.rules.players)
    others = [seat for seat in range(view.rules.players) if seat not in (holder, view.seat)]
    played = [event.action for event in known if isinstance(event, Acted)]
    played_cards = CardSet([action.card for action in played if isinstance(action, Play)])
    places = [
        (view.hand, "{card} is in your own hand."),
        (played_cards, "{card} has already been played."),
        (
            cards_gone(known, view.rules.pack.origin) - played_cards | gone,
            "{card} was turned up or laid aside.",
        ),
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
