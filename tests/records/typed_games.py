"""Typed games of our own, and ways to make more."""

from contextlib import contextmanager
from itertools import pairwise
from random import Random

import pytest

from trickengine import RecordError
from trickengine.engine import Acted, Award, Claim, Deal, Forfeit, Misdeal, Moved, NextDealer, Play
from trickengine.engine.game import registry
from trickengine.records import Note, Record, reads
from trickengine.records.formats.typed.writing import write_games
from trickengine.testing.generators.random_options import random_rules
from trickengine.testing.generators.random_play import Player

# Ann orders, and her side takes four tricks. 9D, QD, KD and JS are never seen.
EUCHRE = """\
Game: Euchre
Rules: stick the dealer, target 11
Players: Ann, Ben, Cy, Di
Score: 3, 5

Dealer: Di
Turned up: Q♥
Bidding: order
Tricks:
1. JH 9H JD 10H {Ann draws trumps.}
2. AH 10D 10C QH
3. AS 10S QS 9S
4. 9C AC AD JC
5. KC KS QC KH
Score: 4, 5
"""
NAPOLEON = """\
Game: Napoleon
Rules: joker strong
Players: Aki, Ben, Cho, Dai
Dealer: Dai
Bidding: 11C 13H pass pass pass
Partner: AS
Discard: KD ? ? ? ?
Tricks:
1. JK H, 2H, 3H, 4H
"""
BRIDGE = """\
Game: Bridge
Dealer: North
Bidding:
1NT pass 3NT pass
pass pass
Tricks:
2S AS 3S 4S
South: claim 9
"""

TEXTS = [
    "Ann",
    "山田 太郎",
    "Smith, J: #1",
    "",
    " {a}\\n\n\x1b\uff03 ",
    "Seat 1",
    "2",
    "ann",
    "AS",
    "Bid",
]


def read_one(text, **options):
    (record,) = reads(text, **options)
    return record


def refused(text, **options):
    with pytest.raises(RecordError) as caught:
        reads(text, **options)
    return caught.value


def written(*records):
    return write_games([each if isinstance(each, Record) else Record(each) for each in records])[0]


def trick_winners(record):
    """Those of each hand, finished or not."""
    winners = []
    for state in record.states():
        if isinstance(state.action, Deal):
            winners.append([])
        if winners:
            winners[-1] = [trick.winner for trick in state.tricks]
    return winners


def random_game(game, seed, hands=2):
    """A game under random options, with rulings, notes and awkward names. It may stop anywhere."""
    rng = Random(f"{game.__name__} {seed}")
    rules = random_rules(game, rng)
    state = rules.new_game(seed)

    def ruled(state, kinds):
        seat, sides = (
            rng.randrange(rules.players),
            rules.sides or [[s] for s in range(rules.players)],
        )
        shares = {s: n for side in sides for n in [rng.randint(-2, 2)] for s in side}
        ruling = {
            Award: Award(shares[s] for s in range(rules.players)),
            Claim: Claim(seat, rng.choice([None, 1])),
            Misdeal: Misdeal(),
            NextDealer: NextDealer(seat),
            Forfeit: Forfeit(seat),
            None: "end",
        }[rng.choice(kinds)]
        return state if state.why_not(ruling) else state.apply(ruling)

    for number in range(hands):
        if rng.random() < 0.3:
            state = ruled(state, [Award, NextDealer])
        if not state.is_over:
            states = Player(rng.random()).next_hand(state)
            state = states[-1]
            if rng.random() < 0.4:
                cut = ruled(rng.choice(states), [Award, Claim, Claim, Misdeal, Forfeit])
                state = cut if cut.turn is None or number == hands - 1 else state
    state = ruled(state, [None])
    notes = [Note(rng.randint(0, state.step), rng.choice(TEXTS)) for _ in range(8)]
    players = rng.choices(TEXTS, k=rules.players) if seed % 3 else ()
    about = {"date": "6 March #2"}
    return Record(state, players if any(players) else (), rng.choice(TEXTS), notes, metadata=about)


def as_a_spectator_typed(record, *, names_leader=False):
    """A game with no more than lay face up or was said aloud, and with no help from our writer."""
    start = record.state_at(0)
    rules = start.rules
    options = [f"{name}={value}" for name, value in rules.to_dict().items()]
    lines = [f"Game: {rules.name}", f"Rules: {', '.join(options)}"]
    lines.append("Score: " + " ".join(map(str, start.scores)))

    def add_to_trick(before, seat, text):
        if before.trick.cards or before.trick.face_down:
            lines[-1] += f", {text}"
        else:
            leader = f"Seat {seat}: " * (names_leader and not before.tricks)
            lines.append(f"{len(before.tricks) + 1}. {leader}{text}")

    for before, state in pairwise(record.states()):
        seat, action = state.last_action
        seen = state.events_for(None)
        if isinstance(action, Deal):
            lines.append(f"Dealer: {before.dealer}")
            deal, hand_starts = action, len(lines)
        elif isinstance(action, Play):
            card = str(action).removeprefix("play ")
            add_to_trick(before, seat, card)
        elif seat is None:
            lines.append(str(action))
        else:
            acted = next(event for event in seen if isinstance(event, Acted))
            moved = next((event for event in seen if isinstance(event, Moved)), None)
            text = acted.action or acted.verb + " ?" * (moved.count if moved else 0)
            if before.trick and acted.verb == "discard":
                add_to_trick(before, seat, text)
            elif before.trick and (before.trick.cards or before.trick.face_down):
                lines[-1] += f", Seat {seat}: {text}"
            elif acted.action or acted.verb not in ("discard", "give"):
                is_in_turn = before.waiting_for == (seat,) and not before.needs_seat(action)
                lines.append(f"{text}" if is_in_turn else f"Seat {seat}: {text}")
        turned = [
            e for e in seen if isinstance(e, Moved) and e.source.kind == "undealt" and e.cards
        ]
        if turned:
            shown = [e for e in state.view(None).seen if isinstance(e, Moved) and e.cards]
            cards = [e.cards for e in shown if e.source.kind == "undealt"]
            top = [str(c) if any(c in each for each in cards) else "?" for c in deal.undealt]
            lines[hand_starts:] = [n for n in lines[hand_starts:] if not n.startswith("Turned")]
            lines.insert(hand_starts, f"Turned up: {' '.join(top).rstrip(' ?')}")
    return "\n".join(lines)


@contextmanager
def registered(game):
    """A game as it is if it is installed, and otherwise a copy that is registered for a while."""
    if registry.registered_name(game):
        yield game
        return
    copy = registry.register_game(type(game)(game.__name__, (game,), {"name": "typed_for_a_while"}))
    try:
        yield copy
    finally:
        registry.unregister(copy.name)
