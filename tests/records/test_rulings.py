"""Rulings, and seats that choose at once, in all that keeps a game."""

import json
import pickle

import attrs
import pytest

from tests.primitives.test_powers import sealing
from tests.primitives.toy import Seal, Toy
from tests.records.test_log_format import VALIDATOR
from trickengine import CardSet, RecordError, register_game
from trickengine.engine import Award, Claim, Forfeit, Misdeal, NextDealer
from trickengine.engine.game import registry
from trickengine.games.euchre import Euchre, EuchreFacts
from trickengine.records import Journal, Line, Record, dumps, read, reads, write


def ruled():
    state = Euchre().new_game(1).apply(NextDealer(2)).deal().apply("pass").apply(Misdeal())
    state = state.apply(Award([0, 1, 0, 1])).deal().apply("order")
    state = state.apply(state.legal_actions()[0]).apply(Claim(0, 3))
    return state.deal().apply(Forfeit(1))


def test_every_state_of_a_game_with_rulings_is_found_again():
    record = Record(ruled())
    states = [record.state]
    while states[0].previous is not None:
        states.insert(0, states[0].previous)
    assert list(record.states()) == states
    assert [record.state_at(step) for step in range(len(states))] == states


def test_notes_and_lines_with_rulings_come_back_from_a_log_that_fits_the_schema():
    record = Record(ruled()).with_note(4, "A card was exposed.")
    record = record.with_line(3, ["pass", Award([2, 0, 2, 0]), NextDealer(0)])
    assert record.state_after(record.lines[0]).scores == (2, 0, 2, 0)
    assert reads(dumps(record)) == (record,) == (pickle.loads(pickle.dumps(record)),)
    for line in dumps(record).splitlines():
        VALIDATOR.validate(json.loads(line))


def test_text_is_no_ruling_in_a_line_either():
    with pytest.raises(ValueError, match="misdeal"):
        Record(ruled()).with_line(3, ["misdeal"])


def test_a_journal_keeps_and_undoes_rulings(tmp_path):
    with Journal.create(tmp_path / "game", Euchre().new_game(1)) as journal:
        for _, action in ruled().history:
            journal.apply(action)
        journal.undo()
    with Journal.open(tmp_path / "game") as journal:
        assert journal.state == ruled().previous
        assert journal.apply(Forfeit(0)).winners == (1, 3)


def test_carried_facts_are_in_a_header_that_fits_the_schema():
    state = Euchre().new_game(1, carried=EuchreFacts(maker=2))
    header = json.loads(dumps(state))
    VALIDATOR.validate(header)
    assert (header["carried"]["maker"], reads(dumps(state))[0].state) == (2, state)


def test_egn_refuses_a_ruling_and_says_so_where_it_cuts_a_line(tmp_path):
    with pytest.raises(RecordError, match="cannot hold a ruling, and step 1 is 'next dealer 2'"):
        write(ruled(), tmp_path / "a.egn")
    assert not list(tmp_path.iterdir())
    record = Record(Euchre().new_game(1).deal().apply("order")).with_line(1, ["pass", Misdeal()])
    assert any("cannot hold a ruling" in loss for loss in write(record, tmp_path / "a.egn"))
    assert [str(action) for action in read(tmp_path / "a.egn")[0].lines[0].actions] == ["pass"]


@attrs.frozen(kw_only=True)
class Sealed(Toy):
    name = "sealed"
    opening: object = attrs.field(default=sealing, init=False)
    players: int = attrs.field(default=3, init=False)
    pack: CardSet = attrs.field(default=CardSet("2C 3C 4C"), init=False)


def test_who_acted_is_kept_where_several_seats_choose_at_once(monkeypatch):
    monkeypatch.setattr(registry, "_GAMES", dict(registry._GAMES))
    state = register_game(Sealed)().new_game(0).deal().apply("seal 1", seat=2)
    record = Record(state).with_line(1, ["seal 1", "seal 1"], seats=[1, 0])
    assert list(record.states())[-1] == record.state_at(2) == state
    assert record.state_after(record.lines[0]).history[1:] == ((1, Seal(1)), (0, Seal(1)))
    assert reads(dumps(record)) == (record,)
    assert Record(state, lines=[Line(1, [Seal(1)], seats=[0])]).lines == (Line(1, [Seal(1)]),)
    with pytest.raises(RecordError, match="alternative line from step 2"):
        record.with_line(2, ["seal 1"], seats=[2])
