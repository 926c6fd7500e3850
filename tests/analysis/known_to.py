"""What a player would tell of a position, read off the events that the seat saw."""

from trickengine.engine import Acted, Dealt, Looked, Moved, Shown

START = ("seat", "dealer", "scores", "hands_scored", "carried")


def known_to(view, *, hidden="verb", seats=False):
    """The arguments of ``view_after``. Hidden actions are given by their verb, or left out."""
    hand, seen, actions = [], [], []
    for event in view.seen:
        if isinstance(event, Dealt):
            hand = event.hands[view.seat] or []
        elif isinstance(event, Looked):
            hand = event.cards or hand
        elif isinstance(event, Acted) and (event.action or hidden == "verb"):
            text = str(event.action or event.verb)
            actions.append((event.seat, text) if seats else text)
        elif isinstance(event, Shown) and event.seat != view.seat:
            seen += event.cards
        elif isinstance(event, Moved) and event.cards and event.source.seat != view.seat:
            # An action has named the cards that leave a hand, and the turned ones are known.
            seen += event.cards if event.source.kind in ("undealt", "aside") else []
        elif event.kind == "whisper":
            seen.append(event.card)
    start = {name: getattr(view, name) for name in START}
    return actions, {"hand": hand, "seen": seen, **start}
