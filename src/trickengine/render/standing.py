"""What a player wants to know at a glance, in words. The card table and the terminal both say it.

Sentences have marks such as ``{2}`` for the names.
"""

from trickengine.cards import Card
from trickengine.engine import Acted, Dealt, Moved, Trick, View
from trickengine.engine.errors import listed
from trickengine.engine.values.actions import cards_named
from trickengine.primitives.ranking import Ranking, title_of
from trickengine.render.scene import Scene, is_trump
from trickengine.render.wording import marks

_REASONS = {
    "highest_of_suit": "the best of the suit led",
    "special_card": "a special card",
    "special_rule": "a special rule",
}


def is_dealt(view: View) -> bool:
    """Whether there is a hand to speak of."""
    return any(isinstance(event, Dealt) for event in view.seen)


def dealer_of(view: View) -> int:
    """Who dealt the cards that are on the table."""
    return next((event.dealer for event in view.seen if isinstance(event, Dealt)), view.dealer)


def contract_in_words(view: View) -> str:
    """The game's own line about the hand."""
    return view.rules.contract_for(view, marks(len(view.scores))) if is_dealt(view) else ""


def trump_in_words(view: View) -> str:
    """What is trump. It is empty until that is settled."""
    if view.trump is not None:
        return f"{view.trump.plural.capitalize()} are trump"
    if view.trick is None and not view.tricks:
        return ""
    trumps = [str(card) for card in view.rules.pack if is_trump(card, view)]
    return f"Only {' '.join(trumps)} are trump" if trumps else "No trump"


def turned_up(scene: Scene) -> list[Card]:
    """What lies turned up, or else what did last."""
    moves = [e for e in scene.view.seen if isinstance(e, Moved) and e.target.kind == "turned"]
    return list(scene.turned or (moves and moves[-1].cards) or ())


def titles_of(view: View, cards: list[Card]) -> dict[Card, str]:
    """The players' names for those of these cards that have one."""
    ranking = view.rules.ranking_for(view.trump, view.facts)
    given = view.rules.titles_for(view)
    titles = {
        card: given.get(card) or (title_of(ranking, card) if isinstance(ranking, Ranking) else None)
        for card in cards
    }
    return {card: title for card, title in titles.items() if title}


def trick_in_words(scene: Scene) -> str:
    """Who wins the trick on the table, and why."""
    trick = scene.trick
    if trick is None or trick.winner is None:
        return ""
    if len(trick.cards) == 1 and not scene.trick_is_finished:
        [card] = trick.cards
        calls = f", for {trick.suit.plural}" if card.suit is None and trick.suit else ""
        return f"{{{trick.leader}}} leads {card}{calls}."
    verb = "wins" if scene.trick_is_finished else "is winning"
    return f"{{{trick.winner}}} {verb} with {winning_card(scene.view, trick)}."


def winning_card(view: View, trick: Trick) -> str:
    """The card that wins a trick, with the reason: ``2H: the rule of twos``."""
    card = trick.cards[trick.seats.index(trick.winner)]
    reason = trick.reason or "special_rule"
    why = _REASONS.get(reason) or f"the {reason.replace('_', ' ')}"
    title = titles_of(view, [card]).get(card, why)
    return f"{card}{f' ({title})' * (title != why)}: {why}"


def last_words(view: View) -> dict[int, str]:
    """What each seat has said last, such as ``passes``, until a card is played."""
    if view.tricks or (view.trick is not None and view.trick.cards):
        return {}
    return {
        event.seat: event.action.describe()
        for event in view.seen
        if isinstance(event, Acted) and event.action is not None and not cards_named(event.action)
    }


def seats_in_words(seats: tuple[int, ...]) -> str:
    """Some seats by name."""
    return listed([f"{{{seat}}}" for seat in seats])
