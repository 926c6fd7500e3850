import hashlib
import itertools
import os
import random
import subprocess
import sys
from collections import Counter

import pytest

from tests.engine.playing import DEAL, after
from trickengine.games.euchre import Euchre
from trickengine.games.hearts import Hearts
from trickengine.games.napoleon import Napoleon

PINNED = """\
0 deal TD TH JH AH JS / 9C TC AC 9S KS / KC JD 9H QH AS / QC 9D QD AD KH / JC KD QS TS
3 deal 9D TD JD JH QS / 9C JC QD TS JS / QC AD 9H TH KH / TC AC AH 9S KS / KD AS KC QH
1 deal 8C QC AC 6D 8D JD KD 5H 6H QH / 7C 9C TC TD QD AD 3H 4H 8H 9S / 3C 6C 5D 7D 9H AH \
2S 4S 8S JS / 5C 2D 3D 2H TH KH 6S 7S TS AS / 4C KC 4D 9D 7H JH 3S 5S QS KS / 2C JC
2 deal 2C 3C 7C JC KC AC 3D 8D AD 5H QH 4S KS / 6C 8C TC QC 2D 9D JD AH 2S 3S 6S 7S 9S / \
5C 9C 7D QD KD 7H 9H TH KH 5S TS JS AS / 4C 4D 5D 6D TD 2H 3H 4H 6H 8H JH 8S QS
"""
PRINT_DEALS = """
import trickengine
for name, seed in [("euchre", 7), ("euchre", "clé"), ("napoleon", 0), ("hearts", -1)]:
    state = trickengine.get_game(name)().new_game(seed)
    print(state.dealer, state.legal_actions()[0])
"""


def stream(label, seed):
    for block in itertools.count():
        yield from hashlib.blake2b(f"trickengine/{label}/{block}/{seed}".encode()).digest()


def pick(bytes_, count):
    return next(byte % count for byte in bytes_ if byte < 256 - 256 % count)


@pytest.mark.parametrize(
    "rules", [Euchre(), Napoleon(joker="strong", players=6), Hearts()], ids=type
)
def test_deals_follow_the_method_in_the_manual(rules):
    for seed in range(300):
        pool, bytes_, size = list(rules.pack), stream("deal/0", seed), rules.hand_size(0)
        drawn = [pool.pop(pick(bytes_, len(pool))) for _ in rules.pack]
        state = rules.new_game(seed)
        [deal] = state.legal_actions()
        assert [*deal.hands] == [set(drawn[s * size :][:size]) for s in range(rules.players)]
        assert [*deal.undealt] == drawn[rules.players * size :]
        assert state.dealer == pick(stream("dealer", seed), rules.players)


@pytest.mark.parametrize("hash_seed", ["0", "1", "random"])
def test_pinned_deals_hold_under_any_hash_seed(hash_seed):
    environment = {**os.environ, "PYTHONHASHSEED": hash_seed}
    printed = subprocess.check_output(
        [sys.executable, "-c", PRINT_DEALS], env=environment, text=True
    )
    assert printed == PINNED


def test_a_number_is_the_same_seed_as_its_text():
    assert Euchre().new_game(7) == Euchre().new_game("7")


def test_a_game_with_a_random_seed_can_be_started_again():
    state = Euchre().new_game()
    assert Euchre().new_game(state.seed) == state


def test_a_deal_depends_on_its_number_and_not_on_what_was_played():
    thrown_in = after(DEAL, *["pass"] * 8)
    played = after().deal()
    while played.turn is not None:
        played = played.apply(played.legal_actions()[-1])
    assert thrown_in.legal_actions() == played.legal_actions() != after().legal_actions()
    pool, bytes_ = list(Euchre().pack), stream("deal/1", 1)
    assert played.deal().hand(0) == {pool.pop(pick(bytes_, len(pool))) for _ in range(5)}


def test_every_card_is_turned_up_equally_often():
    rules, deals = Euchre(), 12_000
    counts = Counter(rules.new_game(seed).legal_actions()[0].undealt[0] for seed in range(deals))
    chi_squared = sum((counts[card] - deals / 24) ** 2 / (deals / 24) for card in rules.pack)
    assert chi_squared < 49.7  # The 99.9th percentile at 23 degrees of freedom.


def test_without_a_seed_games_differ_and_the_global_random_is_left_alone():
    before = random.getstate()
    assert len({Euchre().new_game().legal_actions() for _ in range(20)}) == 20
    assert random.getstate() == before
