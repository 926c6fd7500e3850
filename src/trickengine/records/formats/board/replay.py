"""Putting a board through the engine, and holding what it states against what comes out."""

from typing import Final, final, get_args

from trickengine.engine import Award, Claim, Deal, Misdeal, NextDealer, Ruling
from trickengine.engine.errors import IllegalActionError, RecordError
from trickengine.engine.match.start import recorded_seed
from trickengine.games.bridge import Bridge, BridgeState
from trickengine.games.bridge.facts import Vulnerable
from trickengine.records.formats.board.model import Board, outcome_of
from trickengine.records.formats.board.moves import Move, card_of
from trickengine.records.formats.board.notation import SEATS
from trickengine.records.record import Note, Record

_RULES: Final = {who: Bridge(hands=1, vulnerable=who) for who in get_args(Vulnerable)}


def replay(board: Board, *, lenient: bool) -> Record:
    """The record of a board. Raises ``RecordError`` if it breaks a rule."""
    return _Replay(board, lenient).record()


@final
class _Replay:
    def __init__(self, board: Board, lenient: bool) -> None:
        self.board = board
        self.lenient = lenient
        self.rules = _RULES[board.vulnerable]
        self.state: BridgeState = self.rules.new_game(recorded_seed(), board.dealer)
        self.notes = [Note(0, text) for text in board.notes]
        self.warnings = list(board.warnings)
        self.total = board.stated.tricks if board.claim is None else board.claim

    def record(self) -> Record:
        board = self.board
        self._deal()
        self._apply(board.calls)
        if self.state.phase == "playing":
            self._play()
        elif unplayed := [*board.cards, *(move for row in board.rows for move in row.values())]:
            if board.calls:
                self._apply(unplayed)
            self.warnings.append("The play is left out, as no auction leads to it.")
        self.notes += [Note(self.state.step, text) for text in board.last_notes]
        metadata = board.metadata | self._stated_apart()
        players = board.players if any(board.players) else ()
        return Record(
            self.state, players, board.title, self.notes, (), {}, metadata, tuple(self.warnings)
        )

    def _deal(self) -> None:
        board, first = self.board, self.board.first_caller
        if first is not None and first != board.dealer:
            sentence = f"{SEATS[first]} calls first, though {SEATS[board.dealer]} is the dealer."
            if not self.lenient:
                raise self._error(sentence, "not_your_turn", board.calls[0].line, first)
            self._rule(NextDealer(first), f"{sentence} {SEATS[first]} is taken to have dealt.")
        self._apply([Move(Deal(board.hands), board.line)])

    def _play(self) -> None:
        board, leader = self.board, self.state.turn
        assert leader is not None
        if board.rows and board.leader not in (None, leader):
            self.warnings.append(
                f"The opening lead is taken to be {SEATS[leader]}'s, by the auction."
            )
        cards = self._in_order(board.rows, leader) if board.rows else board.cards
        try:
            self._apply(cards)
        except RecordError as error:
            if not self.lenient or error.code != "must_follow_suit":
                raise
            revoke = f"{SEATS[error.seat or 0]} revokes in trick {error.trick}."
            self._award(self._count(cards, leader) if self.total is None else self.total, revoke)
        if self.state.turn is not None and self.total is not None:
            self._claim(self.total)

    def _in_order(self, rows: list[dict[int, Move]], leader: int) -> list[Move]:
        """The cards of rows in the order played, up to the first that is missing."""
        cards: list[Move] = []
        for row in rows:
            for seat in range(leader, leader + 4):
                if seat % 4 not in row:
                    if sum(map(len, rows)) > len(cards):
                        self.warnings.append("The play is left out from its first missing card on.")
                    return cards
                cards.append(row[seat % 4])
            leader = self._winner(cards[-4:], leader)
        return cards

    def _winner(self, trick: list[Move], leader: int) -> int:
        cards = tuple([card_of(move) for move in trick])
        assert cards[0].suit is not None
        return (leader + self.rules.ranking(self.state.trump).winner(cards, cards[0].suit)) % 4

    def _count(self, cards: list[Move], leader: int) -> int | None:
        """The declarer's tricks as the cards fell, if all are there."""
        defender, tricks = leader, 0
        if len({card_of(move) for move in cards}) != 52 or len(cards) != 52:
            return None
        for start in range(0, 52, 4):
            leader = self._winner(cards[start : start + 4], leader)
            tricks += (leader - defender) % 2
        return tricks

    def _claim(self, total: int) -> None:
        declarer, won = self.state.facts.declarer, self.state.tricks_won
        assert declarer is not None
        taken, left = sum(won[declarer % 2 :: 2]), 13 - sum(won)
        if taken <= total <= taken + left:
            self.state = self.state.apply(Claim(declarer, total - taken))
            return
        sentence = (
            f"The declarer cannot end with {total} tricks, having {taken} with {left} to play."
        )
        if self.lenient:
            self._award(total, sentence)
        else:
            self.warnings.append(f"{sentence} The board is left unfinished.")

    def _award(self, tricks: int | None, fault: str) -> None:
        facts = self.state.facts
        if tricks is None or facts.declarer is None:
            self.total = None
            self._rule(Misdeal(), f"{fault} The board has no result, and is taken as a misdeal.")
            return
        score = self.rules.declarers_score(tricks, facts)
        points = [max(-score if (seat - facts.declarer) % 2 else score, 0) for seat in range(4)]
        self._rule(Award(points), f"{fault} The board is scored for the {tricks} tricks recorded.")

    def _rule(self, ruling: Ruling, why: str) -> None:
        self.state = self.state.apply(ruling)
        self.notes.append(Note(self.state.step, why))
        self.warnings.append(why)

    def _apply(self, moves: list[Move]) -> None:
        for move in moves:
            try:
                self.state = self.state.apply(move.action)
            except IllegalActionError as error:
                trick, seat = self.state.trick, self.state.turn
                if trick is not None:
                    seat = (trick.leader + len(trick.cards)) % 4
                raise self._error(str(error), error.code, move.line, seat) from None
            if move.notes:
                self.notes += [Note(self.state.step, text) for text in move.notes]

    def _error(self, reason: str, code: str, line: int, seat: int | None) -> RecordError:
        trick = None if self.state.trick is None else len(self.state.tricks) + 1
        return RecordError(reason, code=code, line=line, trick=trick, seat=seat, state=self.state)

    def _stated_apart(self) -> dict[str, str]:
        """What the board states that the replay does not give. A difference is warned of."""
        found = outcome_of(self.state).tags()
        apart = {
            name: value
            for name, value in self.board.stated.tags().items()
            if found.get(name) != value
        }
        claim = self.board.claim
        if claim is not None and found.get("Result", str(claim)) != str(claim):
            apart.setdefault("Result", str(claim))
        self.warnings += [
            f"The {name.lower()} is given as {value}, but the replay has {found[name]}."
            for name, value in apart.items()
            if name in found
        ]
        return apart
