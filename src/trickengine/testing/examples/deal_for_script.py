"""Playing a test's script, of actions, patterns and ``...``, on a deal that is fitted to it.

The fitter moves the cards to where the actions need them. What is chosen here is the action for
each pattern, and if that leads nowhere the script is tried again from another shuffle.
"""

from __future__ import annotations

import copy
from collections.abc import Iterator, Mapping, Sequence
from itertools import takewhile
from types import EllipsisType

from trickengine.cards import CardSet
from trickengine.engine import (
    Action,
    Deal,
    Discard,
    End,
    Give,
    Play,
    Rules,
    State,
)
from trickengine.engine.errors import IllegalActionError, NotationError, TrickEngineError, quote
from trickengine.engine.values.actions import PASS, cards_named
from trickengine.engine.values.notation import vocabulary
from trickengine.engine.values.rulings import Claim, Misdeal, Ruling
from trickengine.fitting import Cue, Fitter, MisfitError, TooOpenError, fit
from trickengine.fitting.demands import in_order
from trickengine.testing.examples.open_cards import with_guesses_marked
from trickengine.testing.generators.deal_layout import DealRequest
from trickengine.testing.generators.random_play import MOST_ACTIONS, Player
from trickengine.testing.generators.replays import (
    actions_for,
    all_on_offer,
    card_owner,
    interruptions,
)
from trickengine.testing.generators.wildcards import (
    Cards,
    cards_fitting,
    is_pattern,
    matches,
    parsed,
)

ScriptLine = Action | str | EllipsisType
ScriptEntry = ScriptLine | tuple[int | None, Action | str]
"""An action, a pattern or ``...``. A pair also names the seat that acts."""

_MOST_SHUFFLES = 200
# Later tries keep what their shuffle turned up, as rethinking that costs a try for every card.
_THOROUGH_SHUFFLES = 2


class Aim:
    """A request: a start, part of the next deal, and a script of actions, patterns and ``...``."""

    def __init__(
        self,
        start: State,
        script: Sequence[ScriptEntry],
        hands: Mapping[int, Cards] | None = None,
        lacks: Mapping[int, Cards] | None = None,
        undealt: Cards | None = None,
    ) -> None:
        self.start = start
        entries = [s if isinstance(s, tuple) and len(s) == 2 else (None, s) for s in script]
        self.seats = [seat for seat, _ in entries]
        self.script = [_read(start.rules, line) for _, line in entries]
        self.layout = DealRequest(start.rules, start.sizes_to_deal).ask(hands, lacks, undealt)
        first = next((line for line in self.script if not isinstance(line, Ruling)), None)
        if isinstance(first, Deal) and (hands or lacks or undealt):
            raise TrickEngineError("Give either a whole deal, or hands, lacks and undealt.")

    def states(self, player: Player) -> Iterator[tuple[State, Player]]:
        """States that meet the request, each with its player. Raises if there is not even one."""
        return ((attempt.state, attempt.player) for attempt in self._successes(player))

    def followed_by(self, seat: int, action: Action) -> Aim:
        """The same request, with one more action at the end of its script."""
        longer = copy.copy(self)
        longer.seats, longer.script = [*self.seats, seat], [*self.script, action]
        return longer

    def example(self, player: Player) -> State:
        """The first of those states, in which the cards that wildcards leave open are assumed."""
        attempt = next(self._successes(player, is_example=True))
        return with_guesses_marked(attempt.state, attempt.guesses, attempt.places)

    def _successes(self, player: Player, *, is_example: bool = False) -> Iterator[_Attempt]:
        failures: list[_Attempt] = []
        for number in range(_MOST_SHUFFLES):
            attempt = _Attempt(self, player, number, is_example=is_example)
            if attempt.run():
                yield attempt
            else:
                failures.append(attempt)
                if not attempt.had_freedom:
                    raise attempt.error()
            player = Player(player.rng.random())
        if len(failures) == _MOST_SHUFFLES:
            raise max(failures, key=lambda attempt: attempt.position).error()

    def steps_in(self, state: State) -> list[int] | None:
        """The steps of a game that the script names, its deals too; ``None`` if it does not fit."""
        steps: list[int] = []
        history = enumerate(state.history, 1)
        for position, line in enumerate(self.script):
            if line is ...:
                continue
            may_skip = position > 0 and self.script[position - 1] is ...
            for step, (seat, action) in history:
                if isinstance(action, Deal) and not isinstance(line, Deal):
                    steps.append(step)
                elif not may_skip or _has_verb(line, action.verb):
                    fits = matches(action, line) if isinstance(line, str) else action == line
                    if not fits or self.seats[position] not in (None, seat):
                        return None
                    steps.append(step)
                    break
            else:
                return None
        return steps or [1]


