"""The table as a player takes it in: a row for each seat, and how the hand stands.

``print``, the terminal and the card table all draw this, each in its own way.
"""

from collections.abc import Sequence
from typing import cast

import attrs

from trickengine.cards import Card, CardSet
from trickengine.engine import (
    Acted,
    Dealt,
    Event,
    Moved,
    Pass,
    Pile,
    Sentence,
    Trick,
    TrickWon,
    View,
)
from trickengine.engine.values.actions import cards_named
from trickengine.engine.values.sentences import Deed
from trickengine.primitives.ranking import Ranking
from trickengine.render.causes import player_in
from trickengine.render.scene import NO_CARDS, Hand, Scene, as_held, is_dealt, is_trump
from trickengine.render.wording import NO_WORDS, CardRun, as_sentence, marks

_MOST_LISTED = 8
_REASONS = {
    "highest_of_suit": "the best of the suit led",
    "special_card": "a special card",
    "special_rule": "a special rule",
}


@attrs.frozen(kw_only=True)
class SeatRow:
    """One seat of the table.

    ``counts`` has its tricks and the game's own numbers, by name, and ``said`` its last word
    but for calls. It has ``played`` one card or none to the trick, which it ``wins`` so far.
    """

    seat: int
    score: int
    counts: dict[str, int | None]
    role: str
    badge: str
    said: Sentence
    hand: Hand
    shown: CardSet
    aside: CardSet
    played: Hand
    led: bool
    wins: bool
    is_you: bool
    is_on_your_side: bool
    is_dealer: bool
    is_out: bool

    @property
    def is_face_up(self) -> bool:
        """Whether the whole hand lies open to all."""
        return bool(self.shown) and len(self.shown) == len(self.hand)

    def count(self, label: str) -> str:
        """One of the counts as a cell of a table."""
        return "" if self.counts[label] is None else str(self.counts[label])


def seat_rows(scene: Scene) -> list[SeatRow]:
    """A row for each seat, from seat 0."""
    view, trick = scene.view, scene.trick
    played = scene.plays(trick)
    counts = {"tricks": view.tricks_won, **scene.tallies}
    roles = view.rules.roles_for(view) if is_dealt(view) else {}
    badges = view.rules.badges_for(view) if is_dealt(view) else {}
    said, partners = _last_words(view), partners_of(view)
    return [
        SeatRow(
            seat=seat,
            score=view.scores[seat],
            counts={label: values[seat] for label, values in counts.items()},
            role=roles.get(seat, ""),
            badge=badges.get(seat, ""),
            said=as_sentence(said.get(seat, ""), view.rules),
            hand=hand,
            shown=shown,
            aside=aside,
            played=(played[seat],) if seat in played else (),
            led=trick is not None and seat == trick.leader,
            wins=trick is not None and seat == trick.winner,
            is_you=seat == view.seat,
            is_on_your_side=seat in partners,
            is_dealer=seat == view.dealer and not view.is_over,
            is_out=seat in view.sitting_out,
        )
        for seat, (hand, shown, aside) in enumerate(
            zip(scene.hands, view.shown, scene.laid_aside, strict=True)
        )
    ]


def partners_of(view: View) -> list[int]:
    """The others on the side of the view's seat. A side that was made for a hand ends with it."""
    sides = view.rules.sides if view.turn is None else view.sides or view.partial_sides
    side = next((side for side in sides or () if view.seat in side), ())
    return [seat for seat in side if seat != view.seat]


def _last_words(view: View) -> dict[int, str]:
    """What each seat has last said or come by, such as ``passes``, since the latest lead.

    The auction has its own calls. Once all have passed, a new round starts with nothing said.
    """
    said: dict[int, str] = {}
    names, is_lead = marks(len(view.scores)), True
    for event in view.seen:
        if isinstance(event, TrickWon):
            is_lead = True
        elif player_in(event) is not None:
            said, is_lead = {} if is_lead else said, False
        elif _is_remark(event, view) and isinstance(deed := event.describe(names), Deed):
            seat, does = deed.values
            said[names.index(seat)] = cast(str, does)
            if view.turn is not None and [*said.values()] == [Pass().describe()] * len(names):
                said = {}
    return said


def _is_remark(event: Event, view: View) -> bool:
    if isinstance(event, Acted) and event.action is not None:
        return not cards_named(event.action) and view.rules.call_for(event.action) is None
    return (
        isinstance(event, Moved)
        and event.target.kind == "won"
        and event.source.kind not in ("hand", "trick")
    )


