import attrs
import pytest

from trickengine.games.euchre import Euchre
from trickengine.games.hearts import Hearts

pyspiel = pytest.importorskip("pyspiel")

from tests.lockstep import openspiel  # noqa: E402 - it needs pyspiel


def test_euchre_agrees_with_openspiel_under_every_shared_option():
    assert set(openspiel.compare_euchre(600)) >= {
        "round one",
        "round two",
        "stuck dealer",
        "lone maker",
        "lone defender",
        "thrown_in for 0",
        "made for 1",
        "march for 2",
        "march for 4",
        "euchred for 2",
        "euchred for 4",
    }


def test_hearts_agrees_with_openspiel_under_every_mix_of_the_shared_options():
    assert set(openspiel.compare_hearts(320)) >= {
        "pass left",
        "pass right",
        "pass across",
        "pass hold",
        "points forced on the first trick",
        "shot_the_moon",
    }


def test_openspiel_has_no_other_euchre_option_to_compare():
    options = pyspiel.load_game("euchre").get_parameters()
    assert set(options) == {"stick_the_dealer", "allow_lone_defender"}


@pytest.mark.parametrize(
    ("rules", "difference"),
    [
        (Euchre(loner_lead="left_of_loner"), "turn"),
        (Euchre(canadian_loner=True), "legal moves"),
        (Euchre(lone_euchre_points=3), "points"),
    ],
)
def test_the_comparison_notices_another_euchre_rule(rules, difference):
    tables = [(rules, openspiel.openspiel_euchre(rules))]
    with pytest.raises(openspiel.Disagreement, match=f"^{difference}: "):
        openspiel.compare(openspiel.euchre_hand, tables, 100, seed=0)


def test_the_defaults_of_hearts_are_those_of_openspiel():
    ours = openspiel.openspiel_hearts(Hearts())
    assert ours.get_parameters() == pyspiel.load_game("hearts").get_parameters()


@pytest.mark.parametrize(
    "option", [name for name in openspiel.HEARTS_SWITCHES if name != "passing"]
)
def test_the_comparison_notices_another_hearts_rule(option):
    rules = Hearts(queen_breaks_hearts=False)
    other = attrs.evolve(rules, **{option: not getattr(rules, option)})
    tables = [(rules, openspiel.openspiel_hearts(other))]
    with pytest.raises(openspiel.Disagreement):
        openspiel.compare(openspiel.hearts_hand, tables, 300, seed=0)
