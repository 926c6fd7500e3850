"""The public API is promised for good, so no change to it may pass unseen."""

import pkgutil
import re

import pytest

import trickengine
from tests.api.listing import PACKAGES, PINNED, exports, listing
from tests.api.manual import PAGE, page
from trickengine._native import is_compiled


@pytest.mark.skipif(is_compiled(trickengine.State), reason="compiled code has no signatures")
def test_the_names_signatures_and_flags_are_as_pinned():
    """If the change is meant, run ``python -m tests.api`` and read the diff."""
    assert listing().splitlines() == PINNED.read_text(encoding="utf-8").splitlines()


def test_every_pinned_name_and_member_exists_on_this_build():
    values = {f"{package}.{name}": value for package, name, value in exports()}
    missing = []
    for line in PINNED.read_text(encoding="utf-8").partition("$")[0].splitlines():
        name = line.replace("(", " ").split()[0]
        if not line.startswith(" "):
            owner = values[name]
        elif not hasattr(owner, name):
            missing.append(f"{owner.__name__}.{name}")
    assert missing == []


def test_every_public_package_is_pinned():
    folders = [each.name for each in pkgutil.iter_modules(trickengine.__path__) if each.ispkg]
    public = {f"trickengine.{name}" for name in folders if not name.startswith("_")}
    unpinned = ("fitting", "games", "search", "solver")
    assert public - set(PACKAGES) == {f"trickengine.{name}" for name in unpinned}


@pytest.mark.skipif(is_compiled(trickengine.State), reason="compiled code has no docstrings")
def test_the_manuals_page_is_up_to_date():
    """``python -m tests.api`` writes it."""
    assert page().splitlines() == PAGE.read_text(encoding="utf-8").splitlines()


def test_the_page_gives_types_and_finality_in_public_words():
    text = PAGE.read_text(encoding="utf-8")
    assert "- `hand(seat: int) -> CardSet`" in text
    assert "### State\n\n**Final.**" in text
    assert "### Rules\n\nA game" in text
    assert not re.findall(r"Internal|(?<![\w`])_[a-z]\w*:|`_[A-Za-z]|\b[A-Z]_co\b", text)
