import pytest

from tests.golden.playthrough import FOLDER, GAMES, playthrough


@pytest.mark.parametrize("name", GAMES)
def test_the_playthrough_is_unchanged(name):
    """If the change is meant, run ``python -m tests.golden.playthrough`` and read the diff."""
    assert playthrough(name) == (FOLDER / f"{name}.txt").read_text(encoding="utf-8")
