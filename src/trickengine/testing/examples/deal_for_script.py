"""Finding a deal under which a script of actions is legal.

The actions are applied one by one. Each that takes a card from a hand confines that card to the
positions of the deal from which the seat got its cards; each that fails to follow suit, or to
meet another duty, keeps cards out of them. When an action is refused, the deal is rearranged to
meet all that is known so far. What else a game reads from the deal, such as the suit that is
turned up or the seat that holds the opening lead, is settled by trying other shuffles.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from itertools import takewhile
from types import EllipsisType

from trickengine.cards import CardSet
from trickengine.cards.cardset import mask_of
from trickengine.engine import Action, Deal, End, Moved, Pile, Play, Rules, ShowedVoid, State
from trickengine.engine.errors import IllegalActionError, NotationError, TrickEngineError, quote
from trickengine.engine.hand.phase import TrickPhase, table_of
from trickengine.engine.match.state import phase_of
from trickengine.engine.values.actions import PASS, cards_named
from trickengine.engine.values.notation import vocabulary
from trickengine.engine.values.rulings import Claim, Misdeal, Ruling
from trickengine.testing.examples.card_origins import DoubleOrigins, Origins
from trickengine.testing.generators.deal_layout import Layout, in_order
from trickengine.testing.generators.random_play import MOST_ACTIONS, Player
from trickengine.testing.generators.replays import Entry, actions_for, after, card_owner
from trickengine.testing.generators.wildcards import Cards, is_pattern, matches, parsed

Line = Action | str | EllipsisType
Step = Line | tuple[int | None, Action | str]
"""An action, a pattern or ``...``. A pair also names the seat that acts."""

_MOST_SHUFFLES = 200


class Aim:
    """A request: a start, part of the next deal, and a script of actions, patterns and ``...``."""

    def __init__(
        self,
        start: State,
        script: Sequence[Step],
        hands: Mapping[int, Cards] | None = None,
        lacks: Mapping[int, Cards] | None = None,
        undealt: Cards | None = None,
    ) -> None:
        self.start = start
        entries = [s if isinstance(s, tuple) and len(s) == 2 else (None, s) for s in script]
        self.seats = [seat for seat, _ in entries]
        self.script = [_read(start.rules, line) for _, line in entries]
        self.layout = Layout(start.rules, start.hands_scored).ask(hands, lacks, undealt)
        first = next((line for line in self.script if not isinstance(line, Ruling)), None)
        if isinstance(first, Deal) and (hands or lacks or undealt):
            raise TrickEngineError("Give either a whole deal, or hands, lacks and undealt.")

    def states(self, player: Player) -> Iterator[tuple[State, Player]]:
        """States that meet the request, each with its player. Raises if there is not even one."""
        failures: list[_Attempt] = []
        for number in range(_MOST_SHUFFLES):
            attempt = _Attempt(self, player, reshuffle=number > 0)
            if attempt.run():
                yield attempt.state, player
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

    def __init__(self, aim: Aim, player: Player, *, reshuffle: bool) -> None:
        self._aim = aim
        self._player = player
        self._reshuffle = reshuffle
        self._hand: RedealtHand | None = None
        self._refusal = IllegalActionError("", "")
        self._is_dealt = False
        self.state = aim.start
        self.position = 0
        self.had_freedom = False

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
        step = self._aim.script[self.position]
        what = f"Action {self.position + 1}, {'...' if step is ... else quote(str(step))},"
        verdict = "is refused under every deal tried" if self.had_freedom else "is refused"
        seat = "" if self.state.turn is None else f" (seat {self.state.turn}'s turn)"
        return IllegalActionError(self._refusal.code, f"{what} {verdict}{seat}: {self._refusal}")

    def _take(self, step: Line, seat: int | None, later: Sequence[Line]) -> None:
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

    def _needs_cards(self, step: Line) -> bool:
        """Whether a step that comes between hands belongs to the next one."""
        if isinstance(step, Ruling):
            return isinstance(step, Claim | Misdeal)
        return step is not ... or not self._is_dealt

    def _deal(self) -> None:
        state, rng = self.state, self._player.rng
        layout = Layout(state.rules, state.hands_scored)
        if not self._is_dealt:
            layout.allowed = list(self._aim.layout.allowed)
        order = in_order(state.legal_actions()[0])
        if self._reshuffle:
            rng.shuffle(order)
        layout.shuffle(order, rng)
        self._hand = RedealtHand(state, layout, self._player)
        self.state = self._hand.state
        self.had_freedom = self._is_dealt = True

    def _apply(self, action: Action, seat: int | None = None) -> None:
        if self._hand is None:
            self.state = self.state.apply(action, **_from(seat))
        else:
            self.state = self._hand.apply(action, seat)

    def _go_on(self, later: Sequence[Line]) -> None:
        """Take any actions until the verb of the next step is on offer."""
        for _ in range(MOST_ACTIONS):
            if isinstance(later[0], Ruling) and not _is_untimely(self.state, later[0]):
                return
            if self.state.turn is None:
                if isinstance(later[0], Deal | End):
                    return
                break
            legal = self.state.legal_actions()
            if any(_has_verb(later[0], action.verb) for action in legal):
                return
            if self._could_outbid(legal):
                self._apply(PASS)
            else:
                self._apply_any("*", None, later)
        raise IllegalActionError("wrong_phase", f"The hand never offers {quote(str(later[0]))}.")

    def _could_outbid(self, legal: Sequence[Action]) -> bool:
        """Whether a seat may pass, or else top the bid that the script named before ``...``."""
        named = self._aim.script[self.position - 1] if self.position else ...
        if named is ... or PASS not in legal or _has_verb(named, PASS.verb):
            return False
        return any(_has_verb(named, action.verb) for action in legal)

    def _apply_any(self, pattern: str, seat: int | None, later: Sequence[Line]) -> None:
        """Apply an action that fits, sparing the cards that later steps need."""
        self.had_freedom = True
        state = self.state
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
            spare = self._hand.could_take(pattern, actor, needed)
        if not spare and not fitting:
            legal = actions_for(state, actor)
            choices = ", ".join(map(str, legal[:12])) + ", ..." * (len(legal) > 12)
            raise IllegalActionError("not_allowed", f"It fits none of: {choices or 'nothing'}.")
        if seat is None and len(state.waiting_for) > 1:
            seat = actor
        self._apply(self._player.choose(spare or fitting), seat)


class RedealtHand:
    """A hand whose deal is rearranged as its actions demand."""

    def __init__(self, before: State, layout: Layout, player: Player) -> None:
        self._before = before
        self._layout = layout
        self._rng = player.rng
        self._history: list[Entry] = []
        is_double = len(set(layout.cards)) < len(layout.cards)
        kind = DoubleOrigins if is_double else Origins
        self._origins = kind(layout, before.rules.players, player.rng)
        self.state = before.apply(layout.deal())
        self._note_origins()

    def apply(self, action: Action, seat: int | None) -> State:
        """The state after an action, with the cards moved to wherever it needs them."""
        if seat is None and len(self.state.waiting_for) > 1 and (named := cards_named(action)):
            # Whoever the shuffle gave the cards to would make an example depend on its seed.
            able = (s for s in self.state.waiting_for if named <= self._within_reach(s))
            seat = next(able, None)
        while (refusal := self.state.why_not(action, **_from(seat))) is not None:
            if not self._make_way(action, seat):
                raise self._explained(action, seat, refusal)
        before = self.state
        self.state = before.apply(action, **_from(seat))
        assert self.state.last_action is not None
        actor, _ = self.state.last_action
        if actor is not None:
            owner = card_owner(before, actor)
            self._origins.parted_with(owner, _used(action, owner, self.state) & before.hand(owner))
            self._origins.must_lack(owner, _in_the_way(before, action))
        self._history.append((actor, action))
        self._note_origins()
        return self.state

    def could_take(self, pattern: str, seat: int, needed: CardSet) -> list[Action]:
        """The actions that fit, with cards that the seat could be dealt in place of its own."""
        owner, words = card_owner(self.state, seat), vocabulary(type(self.state.rules))
        cards = self._origins.within_reach(owner) - needed - self.state.hand(owner)
        legal = actions_for(self.state, seat)
        verbs = dict.fromkeys(action.verb for action in legal if len(cards_named(action)) == 1)
        texts = [f"{verb} {card}" for verb in verbs for card in cards]
        actions = [parsed(words, text) for text in texts if matches(text, pattern)]
        return [action for action in actions if action is not None]

    def _within_reach(self, seat: int) -> CardSet:
        return self.state.hand(seat) | self._origins.within_reach(seat)

    def _owner(self, seat: int | None) -> int | None:
        """Whose cards an action of this seat uses, if it may act. By default it is the turn's."""
        actor = self.state.turn if seat is None else seat
        if actor is None or actor not in self.state.waiting_for:
            return None
        return card_owner(self.state, actor)

    def _make_way(self, action: Action, seat: int | None) -> bool:
        """Rearrange the deal for a refused action, if that changes anything."""
        owner, named = self._owner(seat), cards_named(action)
        if owner is None:
            return False
        # First the cards, then the duties: the last refusal then names the rule that is at stake.
        self._origins.must_hold(owner, named)
        if named <= self.state.hand(owner):
            self._origins.must_lack(owner, _in_the_way(self.state, action))
        try:
            if not self._layout.settle(self._rng):
                return False
            self.state = after(self._before.apply(self._layout.deal()), self._history)
        except IllegalActionError:
            return False
        return True

    def _note_origins(self) -> None:
        table, layout = table_of(phase_of(self.state)), self._layout
        self._origins.note(table)
        # A turned card keeps its suit, as all that has been played may rest on it.
        for position in range(
            layout.hand(table.players).start, len(layout.cards) - len(table.undealt)
        ):
            if (card := layout.cards[position]) in table.turned:
                alike = CardSet(card) if card.suit is None else table.rules.pack.of_suit(card.suit)
                layout.forbid([position], ~mask_of(alike))

    def _explained(
        self, action: Action, seat: int | None, refusal: TrickEngineError
    ) -> TrickEngineError:
        """Add to the game's sentence where a missing card is."""
        if not isinstance(refusal, IllegalActionError) or refusal.code != "card_not_held":
            return refusal
        owner = self._owner(seat)
        assert owner is not None
        card = next(iter(cards_named(action) - self.state.hand(owner)), None)
        if card is None:
            return refusal
        if card in self._origins.moved:
            cause = f"An earlier action used {card}."
        elif card in self._layout.cards:
            place = self._layout.place_of(self._layout.cards.index(card))
            cause = f"{card} is in {place}, and the rest of the request keeps it from this seat."
        else:
            cause = f"The pack of this game has no {card}."
        return IllegalActionError(refusal.code, f"{refusal} {cause}")


