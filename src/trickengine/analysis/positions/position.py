"""A position as one seat knows it, built up an action at a time.

The rules need a whole deal, so the fitter keeps one that stands in. Nothing is taken from it unless
all the ``witnesses`` agree, which between them put each card in each place where it could lie.
"""

from collections.abc import Iterator, Sequence
from random import Random

import attrs

from trickengine.analysis.positions.causes import why_not_held, why_refused
from trickengine.analysis.positions.moves import verb_of
from trickengine.analysis.positions.sights import (
    cards_in_sight,
    hand_after,
    holder_of,
    in_words,
    sights,
)
from trickengine.cards import Card, CardSet
from trickengine.engine import Acted, Action, Moved, Pile, State, View
from trickengine.engine.errors import IllegalActionError
from trickengine.engine.hand.phase import legal_for
from trickengine.engine.match.out_of_turn import Interruption
from trickengine.engine.values.refusals import Refusal, invalid_deal
from trickengine.fitting import Cue, Fitter, places_for, witnesses
from trickengine.fitting.courses import seats_phase
from trickengine.fitting.unseen import face_down_cards, next_secret, unseen

# An action may need cards that it does not name, as going under does. So may a game's own event,
# to show the card that it showed. Only other deals can bring those.
_MOST_DEALS = 200
_MOST_ROUNDS = 40
_UNDEALT = Pile("undealt")


