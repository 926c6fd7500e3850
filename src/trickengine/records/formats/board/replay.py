"""Handing a board to the replayer, and holding what it states against what comes out."""

import functools

from trickengine.cards import CardSet, pack
from trickengine.engine import Award, Claim, Deal, Pass
from trickengine.engine.errors import RecordError
from trickengine.engine.match.start import recorded_seed
from trickengine.games.bridge import Bridge, BridgeFacts, BridgeState
from trickengine.games.bridge.facts import Vulnerable
from trickengine.records.formats.board.auction import contradiction, gives, mended
from trickengine.records.formats.board.model import Board, outcome_of
from trickengine.records.formats.board.notation import SEATS, Hands
from trickengine.records.formats.board.rows import in_order
from trickengine.records.record import Record
from trickengine.records.replaying.hidden_cards import WrittenDeal
from trickengine.records.replaying.moves import WrittenHand, WrittenMove
from trickengine.records.replaying.replayer import Replayer


def replay(board: Board, *, lenient: bool) -> Record:
    """The record of a board. Raises ``RecordError`` if it breaks a rule or contradicts itself."""
    _drop_surplus_passes(board.calls)
    if board.honours and not all(board.hands):
        board.honours = False
        board.warnings.append("Honours are not scored, as some hands are not known.")
    dealer, replayer = _after_auction(board, lenient)
    known, cards = board.hands, board.cards
    if replayer.state.phase == "playing":
        cards, known = in_order(board, replayer.state, board.warnings)
    elif not board.calls and (cards or any(map(any, board.rows))):
        cards = []
        board.warnings.append("The play is left out, as no auction or contract leads to it.")
    else:
        cards = [*cards, *[move for row in board.rows for move in row if move is not None]]
    revoke: RecordError | None = None
    if not all(board.hands):
        replayer = _opened(board, dealer, lenient)
        revoke = _fit_and_bid(replayer, known, board.calls, cards)
    replayer.warnings[:0] = board.warnings
    replayer.play(cards)
    if replayer.revoke is not None and revoke is not None:
        # The engine's own sentence may name cards that are only assumed.
        replayer.revoke.error = revoke
    _end(replayer, board)
    replayer.note(board.last_notes)
    metadata = board.metadata | _stated_apart(board, replayer)
    return replayer.record(board.players if any(board.players) else (), board.title, metadata)


@functools.cache
def _rules(vulnerable: Vulnerable, is_rubber: bool, honours: bool) -> Bridge:
    if is_rubber:
        return Bridge(hands=1, vulnerable=vulnerable, scoring="rubber", honours=honours)
    return Bridge(hands=1, vulnerable=vulnerable)


def _drop_surplus_passes(calls: list[WrittenMove]) -> None:
    while len(calls) > 4 and all(isinstance(move.action, Pass) for move in calls[-4:]):
        surplus = calls.pop()
        calls[-1].notes.extend(surplus.notes)


def _opened(board: Board, dealer: int, lenient: bool) -> Replayer:
    """A replayer before the deal."""
    rules, scores = _rules(board.vulnerable, board.is_rubber, board.honours), board.part_scores
    carried = BridgeFacts(board.vulnerable, part_scores=scores) if any(scores) else None
    start = rules.new_game(recorded_seed(), board.dealer, carried=carried)
    replayer = Replayer(start, lenient=lenient)
    replayer.note(board.notes)
    if dealer != board.dealer:
        fault = f"{SEATS[dealer]} calls first, though {SEATS[board.dealer]} is the dealer."
        why = f"{fault} {SEATS[dealer]} is taken to have dealt."
        replayer.deal_by(dealer, board.calls[0].line, fault, why)
    return replayer


def _dealt(board: Board, dealer: int, lenient: bool) -> Replayer:
    """A replayer after the deal. Any cards will do for a missing hand, until the play."""
    replayer, hands = _opened(board, dealer, lenient), board.hands
    if not all(hands):
        rest = list(pack() - [card for hand in hands for card in hand])
        hands = tuple([hand or CardSet([rest.pop() for _ in range(13)]) for hand in hands])
    replayer.play([WrittenMove(Deal(hands), board.line)])
    return replayer