class _Attempt:
    """One go at a script, from one shuffle."""

    def __init__(self, aim: Aim, player: Player, number: int, *, is_example: bool) -> None:
        self._aim = aim
        self._is_example = is_example
        self.player = player
        self._number = number
        self._hand: Fitter | None = None
        # The state before the latest deal, what that deal must meet, and the position of each cue.
        self._before, self._layout = aim.start, aim.layout
        self._positions: list[int] = []
        self._refusal = IllegalActionError("", "")
        self._is_dealt = False
        self.state = aim.start
        self.position = 0
        self.had_freedom = False
        # By step: the pattern that chose an action's cards, and what was asked of a deal.
        self.guesses: dict[int, str] = {}
        self.places: dict[int, Sequence[int]] = {}

    def run(self) -> bool:
        """Whether the whole script could be applied."""
        script = self._aim.script
        if not script:
            self._deal()
        try:
            for position, step in enumerate(script):
                self.position = position
                self._take(step, self._aim.seats[position], script[position + 1 :])
        except IllegalActionError as refusal:
            self._refusal = refusal
            return False
        return True

    def error(self) -> IllegalActionError:
        """Why it failed, under the code of the rule that stood in the way."""
        position, state, refusal = self.position, self.state, self._refusal
        verdict = "is refused under every deal tried" if self.had_freedom else "is refused"
        misfit = self._misfit()
        if misfit and isinstance(self._aim.script[self._positions[misfit.position]], Action):
            position, state, refusal = self._positions[misfit.position], misfit.state, misfit
            if misfit.is_revoke and misfit.code == "must_follow_suit":
                verdict = "is a revoke"
        step = self._aim.script[position]
        what = f"Action {position + 1}, {'...' if step is ... else quote(str(step))},"
        seat = "" if state.turn is None else f" (seat {state.turn}'s turn)"
        sentence = f"{what} {verdict}{seat}: {refusal}{self._cause(refusal, state)}"
        return IllegalActionError(refusal.code, sentence)

    def _misfit(self) -> MisfitError | None:
        """The first action at fault, which for a revoke comes before the one that was refused."""
        try:
            if self._hand is not None:
                fit(self._before, self._hand.cues, places=self._layout.allowed)
        except MisfitError as misfit:
            return misfit
        except TooOpenError:
            pass
        return None

    def _cause(self, refusal: IllegalActionError, state: State) -> str:
        """Why a seat cannot be dealt a card. It says where that lies only if the request does."""
        cards = refusal.details.get("cards")
        if self._hand is None or refusal.code != "card_not_held" or not isinstance(cards, CardSet):
            return ""
        card, layout = min(cards), self._layout
        used = [cards_named(action) for _, action in state.history[self._before.step + 1 :]]
        if card not in state.rules.pack:
            return f" The pack of this game has no {card}."
        if any(card in each for each in used):
            return f" An earlier action used {card}."
        if card.bit in layout.allowed:
            return f" {card} is in {layout.place_of(layout.allowed.index(card.bit))}."
        return f" The rest of the request keeps {card} from this seat."

    def _take(self, step: ScriptLine, seat: int | None, later: Sequence[ScriptLine]) -> None:
        if isinstance(step, Deal | End):
            self.state, self._hand = self.state.apply(step, **_from(seat)), None
            self._is_dealt = True
            return
        if self.state.phase == "dealing" and self._needs_cards(step):
            self._deal()
        if isinstance(step, Action):
            self._apply(step, seat)
        elif isinstance(step, str):
            self._apply_any(step, seat, later)
        elif later:
            self._go_on(later)

    def _needs_cards(self, step: ScriptLine) -> bool:
        """Whether a step that comes between hands belongs to the next one."""
        if isinstance(step, Ruling):
            return isinstance(step, Claim | Misdeal)
        return step is not ... or not self._is_dealt

    def _deal(self) -> None:
        state, rng = self.state, self.player.rng
        layout = DealRequest(state.rules, state.sizes_to_deal)
        if not self._is_dealt:
            layout.allowed = list(self._aim.layout.allowed)
        order = in_order(state.legal_actions()[0])
        if self._number:
            rng.shuffle(order)
        layout.shuffle(order, rng)
        self._before, self._layout, self._positions = state, layout, []
        self._hand = Fitter(state, layout.allowed, layout.cards, rng)
        self.state = self._hand.state
        self.places[self.state.step] = layout.allowed
        self.had_freedom = self._is_dealt = True

    def _apply(self, action: Action, seat: int | None = None, pattern: str | None = None) -> None:
        if self._hand is None or self.state.turn is None or isinstance(action, Ruling):
            # A ruling ends the hand, and so the deal stays as it is.
            self._hand = None
            self.state = self.state.apply(action, **_from(seat))
            return
        cue = Cue(action, seat)
        if pattern is not None and isinstance(action, Discard | Give):
            # The card stays open, for a later action may need it.
            cards = cards_fitting(self.state.rules.pack, action.verb, pattern)
            cue = Cue(action.verb, seat, (cards,), guess=action)
        self._positions.append(self.position)
        try:
            self.state = self._hand.take(cue, rethink=self._number < _THOROUGH_SHUFFLES)
        except TooOpenError as error:
            raise IllegalActionError("invalid_deal", str(error)) from None

    def _go_on(self, later: Sequence[ScriptLine]) -> None:
        """Take any actions until the verb of the next step is on offer."""
        for _ in range(MOST_ACTIONS):
            if isinstance(later[0], Ruling) and not _is_untimely(self.state, later[0]):
                return
            if self.state.turn is None:
                if isinstance(later[0], Deal | End):
                    return
                break
            legal = self.state.legal_actions()
            if any(_has_verb(later[0], action.verb) for action in all_on_offer(self.state)):
                return
            if self._could_outbid(legal):
                self._apply(PASS, self.state.turn)
            else:
                self._apply_any("*", None, later)
        raise IllegalActionError("wrong_phase", f"The hand never offers {quote(str(later[0]))}.")

    def _could_outbid(self, legal: Sequence[Action]) -> bool:
        """Whether a seat may pass, or else top the bid that the script named before ``...``."""
        named = self._aim.script[self.position - 1] if self.position else ...
        if named is ... or PASS not in legal or _has_verb(named, PASS.verb):
            return False
        return any(_has_verb(named, action.verb) for action in legal)

    def _apply_any(self, pattern: str, seat: int | None, later: Sequence[ScriptLine]) -> None:
        """Apply an action that fits, sparing the cards that later steps need."""
        self.had_freedom = True
        state = self.state
        # A bare star stands for a turn, or else it could never be told how many are taken.
        optional = [
            (each, action)
            for each, action in interruptions(state)
            if pattern != "*" and seat in (None, each) and matches(action, pattern)
        ]
        if optional:
            seat, action = self.player.rng.choice(optional)
            self._apply(action, seat)
            return
        if seat is None or seat not in state.waiting_for:
            able = [each for each in state.waiting_for if _fitting(state, each, pattern)]
            actor = able[0] if able else state.turn
        else:
            actor = seat
        this_hand = takewhile(lambda step: not isinstance(step, Deal), later)
        named = [cards_named(step) for step in this_hand if isinstance(step, Action)]
        needed = CardSet({card for cards in named for card in cards})
        fitting = _fitting(state, actor, pattern)
        spare = [action for action in fitting if needed.isdisjoint(cards_named(action))]
        if not spare and self._hand is not None and actor is not None:
            spare = could_take(self._hand, pattern, actor, needed)
        if not spare and not fitting:
            legal = actions_for(state, actor)
            choices = ", ".join(map(str, legal[:12])) + ", ..." * (len(legal) > 12)
            raise IllegalActionError("not_allowed", f"It fits none of: {choices or 'nothing'}.")
        if seat is None and len(state.waiting_for) > 1:
            seat = actor
        if self._is_example:
            # What a wildcard lays down is assumed, so it spares the cards that the request names.
            unnamed = [each for each in spare if not self._lays_down_a_named_card(each)]
            spare = unnamed or spare
        action = self.player.choose(spare or fitting)
        self._apply(action, seat, pattern)
        # A card that stays in the hand, as one that is called for, says nothing of the deal.
        if actor is not None and _parts_with_cards(self.state, actor):
            self.guesses[self.state.step] = pattern

    def _lays_down_a_named_card(self, action: Action) -> bool:
        named = [card for card in cards_named(action) if card.bit in self._layout.allowed]
        return bool(named) and not isinstance(action, Play)


