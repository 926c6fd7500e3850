"""From play that is written a row to a trick, with a column for each seat, to the order of play."""

from trickengine.games.bridge import BridgeState
from trickengine.records.formats.board.model import Board
from trickengine.records.formats.board.notation import SEATS, Hands, card_of
from trickengine.records.replaying.moves import WrittenMove


def in_order(
    board: Board, state: BridgeState, warnings: list[str]
) -> tuple[list[WrittenMove], Hands]:
    """The cards from the opening lead up to the first that is missing, and the hands they show.

    Those hands are the board's, with the cards that the columns give to any that it leaves out.
    """
    leader, hands = state.turn, list(board.hands)
    if not board.rows or leader is None:
        return board.cards, board.hands
    first = leader if board.first_column is None else board.first_column
    if first != leader:
        first = _first_of(board, board.rows[0], first, leader)
        warnings.append(f"The opening lead is taken to be {SEATS[leader]}'s, by the contract.")
    ranking = state.rules.ranking(state.trump)
    hidden = [seat for seat in range(4) if not hands[seat]]
    cards: list[WrittenMove] = []
    for row in board.rows:
        # Some programs write each trick in the order of play.
        start = _first_of(board, row, first, leader)
        trick = []
        for seat in range(leader, leader + 4):
            move = row[(seat - start) % 4]
            if move is None:
                break
            trick.append(move)
            if seat % 4 in hidden and all(card_of(move) not in hand for hand in hands):
                hands[seat % 4] |= [card_of(move)]
        cards += trick
        if len(trick) < 4:
            break
        played = tuple([card_of(move) for move in trick])
        assert played[0].suit is not None
        leader = (leader + ranking.winner(played, played[0].suit)) % 4
    if len(cards) < sum([4 - row.count(None) for row in board.rows]):
        warnings.append("The play is left out from its first missing card on.")
    return cards, tuple(hands)


def _first_of(board: Board, row: list[WrittenMove | None], named: int, leader: int) -> int:
    """The seat of a row's first column: the ``named`` one, unless only the leader fits the deal."""
    if named == leader or _fits(board, row, named) or not _fits(board, row, leader):
        return named
    return leader


def _fits(board: Board, row: list[WrittenMove | None], first: int) -> bool:
    hands = board.hands
    for column, move in enumerate(row):
        hand = hands[(first + column) % 4]
        if move is None or card_of(move) in hand:
            continue
        if hand or board.holder_of(move) is not None:
            return False
    return True
