"""The server's moves as our own."""

import re
from collections.abc import Sequence

from trickengine.cards import Card, CardSet
from trickengine.cards.cardset import mask_of
from trickengine.engine import Action, Deal, Discard, Play
from trickengine.engine.errors import RecordError, quote
from trickengine.games.skat import Bid, Declare, Skat
from trickengine.games.skat.actions import Announcement, Game
from trickengine.primitives.card_actions import actions_of
from trickengine.records.replaying.moves import WrittenHand, WrittenMove

RULES = Skat(hands=1)

_SERVER = -1
_ACTORS = {"0": 0, "1": 1, "2": 2, "w": _SERVER}
_CARDS = {f"{card.suit}{card.rank}": card for card in RULES.pack}
# These are the very plays that the game lists, which ``apply`` finds at once.
_ACTIONS: dict[str, Action] = {
    f"{play.card.suit}{play.card.rank}": play
    for play in actions_of(RULES.pack.origin).plays.of(mask_of(RULES.pack))
    if isinstance(play, Play)
}
_ACTIONS |= zip("pys", map(RULES.parse_action, ["pass", "hold", "pickup"]), strict=True)
_GAMES: dict[str, Game] = {
    "C": "clubs",
    "S": "spades",
    "H": "hearts",
    "D": "diamonds",
    "G": "grand",
    "N": "null",
}
# Each includes those after it.
_ANNOUNCED: dict[str, Announcement] = {"O": "ouvert", "Z": "schwarz", "S": "schneider"}
_BID = re.compile(r"[0-9]{1,4}")
_DECLARATION = re.compile(r"([CSHDGN])([HSZO]{0,4})(?:\.(.*))?")
_DEPARTURE = re.compile(r"(TI|LE)\.([012])")


