"""Putting a transcript through the fitter, and placing its errors."""

from collections.abc import Mapping

import attrs

from trickengine.cards import CardSet
from trickengine.engine import Deal, Play, State
from trickengine.engine.errors import IllegalActionError, RecordError
from trickengine.engine.values.notation import dealt_twice
from trickengine.fitting import (
    Fit,
    FittedLine,
    MisfitError,
    TooOpenError,
    Variation,
    fit,
    places_for,
)
from trickengine.games.euchre import Under
from trickengine.records.formats.transcript.model import HAND_SIZE, UP, Transcript, named
from trickengine.records.formats.transcript.script import Script, branching, script_of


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
    """A hand that proved legal.

    ``scripts`` and ``lines`` have one entry for the hand and one for each alternative line, each
    from the deal on. Every face-down move that is a guess names one of the ``assumed`` cards.
    """

    assumed: CardSet
    scripts: list[Script]
    lines: tuple[FittedLine, ...]
    revoke: Revoke | None = None

    @property
    def state(self) -> State:
        """The state after the hand, or just before its ``revoke``."""
        return self.lines[0].state


def replay(before: State, transcript: Transcript, *, lenient: bool = False) -> Replayed:
    """Play a hand on from the state before its deal. Raises ``RecordError`` if it is not legal."""
    stand_in = _stand_in(before, transcript)
    main = script_of(transcript.course, stand_in)
    scripts = [main, *(branching(branch, main, stand_in) for branch in transcript.branches)]
    undealt = (CardSet(transcript.up_card), *transcript.undealt)
    places = places_for(before, transcript.hands, undealt)
    revoke = None
    try:
        try:
            fitted = _fit(before, scripts, places, None)
        except MisfitError as misfit:
            if not (lenient and misfit.is_revoke and misfit.line == 0):
                raise
            dropped = tuple(n for n, each in enumerate(scripts) if each.shared > misfit.position)
            revoke = Revoke(misfit.position, _placed(misfit, scripts), dropped)
            scripts = [Script(()) if n in dropped else each for n, each in enumerate(scripts)]
            fitted = _fit(before, scripts, places, misfit.position)
    except MisfitError as misfit:
        raise _placed(misfit, scripts) from None
    except IllegalActionError as error:
        raise RecordError(str(error), code=error.code, state=before) from None
    except TooOpenError:
        raise RecordError(
            "The alternative lines leave too much open to rebuild the hands. "
            "Record the hands, or the cards that go face down."
        ) from None
    return Replayed(fitted.assumed, scripts, fitted.lines, revoke)


def _fit(before: State, scripts: list[Script], places: list[int], excuse_from: int | None) -> Fit:
    """Fit the scripts up to the first that has a fault of its own, which is then raised."""
    faulty = next((n for n, script in enumerate(scripts) if script.fault), len(scripts))
    lines = [Variation(each.shared, each.cues[each.shared :]) for each in scripts[1 : faulty + 1]]
    fitted = fit(before, scripts[0].cues, lines, places, excuse_from=excuse_from)
    if faulty < len(scripts) and (fault := scripts[faulty].fault):
        reason, state = _in_line(fault.reason, faulty), fitted.lines[faulty].state
        raise RecordError(reason, code=fault.code, trick=fault.trick, seat=fault.seat, state=state)
    return fitted


def _placed(misfit: MisfitError, scripts: list[Script]) -> RecordError:
    """The fitter's refusal, with its place, and with what a record's reader can add to it."""
    state, action = misfit.state, scripts[misfit.line].cues[misfit.position].action
    code, sentence, seat, trick = misfit.code, str(misfit), misfit.seat, misfit.trick
    number = None if trick is None else len(misfit.tricks) + 1
    if isinstance(action, Mapping) and trick is not None:
        if code == "not_your_turn":
            seat = min(action.keys() - trick.seats)
        elif seat is not None:
            action = action[seat]
    if action == Under.verb:
        code = "cannot_go_under"
        sentence = "Going under takes three cards of rank ten or lower that this seat holds."
    elif isinstance(action, Play) and trick is not None and code == "card_not_held":
        for earlier, each in enumerate((*misfit.tricks, trick), 1):
            sentence += f" It was played in trick {earlier}." * (action.card in each.cards)
        sentence += " It is not in the pack of this game." * (action.card not in state.rules.pack)
    reason = _in_line(sentence, misfit.line)
    return RecordError(reason, code=code, trick=number, seat=seat, state=state)


def _in_line(sentence: str, line: int) -> str:
    return f"In alternative line {line}: {sentence}" if line else sentence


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
