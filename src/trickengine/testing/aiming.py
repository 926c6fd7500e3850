"""Working out a deal from the actions that are to follow it.

The actions are applied one by one. Each that takes a card from a hand confines that card to the
positions of the deal from which the seat got its cards; each that fails to follow suit, or to
meet another duty, keeps cards out of them. When an action is refused, the deal is rearranged to
meet all that is known so far. What else a game reads from the deal, such as the suit that is
turned up or the seat that holds the opening lead, is settled by trying other shuffles.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from types import EllipsisType

from trickengine.cards import CardSet
from trickengine.cards.cardset import mask_of
from trickengine.engine import Action, Deal, End, Play, Rules, ShowedVoid, State
from trickengine.engine.errors import IllegalActionError, NotationError, TrickEngineError, quote
from trickengine.engine.hand.phase import TrickPhase, table_of
from trickengine.engine.match.state import phase_of
from trickengine.engine.values.actions import PASS, cards_named
from trickengine.engine.values.notation import vocabulary
from trickengine.testing.layouts import Layout, in_order
from trickengine.testing.patterns import Cards, is_pattern, matches, parsed
from trickengine.testing.players import MOST_ACTIONS, Player
from trickengine.testing.replays import after

Step = Action | str | EllipsisType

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
        self.script = [_read(start.rules, step) for step in script]
        self.layout = Layout(start.rules, start.hands_scored).ask(hands, lacks, undealt)
        is_dealt = bool(self.script) and isinstance(self.script[0], Deal)
        if is_dealt and (hands or lacks or undealt):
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


class _Attempt:
    """One go at a script, from one shuffle."""

    def __init__(self, aim: Aim, player: Player, *, reshuffle: bool) -> None:
        self._aim = aim
        self._player = player
        self._reshuffle = reshuffle
        self._hand: _Hand | None = None
        self._refusal = IllegalActionError("", "")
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
                self._take(step, script[position + 1 :])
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

    def _take(self, step: Step, later: Sequence[Step]) -> None:
        if isinstance(step, Deal | End):
            self.state, self._hand = self.state.apply(step), None
            return
        if self.state.phase == "dealing" and (step is not ... or not self.state.step):
            self._deal()
        if isinstance(step, Action):
            self._apply(step)
        elif isinstance(step, str):
            self._apply(self._choose(step, later))
        elif later:
            self._go_on(later)

    def _deal(self) -> None:
        state, rng = self.state, self._player.rng
        layout = Layout(state.rules, state.hands_scored)
        if not state.step:
            layout.allowed = list(self._aim.layout.allowed)
        order = in_order(state.legal_actions()[0])
        if self._reshuffle:
            rng.shuffle(order)
        layout.shuffle(order, rng)
        self._hand = _Hand(state, layout, self._player)
        self.state = self._hand.state
        self.had_freedom = True

    def _apply(self, action: Action) -> None:
        self.state = self.state.apply(action) if self._hand is None else self._hand.apply(action)

    def _go_on(self, later: Sequence[Step]) -> None:
        """Take any actions until the verb of the next step is on offer."""
        for _ in range(MOST_ACTIONS):
            if self.state.turn is None:
                if isinstance(later[0], Deal | End):
                    return
                break
            legal = self.state.legal_actions()
            if any(_has_verb(later[0], action.verb) for action in legal):
                return
            self._apply(PASS if self._could_outbid(legal) else self._choose("*", later))
        raise IllegalActionError("wrong_phase", f"The hand never offers {quote(str(later[0]))}.")

    def _could_outbid(self, legal: Sequence[Action]) -> bool:
        """Whether a seat may pass, or else top the bid that the script named before ``...``."""
        named = self._aim.script[self.position - 1] if self.position else ...
        if named is ... or PASS not in legal or _has_verb(named, PASS.verb):
            return False
        return any(_has_verb(named, action.verb) for action in legal)

    def _choose(self, pattern: str, later: Sequence[Step]) -> Action:
        """An action that fits, sparing the cards that later steps need."""
        self.had_freedom = True
        legal = self.state.legal_actions()
        named = [cards_named(step) for step in later if isinstance(step, Action)]
        needed = CardSet([card for cards in named for card in cards])
        fitting = [action for action in legal if pattern == "*" or matches(action, pattern)]
        spare = [action for action in fitting if needed.isdisjoint(cards_named(action))]
        if not spare and self._hand is not None:
            spare = self._hand.could_take(pattern, needed)
        if not spare and not fitting:
            choices = ", ".join(map(str, legal[:12])) + ", ..." * (len(legal) > 12)
            raise IllegalActionError("not_allowed", f"It fits none of: {choices or 'nothing'}.")
        return self._player.choose(spare or fitting)


class _Hand:
    """A hand whose deal is rearranged as its actions demand."""

    def __init__(self, before: State, layout: Layout, player: Player) -> None:
        self._before = before
        self._layout = layout
        self._rng = player.rng
        self._actions: list[Action] = []
        # The cards that actions have moved: where those lie no longer depends on the deal.
        self._moved = CardSet()
        # For each seat, the positions of the deal from which it has had cards.
        self._sources: list[set[int]] = [set() for _ in range(before.rules.players)]
        self.state = before.apply(layout.deal())
        self._note_sources()

    def apply(self, action: Action) -> State:
        """The state after an action, with the cards moved to wherever it needs them."""
        while (refusal := self.state.why_not(action)) is not None:
            if not self._make_way(action):
                raise self._explained(action, refusal)
        seat, before = self.state.turn, self.state
        assert seat is not None
        self.state = before.apply(action)
        parted = (cards_named(action) & before.hand(seat)) - self.state.hand(seat)
        self._must_hold(seat, parted)
        self._must_lack(seat, _in_the_way(before, action))
        self._moved |= parted
        self._actions.append(action)
        self._note_sources()
        return self.state

    def could_take(self, pattern: str, needed: CardSet) -> list[Action]:
        """The actions that fit, with cards that the seat could be dealt in place of its own."""
        seat, words = self.state.turn, vocabulary(type(self.state.rules))
        if seat is None:
            return []
        within_reach = 0
        for position in self._sources[seat]:
            within_reach |= self._layout.allowed[position]
        cards = CardSet(None, within_reach) - self._moved - needed - self.state.hand(seat)
        legal = self.state.legal_actions()
        verbs = dict.fromkeys(action.verb for action in legal if len(cards_named(action)) == 1)
        texts = [f"{verb} {card}" for verb in verbs for card in cards]
        actions = [parsed(words, text) for text in texts if matches(text, pattern)]
        return [action for action in actions if action is not None]

    def _make_way(self, action: Action) -> bool:
        """Rearrange the deal for a refused action, if that changes anything."""
        seat, named = self.state.turn, cards_named(action)
        if seat is None:
            return False
        # First the cards, then the duties: the last refusal then names the rule that is at stake.
        self._must_hold(seat, named)
        if named <= self.state.hand(seat):
            self._must_lack(seat, _in_the_way(self.state, action))
        try:
            if not self._layout.settle(self._rng):
                return False
            self.state = after(self._before, [self._layout.deal(), *self._actions])
        except IllegalActionError:
            return False
        return True

    def _must_hold(self, seat: int, cards: CardSet) -> None:
        elsewhere = set(range(len(self._layout.cards))) - self._sources[seat]
        self._layout.forbid(elsewhere, mask_of(cards - self._moved))

    def _must_lack(self, seat: int, cards: CardSet) -> None:
        self._layout.forbid(self._sources[seat], mask_of(cards - self._moved))

    def _note_sources(self) -> None:
        table = table_of(phase_of(self.state))
        positions = {card: position for position, card in enumerate(self._layout.cards)}
        for seat, sources in enumerate(self._sources):
            sources.update(positions[card] for card in table.hand(seat) - self._moved)
        # A turned card keeps its suit, as all that has been played may rest on it.
        for card in table.turned:
            alike = CardSet(card) if card.suit is None else table.rules.pack.of_suit(card.suit)
            self._layout.forbid([positions[card]], ~mask_of(alike))

    def _explained(self, action: Action, refusal: TrickEngineError) -> TrickEngineError:
        """Add to the game's sentence where a missing card is."""
        if not isinstance(refusal, IllegalActionError) or refusal.code != "card_not_held":
            return refusal
        assert self.state.turn is not None
        card = next(iter(cards_named(action) - self.state.hand(self.state.turn)), None)
        if card is None:
            return refusal
        if card in self._moved:
            cause = f"An earlier action used {card}."
        elif card in self._layout.cards:
            place = self._layout.place_of(self._layout.cards.index(card))
            cause = f"{card} is in {place}, and the rest of the request keeps it from this seat."
        else:
            cause = f"The pack of this game has no {card}."
        return IllegalActionError(refusal.code, f"{refusal} {cause}")


def _in_the_way(state: State, action: Action) -> CardSet:
    """The cards that would forbid this action, if the seat to act held any."""
    if all(action.verb != legal.verb for legal in state.legal_actions()):
        return CardSet()
    phase = phase_of(state)
    is_play = isinstance(action, Play)
    shown = phase.proof_of(action) if is_play and isinstance(phase, TrickPhase) else None
    return shown.cards if isinstance(shown, ShowedVoid) else CardSet()


def _has_verb(step: Step, verb: str) -> bool:
    if isinstance(step, str):
        return matches(verb.split()[0], step.split()[0])
    return step is ... or step.verb == verb


def _read(rules: Rules, step: Step) -> Step:
    if step is ...:
        return step
    if not is_pattern(step):
        action: Action = rules.parse_action(step)  # type: ignore[arg-type]
        return action
    verbs = [v for v, kind in vocabulary(type(rules)).verbs.items() if kind not in (Deal, End)]
    if not any(_has_verb(step, verb) for verb in verbs):
        raise NotationError(f"{quote(step)} fits none of a seat's actions: {', '.join(verbs)}.")
    return step
