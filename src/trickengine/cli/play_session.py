"""One person's sitting at ``play``: the turns, the bots and the commands."""

import contextlib
from collections.abc import Mapping, Sequence

from trickengine import State, TrickEngineError
from trickengine.analysis import Suggestion, advise
from trickengine.bots import search
from trickengine.cli.play_menu import Menu, menu_of
from trickengine.cli.play_screen import Screen, as_typed
from trickengine.engine import Action, Bot, Sentence, View
from trickengine.records import Journal

_HINT_EFFORT, _HINT_SECONDS = 100, 2


class Session:
    """A game between the person in one seat and bots. A move is saved before it is shown."""

    def __init__(
        self,
        state: State,
        names: Sequence[str],
        seat: int,
        bots: Mapping[int, Bot],
        journal: Journal | None,
    ) -> None:
        self._state = state
        self._seat = seat
        self._screen = Screen(state.rules, names, seat)
        self._journal = journal
        self._bots = bots

    def run(self) -> None:
        """Play until the game is over, the input ends or the person leaves."""
        with contextlib.suppress(KeyboardInterrupt, EOFError):
            self._screen.welcome(self._state.view(self._seat))
            while not self._state.is_over:
                self._take_turn()
        if self._state.is_over:
            self._screen.final(self._state.view(self._seat))
        elif self._journal is None:
            self._screen.farewell("With --save FILE, a game is kept and can be taken up again.")
        else:
            self._screen.farewell("The game is saved. The same command takes it up again.")

    def _take_turn(self) -> None:
        state = self._state
        for view in state.views_out_of_turn():
            self._offer(view)
            if self._state is not state:
                return
        if state.turn is None and len(state.legal_actions()) == 1:
            self._apply(state.legal_actions()[0])
        elif state.turn is None or self._seat in state.waiting_for:
            self._ask(menu_of(state, None if state.turn is None else self._seat))
        else:
            action = self._bots[state.turn](state.view(state.turn))
            # Cards that one seat lays down in a row are one move to the eye.
            if (
                state.trick is not None
                or state.previous is None
                or state.previous.turn != state.turn
            ):
                self._screen.pause()
            self._apply(action, state.turn)

    def _offer(self, view: View) -> None:
        """Let a seat act out of turn, if it wants to."""
        assert view.seat is not None
        if view.seat == self._seat:
            self._ask(menu_of(self._state, self._seat))
        elif (action := self._bots[view.seat](view)) is not None:
            self._screen.pause()
            self._apply(action, view.seat)

    def _apply(self, action: Action, seat: int | None = None) -> None:
        game = self._journal or self._state
        self._state = game.apply(action) if seat is None else game.apply(action, seat=seat)
        self._screen.tell(self._state.events_for(self._seat), self._state.view(self._seat))

    def _ask(self, menu: Menu) -> None:
        self._screen.table(self._state.view(self._seat), menu)
        while self._state is menu.state:
            typed = self._screen.ask()
            match typed.lower():
                case "quit" | "exit" | "q":
                    raise EOFError
                case "help" | "?":
                    self._screen.help()
                case "hint":
                    self._hint()
                case "rules":
                    self._screen.rules(self._state.rules)
                case "undo":
                    self._undo()
                case "" | "no" | "pass" if menu.is_optional:
                    return
                case _:
                    self._choose(menu, typed)

    def _choose(self, menu: Menu, typed: str) -> None:
        try:
            actions = menu.read(typed)
        except TrickEngineError as error:
            self._screen.refuse(str(error))
            return
        for action in actions:
            self._apply(action, menu.seat)

    def _hint(self) -> None:
        if self._state.turn is None:
            self._screen.say("Hint: deal for another hand, or end to stop at these scores.")
        elif self._seat not in self._state.waiting_for:
            action = search(0, seconds=_HINT_SECONDS)(self._state.view(self._seat))
            self._screen.say(Sentence("Hint: {}", as_typed(action) if action else "say nothing"))
        else:
            steps = _best_choice(self._state, self._seat)
            cards = [as_typed(step.action, with_verb=False) for step in steps[1:]]
            choice = Sentence.listing([as_typed(steps[0].action), *cards], " ")
            self._screen.say(Sentence("Hint: {} ({})", choice, _figures(steps[-1])))
            for number, step in enumerate(steps):
                self._screen.say(Sentence("{}{}", "Then: " * bool(number), step.reason.sentence))

    def _undo(self) -> None:
        """Go back to the person's last decision, taking back the bots' replies too.

        Cards that are chosen together, as for a pass, are one decision.
        """
        history, seat = self._state.history, self._seat
        earlier = _before_own_move(self._state, seat)
        if earlier is None:
            self._screen.refuse("You have no move to take back.")
            return
        while (before := _before_own_move(earlier, seat)) and _goes_on(before, earlier, seat):
            earlier = before
        taken_back = [as_typed(a) for actor, a in history[earlier.step :] if actor == seat]
        if self._journal is not None:
            self._journal.undo(self._state.step - earlier.step)
        self._state = earlier
        self._screen.say(Sentence("Taken back: {}", Sentence.listing(taken_back)))


def _best_choice(state: State, seat: int) -> list[Suggestion]:
    """The best action or, where several cards are chosen together, the best for each in turn."""
    view = state.view(seat)
    seconds = _HINT_SECONDS / (view.prompt.count if view.prompt else 1)
    steps = []
    while True:
        steps.append(advise(state.view(seat), effort=_HINT_EFFORT, seed=0, seconds=seconds)[0])
        after = state.apply(steps[-1].action, seat=seat)
        # A hint must not tell of a card that the seat would get only by taking it.
        if not (_goes_on(state, after, seat) and after.view(seat).hand < view.hand):
            return steps
        state = after


def _before_own_move(state: State, seat: int) -> State | None:
    """The state in which the person last acted."""
    later: State | None = state
    while later is not None and later.last_action is not None:
        if later.last_action[0] == seat:
            return later.previous
        later = later.previous
    return None


def _goes_on(before: State, after: State, seat: int) -> bool:
    """Whether the person was asked in both for cards of the same choice."""
    first, then = before.view(seat).prompt, after.view(seat).prompt
    return bool(first and then and (first.code, first.count) == (then.code, then.count + 1))


def _figures(best: Suggestion) -> str:
    """What a hint is likely to bring, as far as that is known."""
    if best.doubt == "not_judged":
        return "by rule of thumb, as this choice cannot be valued"
    if best.doubt == "few_trials":
        return "a first impression, from too few deals to give a figure"
    figures = f"{best.points.value:+.2f} points in this hand"
    if best.win_chance is not None:
        figures += f", {best.win_chance.value:.0%} to win the game"
    return figures
