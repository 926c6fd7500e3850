"""Games that go to typed text and back, whole, as a spectator saw them, and with slips."""

import json
import re
from random import Random

import pytest

from tests import own_packs
from tests.every_game import INSTALLED
from tests.helpers import RECORDS, needs_records
from tests.records.typed_games import (
    as_a_spectator_typed,
    random_game,
    read_one,
    registered,
    trick_winners,
    written,
)
from tests.testing import odd_tricks, powers, speaking, stating
from trickengine import RecordError, dumps, loads
from trickengine.engine import Play
from trickengine.games.euchre import Euchre
from trickengine.games.hearts import Hearts
from trickengine.games.napoleon import Napoleon
from trickengine.records import Record, read, reads
from trickengine.testing.generators.random_options import random_rules
from trickengine.testing.generators.random_play import Player

PLUGINS = [
    *[powers.Blind, powers.Sealed, powers.PassesTogether, powers.DoubleStock, powers.Called],
    *[powers.Unlimited, speaking.Doubling, stating.Declares],
    *[own_packs.Tarot, own_packs.Fourfold, own_packs.Rainbow],
    *[odd_tricks.Covered, odd_tricks.UnderCard, odd_tricks.Jester, odd_tricks.Talon],
    odd_tricks.DealerSitsOut,
]
every_game = pytest.mark.parametrize("game", [*INSTALLED, *PLUGINS], ids=lambda game: game.__name__)


def one_hand(rules, seed):
    return Record(Player(seed).next_hand(rules.new_game(seed))[-1])


def outcome(record):
    return trick_winners(record), record.state.scores


@every_game
def test_a_random_game_with_rulings_and_notes_comes_back_the_same(game):
    with registered(game) as game:
        for seed in range(2):
            record = random_game(game, seed)
            back = read_one(written(record))
            assert (back.state.rules, back.state.history) == (
                record.state.rules,
                record.state.history,
            )
            assert (back.notes, back.players, back.title) == (
                record.notes,
                record.players,
                record.title,
            )
            assert (back.metadata, back.assumed, back.warnings) == (record.metadata, {}, ())


@pytest.mark.parametrize("game", [*INSTALLED, speaking.Doubling], ids=lambda game: game.__name__)
def test_what_a_spectator_saw_is_enough_and_keeps_its_history_when_written_out(game):
    with registered(game) as game:
        real = one_hand(random_rules(game, Random(1)), seed=1)
        seen = read_one(as_a_spectator_typed(real, names_leader=game is Hearts))
        assert outcome(seen) == outcome(real)
        pairs = zip(seen.state.history[0][1].hands, real.state.history[0][1].hands, strict=True)
        assert all(ours - seen.assumed.get(1, ()) <= hand for ours, hand in pairs)
        back = read_one(written(seen))
        assert (back.state.history, back.assumed) == (seen.state.history, seen.assumed)


@needs_records
@pytest.mark.parametrize("name", ["euchre.txt", "napoleon.txt"])
def test_the_typed_samples_give_their_results(name):
    expected = json.loads((RECORDS / "typed/expected.json").read_text())[name]
    (record,) = read(RECORDS / "typed" / name)
    assert outcome(record) == (expected["trick_winners"], tuple(expected["scores"]))


@needs_records
@pytest.mark.parametrize("name", ["two-hands.egn", "vwec-finals.egn"])
def test_a_real_game_of_euchre_reads_as_a_spectator_would_type_it(name):
    [expected] = json.loads((RECORDS / "expected.json").read_text())[f"egn/{name}"]
    seen = read_one(as_a_spectator_typed(read(RECORDS / "egn" / name)[0]))
    winners = [hand["trick_winners"] for hand in expected["hands"]]
    assert outcome(seen) == (winners, tuple(expected["scores"]))


@needs_records
def test_a_real_hand_of_napoleon_reads_as_a_spectator_would_type_it():
    for line in (RECORDS / "napoleon/bot-games.jsonl").read_text().splitlines()[::13]:
        hand = json.loads(line)
        state = Napoleon(**hand["rules"]).new_game(0, hand["dealer"])
        for action in hand["actions"]:
            state = state.apply(action)
        seen = read_one(as_a_spectator_typed(Record(state)))
        assert outcome(seen) == ([hand["trick_winners"]], state.scores)


def with_a_slip(lines, rules, rng):
    """The lines with a wrong card, a trick left out or two cards exchanged, and which changed."""
    tricks = [n for n, line in enumerate(lines) if re.match(r"\d+\. ", line)]
    rows = [line.replace(",", "").split() for line in lines]
    (one, here), (other, there) = (
        (n, rng.randrange(1, len(rows[n]))) for n in rng.choices(tricks, k=2)
    )
    kind = rng.randrange(3)
    if kind == 0:
        return lines[:one] + lines[one + 1 :], {one + 1}
    if kind == 1:
        other, rows[one][here] = one, str(rng.choice(list(rules.pack)))
    else:
        rows[one][here], rows[other][there] = rows[other][there], rows[one][here]
    slipped = [" ".join(rows[n]) if n in (one, other) else line for n, line in enumerate(lines)]
    return slipped, {one + 1, other + 1}


def first_illegal_line(real, lines):
    """The line of the first card that the real deal forbids, by the engine alone."""
    state = next(state for state in real.states() if state.trick is not None)
    for number, line in enumerate(lines, 1):
        for card in line.split()[1:] if re.match(r"\d+\. ", line) else ():
            if state.why_not(f"play {card}"):
                return number
            state = state.apply(f"play {card}")
    return None


@pytest.mark.parametrize("has_hands", [True, False])
@pytest.mark.parametrize(("rules", "slips"), [(Euchre(stick_the_dealer=True), 20), (Napoleon(), 5)])
def test_a_slip_is_refused_at_its_line_or_leaves_a_legal_game(rules, slips, has_hands):
    for seed in range(slips):
        real = one_hand(rules, seed)
        text = written(real) if has_hands else as_a_spectator_typed(real)
        if not real.state.tricks:
            continue
        lines, changed = with_a_slip(text.splitlines(), rules, Random(seed))
        try:
            (record,) = reads("\n".join(lines))
        except RecordError as error:
            named = {error.line, *map(int, re.findall(r"line (\d+)", error.reason))}
            if error.code == "wrong_score":
                assert first_illegal_line(real, lines) is None
            elif has_hands:
                assert named & changed or error.line == first_illegal_line(real, lines)
            else:
                # With no hands, a trick that changes its winner shifts all the later cards.
                assert named & changed or (
                    error.code == "must_follow_suit" and max(named) > min(changed)
                )
        else:
            typed = [card for line in lines if line[:1].isdigit() for card in line.split()[1:]]
            played = [str(a.card) for _, a in loads(dumps(record)).history if isinstance(a, Play)]
            assert played == [card.rstrip(",") for card in typed]
