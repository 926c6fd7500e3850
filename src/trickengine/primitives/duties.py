"""Duties: the rules that narrow which cards a seat may play."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Final, final

from trickengine._native import mypyc_attr
from trickengine.cards.card import Card, Pack, mixed_packs
from trickengine.cards.cardset import CardSet, from_mask, mask_in, mask_of
from trickengine.cards.masks import cards_in, distinct
from trickengine.cards.suits import SUITS, Suit
from trickengine.engine.errors import IllegalActionError, listed
from trickengine.engine.values.refusals import Refusal
from trickengine.primitives.ranking import Ranking


def meet(hand: int, wanted: int, exempt: int) -> int:
    """The cards that a hand may play if it must play a wanted one where it can.

    Following suit, and every other duty, comes down to this.
    """
    return hand & (wanted | exempt) if hand & wanted else hand


@mypyc_attr(allow_interpreted_subclasses=True)
class Duty:
    """A seat must play one of ``cards`` if it can. It may play one of ``exempt`` regardless.

    A ban is the duty to play any other card. Duties apply in order, each to what the one before
    has left. ``code`` and ``sentence`` make the error for a seat that breaks it. When a seat
    cannot meet a duty, the engine tells the table, so sampling respects it. A duty that binds a
    seat for what only it knows is ``secret``: it tells nothing, and comes after all others.
    The error's details are the ``card``, those ``allowed``, and any further ``details``.
    """

    __slots__ = ("_details", "_exempt", "_is_secret", "_pack", "_wanted", "code", "sentence")

    def __init__(
        self,
        cards: CardSet | str,
        code: str,
        sentence: str,
        *,
        exempt: CardSet | str | None = None,
        secret: bool = False,
        details: Mapping[str, object] | None = None,
    ) -> None:
        wanted = cards if isinstance(cards, CardSet) else CardSet(cards)
        pack = wanted.origin if wanted or not isinstance(exempt, CardSet) else exempt.origin
        self._pack: Final[Pack] = pack
        self._wanted: Final[int] = distinct(mask_of(wanted))
        self._exempt: Final[int] = 0 if exempt is None else distinct(mask_in(exempt, pack))
        self._is_secret: Final = secret
        self._details: Final = details
        self.code: Final = code
        self.sentence: Final = sentence

    @staticmethod
    def to_head(
        code: str = "must_head", sentence: str = "You must beat the best card if you can."
    ) -> Duty:
        """The duty to play a card that would win the trick so far, by the game's ``winner``.

        This and the next two serve for any trick, so each can be a constant. They leave the
        ``exempt`` cards of the ``TrickRules`` free.
        """
        return TrickDuty(code, sentence, heads=True, trumps=False)

    @staticmethod
    def to_trump(
        code: str = "must_trump", sentence: str = "You cannot follow suit, so you must trump."
    ) -> Duty:
        """The duty to play a trump. After the duty to follow suit, it binds only a void seat."""
        return TrickDuty(code, sentence, heads=False, trumps=True)

    @staticmethod
    def to_overtrump(
        code: str = "must_overtrump", sentence: str = "You must play a higher trump if you can."
    ) -> Duty:
        """The duty to win with a trump, once the trick has a trump in it."""
        return TrickDuty(code, sentence, heads=True, trumps=True)

    def _error(self, card: Card, held: int) -> IllegalActionError:
        allowed = from_mask(held & self._wanted, self._pack)
        details = {"card": card, "allowed": allowed, **(self._details or {})}
        return IllegalActionError(self.code, self.sentence, details)

    @property
    def banned_mask(self) -> int:
        """Internal: the cards that a duty can forbid."""
        return self._pack.every & ~(self._wanted | self._exempt)


@final
class TrickDuty(Duty):
    """A duty whose cards turn on the trick. It binds nothing until the kernel has named them."""

    __slots__ = ("heads", "trumps")

    def __init__(self, code: str, sentence: str, *, heads: bool, trumps: bool) -> None:
        Duty.__init__(self, CardSet(), code, sentence)
        self.heads: Final = heads
        self.trumps: Final = trumps


@final
class FollowSuit(Duty):
    """The duty to follow the group led, with a sentence on any card that has changed suit."""

    __slots__ = ("_led", "_ranking")

    def __init__(self, ranking: Ranking, led: int, exempt: int = 0) -> None:
        pack = ranking.data.pack
        cards, suit = from_mask(ranking.data.members[led], pack), pack.groups[led]
        sentence = f"The lead calls for {'trumps' if suit is None else suit.plural}"
        Duty.__init__(self, cards, "must_follow_suit", sentence, exempt=from_mask(exempt, pack))
        self._ranking: Final = ranking
        self._led: Final = led

    def _error(self, card: Card, held: int) -> IllegalActionError:
        ranking = self._ranking
        suit = self._pack.groups[self._led]
        followers = cards_in(held & self._wanted, self._pack)
        choices = listed(followers, "or")
        is_trump = suit is not None and suit is ranking.trump
        adopted = [each for each in followers if each.suit is not suit] if is_trump else []
        duty = f"follow suit with {'it' if adopted and len(followers) == 1 else choices}"
        if not adopted and suit is not None and card.suit is suit and card in ranking.trumps:
            adopted, duty = [card], f"follow {suit.plural} with {choices}"
        sentence = self._why(adopted, duty) if adopted else f"{self.sentence}, and you must {duty}."
        details = {
            "card": card,
            "allowed": CardSet(followers),
            "suit": suit,
            "trump": ranking.trump,
            "as_trumps": CardSet(adopted),
        }
        return IllegalActionError(self.code, sentence, details)

    def _why(self, adopted: list[Card], duty: str) -> str:
        trump = self._ranking.trump
        plural = "trumps" if trump is None else trump.plural
        one = plural[:-1] if trump in SUITS else "trump"
        kind = f"is a {one}" if len(adopted) == 1 else f"are {plural}"
        sentence = f"{listed(adopted, 'and')} {kind}, and you must {duty}."
        for card in adopted:
            title = self._ranking.title_of(card)
            sentence += "" if title is None else f" {card} is {title}."
        return sentence if trump is None else f"{plural.capitalize()} are trump, so {sentence}"


@final
class FaceDown:
    """A seat may play one of ``cards`` face down, from its hand or from what it has set aside.

    The action is ``discard``. No duty binds it, and the card cannot win. With ``must``, the seat
    may not play face up. Such a lead calls for ``suit``, or else leaves that to the next card.
    The card goes unseen to the winnings of the trick's winner, unless that ``winner_looks``.
    If the rules allow only part of the pack, say which by ``among``, which all will see.
    """

    __slots__ = ("among", "cards", "must", "suit", "winner_looks")

    def __init__(
        self,
        cards: CardSet,
        *,
        must: bool = False,
        suit: Suit | None = None,
        winner_looks: bool = False,
        among: CardSet | None = None,
    ) -> None:
        # Internal: only trick play reads these.
        self.cards: Final = cards
        self.among: Final = among
        self.must: Final = must
        self.suit: Final = suit
        self.winner_looks: Final = winner_looks


def narrow(hand: int, duties: tuple[Duty, ...], pack: Pack) -> int:
    """The cards of a hand that the duties leave."""
    for duty in duties:
        if duty._pack is not pack and duty._wanted:
            raise mixed_packs(from_mask(duty._wanted, duty._pack))
        hand = meet(hand, duty._wanted, duty._exempt)
    return hand


def breach(card: Card, hand: int, duties: tuple[Duty, ...]) -> IllegalActionError | None:
    """The error for the first duty that forbids this card."""
    for duty in duties:
        left = meet(hand, duty._wanted, duty._exempt)
        if not left & card.bit:
            return duty._error(card, hand)
        hand = left
    return None


def proven_missing(card: Card, unplayed: int, duties: tuple[Duty, ...]) -> int:
    """The cards that all know a seat cannot hold, if it was allowed to play this one."""
    missing = 0
    for duty in duties:
        if duty._is_secret:
            break
        allowed = duty._wanted | duty._exempt
        if card.bit & allowed:
            unplayed &= allowed
        else:
            missing |= unplayed & duty._wanted
    return missing


def surely_among(pack: CardSet, hand_size: int, duties: tuple[Duty, ...]) -> CardSet:
    """The cards to which the duties hold any hand of this size, as it cannot fail to meet them."""
    among = wanted = pack
    for duty in duties:
        wanted = CardSet([card for card in wanted if card.bit & duty._wanted])
        if duty._is_secret or len(pack) - len(wanted) >= hand_size:
            break
        among = CardSet([card for card in among if not card.bit & duty.banned_mask])
    return among


def card_not_held(hand: CardSet, cards: Card | CardSet) -> IllegalActionError | None:
    """The standard refusal, if any of these cards is not in the hand."""
    missing = CardSet(cards) - hand
    if not missing:
        return None
    return Refusal("card_not_held", "You do not hold {cards}.", cards=missing).error()
