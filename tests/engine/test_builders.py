import pickle

import attrs
import pytest

from trickengine import CardSet
from trickengine.engine import Play, Trick
from trickengine.engine.values.caching import builder_of
from trickengine.games.napoleon import NapoleonFacts


def test_a_built_value_is_one_of_the_class_itself():
    built, usual = builder_of(Trick)(1, (), (), None, None), Trick(1, (), (), None, None)
    assert type(built) is Trick
    assert attrs.astuple(built) == attrs.astuple(usual)
    assert pickle.loads(pickle.dumps(built)) == usual
    with pytest.raises(attrs.exceptions.FrozenInstanceError):
        built.leader = 2


def test_a_builder_takes_names_and_fills_in_defaults():
    facts = builder_of(NapoleonFacts)(bidder=3)
    assert (facts.bid, facts.bidder, facts.discarded) == (None, 3, CardSet())


def test_a_builder_keeps_a_fields_converter():
    assert str(builder_of(Play)("10♥").card) == "TH"
