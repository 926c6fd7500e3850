"""How the data in ``frozen`` was made. It needs release 1.1.0 (commit 7ec52fb) installed."""

import json
import lzma
import random
import shutil
import tarfile
import tempfile
from pathlib import Path

import trickengine
from tests.release_1_0.make import pickled
from trickengine import CardSet
from trickengine.engine import Award, Claim, Forfeit, Misdeal, NextDealer
from trickengine.records import GameStore, Journal, Record

FROZEN = Path(__file__).parent / "frozen"
GAMES = [
    ("euchre", {"target": 30}),
    ("euchre", {"target": None, "partners_best": True, "defend_alone": True, "go_under": True}),
    ("cutthroat_euchre", {"target": 40, "joker": True, "lowest_rank": 7}),
    ("bid_euchre", {"target": 500}),
    ("bid_euchre", {"target": None, "packs": 2, "stick_the_dealer": True}),
    ("bridge", {}),
    ("bridge", {"hands": 9, "vulnerable": "both"}),
    ("hearts", {"target": 300, "pass_together": True, "jack_of_diamonds": True}),
    ("hearts", {"target": None, "players": 5, "moon": "subtract", "stop_when_decided": True}),
    ("napoleon", {}),
    ("napoleon", {"players": 4, "joker": "strong", "joker_hunter": True, "yoromeki": True}),
    ("skat", {}),
    ("skat", {"hands": 9, "scoring": "seeger_fabian"}),
    ("spades", {"target": None}),
    ("spades", {"target": 5000, "blind_nil": True, "nil_tricks": "partner", "bag_limit": 5}),
]


def play(state, rng, until=None):
    """Deal and play at random, with low bids, until the hand ends or the condition holds."""
    while True:
        state = state.deal()
        while state.turn is not None and not (until and until(state)):
            seat = rng.choice(state.waiting_for)
            legal = state.view(seat).legal_actions()
            is_bidding = any(action.verb in ("bid", "pass") for action in legal)
            choices = [*legal[:4], legal[0]] if is_bidding else legal
            state = state.apply(rng.choice(choices), seat=seat)
        if state.turn is not None or not (until or state.results[-1].thrown_in):
            return state


def in_third_trick(state):
    return state.phase == "playing" and len(state.tricks) == 2 and len(state.trick.cards) == 1


def with_every_ruling(state, rng, *, forfeits):
    rules = state.rules
    side = rules.sides[0] if rules.sides else (0,)
    award = Award([2 if seat in side else 0 for seat in range(rules.players)])
    state = play(state.apply(award), rng).apply(NextDealer(2)).deal().apply(Misdeal())
    state = play(state, rng, in_third_trick)
    state = state.apply(Claim(state.turn)).apply(award)
    state = play(play(state, rng).deal().apply(award), rng, in_third_trick)
    by_number = Claim(state.turn, 1)
    state = state.apply(Misdeal() if state.why_not(by_number) else by_number)
    state = play(state, rng, in_third_trick)
    return state.apply(Forfeit(1)) if forfeits else state


def record_of(number, name, options):
    rules, rng = trickengine.get_game(name)(**options), random.Random(number)
    start = {"seed": f"seed {number}"}
    if options.get("blind_nil"):
        carried = play(rules.new_game(seed=3), rng).deal().carried
        start |= {"scores": [300, 0, 300, 0], "hands_scored": 2, "carried": carried}
    end = with_every_ruling(rules.new_game(**start), rng, forfeits=number % 2)
    record = Record(
        end,
        players=["山田", "Åsa", "C", "D", "E"][: rules.players],
        title="♠",
        metadata={"n": number},
        assumed={2: CardSet(list(Record(end).state_at(2).hand(0))[:1])},
    )
    record = record.with_note(2, "A note.").with_line(2, [Misdeal()])
    return record.with_line(2, [record.state_at(2).legal_actions()[0]])


def case(record):
    states, end = list(record.states()), record.state
    firsts = {state.phase: state for state in reversed(states)}
    ruled = [state for state in states if any(event.kind == "ruled" for event in state.events)]
    stops = sorted({state.step for state in [*firsts.values(), *ruled, end]})
    views = [(step, states[step].turn or 0) for step in stops]
    return {
        "game": end.rules.name,
        "options": end.rules.to_dict(),
        "log": trickengine.dumps(record),
        "history": [[seat, str(action)] for seat, action in end.history],
        "scores": [state.scores for state in states],
        "results": [result.to_dict() for result in end.results],
        "winners": end.winners,
        "views": [[step, seat, states[step].view(seat).to_dict()] for step, seat in views],
        "pickles": {
            "rules": pickled(end.rules),
            "state": pickled(end),
            "views": pickled([states[step].view(seat) for step, seat in views]),
            "events": pickled([state.events for state in states]),
            "history": pickled(end.history),
            "results": pickled(end.results),
            "record": pickled(record),
        },
    }


def write_files(folder, records):
    """Each file holds records as they are, and then the last of them with a move taken back."""
    last = records[-1]
    move = last.state.legal_actions()[0]
    with Journal.create(folder / "journal.jsonl", last) as journal:
        journal.apply(move)
        journal.note("Taken back.")
        journal.undo()
    with GameStore(folder / "closed.db") as store:
        for number, record in enumerate(records):
            id = store.create(record, id=f"game-{number}")
        store.apply(id, move)
        store.undo(id)
        for ending in ("", "-wal"):
            shutil.copy(folder / f"closed.db{ending}", folder / f"died.db{ending}")


def anonymous(member):
    member.uname = member.gname = ""
    return member


if __name__ == "__main__":
    assert trickengine.__version__ == "1.1.0"
    records = [record_of(number, *game) for number, game in enumerate(GAMES)]
    text = json.dumps([case(record) for record in records])
    with (FROZEN / "games.json.xz").open("xb") as file:
        file.write(lzma.compress(text.encode()))
    with tempfile.TemporaryDirectory() as folder:
        write_files(Path(folder), records)
        with tarfile.open(FROZEN / "files.tar.xz", "x:xz") as archive:
            for path in sorted(Path(folder).iterdir()):
                archive.add(path, path.name, filter=anonymous)
