"""Play random hands of Tarok in the example plugin and in OpenSpiel at once, move by move.

OpenSpiel's bonuses are faulty, so with an exchange both scores are compared without them. The
long run, which exits with a traceback at the first disagreement:

    python -m tests.lockstep.tarok --hands 20000
"""

import argparse

import pyspiel
from tarok import Tarok

from tests.lockstep.openspiel import Pair, compare, deal_text

# OpenSpiel's actions are numbers: positions in one of these lists.
CARDS = [
    *(f"{number}T" for number in range(1, 23)),
    *(rank + suit for suit in "HD" for rank in "4321JNQK"),
    *(rank + suit for suit in "SC" for rank in ["7", "8", "9", "10", *"JNQK"]),
]
EXCHANGES = ["three", "two", "one", "solo_three", "solo_two", "solo_one"]
HIGHER = ["beggar", "solo_without", "open_beggar", "colour_valat", "valat"]
BIDS = ["pass", *(f"bid {name}" for name in ["klop", *EXCHANGES, *HIGHER])]
PACKETS = [f"take {number}" for number in range(1, 7)]
KINGS, TRULA = {"KH", "KD", "KS", "KC"}, {"1T", "21T", "22T"}


def tarok_hand(rules, game, rng):
    """Compare one hand, and name the corners of the rules that it reached."""
    theirs = game.new_initial_state()
    theirs.apply_action(0)
    hands = [[CARDS[card] for card in theirs.player_cards(seat)] for seat in range(rules.players)]
    talon = [CARDS[card] for card in theirs.talon()]
    pair = Pair(rules.new_game(seed=0, dealer=rules.players - 1), theirs, BIDS)
    pair.tell_ours(deal_text(hands, talon))
    shyness, reached = rng.choice([0.3, 0.7, 0.95]), []
    while pair.ours.phase == "bidding":
        moves = pair.their_moves()
        pair.agree_on_move(moves)
        is_shy = rng.random() < (shyness if "pass" in moves else 0.5)
        move = moves[0] if is_shy else rng.choice(moves)
        pair.tell_ours(move)
        pair.tell_theirs(move)
    while not theirs.is_terminal():
        verb = {"calling": "call", "discarding": "discard"}.get(pair.ours.phase, "play")
        pair.their_actions = PACKETS if pair.ours.phase == "taking" else CARDS
        if pair.ours.phase == "taking":
            pair.agree_on_move(pair.their_moves())
            pair.tell_ours(move := rng.choice(pair.their_moves()))
            pair.tell_theirs(move)
        elif verb == "play" and forces_the_pagat_wrongly(pair):
            return ["left at the Pagat"]
        else:
            pair.move_a_card(verb, rng)
    pair.agree("the hand is over", pair.ours.turn, None)
    result = pair.ours.results[-1]
    points = [round(each) for each in theirs.returns()]
    if result.facts.contract in EXCHANGES and (points := with_true_bonuses(pair, points)) is None:
        return ["not scored, for a false valat"]
    pair.agree("points", list(result.points), points)
    reached += ["the trula in a trick" for trick in pair.ours.tricks if texts(trick.cards) >= TRULA]
    reached += ["the Mond lost"] * any(theirs.captured_mond_penalties())
    return [*reached, result.facts.contract]


def texts(cards):
    return set(map(str, cards))


def forces_the_pagat_wrongly(pair):
    """OpenSpiel puts it on the Mond and Skis even from a seat that can follow suit."""
    trick = pair.ours.trick
    is_forced = pair.their_moves() == ["1T"] and {"21T", "22T"} <= texts(trick.cards)
    return (
        is_forced and str(trick.suit) != "T" and pair.ours.hand(pair.ours.turn).of_suit(trick.suit)
    )


def with_true_bonuses(pair, points):
    """OpenSpiel's points, with the rules' bonuses for kings, the trula and a valat for its own.

    It never pays for the trula, and pays for the kings to a side that has just four cards. It sees
    a valat wherever a side has just 48, which leaves nothing to compare. Where the last trick
    takes the talon, it takes the last four cards of both for that trick.
    """
    state = pair.ours
    side = next(side for side in state.view(None).sides if state.facts.declarer in side)
    in_tricks = [trick.cards for trick in state.tricks if trick.winner in side]
    ours = {str(card) for cards in in_tricks for card in cards}
    ours |= {str(action.card) for _, action in state.history if action.verb == "discard"}
    held = {str(action.card) for _, action in state.history if action.verb in ("play", "discard")}
    left = texts(state.facts.talon) - held
    if not pair.theirs.talon():
        ours |= left
    their_count = state.rules.players * (len(state.tricks) - len(in_tricks))
    penalties = pair.theirs.captured_mond_penalties()
    if len(in_tricks) in (0, len(state.tricks)):
        valat = 250 if in_tricks else -250
        return [valat * (seat in side) + penalty for seat, penalty in enumerate(penalties)]
    if len(ours) == 48:
        return None
    faulty = 10 if len(ours) == 4 else -10 if their_count == 4 else 0
    true = sum(10 if cards <= ours else 0 if cards & ours else -10 for cards in (KINGS, TRULA))
    last, king = state.tricks[-1], state.facts.king
    if king in state.facts.talon and last.cards[last.seats.index(last.winner)] == king:
        seen = [*last.cards, *(card for card in state.facts.talon if str(card) in left)][-4:]
        faulty += 10 if king in seen else 25 * ("1T" in texts(seen))
        true += 10
    return [each + (true - faulty) * (seat in side) for seat, each in enumerate(points)]


def compare_tarok(rules, hands, seed=0):
    game = pyspiel.load_game("tarok", {"players": rules.players, "rng_seed": seed})
    return compare(tarok_hand, [(rules, game)], hands, seed)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--hands", type=int, default=20_000)
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    for players in (4, 3):
        reached = compare_tarok(Tarok(players=players), arguments.hands, arguments.seed)
        print(f"Tarok for {players}: {arguments.hands:,} hands agree with OpenSpiel")
        for corner, count in sorted(reached.items()):
            print(f"{count:>9,}  {corner}")


if __name__ == "__main__":
    main()
