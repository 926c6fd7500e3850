import pytest

from trickengine.games.bridge import Bridge

pytest.importorskip("pyspiel")

from tests.lockstep import bridge, openspiel


def test_bridge_agrees_with_openspiel():
    stakes = ["undoubled", "doubled", "redoubled"]
    reached = {f"{outcome} {each}" for outcome in ("made", "defeated") for each in stakes}
    assert set(bridge.compare_bridge(300)) >= {"passed_out", *reached}


def test_the_comparison_notices_another_vulnerability():
    tables = [(Bridge(vulnerable="ns"), bridge.openspiel_bridge("ew"))]
    with pytest.raises(openspiel.Disagreement, match=r"^points: "):
        openspiel.compare(bridge.bridge_board, tables, 20, seed=0)
