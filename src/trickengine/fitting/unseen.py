"""The steps of a hand that the table does not see, and which a script may therefore leave out."""

from trickengine.cards import CardSet
from trickengine.engine import Action, Moved, Play
from trickengine.engine.hand.card_moves import SPECTATOR
from trickengine.engine.hand.phase import Phase, each_seats_phase
from trickengine.engine.knowledge.step_events import notes_of_action
from trickengine.engine.match.house_rules import advanced
from trickengine.engine.values.actions import cards_named


def next_secret(phase: Phase) -> tuple[Phase, Action] | None:
    """The phase of the first seat that has only one verb, and an action with it that is unseen."""
    for own in each_seats_phase(phase):
        verbs = {action.verb for action in own.legal}
        if len(verbs) == 1 and (action := unseen(own, verbs.pop())):
            return own, action
    return None


def unseen(own: Phase, verb: str) -> Action | None:
    """An action with this verb that a seat could keep from the table."""
    for action in () if verb == Play.verb else own.legal:
        if action.verb == verb:
            acted, *_ = notes_of_action(own.turn, action, own, advanced(own, action))
            if not acted.is_seen_by(SPECTATOR):
                found: Action = action
                return found
    return None


def face_down_cards(own: Phase, action: Action) -> tuple[CardSet, ...]:
    """All that each card of an unseen action could be, if the rules tell the table that."""
    for note in notes_of_action(own.turn, action, own, advanced(own, action)):
        event = note.from_outside()
        if isinstance(event, Moved) and event.among and event.count == len(cards_named(action)):
            return (event.among,) * event.count
    return ()