def _fitting(state: State, seat: int | None, pattern: str) -> list[Action]:
    return [each for each in actions_for(state, seat) if pattern == "*" or matches(each, pattern)]


def _from(seat: int | None) -> dict[str, int]:
    return {} if seat is None else {"seat": seat}


def _used(action: Action, owner: int, after: State) -> CardSet:
    """The cards that an action named, and took from a hand."""
    if isinstance(action, Play) or not cards_named(action):
        return cards_named(action)
    moves = [e for e in after.events if isinstance(e, Moved) and e.source == Pile("hand", owner)]
    return cards_named(action) & [card for e in moves for card in e.cards or ()]


def _in_the_way(state: State, action: Action) -> CardSet:
    """The cards that would forbid this action, if the seat to act held any."""
    if all(action.verb != legal.verb for legal in state.legal_actions()):
        return CardSet()
    phase = phase_of(state)
    is_play = isinstance(action, Play)
    shown = phase.proof_of(action) if is_play and isinstance(phase, TrickPhase) else None
    return shown.cards if isinstance(shown, ShowedVoid) else CardSet()


def _is_untimely(state: State, ruling: Ruling) -> bool:
    refusal = state.why_not(ruling)
    return isinstance(refusal, IllegalActionError) and refusal.code == "wrong_phase"


def _has_verb(step: Line, verb: str) -> bool:
    if isinstance(step, str):
        return matches(verb.split()[0], step.split()[0])
    return step is ... or step.verb == verb


def _read(rules: Rules, step: Line) -> Line:
    if step is ... or isinstance(step, Ruling):
        return step
    if not is_pattern(step):
        action: Action = rules.parse_action(step)  # type: ignore[arg-type]
        return action
    verbs = [v for v, kind in vocabulary(type(rules)).verbs.items() if kind not in (Deal, End)]
    if not any(_has_verb(step, verb) for verb in verbs):
        raise NotationError(f"{quote(step)} fits none of a seat's actions: {', '.join(verbs)}.")
    return step
