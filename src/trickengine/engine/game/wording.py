"""The prompts and labels of a game that words none of its own."""

import functools

from trickengine.cards import Card
from trickengine.engine.display.faces import face_of
from trickengine.engine.errors import listed
from trickengine.engine.hand.deals import hand_sizes
from trickengine.engine.knowledge.view import View
from trickengine.engine.values.actions import (
    Action,
    Deal,
    Discard,
    Give,
    OpenBid,
    Play,
    notation_of,
)
from trickengine.engine.values.events import Acted
from trickengine.engine.values.hand_result import HandResult
from trickengine.engine.values.prompts import Prompt
from trickengine.engine.values.sentences import Sentence, SuitSign


def usual_prompt(view: View) -> Prompt:
    """A prompt made from the verbs of the seat's legal actions."""
    verbs = list(dict.fromkeys(action.verb for action in view.legal_actions()))
    if verbs == [Discard.verb] and view.trick is not None and view.phase == "playing":
        return Prompt.for_cards("discard", "play face down", 1)
    if verbs == [Discard.verb]:
        spare = len(view.hand) - min(filter(None, hand_sizes(view.rules, view.hands_scored, 0)))
        return Prompt.for_cards("discard", "discard", max(spare, 1), _run_of_discards(view))
    if verbs == [Give.verb]:
        return Prompt.for_cards("give", "pass" if view.phase == "passing" else "give", 1)
    code = view.phase
    for bid in view.legal_actions():
        if isinstance(bid, OpenBid):
            verbs = [f"{bid} or more" if verb == bid.verb else verb for verb in verbs]
            return Prompt(code, _capitalized(", or ".join(verbs)))
    if view.trick is not None:
        is_led = view.trick.cards or view.trick.face_down
        code, card = ("follow", "play a card") if is_led else ("lead", "lead a card")
        words = {Play.verb: card}
        if view.phase == "playing":
            words[Discard.verb] = "play one face down"
        verbs = [words.get(verb, verb) for verb in verbs]
    elif len(verbs) == 1 < len(view.legal_actions()):
        return Prompt(code, f"Choose what to {verbs[0]}")
    return Prompt(code, _capitalized(listed(verbs, "or")))


def _run_of_discards(view: View) -> int:
    """How many cards the seat has discarded since anything else was done."""
    count = 0
    for event in view.seen:
        if isinstance(event, Acted):
            count = count + 1 if (event.seat, event.verb) == (view.seat, Discard.verb) else 0
    return count


def usual_label(view: View, action: Action) -> str:
    """An action's notation, with its cards and suits as they are printed: ``Play 10♥``."""
    if isinstance(action, Discard) and view.trick is not None and view.phase == "playing":
        return f"Play {_printed_word(action.card)} face down"
    return "Deal" if isinstance(action, Deal) else _printed(action)


@functools.lru_cache(maxsize=1024)
def _printed(action: Action) -> str:
    text = " ".join(map(_printed_word, notation_of(action)))
    if isinstance(action, Play) and action.suit is not None:
        text = f"play {_printed_word(action.card)}, calling for {face_of(action.suit)}"
    return _capitalized(text)


def _printed_word(word: object) -> str:
    if isinstance(word, Card) and word.suit is None:
        return f"the {face_of(word).name}"
    return str(face_of(word)) if isinstance(word, Card | SuitSign) else str(word).replace("_", " ")


def usual_call(action: Action) -> Sentence:
    """An action's notation, less the word ``bid``: ``4S``, ``Solo two`` or ``Pass``."""
    words = [
        word.replace("_", " ") if isinstance(word, str) else word for word in notation_of(action)
    ]
    first, *rest = words[1:] if words[0] == "bid" and words[1:] else words
    return Sentence.listing([_capitalized(first) if isinstance(first, str) else first, *rest], " ")


def usual_outcome(result: HandResult) -> Sentence:
    """The sign of any trump, and the game's word for how the hand ended."""
    outcome = result.outcome.replace("_", " ")
    return Sentence.listing([SuitSign(result.trump), outcome] if result.trump else [outcome], " ")


def _capitalized(text: str) -> str:
    return text[:1].upper() + text[1:]