def could_take(hand: Fitter, pattern: str, seat: int, needed: CardSet) -> list[Action]:
    """The actions that fit, with cards that the seat could be dealt in place of its own."""
    state = hand.state
    owner, words = card_owner(state, seat), vocabulary(type(state.rules))
    cards = hand.may_hold(owner) - needed - state.hand(owner)
    legal = actions_for(state, seat)
    verbs = dict.fromkeys(action.verb for action in legal if len(cards_named(action)) == 1)
    texts = [f"{verb} {card}" for verb in verbs for card in cards]
    actions = [parsed(words, text) for text in texts if matches(text, pattern)]
    return [action for action in actions if action is not None]


def _parts_with_cards(state: State, seat: int) -> bool:
    """Whether the seat's action, which led to this state, took its cards from a hand."""
    before = state.previous
    assert before is not None
    owner = card_owner(before, seat)
    return not cards_named(state.action).isdisjoint(before.hand(owner) - state.hand(owner))


def _fitting(state: State, seat: int | None, pattern: str) -> list[Action]:
    return [each for each in actions_for(state, seat) if pattern == "*" or matches(each, pattern)]


def _from(seat: int | None) -> dict[str, int]:
    return {} if seat is None else {"seat": seat}


def _is_untimely(state: State, ruling: Ruling) -> bool:
    refusal = state.why_not(ruling)
    return isinstance(refusal, IllegalActionError) and refusal.code == "wrong_phase"


def _has_verb(step: ScriptLine, verb: str) -> bool:
    if isinstance(step, str):
        return matches(verb.split()[0], step.split()[0])
    return step is ... or step.verb == verb


def _read(rules: Rules, step: ScriptLine) -> ScriptLine:
    if step is ... or isinstance(step, Ruling):
        return step
    if not is_pattern(step):
        action: Action = rules.parse_action(step)  # type: ignore[arg-type]
        return action
    verbs = [v for v, kind in vocabulary(type(rules)).verbs.items() if kind not in (Deal, End)]
    if not any(_has_verb(step, verb) for verb in verbs):
        raise NotationError(f"{quote(step)} fits none of a seat's actions: {', '.join(verbs)}.")
    return step
