import attrs
import pytest

from trickengine.games.skat import Skat

pytest.importorskip("pyspiel")

from tests.lockstep.openspiel import Disagreement
from tests.lockstep.skat import compare_skat


def test_the_play_and_the_card_points_agree_with_openspiel():
    corners = {f"{game} {end}" for game in ("suit", "grand", "null") for end in ("won", "lost")}
    assert set(compare_skat(400)) == corners


def test_the_comparison_notices_another_ranking():
    @attrs.frozen(kw_only=True)
    class NullLikeGrand(Skat):
        def ranking_for(self, trump, facts):
            return self.ranking(trump)

    with pytest.raises(Disagreement):
        compare_skat(100, rules=NullLikeGrand())
