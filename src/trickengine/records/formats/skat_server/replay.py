"""Playing the server's moves, every one of them checked."""

import re

from trickengine.cards import Card, CardSet
from trickengine.engine import Discard
from trickengine.engine.errors import IllegalActionError, RecordError, quote
from trickengine.engine.match.start import recorded_seed
from trickengine.games.skat import Declare, Skat, SkatState
from trickengine.records.formats.skat_server.notation import (
    CARDS,
    SERVER,
    Declaration,
    Move,
    read_cards,
    read_declaration,
)
from trickengine.records.record import Note

_ACTIONS = {
    "p": "pass",
    "y": "hold",
    "s": "pickup",
    **{word: f"play {card}" for word, card in CARDS.items()},
}
_BID = re.compile(r"[0-9]{1,4}")
_DEPARTURE = re.compile(r"(TI|LE)\.([012])")


class Replay:
    """One game, as far as its moves have been played.

    ``resigned`` is the seats that have offered to give up, and ``broken_off`` says why the moves
    could not go on, if one of them tells.
    """

    def __init__(self, rules: Skat, moves: list[Move]) -> None:
        self.state: SkatState = rules.new_game(recorded_seed(), dealer=2)
        self.notes: list[Note] = []
        self.resigned: set[int] = set()
        self.broken_off = ""
        self._moves = moves
        self._position = 0
        self._skat = CardSet()
        # The server names the game before the discards, and we after them.
        self._named: Declare | None = None

    def run(self) -> None:
        """Play the moves. After a ``RecordError``, ``state`` is the last good one."""
        for position, (actor, text) in enumerate(self._moves):
            self._position = position
            try:
                self._move(actor, text)
            except IllegalActionError as error:
                raise self._placed(RecordError(str(error), code=error.code), actor) from None
            except RecordError as error:
                raise self._placed(error, actor) from None
            if self.broken_off:
                break

    def rest(self) -> list[Move]:
        """The moves from the one that was tried last."""
        return self._moves[self._position :]

    def note(self, text: str) -> None:
        """Remark on the latest action."""
        self.notes.append(Note(self.state.step, text))

    def _placed(self, error: RecordError, actor: int) -> RecordError:
        state = error.state = self.state
        error.seat = None if actor == SERVER else actor
        error.trick = len(state.tricks) + 1 if state.phase == "playing" else None
        return error

    def _move(self, actor: int, text: str) -> None:
        if not self._position:
            self._deal(actor, text)
        elif actor == SERVER:
            self._server_says(text)
        elif text in _ACTIONS:
            self._apply(actor, _ACTIONS[text])
        elif text == "RE":
            self.resigned.add(actor)
            self.note(f"Seat {actor} resigns.")
        elif text == "SC":
            self.note(f"Seat {actor} shows its cards.")
        elif text == "??":
            self._play_unrecorded(actor)
        elif _BID.fullmatch(text):
            self._apply(actor, f"bid {text}")
        elif declaration := read_declaration(text):
            self._declare(actor, declaration)
        elif self._named is not None:
            self._declare(actor, Declaration(self._named, False, read_cards(text)))
        else:
            raise RecordError(f"{quote(text)} is no bid, declaration, card or other known move.")

    def _apply(self, seat: int, action: str | Declare | Discard) -> None:
        if self.state.turn is None:
            raise IllegalActionError("game_over", "The moves go on after the end of the hand.")
        self.state = self.state.apply(action, seat=seat)

    def _deal(self, actor: int, text: str) -> None:
        if actor != SERVER:
            raise RecordError("The first move must be the server's deal: w, and the 32 cards.")
        cards = read_cards(text)
        if len(cards) != len(CARDS):
            raise RecordError(f"A deal has 32 cards, not {len(cards)}.", code="invalid_deal")
        piles = [" ".join(map(str, cards[first : first + 10])) for first in (0, 10, 20, 30)]
        self.state = self.state.apply("deal " + " / ".join(piles))
        self._skat = CardSet(cards[30:])

    def _server_says(self, text: str) -> None:
        if departure := _DEPARTURE.fullmatch(text):
            deed = "runs out of time" if departure[1] == "TI" else "leaves"
            self.broken_off = f"Seat {departure[2]} {deed}."
        elif not self.state.facts.picked_up:
            raise RecordError(f"{quote(text)} is not a move that the server makes here.")
        elif CardSet(read_cards(text)) != self._skat:
            raise RecordError(f"The server shows {quote(text)}, but the skat was {self._skat}.")

    def _declare(self, seat: int, declaration: Declaration) -> None:
        contract, is_hand, cards = declaration
        self._named = None
        if self.state.phase == "discarding":
            if is_hand:
                sentence = "The skat was taken, so this cannot be a hand game."
                raise IllegalActionError("not_a_hand_game", sentence)
            if not cards:
                self._named = contract
                return
            for card in cards[:2]:
                self._apply(seat, Discard(card))
            cards = cards[2:]
        self._apply(seat, contract)
        self._check_shown(seat, contract, cards)

    def _check_shown(self, seat: int, contract: Declare, cards: list[Card]) -> None:
        if cards and contract.announced != "ouvert":
            raise RecordError("A declaration lists only its two discards, and an ouvert's hand.")
        if cards and CardSet(cards) != self.state.hand(seat):
            raise RecordError(f"The ouvert lists {CardSet(cards)}, which is not that seat's hand.")

    def _play_unrecorded(self, seat: int) -> None:
        """The one card that the seat does not play later, or else the end of what is known."""
        later = [CARDS[text] for actor, text in self.rest() if actor == seat and text in CARDS]
        left = self.state.hand(seat) - later
        if len(left) == 1:
            self._apply(seat, f"play {left}")
        else:
            self.broken_off = f"A card of seat {seat} was not recorded."