def dealer_of(view: View) -> int:
    """Who dealt the cards that are on the table."""
    return next((event.dealer for event in view.seen if isinstance(event, Dealt)), view.dealer)


def contract_in_words(view: View, hidden: CardSet = NO_CARDS) -> Sentence:
    """The game's own line about the hand."""
    line = view.rules.contract_for(view, marks(len(view.scores))) if is_dealt(view) else ""
    return as_sentence(line, view.rules, hidden)


def sides_in_words(view: View, names: Sequence[str]) -> Sentence:
    """Who is known to play with and against whom, while that is known only in part."""
    if sum(map(len, view.partial_sides)) < 2:
        return NO_WORDS
    sides = [Sentence.listing((names[s] for s in side), " and ") for side in view.partial_sides]
    words = "Known sides: {}" if sides[1:] else "Known partners: {}"
    return Sentence(words, Sentence.listing(sides, " against "))


def trump_in_words(view: View) -> Sentence:
    """What is trump. It is empty until that is settled."""
    if line := view.rules.trump_line_for(view):
        return as_sentence(line, view.rules)
    if view.trump is not None:
        return Sentence("{:capital} are trump", view.trump)
    if view.trick is None and not view.tricks:
        return NO_WORDS
    trumps = CardRun(as_held({card for card in view.rules.pack if is_trump(card, view)}, view))
    if len(trumps) > _MOST_LISTED:
        return Sentence("The trumps run from {} to {}", trumps[0], trumps[-1])
    return Sentence("Only {} are trump", trumps) if trumps else Sentence("No trump")


def turned_up(scene: Scene) -> list[Card]:
    """What lies turned up, or else what did last, unless the game has its own name for that."""
    if is_dealt(scene.view) and Pile("turned") in scene.view.rules.piles_for(scene.view):
        return []
    moves = [e for e in scene.view.seen if isinstance(e, Moved) and e.target.kind == "turned"]
    return list(scene.turned or (moves and moves[-1].cards) or ())


def piles_in_words(scene: Scene, *, only_known: bool = False) -> list[Sentence]:
    """A line for each of the game's piles, such as ``Talon: KC 8H``."""
    return [
        Sentence("{}: {}", name.capitalize(), CardRun(cards))
        if any(cards)
        else Sentence("{}: {} face down", name.capitalize(), len(cards))
        for name, cards in scene.piles
        if any(cards) or not only_known
    ]


def titles_of(view: View, cards: list[Card]) -> dict[Card, str]:
    """The players' names for those of these cards that have one."""
    ranking = view.rules.ranking_for(view.trump, view.facts)
    given = view.rules.titles_for(view)
    titles = {
        card: given.get(card) or (ranking.title_of(card) if isinstance(ranking, Ranking) else None)
        for card in cards
    }
    return {card: title for card, title in titles.items() if title}


def trick_in_words(scene: Scene) -> Sentence:
    """Who wins the trick on the table, and why."""
    trick, names = scene.trick, marks(len(scene.hands))
    if trick is None or trick.winner is None:
        return NO_WORDS
    if scene.plays(trick).get(trick.winner) is None:
        return Sentence("{} wins", names[trick.winner]) if scene.trick_is_finished else NO_WORDS
    if len(scene.plays(trick)) == 1 and not scene.trick_is_finished:
        [card] = trick.cards
        lead = Sentence("{} leads {}", names[trick.leader], card)
        return Sentence("{}, for {}", lead, trick.suit) if trick.suit and not card.suit else lead
    words = "{} wins with {}" if scene.trick_is_finished else "{} is winning with {}"
    return Sentence(words, names[trick.winner], winning_card(scene.view, trick))


def trick_won_in_words(view: View, trick: Trick, number: int) -> Sentence:
    """Who won a finished trick, and why."""
    if trick.winner is None:
        return NO_WORDS
    winner = marks(len(view.scores))[trick.winner]
    if trick.winner not in trick.seats:
        return Sentence("{} wins trick {}.", winner, number)
    return Sentence("{} wins trick {} with {}.", winner, number, winning_card(view, trick))


def winning_card(view: View, trick: Trick) -> Sentence:
    """The card that wins a trick, with the reason: ``2H: the rule of twos``."""
    card = trick.cards[trick.seats.index(trick.winner)]
    reason = trick.reason or "special_rule"
    why = _REASONS.get(reason) or f"the {reason.replace('_', ' ')}"
    title = titles_of(view, [card]).get(card, why)
    if title == why:
        return Sentence("{}: {}", card, why)
    return Sentence("{} ({}): {}", card, title, why)
