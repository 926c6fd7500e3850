"""File how hands end in self-play, for the chances of winning: ``-m tests.training.results``."""

import json
from collections import defaultdict

from tests.helpers import ROOT
from tests.training.policy import POLICY
from trickengine.games.bid_euchre import BidEuchre
from trickengine.games.euchre import CutthroatEuchre, Euchre
from trickengine.games.hearts import Hearts
from trickengine.games.spades import Spades
from trickengine.search.network import Network
from trickengine.search.self_play import play_hands

# A short race is worked out exactly, and so needs the most hands.
HANDS = {
    Euchre(): 20_000,
    Euchre(stick_the_dealer=True): 20_000,
    CutthroatEuchre(): 2_000,
    BidEuchre(): 2_000,
    Hearts(): 300,
    Spades(): 300,
}


def line(rules, hands):
    networks = [Network(weights) for weights in json.loads(POLICY.read_bytes())]
    results = play_hands(rules, hands, networks)
    rows = [[count, *points] for points, count in sorted(results.items())]
    return f"{json.dumps(repr(rules))}:{json.dumps(rows, separators=(',', ':'))}"


def main():
    files = defaultdict(list)
    for rules, hands in HANDS.items():
        folder = type(rules).__module__.split(".")[:-1]
        files[ROOT.joinpath("src", *folder, "results.json")].append(line(rules, hands))
    for path, lines in files.items():
        path.write_text("{\n" + ",\n".join(lines) + "\n}\n", encoding="utf-8", newline="\n")


if __name__ == "__main__":
    main()
