"""Samples of our own in the outside formats, and ways to vary them."""

import json
import random

import pytest

from trickengine import RecordError
from trickengine.engine import Deal
from trickengine.records import Line, Record, reads
from trickengine.records.formats.egn.writing import write_game

# Seat 3 deals and turns up QH. Seat 0 orders it, 9D is discarded, and the makers take four tricks.
HANDS = ["Jh Ah Kh As 9c", "9h Ac Kc Ts Td", "Jd Qs Ks Ad Tc", "Th Qc Jc 9s 9d"]
TRICKS = "Jh 9h Jd Th / Ah Td Tc Qh / As Ts Qs 9s / 9c Ac Ad Jc / Kc Ks Qc Kh"
# The same cards, with seat 0 alone.
LONE_TRICKS = "Jh 9h Th / Ah Td Qh / As Ts 9s / Kh Kc Jc / 9c Ac Qc"

TRICKSTER = """\
% PTN ---------------------------
[Event "Friday"]
[GameCode "Euchre"]
[GameOptionsJson "{\\"stickTheDealer\\":true,\\"noWatching\\":true}"]
[GameScores "N:4 2 4 2"]
[North "Zoë"]
[East "E"]
[South "S"]
[West "W"]
[Dealer "W"]
[Deal "W:9.T.9.QJ A.AKJ..9 T.9.T.AK KQ..AJ.T"]
[Undealt "HQSJDKDQ"]
[Declarer "N"]
[Contract "♥"]
[Auction "N"]
♥ - - -
[CardsAdded "W:HQ"]
[CardsRemoved "W:D9"]
[Play "N"]
HJ H9 DJ HT
HA DT CT HQ
SA ST SQ S9
C9 CA DA CJ
HK CK SK CQ
"""


def phases(calls=None, tricks=None, play_notes=None, **bidding):
    made = []
    if calls is not None:
        made.append({"type": "EUCHRE_BIDDING", "calls": calls.split(), **bidding})
    if tricks is not None:
        made.append({"type": "TRICK_PLAY", "tricks": [t.split() for t in tricks.split("/")]})
    if play_notes:
        made[-1]["playAnnotations"] = play_notes
    return made


def deal(calls="Order", tricks=TRICKS, *, dealer=3, up="Qh", hands=(), lines=(), **more):
    start = {"dealer": dealer, "upCard": up}
    if hands:
        start["playerCards"] = [hand.split() for hand in hands]
    made = {"dealNumber": 0, "initialState": start, "phases": phases(calls, tricks, **more)}
    return made | ({"alternativeLines": list(lines)} if lines else {})


def line(index, calls=None, tricks=None, **more):
    return {"branchIndex": index, "phases": phases(calls, tricks, **more)}


def game(*deals, rules=None, **metadata):
    about = {"players": ["Zoë", "B", "C", "D"], "initialScore": [0, 0], **metadata}
    return {
        "fileType": "Euchre Game Notation",
        "version": "1.6",
        "metadata": about | ({"ruleset": rules} if rules else {}),
        "deals": list(deals),
    }


def match(*games):
    names = ["Entrant 0", "Entrant 1", "Entrant 2", "Zoë"]
    players = [{"id": f"id{number}", "name": name} for number, name in enumerate(names)]
    return {
        "fileType": "Euchre Match Notation",
        "version": "1.2",
        "metadata": {"title": "League", "players": players},
        "games": [
            {"gameIndex": n, "playersOverride": ["id3", "id0", "id1", "id2"], "gameData": each}
            for n, each in enumerate(games)
        ],
    }


def annotated_game():
    """Two deals, with all that EGN can say about them."""
    lines = [
        line(0, "Pass Pass Pass Pass s", "As Ts Qs 9s", callAnnotations={"4": ["Or spades."]}),
        line(13, tricks="Kh Kc Ks Jc / 9c", play_notes={"1": ["Thrown away."]}),
    ]
    first = deal(
        lines=lines, callAnnotations={"0": ["Easy."]}, play_notes={"4": ["Again.", "Yes."]}
    )
    second = deal("Pass Order", "9c Tc", dealer=0, up="As", isAlone=True, discard="9d")
    return game(first, second, title="Friday", date="2026-03-06", teamNames=["Us", "Them"])


def read_json(data):
    (record,) = reads(json.dumps(data))
    return record


def as_json(record):
    return json.loads(write_game(record)[0])


def refused(data):
    with pytest.raises(RecordError) as caught:
        reads(data if isinstance(data, str | bytes) else json.dumps(data))
    return caught.value


def moves(state):
    return [str(action) for _, action in state.history if not isinstance(action, Deal)]


def random_record(rules, seed, steps=70):
    """A game that may stop anywhere, with alternative lines that may too."""
    rng = random.Random(seed)

    def choose(state):
        # By verb first, or round two and going under would be rare.
        actions = state.legal_actions()
        verb = rng.choice([*sorted({a.verb for a in actions}), "pass"])
        return rng.choice([a for a in actions if a.verb == verb] or actions)

    state, lines = rules.new_game(seed), []
    for _ in range(rng.randrange(1, steps)):
        if state.is_over:
            break
        if state.turn is not None and rng.random() < (0.03 if state.trick else 0.25):
            branch, actions = state, []
            while branch.turn is not None and (not actions or rng.random() < 0.93):
                actions.append(choose(branch))
                branch = branch.apply(actions[-1])
            lines.append(Line(state.step, actions))
        state = state.apply(choose(state))
    return Record(state, lines=lines)
