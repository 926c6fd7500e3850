"""Play random hands in our engine and in OpenSpiel at once, comparing them at every step.

The long run, which exits with a traceback and the hand's actions at the first disagreement:

    python -m tests.lockstep.openspiel --hands 100000
"""

import argparse
import itertools
import random
from collections import Counter

import pyspiel

from trickengine.games.euchre import Euchre
from trickengine.games.hearts import Hearts

# OpenSpiel's actions are numbers: positions in these lists.
EUCHRE_CARDS = [rank + suit for rank in "9TJQKA" for suit in "CDHS"]
EUCHRE_ACTIONS = [*EUCHRE_CARDS, "pass", "C", "D", "H", "S", "alone", "with partner"]
HEARTS_CARDS = [rank + suit for rank in "23456789TJQKA" for suit in "CDHS"]
DIRECTIONS = ["hold", "left", "across", "right"]

PASSES_IN_ORDER = ["left", "right", "across", "hold"]
EUCHRE_TABLES = [
    Euchre(stick_the_dealer=stick, defend_alone=defend)
    for stick, defend in itertools.product([False, True], repeat=2)
]
# Each of our switches, with OpenSpiel's name for it and whether that means the opposite.
HEARTS_SWITCHES = {
    "passing": ("pass_cards", False),
    "jack_of_diamonds": ("jd_bonus", False),
    "points_on_first_trick": ("no_pts_on_first_trick", True),
    "queen_breaks_hearts": ("qs_breaks_hearts", False),
    "heart_instead_of_queen": ("can_lead_hearts_instead_of_qs", False),
}
HEARTS_TABLES = [
    Hearts(**dict(zip(HEARTS_SWITCHES, values, strict=True)))
    for values in itertools.product([False, True], repeat=len(HEARTS_SWITCHES))
]


class Disagreement(AssertionError):
    """The two engines differ."""


class Pair:
    """One hand, as each engine has it."""

    def __init__(self, ours, theirs, their_actions):
        self.ours = ours
        self.theirs = theirs
        self.their_actions = their_actions

    def our_moves(self):
        return [str(action) for action in self.ours.legal_actions()]

    def their_moves(self):
        return [self.their_actions[number] for number in self.theirs.legal_actions()]

    def tell_ours(self, text):
        self.ours = self.ours.apply(text)

    def tell_theirs(self, name):
        self.theirs.apply_action_with_legality_check(self.their_actions.index(name))

    def agree(self, what, ours, theirs):
        if ours != theirs:
            actions = [str(action) for _, action in self.ours.history]
            raise Disagreement(
                f"{what}: we have {ours} and OpenSpiel {theirs}, "
                f"in {self.ours.rules} after {actions}"
            )

    def agree_on_move(self, their_moves):
        self.agree("turn", self.ours.turn, self.theirs.current_player())
        self.agree("legal moves", sorted(self.our_moves()), sorted(their_moves))

    def move_a_card(self, verb, rng, *, only_ours=()):
        cards = self.their_moves()
        self.agree_on_move([f"{verb} {card}" for card in [*cards, *only_ours]])
        card = rng.choice(cards)
        self.tell_ours(f"{verb} {card}")
        self.tell_theirs(card)


def deal_text(hands, undealt=()):
    return "deal " + " / ".join(" ".join(cards) for cards in [*hands, undealt] if cards)


def dealt_euchre(rules, game, rng):
    """A random deal in both engines, and its up-card."""
    dealer = rng.randrange(4)
    cards = rng.sample(EUCHRE_CARDS, 24)
    pair = Pair(rules.new_game(seed=0, dealer=dealer), game.new_initial_state(), EUCHRE_ACTIONS)
    pair.theirs.apply_action(dealer)
    for card in cards[:21]:
        pair.tell_theirs(card)
    # OpenSpiel deals one card at a time, to the dealer first.
    pair.tell_ours(
        deal_text([cards[(seat - dealer) % 4 : 20 : 4] for seat in range(4)], cards[20:])
    )
    return pair, cards[20]


def euchre_hand(rules, game, rng):
    """Compare one hand of Euchre, and name the corners of the rules that it reached."""
    pair, up_card = dealt_euchre(rules, game, rng)
    reached = _make_trump(pair, up_card, rng)
    while not pair.theirs.is_terminal():
        pair.move_a_card("play", rng)

    pair.agree("phase", pair.ours.phase, "dealing")
    # OpenSpiel charges one side what the other scores.
    pair.agree("points", list(pair.ours.scores), [max(0, won) for won in pair.theirs.returns()])
    return [*reached, f"{pair.ours.results[-1].outcome} for {max(pair.ours.scores)}"]


def _make_trump(pair, up_card, rng):
    for turn in range(8):
        offered = pair.their_moves()
        bids = {"order" if turn < 4 else f"call {suit}": suit for suit in offered if suit != "pass"}
        passes = ["pass"] * ("pass" in offered)
        pair.agree_on_move([*passes, *bids, *[f"{bid} alone" for bid in bids]])
        # Even choices would seldom reach round two.
        if passes and rng.random() < 0.75:
            pair.tell_ours("pass")
            pair.tell_theirs("pass")
            continue
        bid, alone = rng.choice(list(bids)), rng.random() < 0.4
        pair.tell_ours(bid + " alone" * alone)
        pair.tell_theirs(bids[bid])
        if turn < 4:
            pair.move_a_card("discard", rng, only_ours=[up_card])
        # OpenSpiel asks about going alone as a step of its own, after the discard.
        pair.agree("maker", pair.ours.facts.maker, pair.theirs.current_player())
        pair.tell_theirs("alone" if alone else "with partner")
        defended = _ask_defenders(pair, alone, rng)
        return [
            "round one" if turn < 4 else "round two" if passes else "stuck dealer",
            "lone defender" if defended else "lone maker" if alone else "partners",
        ]
    return []


