"""However a board of Bridge is written, it reads as the board that was played."""

import json
import random

import pytest

from tests.helpers import RECORDS, needs_records
from tests.records.untidy_boards import Pbn, link, random_table
from trickengine.engine import Play
from trickengine.records import read, reads, write

SEEDS = range(20)
SAMPLES = RECORDS / "untidy-bridge"


def tables_of(seed):
    rng = random.Random(seed)
    return [random_table(rng, number) for number in (1, 2, 3)]


def course(state):
    return state.rules, state.history, state.scores


def cards(state):
    return [(seat, action) for seat, action in state.history if isinstance(action, Play)]


@pytest.mark.parametrize("seed", SEEDS)
def test_untidy_pbn_reads_as_the_clean_file(seed):
    tables = tables_of(seed)
    clean = reads(Pbn(seed, 0).file(tables))
    assert [(course(r.state), r.warnings) for r in clean] == [(course(t.state), ()) for t in tables]
    for rate in (0.15, 0.6):
        assert reads(Pbn(seed, rate).file(tables)) == clean


@pytest.mark.parametrize("seed", SEEDS[:8])
def test_links_read_as_their_boards(seed):
    tables, rng = tables_of(seed), random.Random(seed)
    records = reads("\n".join(link(table, rng) for table in tables))
    assert [(course(r.state), r.metadata, r.warnings) for r in records] == [
        (course(t.state), {"Board": str(t.number)}, ()) for t in tables
    ]


class Forgetful(Pbn):
    """Gives only two hands, and only the first few calls."""

    def deal(self, table):
        hands = super().deal(table)[2:].split()
        self.hidden = self.rng.sample(range(4), 2)
        shown = ["-" if (table.dealer + n) % 4 in self.hidden else h for n, h in enumerate(hands)]
        return f"{'NESW'[table.dealer]}:{' '.join(shown)}"

    def auction(self, table):
        heading, *calls = super().auction(table).replace("\n", " ").split()[1:]
        self.calls = self.rng.randrange(table.declarer is None, len(calls))
        return f"[Auction {heading}\n{' '.join(calls[: self.calls])} *"


@pytest.mark.parametrize("seed", SEEDS)
def test_what_a_board_leaves_out_is_assumed_and_changes_no_score(seed, tmp_path):
    table, writer = random_table(random.Random(seed), 1), Forgetful(seed, 0)
    (record,) = reads(writer.file([table]))
    state, played = record.state, table.state
    assert (state.scores, cards(state)) == (played.scores, cards(played))
    assert (state.facts.contract, state.facts.declarer) == (played.facts.contract, table.declarer)
    known = 1 + writer.calls
    assert state.history[1:known] == played.history[1:known]
    assert record.assumed_actions[0] == known + 1
    for ours, theirs in zip(state.history[0][1].hands, table.dealt, strict=True):
        assert not ours - record.assumed.get(1, ()) - theirs
    write(record, tmp_path / "again.pbn")
    (again,) = read(tmp_path / "again.pbn")
    assert (again.assumed, again.assumed_actions) == (record.assumed, record.assumed_actions)


def test_endplay_scores_what_we_write_as_we_do(tmp_path):
    pbn = pytest.importorskip("endplay.parsers.pbn")
    rng = random.Random(1)
    tables = [random_table(rng, number) for number in range(1, 21)]
    records = reads(Pbn(1, 0.3).file(tables[:10])) + reads(Forgetful(1, 0).file(tables[10:]))
    write([each.with_note(2, "One").with_note(2, "Two") for each in records], tmp_path / "all.pbn")
    boards = pbn.loads((tmp_path / "all.pbn").read_text("utf-8"))
    for theirs, table in zip(boards, tables, strict=True):
        scores, side = table.state.scores, table.declarer or 0
        assert theirs.contract.score(theirs.vul) == scores[side] - scores[side - 1]
        assert len(theirs.play) == len(cards(table.state))


@needs_records
def test_each_sample_of_other_programs_comes_to_its_scores():
    expected = json.loads((SAMPLES / "expected.json").read_text("utf-8"))
    scores = {name: each["scores"] for name, each in expected.items() if "scores" in each}
    assert len(scores) >= 12
    assert {name: [list(r.state.scores) for r in read(SAMPLES / name)] for name in scores} == scores
