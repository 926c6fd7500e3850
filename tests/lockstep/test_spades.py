import attrs
import pytest

pytest.importorskip("pyspiel")

from tests.lockstep import spades
from tests.lockstep.openspiel import Disagreement


def test_spades_agrees_with_openspiel():
    assert set(spades.compare_spades(150)) >= {
        "bid limited by partner's",
        "contract made",
        "set",
        "nil made",
        "nil failed",
        "double nil",
        "spade lead that OpenSpiel wrongly bars",
    }


@pytest.mark.parametrize(
    ("change", "difference"),
    [
        ({"must_break_spades": False}, "legal moves"),
        ({"nil_tricks": "bags"}, "points"),
        ({"bag_points": 0}, "points"),
        ({"bag_limit": 3}, "points"),
    ],
)
def test_the_comparison_notices_another_rule(change, difference):
    with pytest.raises(Disagreement, match=f"^{difference}: "):
        spades.compare_spades(100, rules=attrs.evolve(spades.SHARED_RULES, **change))
