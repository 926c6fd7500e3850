"""One hand of each game as text, so that a change of rules, events or views shows in a diff.

After a change that is meant, write the files again and read the diff:

    python -m tests.golden.playthrough
"""

import itertools
import random
from pathlib import Path

from trickengine.games.euchre import Euchre
from trickengine.games.hearts import Hearts
from trickengine.games.napoleon import Napoleon

FOLDER = Path(__file__).parent
HOUSE_RULES = {"go_under": True, "partners_best": True, "defend_alone": True, "lowest_rank": 7}
# Each has its rules and its first actions. The seed decides the deal and the other actions.
GAMES = {
    "euchre": (Euchre(hands=1), ["pass", "order"]),
    "euchre_house_rules": (Euchre(hands=1, **HOUSE_RULES), ["under", "order alone"]),
    "napoleon": (Napoleon(hands=1), ["bid 11H", "pass", "bid 12S", *["pass"] * 3]),
    "hearts": (Hearts(hands=1), []),
}
SEED = 2
KEY = """\
Written by playthrough.py. A block is one action, with the seat that took it and its choices.
Each event follows the seats that saw it so ('s' is a spectator), and 'view' is what changed
in seat 0's view."""


def playthrough(name):
    rules, opening = GAMES[name]
    state = rules.new_game(seed=SEED, dealer=rules.players - 1)
    rng = random.Random(SEED)
    blocks = [KEY, f"view  {_fields(_view(state))}"]
    for start in ["deal", *opening]:
        state = state.apply(next(a for a in state.legal_actions() if str(a).startswith(start)))
        blocks.append(_block(state))
    while not state.is_over:
        actions = state.legal_actions()
        # Of Random's methods, only random() is promised to stay the same between releases.
        state = state.apply(actions[int(rng.random() * len(actions))])
        blocks.append(_block(state))
    return "\n\n".join(blocks) + "\n"


def _block(state):
    seat, action = state.history[-1]
    choices = _choices(state.previous)
    heading = f"table: {action}" if seat is None else f"seat {seat}: {action}   ({choices})"
    before, after = _view(state.previous), _view(state)
    changed = {key: value for key, value in after.items() if value != before.get(key)}
    return "\n".join([heading, *_events(state), f"  view  {_fields(changed)}"])


def _choices(state):
    """The legal actions, with a verb written once for all that share it."""
    groups = []
    for verb, actions in itertools.groupby(state.legal_actions(), key=lambda action: action.verb):
        first, *others = map(str, actions)
        if first != verb:
            others = [text.removeprefix(f"{verb} ") for text in others]
        groups.append(", ".join([first, *others]))
    return "; ".join(groups)


def _events(state):
    viewers = [*range(state.rules.players), None]
    audiences = {}
    for seat in viewers:
        for position, event in enumerate(state.events_for(seat)):
            data = event.to_dict()
            line = f"{data.pop('type')} {_fields(data)}"
            audiences.setdefault((position, line), []).append("s" if seat is None else str(seat))
    for (_, line), seats in sorted(audiences.items(), key=lambda entry: entry[0][0]):
        yield f"  {'all' if len(seats) == len(viewers) else ''.join(seats):5} {line}"


def _view(state):
    """Seat 0's view, less what the lines of events and choices already say."""
    data = state.view(0).to_dict()
    del data["seen"], data["legal_actions"], data["hand"], data["prompt"], data["labels"]
    data["tricks"] = len(data["tricks"])
    facts = data.pop("facts")
    return {**data, **facts}


def _fields(data):
    return " ".join(f"{key}={_value(value)}" for key, value in data.items())


def _value(value):
    if isinstance(value, dict):
        return f"'{value['text']}'" if "text" in value else f"({_fields(value)})"
    if isinstance(value, list):
        return f"[{' '.join(map(_value, value))}]"
    return "-" if value is None else str(value)


if __name__ == "__main__":
    for game in GAMES:
        (FOLDER / f"{game}.txt").write_text(playthrough(game), encoding="utf-8", newline="\n")
