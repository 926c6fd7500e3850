"""The choices that ``play`` offers, and the reading of what a person types."""

import attrs

from trickengine import NotationError, State
from trickengine.engine import Action, Deal
from trickengine.engine.errors import quote
from trickengine.engine.values.actions import cards_named


@attrs.frozen
class Menu:
    """The legal actions of a seat, or of the table, with cards in the order of a sorted hand."""

    state: State
    seat: int | None
    actions: tuple[Action, ...]

    @property
    def is_optional(self) -> bool:
        """Whether the game is not waiting for this seat, which may only act out of turn."""
        return self.seat not in (None, *self.state.waiting_for)

    @property
    def numbered(self) -> int:
        """How many choices, from the first, have a number.

        A typed 3 must mean ``bid 3`` where there is one, and 13 must not pick ``bid 14D``.
        """
        if any(detail(action).isdecimal() for action in self.actions):
            return 0
        amounts = [detail(a)[:1].isdecimal() and not cards_named(a) for a in self.actions]
        return [*amounts, True].index(True)

    def read(self, typed: str) -> tuple[Action, ...]:
        """The actions that a line asks for, all legal. Raises the error to show for any other.

        Outside trick play a line may list several cards, to pass or discard them at once.
        """
        words = typed.replace(",", " ").split()
        if not words:
            if len(self.actions) > 1 and self.state.turn is not None:
                raise NotationError("Type one of the choices, or 'help'.")
            return self.actions[:1]
        try:
            actions = [self._one(" ".join(words))]
        except NotationError as error:
            try:
                actions = [self._one(word) for word in words if word.lower() not in self._verbs()]
            except NotationError:
                raise error from None
            if len(actions) < 2 or not all(map(cards_named, actions)):
                raise
            if self.state.trick is not None:
                raise NotationError("Play one card at a time.") from None
        self._check(actions)
        return tuple(actions)

    def _verbs(self) -> list[str]:
        return list(dict.fromkeys(action.verb for action in self.actions))

    def _one(self, text: str) -> Action:
        if text.isdecimal() and len(text) <= 4 and 1 <= int(text) <= self.numbered:
            return self.actions[int(text) - 1]
        if text.isdecimal() and self.numbered == len(self.actions):
            raise NotationError(f"The choices run from 1 to {self.numbered}.")
        if self.state.turn is None:
            # A person may not spell out a deal, and so choose the cards.
            for listed in self.actions:
                if listed.verb == text.lower():
                    return listed
        else:
            # A card while others are bidding is taken as played, to get the rule's own sentence.
            # One that may also go face down is played face up.
            for verb in ("", *sorted(self._verbs(), key=lambda verb: verb != "play"), "play"):
                try:
                    action: Action = self.state.rules.parse_action(f"{verb} {text}")
                except NotationError:
                    continue
                return action
        raise NotationError(f"{quote(text)} is not one of the choices. Type 'help' for help.")

    def _check(self, actions: list[Action]) -> None:
        state = self.state
        for done, action in enumerate(actions):
            is_due = state.phase == self.state.phase and self.seat in (None, *state.waiting_for)
            if done and not is_due:
                raise NotationError(f"That is too many cards: choose {done}.")
            state = state.apply(action, seat=... if self.seat is None else self.seat)


def menu_of(state: State, seat: int | None = None) -> Menu:
    """The menu of a seat that may act: by default the one whose turn it is, or else the table."""
    seat = state.turn if seat is None else seat
    if seat is None:
        return Menu(state, None, state.legal_actions())
    view = state.view(seat)
    actions = view.in_turn().legal_actions()
    # The cards may be a dummy's.
    held = view.rules.ranking_for(view.trump, view.facts).sort(sum(view.shown, view.hand))
    named = {action: list(cards_named(action)) for action in actions}
    if all(len(cards) == 1 and cards[0] in held for cards in named.values()):
        actions = tuple(sorted(actions, key=lambda action: held.index(named[action][0])))
    return Menu(state, seat, actions + view.out_of_turn)


def detail(action: Action) -> str:
    """What follows the verb. The cards of a deal are nobody's to see."""
    return "" if isinstance(action, Deal) else str(action).removeprefix(action.verb).strip()
