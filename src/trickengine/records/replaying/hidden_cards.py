"""Fitting a deal to a hand whose cards were not all written down."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple

from trickengine.cards import CardSet
from trickengine.engine import Phase, Play, State
from trickengine.engine.errors import IllegalActionError, RecordError
from trickengine.engine.hand.deals import wrong_hand_size
from trickengine.engine.values.notation import dealt_twice
from trickengine.fitting import Fit, MisfitError, TooOpenError, Variation, fit, places_for
from trickengine.records.record import Record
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
    before: State,
    deal: WrittenDeal,
    lines: Sequence[WrittenHand],
    *,
    lenient: bool,
    ends_well: Callable[[Phase], bool] | None = None,
) -> FittedHand:
    """Fit a hand, which is line 0, with its alternative lines. Raises ``RecordError``."""
    kept, places = list(range(len(lines))), places_of(deal, before)

    def fitted(excuse_from: int | None, *, likely: bool) -> Fit:
        """Fit the lines up to the first that has a fault of its own, which is then raised."""
        scripts = []
        for number in kept:
            line = lines[number]
            cues = [move.cue(likely=likely) for move in line.moves[line.shared :]]
            scripts.append(Variation(line.shared, cues))
            if line.fault:
                break
        main, *others = scripts
        found = fit(before, main.cues, others, places, excuse_from=excuse_from, ends_well=ends_well)
        if line.fault:
            raise in_line(placed(line.fault, found.lines[-1].state, tricks=()), number)
        return found

    def likeliest(excuse_from: int | None) -> Fit:
        if any(move.likely for line in lines for move in line.moves):
            with suppress(MisfitError):
                return fitted(excuse_from, likely=True)
        return fitted(excuse_from, likely=False)

    try:
        try:
            return FittedHand(likeliest(None), kept, None)
        except MisfitError as misfit:
            if not (lenient and misfit.is_revoke and misfit.line == 0):
                raise
            kept = [number for number in kept if lines[number].shared <= misfit.position]
            return FittedHand(likeliest(misfit.position), kept, _blamed(misfit, lines, 0))
    except MisfitError as misfit:
        raise _marked(_blamed(misfit, lines, kept[misfit.line]), before, deal) from None
    except RecordError as fault:
        raise _marked(fault, before, deal) from None
    except IllegalActionError as error:
        raise placed(error, before) from None
    except TooOpenError:
        raise too_open("The alternative lines leave" if lines[1:] else "The hand leaves") from None


def _marked(error: RecordError, before: State, deal: WrittenDeal) -> RecordError:
    """The error, in whose state the cards that were neither written nor played are assumed."""
    state = error.state
    if state is not None and state.step > before.step:
        piles = (*deal.hands, deal.undealt)
        known = [card for pile in piles for each in pile if len(each) == 1 for card in each]
        played = [a.card for _, a in state.history[before.step :] if isinstance(a, Play)]
        cards = state.rules.pack - known - played
        error.state = Record(state, assumed={**Record(state).assumed, before.step + 1: cards}).state
    return error


def too_open(subject: str = "The hand leaves") -> RecordError:
    """The error for a search that gave up."""
    return RecordError(
        f"{subject} too much open to rebuild the hands. "
        "Record the hands, or the cards that go face down."
    )


def places_of(deal: WrittenDeal, before: State) -> list[int]:
    """What the fitter is to know of a deal. Raises ``RecordError``."""
    try:
        _check_deal(deal, before)
    except IllegalActionError as error:
        raise placed(error, before) from None
    return places_for(before, deal.hands, deal.undealt)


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


def _blamed(misfit: MisfitError, lines: Sequence[WrittenHand], number: int) -> RecordError:
    """The fitter's refusal, with what the written move adds to it."""
    move = lines[number].moves[misfit.position]
    lines[number].blamed = move, misfit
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
