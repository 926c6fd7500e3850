"""Fitting a deal to a hand whose cards were not all written down."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from trickengine.cards import CardSet
from trickengine.engine import Play, State
from trickengine.engine.errors import IllegalActionError, RecordError
from trickengine.engine.hand.deals import wrong_hand_size
from trickengine.engine.values.notation import dealt_twice
from trickengine.fitting import Cue, Fit, MisfitError, TooOpenError, Variation, fit, places_for
from trickengine.records.replaying.moves import WrittenHand
from trickengine.records.replaying.placing import placed


class WrittenDeal(NamedTuple):
    """Some cards of each hand, and the top undealt ones. Each is the set of all it could be."""

    hands: Sequence[Sequence[CardSet]]
    undealt: Sequence[CardSet]


class FittedHand(NamedTuple):
    """The ``fit`` of the ``kept`` lines, by their numbers, and the ``revoke`` that it lets pass."""

    fit: Fit
    kept: list[int]
    revoke: RecordError | None


def fit_hand(
    before: State, deal: WrittenDeal, lines: Sequence[WrittenHand], *, lenient: bool
) -> FittedHand:
    """Fit a hand, which is line 0, with its alternative lines. Raises ``RecordError``."""
    kept = list(range(len(lines)))
    try:
        _check_deal(deal, before)
        places = places_for(before, deal.hands, deal.undealt)
        try:
            return FittedHand(_fit(before, lines, kept, places, None), kept, None)
        except MisfitError as misfit:
            if not (lenient and misfit.is_revoke and misfit.line == 0):
                raise
            kept = [number for number in kept if lines[number].shared <= misfit.position]
            fitted = _fit(before, lines, kept, places, misfit.position)
            return FittedHand(fitted, kept, _blamed(misfit, lines, 0))
    except MisfitError as misfit:
        raise _blamed(misfit, lines, kept[misfit.line]) from None
    except IllegalActionError as error:
        raise placed(error, before) from None
    except TooOpenError:
        raise RecordError(
            "The alternative lines leave too much open to rebuild the hands. "
            "Record the hands, or the cards that go face down."
        ) from None


def in_line(error: RecordError, number: int) -> RecordError:
    """An error, with the alternative line that it is in, if any."""
    if number:
        error.reason = f"In alternative line {number}: {error.reason}"
        error.args = (error.reason,)
    return error


def _check_deal(deal: WrittenDeal, before: State) -> None:
    rules, sizes = before.rules, before.sizes_to_deal
    for seat, hand in enumerate(deal.hands):
        if len(hand) > sizes[seat]:
            raise _invalid(str(wrong_hand_size(sizes, seat, len(hand))))
    left = rules.pack
    for pile in (deal.undealt, *deal.hands):
        for card in [card for possible in pile if len(possible) == 1 for card in possible]:
            if card not in rules.pack:
                raise _invalid(f"The pack of this game has no {card}.")
            if card not in left:
                raise dealt_twice(card)
            left -= card
    if len(deal.undealt) > (undealt := len(rules.pack) - sum(sizes)):
        raise _invalid(f"Only {undealt} cards are undealt, with any that is turned up.")


def _invalid(sentence: str) -> IllegalActionError:
    return IllegalActionError("invalid_deal", sentence)


def _fit(
    before: State,
    lines: Sequence[WrittenHand],
    kept: list[int],
    places: list[int],
    excuse_from: int | None,
) -> Fit:
    """Fit the lines up to the first that has a fault of its own, which is then raised."""
    scripts = []
    for number in kept:
        line = lines[number]
        cues = [Cue(move.action, move.seat, move.cards) for move in line.moves[line.shared :]]
        scripts.append(Variation(line.shared, cues))
        if line.fault:
            break
    fitted = fit(before, scripts[0].cues, scripts[1:], places, excuse_from=excuse_from)
    if line.fault:
        raise in_line(placed(line.fault, fitted.lines[-1].state, tricks=()), number)
    return fitted


def _blamed(misfit: MisfitError, lines: Sequence[WrittenHand], number: int) -> RecordError:
    """The fitter's refusal, with what the written move adds to it."""
    move = lines[number].moves[misfit.position]
    action, seat, trick = move.action, misfit.seat, misfit.trick
    tricks = () if trick is None else (*misfit.tricks, trick)
    if isinstance(action, Mapping) and trick is not None:
        if misfit.code == "not_your_turn":
            seat = min(action.keys() - trick.seats)
        elif seat is not None:
            action = action[seat]
    refusal = move.refusal or misfit
    if isinstance(action, Play) and misfit.code == "card_not_held":
        # The hands are made up, so the reader cannot look there to see why.
        sentence = str(misfit)
        for earlier, each in enumerate(tricks, 1):
            sentence += f" It was played in trick {earlier}." * (action.card in each.cards)
        is_stranger = action.card not in misfit.state.rules.pack
        sentence += " It is not in the pack of this game." * is_stranger
        refusal = IllegalActionError(misfit.code, sentence)
    return in_line(placed(refusal, misfit.state, seat, move.line, tricks), number)
