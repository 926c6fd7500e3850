"""The rules that narrow which cards a seat may play."""

from __future__ import annotations

from typing import Final, final

from trickengine._native import mypyc_attr
from trickengine.cards.card import Card
from trickengine.cards.cardset import CardSet, cards_in, mask_of
from trickengine.cards.suits import Suit
from trickengine.engine.errors import IllegalActionError, listed
from trickengine.primitives.ranking import Ranking


@mypyc_attr(allow_interpreted_subclasses=True)
class Duty:
    """A seat must play one of ``cards`` if it can. It may play one of ``exempt`` regardless.

    A ban is the duty to play any other card. Duties apply in order, each to what the one before
    has left. ``code`` and ``sentence`` make the error for a seat that breaks it. When a seat
    cannot meet a duty, the engine tells the table, so sampling respects it.
    """

    __slots__ = ("_allowed", "_mask", "code", "sentence")

    def __init__(
        self, cards: CardSet | str, code: str, sentence: str, *, exempt: CardSet | str | None = None
    ) -> None:
        self._mask: Final[int] = mask_of(cards)
        self._allowed: Final[int] = self._mask | mask_of(exempt or ())
        self.code: Final = code
        self.sentence: Final = sentence

    def _explain(self, card: Card, held: int) -> str:
        return self.sentence


@final
class FollowSuit(Duty):
    """The duty to follow suit, with a sentence that explains cards that have changed suit."""

    __slots__ = ("_ranking", "_suit")

    def __init__(self, ranking: Ranking, suit: Suit, exempt: CardSet | None) -> None:
        sentence = f"The lead calls for {suit.plural}"
        Duty.__init__(self, ranking.cards_of(suit), "must_follow_suit", sentence, exempt=exempt)
        self._ranking: Final = ranking
        self._suit: Final = suit

    def _explain(self, card: Card, held: int) -> str:
        ranking, suit = self._ranking, self._suit
        followers = cards_in(held & self._mask)
        choices = listed(followers, "or")
        adopted = [follower for follower in followers if follower.suit is not suit]
        if adopted:
            duty = "follow suit with " + ("it" if len(followers) == 1 else choices)
        elif card.suit is suit:
            adopted, duty = [card], f"follow {suit.plural} with {choices}"
        trump = ranking.trump
        if not adopted or trump is None:
            return f"{self.sentence}, and you must follow suit with {choices}."
        kind = f"is a {trump.plural[:-1]}" if len(adopted) == 1 else f"are {trump.plural}"
        reasons = f"{listed(adopted, 'and')} {kind}"
        titles = "".join([ranking._title(each) for each in adopted])
        return f"{trump.plural.capitalize()} are trump, so {reasons}, and you must {duty}.{titles}"


def narrow(hand: int, duties: tuple[Duty, ...]) -> int:
    """The cards of a hand that the duties leave."""
    for duty in duties:
        if hand & duty._mask:
            hand &= duty._allowed
    return hand


def breach(card: Card, hand: int, duties: tuple[Duty, ...]) -> IllegalActionError | None:
    """The error for the first duty that forbids this card."""
    for duty in duties:
        left = narrow(hand, (duty,))
        if not left & card._bit:
            return IllegalActionError(duty.code, duty._explain(card, hand))
        hand = left
    return None


def proven_missing(card: Card, unplayed: int, duties: tuple[Duty, ...]) -> int:
    """The cards that a seat cannot hold if it was allowed to play this one."""
    missing = 0
    for duty in duties:
        if card._bit & duty._allowed:
            unplayed &= duty._allowed
        else:
            missing |= unplayed & duty._mask
    return missing


def card_not_held(hand: CardSet, cards: Card | CardSet) -> IllegalActionError | None:
    """The standard refusal, if any of these cards is not in the hand."""
    missing = CardSet(None, mask_of(cards) & ~hand._mask)
    if not missing:
        return None
    return IllegalActionError("card_not_held", f"You do not hold {listed(missing, 'or')}.")
