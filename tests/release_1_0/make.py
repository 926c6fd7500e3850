"""How ``frozen/games.json.xz`` was made. It needs release 1.0.0 (commit a3e2eac) installed."""

import base64
import json
import lzma
import pickle
import random
from pathlib import Path

import trickengine
from tests.release_1_0.frozen.house_games import HouseEuchre, HouseHearts, HouseNapoleon
from tests.release_1_0.frozen.medley import Medley
from tests.release_1_0.frozen.oh_hell import OhHell
from tests.release_1_0.observing import PROBES, observe, refusals, solution
from trickengine.games.euchre import Euchre
from trickengine.games.hearts import Hearts
from trickengine.games.napoleon import Napoleon
from trickengine.records import Record

LONERS = {"defend_alone": True, "partners_best": True, "alone_must_take_five": True}
GAMES = [
    (Euchre, {}),
    (Euchre, {"hands": 4, "stick_the_dealer": True, "canadian_loner": True, "no_trump": True}),
    (Euchre, {"hands": 5, "target": None, "loner_lead": "left_of_loner", **LONERS}),
    (Euchre, {"hands": 4, "joker": True, "go_under": True, "lowest_rank": 7}),
    (Euchre, {"target": None, "lowest_rank": 8, "lone_march_points": 5, "lone_euchre_points": 3}),
    (Hearts, {"hands": 4, "target": None}),
    (Hearts, {"target": 15}),
    (Napoleon, {}),
    (Napoleon, {"hands": 2, "players": 4, "stake": 3, "min_bid": 13, "bid_after_pass": True}),
    (Napoleon, {"hands": 2, "players": 6, "redeal": "next_dealer", "first_trick": "no_twos"}),
    (Napoleon, {"hands": 2, "joker": "strong", "joker_hunter": True, "discards_to": "napoleon"}),
    (Napoleon, {"hands": 2, "joker": "calls_trumps", "discards_to": "first_trick"}),
    (Napoleon, {"hands": 1, "yoromeki": True, "all_twenty": "wins", "min_bid": 10}),
    (OhHell, {"players": 3, "most_cards": 3}),
    (Medley, {"hands": 6}),
    (Medley, {"hands": None, "bid_again": True, "last_trick": 3}),
    (HouseEuchre, {"sweep_bonus": 5, "target": 50}),
    (HouseHearts, {"hands": 1, "jack_bonus": 7}),
    (HouseNapoleon, {"hands": 2}),
    (Euchre, {"hands": 9, "target": None, "defend_alone": True, "go_under": True}),
]


def play(state, rng):
    """Random play that passes often and bids low, so that the later rounds are reached."""
    while not state.is_over:
        legal = state.legal_actions()
        if state.turn is None:
            is_enough = state.rules.is_open_ended and state.step > 100
            state = state.apply("end") if is_enough else state.deal()
        elif str(legal[0]) == "pass" and rng.random() < 0.7:
            state = state.apply("pass")
        else:
            state = state.apply(rng.choice(legal[:8] if legal[-1].verb == "bid" else legal))
    return state


def pickled(value):
    return base64.b64encode(pickle.dumps(value, protocol=4)).decode()


def case(number, game, options):
    rules = game(**options)
    start = {"seed": number if number % 2 else f"seed {number}"}
    if number % 4 == 2:
        start |= {"dealer": 1, "scores": [1] * rules.players}
    end = play(rules.new_game(**start), random.Random(number))
    record = Record(end, players=list("ABCDEF")[: rules.players], title="♠", metadata={"n": number})
    record = record.with_note(1, "A note.")
    record = record.with_line(1, [record.state_at(1).legal_actions()[0]])
    states = list(record.states())
    late = [state for state in states if state.phase == "playing" and len(state.tricks) > 1]
    firsts = {state.phase: state for state in reversed(states)}
    stops = sorted({state.step for state in [*firsts.values(), *late[::23]]})
    probes = [text for text in PROBES if text.split()[0] in {a.verb for _, a in end.history}]
    endings = [
        state for state in late if max(state.hand_sizes) <= 3 and len(state.sides or ()) == 2
    ]
    middle = late[len(late) // 2]
    return {
        "game": game.name,
        "options": options,
        "start": start,
        "log": trickengine.dumps(record),
        "actions": [str(action) for _, action in end.history],
        "steps": [observe(state) for state in states],
        "refusals": [refusals(state, probes) for state in states],
        "results": [result.to_dict() for result in end.results],
        "winners": end.winners,
        "views": [
            [step, seat, states[step].view(seat).to_dict()]
            for step in stops
            for seat in {states[step].turn or 0: 1, None: 1}
        ],
        "solutions": [[state.step, solution(state)] for state in endings[::9][:3]],
        "pickled_step": middle.step,
        "pickles": {
            "rules": pickled(rules),
            "state": pickled(middle),
            "view": pickled(middle.view(middle.turn)),
            "last_view": pickled(end.view(0)),
            "results": pickled(end.results),
            "record": pickled(record),
        },
    }


if __name__ == "__main__":
    assert trickengine.__version__ == "1.0.0"
    text = json.dumps([case(number, *game) for number, game in enumerate(GAMES)])
    with (Path(__file__).parent / "frozen" / "games.json.xz").open("xb") as file:
        file.write(lzma.compress(text.encode()))