class Position:
    """What a ``seat`` has told of a hand. ``seen`` is the cards yet to come in sight."""

    def __init__(self, start: State, seat: int, hand: Sequence[Card], seen: Sequence[Card]) -> None:
        self._start = start
        self._seat = seat
        self._seen = list(seen)
        self._rng = Random(0)
        self._hands = {seat: hand}
        self._undealt: list[CardSet] = []
        self._cues: list[Cue] = []
        self._sighted: list[CardSet] = []
        self._fitter = self._fitted()
        self._take_in_sights()

    def make(self, move: Cue) -> None:
        """Take a move, after any hidden actions that were left out before it."""
        self._pass_secrets(until=move)
        if self._may_be_own(move):
            self._go_to_own_turn()
        state = self._fitter.state
        waiting = state.waiting_for
        if not waiting:
            raise Refusal("wrong_phase", "The hand is already over.").error()
        actor = self._actors(state, move)[0] if move.seat is None else move.seat
        if isinstance(move.action, str) and actor == self._seat:
            raise Refusal("not_allowed", "It is your own turn, so give the action in full.").error()
        # Who acts is left to the fitter, as it may rest on unseen cards.
        move = attrs.evolve(move, seat=actor if len(waiting) > 1 else move.seat)
        earlier = self._witnesses()
        try:
            self._take(move, actor)
        except IllegalActionError as error:
            if error.code != "not_your_turn" and all(s.waiting_for == waiting for s in earlier):
                error.details["actor"] = actor
            raise

    def view(self) -> View:
        """The seat's view, in which it must be to act."""
        self._pass_secrets(until=None)
        views = [state.view(self._seat) for state in self._states()]
        own = [view for view in views if self._seat in view.waiting_for]
        if not views:
            raise invalid_deal("impossible", "No deal was found that fits all that you have seen.")
        if not own:
            waiting = sorted({seat for view in views for seat in view.waiting_for})
            if not waiting:
                sentence = "The hand is over, so there is nothing to choose."
                raise Refusal("not_your_turn", sentence).error()
            raise Refusal(
                "not_your_turn",
                "It is seat {waiting_for}'s turn, but you are seat {seat}; seat {dealer} dealt.",
                waiting_for=tuple(waiting),
                seat=self._seat,
                dealer=self._start.dealer,
            ).error()
        if self._seen:
            left = " ".join(map(str, self._seen))
            sentence = f"Nothing so far has turned up, shown or given you {left}."
            raise invalid_deal("stray_sight", sentence, cards=CardSet(set(self._seen)))
        if any(view != own[0] for view in own):
            raise too_open()
        return own[0]

    def _places(self) -> list[int]:
        seats = range(self._start.rules.players)
        hands = [[CardSet([card]) for card in self._hands.get(seat, ())] for seat in seats]
        return places_for(self._start, hands, self._undealt)

    def _fitted(self) -> Fitter:
        order = list(self._start.rules.pack)
        # The player is to act, so the deal is not one that the game throws in at once.
        for _ in range(_MOST_DEALS):
            fitter = Fitter(self._start, self._places(), order, self._rng, patience=_MOST_DEALS)
            if fitter.state.waiting_for:
                break
            self._rng.shuffle(order)
        for cue in self._cues:
            fitter.take(cue)
        return fitter

    def _witnesses(self) -> Iterator[State]:
        script = tuple(self._cues)
        found = witnesses(self._start, script, self._places(), self._rng, patience=_MOST_DEALS)
        is_over = not self._fitter.state.waiting_for
        return (state for state in found if state.waiting_for or script or is_over)

    def _states(self, *, so_far: bool = False) -> Iterator[State]:
        """The witnesses that show the seat what it saw, and no more unless ``so_far``."""
        count = len(self._sighted) if so_far else None
        for _ in range(_MOST_ROUNDS):
            is_found = False
            for state in self._witnesses():
                if self._cards_shown(state)[:count] == self._sighted:
                    is_found = True
                    yield state
            if is_found:
                return

    def _cards_shown(self, state: State) -> list[CardSet]:
        return list(map(cards_in_sight, sights(state.view(self._seat)).values()))

    def _actors(self, state: State, move: Cue) -> list[int]:
        """The seats that may be meant. Where all act at once, a bare verb is not the player's."""
        waiting = list(state.waiting_for)
        if move.seat is not None:
            return [move.seat] if move.seat in waiting else []
        if isinstance(move.action, str):
            return [seat for seat in waiting if seat != self._seat] or waiting
        return [self._seat] if self._seat in waiting else waiting

    def _offers(self, state: State, move: Cue) -> bool:
        seat, phase = move.seat, state.current_phase
        if seat is not None and move.action in Interruption(phase, seat).listed:
            return True
        return any(_alike(state, each, verb_of(move)) for each in self._actors(state, move))

    def _next_secret(self, state: State) -> tuple[int, Action] | None:
        """A seat that must act before the player, has only one verb, and can use it unseen."""
        secret = None if self._seat in state.waiting_for else next_secret(state.current_phase)
        return secret and (secret[0].turn, secret[1])

    def _pass_secrets(self, until: Cue | None) -> None:
        """Let other seats take their hidden actions, until the player may act or a move is due."""
        while secret := self._next_secret(state := self._fitter.state):
            if until and self._offers(state, until):
                return
            seat, action = secret
            self._take(Cue(action.verb, seat if len(state.waiting_for) > 1 else None), seat)

    def _go_to_own_turn(self) -> None:
        """Pass all the hidden actions, unless the cards seen lack what those would show."""
        known = list(self._cues), list(self._seen), list(self._sighted), list(self._undealt)
        try:
            self._pass_secrets(until=None)
        except IllegalActionError:
            self._cues, self._seen, self._sighted, self._undealt = known
            self._fitter = self._fitted()

    def _may_be_own(self, move: Cue) -> bool:
        """Where the others pass cards first and unseen, one that is spelled out is the player's."""
        state = self._fitter.state
        if isinstance(move.action, str) or move.seat is not None:
            return False
        while secret := self._next_secret(state):
            state = state.apply(secret[1], seat=secret[0])
        return bool(_alike(state, self._seat, verb_of(move)))

    def _take(self, cue: Cue, actor: int) -> None:
        before = self._fitter.state
        if isinstance(cue.action, str):
            cue = _kept_unseen(before, actor, cue)
        try:
            after = self._fitter.take(cue)
        except IllegalActionError as refusal:
            if isinstance(cue.action, str) and refusal.code != "not_your_turn":
                raise _not_unseen(actor, cue.action) from None
            script = [*self._cues, cue]
            raise why_refused(refusal, before, self._seat, actor, script, self._places()) from None
        if isinstance(cue.action, str) and not _was_hidden(after):
            raise _not_unseen(actor, cue.action)
        self._cues.append(cue)
        self._take_in_sights()

    def _take_in_sights(self) -> None:
        """Take the next cards seen for each new sight. None are needed if it can be no other."""
        while len(shown := self._cards_shown(self._fitter.state)) > (number := len(self._sighted)):
            cards, given = shown[number], self._seen[: len(shown[number])]
            at = slice(number, number + 1)
            is_sure = all(self._cards_shown(state)[at] == [cards] for state in self._witnesses())
            if not is_sure or sorted(given) == sorted(cards):
                del self._seen[: len(cards)]
            if is_sure:
                self._sighted.append(cards)
            else:
                self._settle_sight(given)

    def _settle_sight(self, given: Sequence[Card]) -> None:
        """Fit the deal again, so that the next sight is of these cards."""
        state = self._fitter.state
        view = state.view(self._seat)
        index, sight = list(sights(view).items())[len(self._sighted)]
        count, earlier = len(cards_in_sight(sight)), view.seen[:index]
        if len(given) < count:
            only = f", not just {len(given)}" if given else ""
            sentence = f"The cards seen must include {in_words(sight)}{only}."
            raise invalid_deal("lacking_sight", sentence, count=count)
        cards, seat = CardSet(given), hand_after(sight)
        self._sighted.append(cards)
        if isinstance(sight, Moved) and sight.source == _UNDEALT:
            drawn = sum(e.count for e in earlier if isinstance(e, Moved) and e.source == _UNDEALT)
            self._undealt += [view.rules.pack] * (drawn - len(self._undealt))
            self._undealt += [CardSet([card]) for card in given]
        elif seat is not None and self._cues:
            last = self._cues.pop()
            held = last.shows.get(seat, CardSet()) | cards
            if seat == self._seat:
                # A card that the player has already would have to be its second copy.
                held += (view.hand - cards_in_sight(sight)) & cards
            self._cues.append(attrs.evolve(last, shows={**last.shows, seat: held}))
        elif seat is not None:
            self._hands.setdefault(seat, given)
        try:
            self._fitter = self._fitted()
            next(self._states(so_far=True))
        except (IllegalActionError, StopIteration):
            hand = view.hand - cards_in_sight(sight)
            cause = why_not_held(
                attrs.evolve(view, hand=hand, seen=earlier), holder_of(sight), cards
            )
            sentence = f"{' '.join(map(str, given))} cannot be {in_words(sight)}. {cause or ''}"
            raise invalid_deal("impossible_sight", sentence.strip(), cards=cards) from None


def too_open() -> IllegalActionError:
    """The refusal of what was given, where several views fit it."""
    sentence = (
        "What you have seen rests on something that is not given. "
        "Say which seat took each action, and name any hidden action that has come to light."
    )
    return invalid_deal("too_open", sentence)


def _alike(state: State, seat: int, verb: str) -> list[Action]:
    return [action for action in legal_for(state.current_phase, seat) if action.verb == verb]


def _was_hidden(state: State) -> bool:
    return any(isinstance(e, Acted) and e.action is None for e in state.events_for(None))


def _kept_unseen(state: State, seat: int, cue: Cue) -> Cue:
    """The cue of a bare verb, held to the cards that may go face down."""
    verb = verb_of(cue)
    own = seats_phase(state.current_phase, seat, verb)
    action = None if own is None else unseen(own, verb)
    if own is None or action is None:
        if _alike(state, seat, verb):
            raise _not_unseen(seat, verb)
        return cue
    return attrs.evolve(cue, cards=face_down_cards(own, action), guess=action)


def _not_unseen(seat: int, verb: str) -> IllegalActionError:
    sentence = "Seat {seat} cannot '{verb}' unseen here, so give the action in full."
    return Refusal("not_allowed", sentence, seat=seat, verb=verb).error()
