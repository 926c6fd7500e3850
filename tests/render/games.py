"""Games whose every card is known to the tests."""

import base64
import json
import random
import re
import zlib

from tests.helpers import ROOT
from trickengine.engine import Claim
from trickengine.games.bridge import Bridge
from trickengine.games.euchre import Euchre
from trickengine.records import Note, Record
from trickengine.testing import state_after

EXAMPLES = ROOT / "docs" / "examples"
NAMES = ("South", "West", "North", "East")
DEAL = "deal 9C TC JC QC KC / AC 9D TD JD QD / KD AD 9H TH JH / QH KH AH 9S TS / JS QS KS AS"
BIDDING = ("pass", "order", "discard QH")
# Spades are trump. Seat 0 has the left bower, and the dealer the right.
CARDS = "9C AC 9H 9S  JS JC 9D TH  AH TC TD JH  TS QC JD KD  KH KC QD AD"
PLAY = tuple(f"play {card}" for card in CARDS.split())
HAND = (DEAL, *BIDDING, *PLAY)


def after(*actions, rules=None, dealer=3, seed=0, **start):
    state = (rules or Euchre()).new_game(seed, dealer, **start)
    for action in actions:
        state = state.apply(action)
    return state


def swapped(actions, one, other):
    """The same actions with two cards exchanged."""
    swap = {one: other, other: one}
    return [" ".join(swap.get(word, word) for word in str(action).split()) for action in actions]


def _board():
    calls = ("bid 1NT", "pass", "bid 2H", "double", "bid 4S", "pass", "pass", "pass")
    hands = {0: "AS KS QS JS TS AH KH QH AD KD AC 3C 2C", 1: "4C"}
    state = state_after(Bridge(vulnerable="ew"), *calls, "play 4C", hands=hands, dealer=0)
    return Record(
        state.apply(Claim(0, 11)), ("Ann", "Ben", "Cy", "Di"), notes=[Note(4, "Alert: spades")]
    )


BOARD = _board()


def at_random(rules, steps, seed=0):
    rng = random.Random(seed)
    state = rules.new_game(seed)
    while state.step < steps and not state.is_over:
        state = state.apply(rng.choice([a for a in state.legal_actions() if a.verb != "end"]))
    return state


def games_in(page):
    """The data of a viewer's page."""
    data = json.loads(re.search(r'type="application/json">(.*?)</script>', page)[1])
    return json.loads(zlib.decompress(base64.b64decode(data))) if isinstance(data, str) else data