class ServerMoves:
    """The pairs of actor and move in ``MV``, read into a ``hand`` whose notes use the ``names``.

    ``resigned`` is the seats that have offered to give up. A game ``is_broken_off`` if one of its
    moves tells why it could not go on.
    """

    def __init__(self, text: str, names: Sequence[str]) -> None:
        self.hand = WrittenHand()
        self._names = names
        self.resigned: set[int] = set()
        self.is_broken_off = False
        self._pairs = _pairs(text)
        self._held: list[CardSet] = []
        self._skat = CardSet()
        self._has_picked_up = self._must_discard = False
        # The server names the game before the discards, and we after them.
        self._named: Declare | None = None
        for actor, move in self._pairs:
            try:
                self._read(actor, move)
            except RecordError as fault:
                fault.seat = None if actor == _SERVER else actor
                self.hand.fault = fault
            if self.is_broken_off or self.hand.fault:
                break

    @property
    def is_passed_in(self) -> bool:
        """Whether all three pass at once."""
        return [move.action for move in self.hand.moves[1:4]] == [_ACTIONS["p"]] * 3

    def _read(self, actor: int, text: str) -> None:
        if not self._held:
            self._deal(actor, text)
        elif actor == _SERVER:
            self._server_says(text)
        elif text in _ACTIONS:
            self._add(actor, _ACTIONS[text])
            if text == "s":
                self._held[actor] |= self._skat
                self._has_picked_up = self._must_discard = True
        elif text == "RE":
            self._note(f"{self._names[actor]} resigns.")
            self.resigned.add(actor)
        elif text.partition(".")[0] == "SC":
            self._show(actor, text[2:].strip("."))
        elif text == "??":
            self._play_unrecorded(actor)
        elif _BID.fullmatch(text):
            self._add(actor, Bid(int(text)))
        elif match := _DECLARATION.fullmatch(text):
            game, marks, listed = match.groups()
            cards = [] if listed is None else _cards(listed)
            if self._must_discard and "H" in marks:
                sentence = "The skat was taken, so this cannot be a hand game."
                raise RecordError(sentence, code="not_a_hand_game")
            announced = next((word for mark, word in _ANNOUNCED.items() if mark in marks), None)
            self._declare(actor, Declare(_GAMES[game], announced), cards)
        elif self._named is not None:
            self._declare(actor, self._named, _cards(text))
        else:
            raise RecordError(f"{quote(text)} is no bid, declaration, card or other known move.")

    def _add(self, seat: int | None, action: Action) -> None:
        self.hand.moves.append(WrittenMove(action, None, seat))

    def _note(self, text: str) -> None:
        self.hand.moves[-1].notes.append(text)

    def _break_off(self, why: str) -> None:
        self._note(why)
        self.is_broken_off = True

    def _deal(self, actor: int, text: str) -> None:
        if actor != _SERVER:
            raise RecordError("The first move must be the server's deal: w, and the 32 cards.")
        cards = _cards(text)
        if len(cards) != len(_CARDS):
            raise RecordError(f"A deal has 32 cards, not {len(cards)}.", code="invalid_deal")
        if len(set(cards)) < len(cards):
            twice = next(card for card in cards if cards.count(card) > 1)
            raise RecordError(f"{twice} is dealt twice.", code="invalid_deal")
        *self._held, self._skat = [CardSet(cards[first : first + 10]) for first in (0, 10, 20, 30)]
        self._add(None, Deal(tuple(self._held), tuple(cards[30:])))

    def _server_says(self, text: str) -> None:
        if departure := _DEPARTURE.fullmatch(text):
            deed = "runs out of time" if departure[1] == "TI" else "leaves"
            self._break_off(f"{self._names[int(departure[2])]} {deed}.")
        elif not self._has_picked_up:
            raise RecordError(f"{quote(text)} is not a move that the server makes here.")
        elif sorted(_cards(text)) != list(self._skat):
            raise RecordError(f"The server shows {quote(text)}, but the skat was {self._skat}.")

    def _declare(self, seat: int, contract: Declare, cards: list[Card]) -> None:
        self._named = None
        if self._must_discard:
            if not cards:
                self._named = contract
                return
            for card in cards[:2]:
                self._add(seat, Discard(card))
            self._held[seat] -= cards[:2]
            self._must_discard, cards = False, cards[2:]
        self._add(seat, contract)
        if cards and contract.announced != "ouvert":
            raise RecordError("A declaration lists only its two discards, and an ouvert's hand.")
        if cards and sorted(cards) != list(self._held[seat]):
            listed = " ".join(map(str, sorted(cards)))
            raise RecordError(f"The ouvert lists {listed}, which is not that seat's hand.")

    def _show(self, seat: int, listed: str) -> None:
        if listed and (strangers := CardSet(set(_cards(listed))) - self._held[seat]):
            raise RecordError(f"The cards that are shown include {strangers}, of another hand.")
        self._note(f"{self._names[seat]} lays the cards face up.")

    def _play_unrecorded(self, seat: int) -> None:
        """The one card that the seat plays at no other time, or else the end of what is known."""
        played = {_CARDS[text] for actor, text in self._pairs if actor == seat and text in _CARDS}
        left = self._held[seat] - played
        if len(left) == 1:
            self._add(seat, Play(*left))
            self._held[seat] -= left
        else:
            self._break_off(f"A card of {self._names[seat]} was not recorded.")


def _pairs(text: str) -> list[tuple[int, str]]:
    words = text.split()
    for word in words[::2]:
        if word not in _ACTORS:
            raise RecordError(f"A move begins with 0, 1, 2 or w, not with {quote(word)}.")
    if len(words) % 2:
        raise RecordError(f"The moves end with {quote(words[-1])}, and not with what it did.")
    if not words:
        raise RecordError("The game has no moves: MV is missing or empty.")
    return [(_ACTORS[who], what) for who, what in zip(words[::2], words[1::2], strict=True)]


def _cards(text: str) -> list[Card]:
    """Cards that are joined by dots, each with its suit first."""
    try:
        return [_CARDS[word] for word in text.split(".")]
    except KeyError as error:
        raise RecordError(
            f"{quote(error.args[0])} is not a card of Skat, which is written suit first, as ST."
        ) from None