def _after_auction(board: Board, lenient: bool) -> tuple[int, Replayer]:
    """The dealer, and a replayer after the one auction that fits, which the board then holds."""
    dealer, first = board.dealer, board.first_caller
    replayer = _dealt(board, dealer, lenient)
    dealt = replayer.state
    replayer.play(board.calls)
    if first in (None, dealer) and gives(replayer.state, board.stated):
        return dealer, replayer
    auction = mended(board, dealt)
    if auction is None and first is not None:
        dealer = first
    replayer = _dealt(board, dealer, lenient)
    auction = auction or mended(board, replayer.state)
    if auction is None:
        raise contradiction(board, replayer.state)
    caller = (dealer + auction.passes) % 4
    if auction.passes or first not in (None, caller):
        why = ", after opening passes that are left out" if auction.passes else ""
        board.warnings.append(f"The first call is taken to be {SEATS[caller]}'s{why}.")
    board.calls[:0] = [WrittenMove(Pass()) for _ in range(auction.passes)]
    board.calls += auction.assumed
    replayer.play(board.calls)
    return dealer, replayer


def _fit_and_bid(
    replayer: Replayer, known: Hands, calls: list[WrittenMove], cards: list[WrittenMove]
) -> RecordError | None:
    """Make the calls on a deal that fits the cards. Returns any revoke that no deal avoids."""
    hand = WrittenHand()
    hand.moves.extend([*calls, *cards])
    deal = WrittenDeal([[CardSet(card) for card in held] for held in known], ())
    revoke = replayer.deal_to_fit(deal, hand)
    replayer.play(calls)
    return revoke


def _end(replayer: Replayer, board: Board) -> None:
    """End the play with the declarer's total of tricks, if the board gives one."""
    state = replayer.state
    declarer, won, ours = state.facts.declarer, state.tricks_won, board.north_south_tricks
    if declarer is None:
        return
    if ours is not None:
        board.stated = board.stated._replace(tricks=13 - ours if declarer % 2 else ours)
    taken, left = sum(won[declarer % 2 :: 2]), 13 - sum(won)
    totals = [total for total in (board.claim, board.stated.tricks) if total is not None]
    if state.turn is None or not (totals or replayer.revoke):
        return
    possible = [total for total in totals if replayer.revoke or taken <= total <= taken + left]
    if len(set(possible)) > 1 and not replayer.lenient:
        sentence = f"The claim is for {totals[0]} tricks, but the result is given as {totals[1]}."
        raise RecordError(sentence, line=board.line)
    if replayer.revoke and totals:
        called = f"the score of the {totals[0]} tricks recorded"
        replayer.rule_on_revoke(_points(state, totals[0]), called)
    elif replayer.revoke:
        replayer.rule_on_revoke()
    elif board.may_go_on and possible == [taken] and left > 1 and board.stated.score is None:
        replayer.warnings.append("The play has no '*', so the result is only the tricks so far.")
        board.stated = board.stated._replace(tricks=None)
    elif possible:
        replayer.play([WrittenMove(Claim(declarer, possible[0] - taken))])
    else:
        _end_impossibly(replayer, totals[0], f"having {taken} with {left} to play")


def _end_impossibly(replayer: Replayer, total: int, why: str) -> None:
    fault = f"The declarer cannot end with {total} tricks, {why}."
    if replayer.lenient:
        award = Award(_points(replayer.state, total))
        replayer.rule(award, f"{fault} The board is scored for the {total} tricks recorded.")
    else:
        replayer.warnings.append(f"{fault} The board is left unfinished.")


def _points(state: BridgeState, tricks: int) -> list[int]:
    score, declarer = state.rules.declarers_score(tricks, state.facts), state.facts.declarer
    assert declarer is not None
    return [max(-score if (seat - declarer) % 2 else score, 0) for seat in range(4)]


def _stated_apart(board: Board, replayer: Replayer) -> dict[str, str]:
    """What the board states that the replay does not give. A difference is warned of."""
    found = outcome_of(replayer.state).tags()
    apart = {name: value for name, value in board.stated.tags().items() if found.get(name) != value}
    if board.claim is not None and found.get("Result", str(board.claim)) != str(board.claim):
        apart.setdefault("Result", str(board.claim))
    for name, value in apart.items():
        if name in found:
            sentence = f"The {name.lower()} is given as {value}, but the replay has {found[name]}."
            replayer.warnings.append(sentence)
    return apart
