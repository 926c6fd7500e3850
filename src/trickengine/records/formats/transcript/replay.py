"""Putting a transcript through the engine, and keeping fact apart from guesswork."""

from collections.abc import Iterator, Sequence

import attrs

from trickengine.cards import CardSet
from trickengine.engine import Action, Deal, State
from trickengine.engine.errors import IllegalActionError, RecordError
from trickengine.engine.values.actions import cards_named
from trickengine.engine.values.notation import dealt_twice
from trickengine.records.formats.transcript.filling import UP, Filler, Filling
from trickengine.records.formats.transcript.first_illegal_move import (
    first_illegal_move,
    first_revoke,
    refusal,
)
from trickengine.records.formats.transcript.model import HAND_SIZE, UNKNOWN, Transcript, named
from trickengine.records.formats.transcript.script import FaceDown, Script, branching, script_of


@attrs.frozen
class Revoke:
    """A hand's first revoke, at this ``position`` among its actions.

    ``dropped`` numbers the alternative lines that cannot stand with the hand cut short there.
    """

    position: int
    error: RecordError
    dropped: tuple[int, ...]


@attrs.frozen
class Replayed:
    """A hand that proved legal, and the ``state`` after it.

    ``scripts`` and ``actions`` have one entry for the hand and one for each alternative line,
    each from the deal on. Every face-down move that is a guess names one of the ``assumed`` cards.
    With a ``revoke``, the state is the one just before it.
    """

    state: State
    assumed: CardSet
    scripts: list[Script]
    actions: list[list[Action]]
    revoke: Revoke | None = None


def replay(before: State, transcript: Transcript, *, lenient: bool = False) -> Replayed:
    """Play a hand on from the state before its deal. Raises ``RecordError`` if it is not legal."""
    stand_in = _stand_in(before, transcript)
    main = script_of(transcript.course, stand_in)
    scripts = [main, *(branching(branch, main, stand_in) for branch in transcript.branches)]
    filler = Filler(transcript, before.rules.pack)
    filling = _fill(filler, scripts)
    revoke = None
    if filling is None and lenient and (found := first_revoke(before, filler, main)):
        position, excused = found
        error = first_illegal_move(before, filler, [main])
        scripts, dropped = _without_later_lines([excused, *scripts[1:]], position)
        revoke = Revoke(position, error, dropped)
        filling = _fill(filler, scripts)
    if filling is None:
        raise first_illegal_move(before, filler, scripts)
    filling, assumed = _mark_guesses(filler, scripts, filling, before.rules.pack)
    dealt = before.apply(filling.deal())
    actions = [filling.actions(number, script) for number, script in enumerate(scripts)]
    legal = [actions[0][: revoke.position] if revoke else actions[0], *actions[1:]]
    ends = [_play(dealt, each, number) for number, each in enumerate(legal)]
    return Replayed(ends[0], assumed, scripts, actions, revoke)


def _fill(filler: Filler, scripts: list[Script]) -> Filling | None:
    return None if any(script.fault for script in scripts) else filler.fill(scripts)


def _without_later_lines(
    scripts: list[Script], position: int
) -> tuple[list[Script], tuple[int, ...]]:
    """The scripts, with each line emptied that shares the hand's revoke, and their numbers."""
    dropped = tuple(n for n, script in enumerate(scripts) if script.shared > position)
    kept = [Script(()) if n in dropped else script for n, script in enumerate(scripts)]
    return kept, dropped


def _stand_in(before: State, transcript: Transcript) -> State:
    """Check what is recorded of the deal, and make any deal with that up-card."""
    try:
        if before.turn is not None:
            raise IllegalActionError(
                "wrong_phase", "The deal before this one is unfinished, and only the last may be."
            )
        if not before.is_over and transcript.dealer != before.dealer:
            sentence = f"It is seat {before.dealer}'s turn to deal: the deal passes to the left."
            raise RecordError(sentence, code="not_your_turn", seat=transcript.dealer, state=before)
        _check_deal(transcript, before.rules.pack)
        cards = list(before.rules.pack - transcript.up_card)
        hands = tuple(CardSet(cards[i : i + HAND_SIZE]) for i in range(0, UP, HAND_SIZE))
        return before.apply(Deal(hands, (transcript.up_card, *cards[UP:])))
    except IllegalActionError as error:
        raise RecordError(str(error), code=error.code, state=before) from None


def _check_deal(transcript: Transcript, pack: CardSet) -> None:
    for seat, hand in enumerate(transcript.hands):
        if len(hand) > HAND_SIZE:
            raise _invalid(f"Each seat gets {HAND_SIZE} cards, but seat {seat} has {len(hand)}.")
    seen = CardSet()
    for card in (transcript.up_card, *named(sum(transcript.hands, transcript.undealt))):
        if card in seen:
            raise dealt_twice(card)
        if card not in pack:
            raise _invalid(f"The pack of this game has no {card}.")
        seen |= card
    if len(transcript.undealt) >= len(pack) - UP:
        raise _invalid(f"Only {len(pack) - UP} cards are undealt, with the up-card.")


def _invalid(sentence: str) -> IllegalActionError:
    return IllegalActionError("invalid_deal", sentence)


def _play(state: State, actions: Sequence[Action], line: int) -> State:
    for action in actions:
        try:
            state = state.apply(action)
        except IllegalActionError as error:
            raise refusal(error, state, line) from None
    return state


def _mark_guesses(
    filler: Filler, scripts: list[Script], filling: Filling, pack: CardSet
) -> tuple[Filling, CardSet]:
    """The filling to use, and its assumed cards.

    A record can mark only cards as assumed. So a move that is a guess is made with cards that are
    assumed anyway, and where that cannot be, the cards that it takes are marked too.
    """
    assumed = pack - filler.placed(scripts, filling)
    sure = {place: _sure_cards(filler, scripts, filling, place) for place in _vague(scripts)}
    for place, cards in sure.items():
        if _cards_at(scripts, filling, place) - cards - assumed:
            narrowed = _narrowed(scripts, place, assumed | cards)
            better = filler.try_to_fill(narrowed)
            if better is not None:
                scripts, filling = narrowed, better
    for place, cards in sure.items():
        assumed |= _cards_at(scripts, filling, place) - cards
    return filling, assumed


def _vague(scripts: list[Script]) -> Iterator[tuple[int, int]]:
    """The script and position of each face-down move whose cards are not all named."""
    for number, script in enumerate(scripts):
        for position, move in enumerate(script.moves[script.shared :], script.shared):
            if isinstance(move, FaceDown) and len(named(move.cards)) < len(move.cards):
                yield number, position


def _sure_cards(
    filler: Filler, scripts: list[Script], filling: Filling, place: tuple[int, int]
) -> CardSet:
    """The cards that a face-down move takes in every filling."""
    return CardSet(
        card
        for card in _cards_at(scripts, filling, place)
        if filler.rules_out(_narrowed(scripts, place, UNKNOWN - card))
    )


def _cards_at(scripts: list[Script], filling: Filling, place: tuple[int, int]) -> CardSet:
    number, position = place
    return cards_named(filling.actions(number, scripts[number])[position])


def _narrowed(scripts: list[Script], place: tuple[int, int], cards: CardSet) -> list[Script]:
    """The scripts, with the cards of one face-down move held to ``cards``."""
    number, position = place
    moves = list(scripts[number].moves)
    move = moves[position]
    assert isinstance(move, FaceDown)
    moves[position] = attrs.evolve(move, among=move.among & cards)
    narrowed = attrs.evolve(scripts[number], moves=tuple(moves))
    return [*scripts[:number], narrowed, *scripts[number + 1 :]]
