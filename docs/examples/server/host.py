"""What the server and the offline app share: the lobby's answers, and the turns of the bots."""

from collections.abc import Collection, Mapping
from typing import Any, Literal

import trickengine
from trickengine import Rules, State, bots
from trickengine.engine import Bot
from trickengine.primitives import TargetOrHands

Message = dict[str, Any]
Level = Literal["easy", "medium", "hard"]
SECONDS_A_MOVE = 0.7


def rules_for(game: str, options: Mapping[str, Any]) -> Rules:
    """The rules of a table. A game that would never end is given one round of deals."""
    rules = trickengine.get_game(game)(**options)
    if rules.is_open_ended and any(option.name == "hands" for option in rules.options()):
        return rules_for(game, {**options, "hands": rules.players})
    return rules


def settings(game: str, form: Mapping[str, str]) -> Message:
    """A game's options for the lobby's form, and what the texts of that form come to."""
    known = trickengine.get_game(game).options()
    rules = rules_for(game, {o.name: o.parse(form[o.name]) for o in known if o.name in form})
    keys = ("name", "description", "default", "choices", "minimum", "maximum", "optional")
    return {
        "fields": [{key: getattr(option, key) for key in keys} for option in known],
        "options": rules.to_dict(),
        "players": rules.players,
        "seats": rules.seat_names,
        "sides": rules.sides,
        "length": length(rules),
        "how_to_play": rules.how_to_play(),
    }


def length(rules: Rules) -> Message:
    """The number of hands and the score that end a game, where it has them."""
    if rules.is_open_ended:
        return {"hands": rules.players, "target": None}
    if isinstance(rules, TargetOrHands):
        return {"hands": rules.hands, "target": rules.target}
    return {"hands": None, "target": None}


def progress(state: State) -> str:
    """How far the game has come, such as ``Hand 2 of 5``."""
    hands, target = length(state.rules).values()
    is_scored = state.turn is None and bool(state.results) and not state.results[-1].thrown_in
    words = f"Hand {state.hands_scored + (not is_scored)}" + (f" of {hands}" if hands else "")
    return "Game over" if state.is_over else words + (f", to {target}" if target else "")


def bot_for(rules: Rules, level: Level) -> Bot[Any]:
    """A game with no rules of thumb of its own gets random play, and then a short search."""
    if level == "hard":
        return bots.search(seconds=SECONDS_A_MOVE)
    if rules.basic_bot() is None:
        return bots.random() if level == "easy" else bots.search(effort=4, seconds=SECONDS_A_MOVE)
    return bots.easy() if level == "easy" else bots.basic()


def bots_move(state: State, bot: Bot[Any], people: Collection[int]) -> tuple[int, str] | None:
    """The first move that a bot makes. Those that may act out of turn are asked first."""
    seats = [seat for seat in range(state.rules.players) if seat not in people]
    for seat in sorted(seats, key=lambda seat: seat in state.waiting_for):
        view = state.view(seat)
        if view.legal_actions() and (action := bot(view)) is not None:
            return seat, str(action)
    return None


def tables_move(state: State) -> str:
    """What comes between hands: a deal, or the end of a game that has none of its own."""
    if state.rules.is_open_ended and state.hands_scored >= state.rules.players:
        return "end"
    return str(state.legal_actions()[0])


def half_way(state: State) -> int | None:
    """The seat that has just chosen some of several cards, as for a pass, and has more to go."""
    if state.previous is None or state.last_action is None:
        return None
    seat = state.last_action[0]
    first, then = state.previous.view(seat).prompt, state.view(seat).prompt
    goes_on = first and then and (first.code, first.count) == (then.code, then.count + 1)
    return seat if goes_on else None


def pauses(state: State, people: Collection[int]) -> int:
    """How many pauses people need: more for a result, a finished trick, or a chance to speak."""
    if state.turn is None:
        return 4 if state.step else 1
    if half_way(state) == state.turn:
        return 0
    is_lead = bool(state.tricks) and state.trick is not None and not state.trick.cards
    may_speak = any(state.view(seat).out_of_turn for seat in people)
    return 3 if (is_lead or may_speak) and state.turn not in people else 1
