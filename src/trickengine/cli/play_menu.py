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
        is_number = len(words) == 1 and words[0].isdecimal()
        if is_number and self.numbered == len(self.actions) and not self._picked(words[0]):
            raise NotationError(f"The choices run from 1 to {self.numbered}.")
        actions = self._meant(typed, words)
        if len(actions) > 1 and self.state.trick is not None:
            raise NotationError("Play one card at a time.")
        self._check(actions)
        return actions

    def _picked(self, word: str) -> Action | None:
        is_number = word.isdecimal() and len(word) <= 4 and 1 <= int(word) <= self.numbered
        return self.actions[int(word) - 1] if is_number else None

    def _meant(self, typed: str, words: list[str]) -> tuple[Action, ...]:
        if len(words) == 1 and (picked := self._picked(words[0])):
            return (picked,)
        if self.seat is None:
            # A person may not spell out a deal, and so choose the cards.
            if named := [each for each in self.actions if each.verb == typed.strip().lower()]:
                return (*named,)
            raise NotationError(f"{quote(typed)} is not one of the choices.")
        view = self.state.view(self.seat)
        try:
            return view.parse(typed)
        except NotationError as error:
            # Numbers stand for cards only where the line means nothing else, as "2 clubs" does.
            cards = [str(cards_named(a) or w) if (a := self._picked(w)) else w for w in words]
            try:
                return view.parse(" ".join(cards))
            except NotationError:
                raise NotationError(f"{error} Type 'help' for help.") from None

    def _check(self, actions: tuple[Action, ...]) -> None:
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