def _ask_defenders(pair, maker_is_alone, rng):
    """Let the same defender, if any, go alone in both engines.

    OpenSpiel asks from the dealer's left, and also when the maker has a partner.
    """
    defenders = [(pair.ours.facts.maker + step) % 4 for step in (1, 3)]
    may_defend = maker_is_alone and "alone" in pair.their_moves()
    pair.agree("defenders are asked", pair.ours.phase == "defending", may_defend)
    loner = rng.choice([None, *defenders]) if may_defend else None
    while pair.ours.phase == "defending":
        pair.agree("legal moves", pair.our_moves(), ["pass", "defend alone"])
        pair.tell_ours("defend alone" if pair.ours.turn == loner else "pass")
    while "alone" in pair.their_moves():
        pair.tell_theirs("alone" if pair.theirs.current_player() == loner else "with partner")
    return loner is not None


def hearts_hand(rules, game, rng):
    """Compare one hand of Hearts, and name the corners of the rules that it reached."""
    hands_scored = rng.randrange(8)
    direction = PASSES_IN_ORDER[hands_scored % 4] if rules.passing else "hold"
    cards = rng.sample(HEARTS_CARDS, 52)
    if rng.random() < 0.1:
        _load_one_hand_with_penalties(cards, rng)
    ours = rules.new_game(seed=0, hands_scored=hands_scored)
    pair = Pair(ours, game.new_initial_state(), HEARTS_CARDS)
    pair.theirs.apply_action(DIRECTIONS.index(direction))
    for card in cards:
        pair.tell_theirs(card)
    pair.tell_ours(deal_text([cards[seat::4] for seat in range(4)]))

    for _ in range(0 if direction == "hold" else 12):
        pair.move_a_card("give", rng)
    reached = [f"pass {direction}"]
    for number in range(1, 14):
        for _ in range(4):
            pair.move_a_card("play", rng)
        facts = pair.ours.facts
        if number == 1 and any(facts.penalties):
            forced = max(facts.penalties) > 0 and not rules.points_on_first_trick
            reached.append(f"points {'forced ' * forced}on the first trick")
        if number < 13:
            pair.agree("points", list(facts.penalties), list(map(pair.theirs.points, range(4))))
            pair.agree("hearts broken", facts.hearts_broken, pair.theirs.hearts_broken())

    pair.agree("hand is over", pair.ours.turn is None, pair.theirs.is_terminal())
    # OpenSpiel's returns are 26 less the points.
    pair.agree("points", list(pair.ours.scores), [26 - won for won in pair.theirs.returns()])
    return [*reached, pair.ours.results[-1].outcome]


def _load_one_hand_with_penalties(cards, rng):
    """Give one seat nothing but penalty cards, which a fair shuffle all but never does."""
    penalties = [card for card in cards if card[1] == "H" or card == "QS"]
    for place, card in zip(range(rng.randrange(4), 52, 4), penalties, strict=False):
        other = cards.index(card)
        cards[place], cards[other] = card, cards[place]


def openspiel_euchre(rules):
    """OpenSpiel's game under the two options that we share."""
    return pyspiel.load_game(
        "euchre",
        {"stick_the_dealer": rules.stick_the_dealer, "allow_lone_defender": rules.defend_alone},
    )


def openspiel_hearts(rules):
    """OpenSpiel's game under the five options that we share."""
    switches = HEARTS_SWITCHES.items()
    return pyspiel.load_game(
        "hearts", {name: getattr(rules, ours) != opposite for ours, (name, opposite) in switches}
    )


def compare(compare_hand, tables, hands, seed):
    """Play hands at each ``(rules, OpenSpiel game)`` in turn, and count the corners reached."""
    rng = random.Random(seed)
    reached = Counter()
    for rules, game in itertools.islice(itertools.cycle(tables), hands):
        reached.update(compare_hand(rules, game, rng))
    return reached


def compare_euchre(hands, seed=0):
    tables = [(rules, openspiel_euchre(rules)) for rules in EUCHRE_TABLES]
    return compare(euchre_hand, tables, hands, seed)


def compare_hearts(hands, seed=0):
    tables = [(rules, openspiel_hearts(rules)) for rules in HEARTS_TABLES]
    return compare(hearts_hand, tables, hands, seed)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--hands", type=int, default=100_000, help="for each game")
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    for name, run in [("Euchre", compare_euchre), ("Hearts", compare_hearts)]:
        reached = run(arguments.hands, arguments.seed)
        print(f"{name}: {arguments.hands:,} hands agree with OpenSpiel", flush=True)
        for corner, count in sorted(reached.items()):
            print(f"{count:>9,}  {corner}")


if __name__ == "__main__":
    main()
