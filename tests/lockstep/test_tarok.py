import pytest

pytest.importorskip("pyspiel")
tarok = pytest.importorskip("tarok")

from tests.lockstep.openspiel import Disagreement  # noqa: E402
from tests.lockstep.tarok import compare_tarok  # noqa: E402


@pytest.mark.parametrize("players", [3, 4])
def test_every_contract_agrees_with_openspiel(players):
    contracts = set(tarok.CONTRACTS) - set(tarok.SOLOS if players == 3 else ())
    assert set(compare_tarok(tarok.Tarok(players=players), 120)) >= contracts


def test_the_comparison_notices_a_pagat_that_is_free(monkeypatch):
    monkeypatch.setattr(tarok, "KEEP_PAGAT", tarok.kit.Duty(tarok.PACK, "must_keep_pagat", ""))
    with pytest.raises(Disagreement):
        compare_tarok(tarok.Tarok(), 120)
