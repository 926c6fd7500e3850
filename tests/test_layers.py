"""The rules of the layout that import-linter cannot hold."""

import ast
import importlib
import re

import pytest

from tests.helpers import ROOT

SOURCE = ROOT / "src" / "trickengine"
OWN_FORMATS = {
    "euchre": ["egn", "trickster", "transcript"],
    "bridge": ["board", "lin", "pbn", "trickster"],
    "skat": ["skat_server"],
}
# Hearts and Spades are also suits, so for those games only the class and the package count.
NAMES = {
    "euchre": r"(?i)euchre",
    "bridge": r"(?i)bridge",
    "bid_euchre": r"(?i)bid.?euchre",
    "napoleon": r"(?i)napoleon",
    "skat": r"(?i)skat",
    "hearts": r"games[./]hearts|\bHearts(?! are trump| were led)",
    "spades": r"games[./]spades|\bSpades(?! are trump| were led)",
}
EXAMPLES = [
    file.with_name(f"{file.parent.name}.py") for file in ROOT.glob("docs/examples/*/*.toml")
]
PLUGINS = [*SOURCE.glob("games/*/*.py"), *EXAMPLES]


@pytest.mark.parametrize("game", NAMES)
def test_no_module_outside_a_games_folder_names_that_game(game):
    allowed = (f"games/{game}/", *(f"records/formats/{n}/" for n in OWN_FORMATS.get(game, ())))
    allowed += ("games/bid_euchre/",) * (game == "euchre")
    naming = [
        path.relative_to(SOURCE).as_posix()
        for path in SOURCE.rglob("*.*")
        if path.suffix in (".py", ".pyi", ".js", ".css", ".html", ".json")
        and re.search(NAMES[game], path.read_text(encoding="utf-8"))
    ]
    assert f"games/{game}/rules.py" in naming
    assert [path for path in naming if not path.startswith(allowed)] == []


@pytest.mark.parametrize("path", PLUGINS, ids=lambda path: f"{path.parent.name}/{path.name}")
def test_games_use_only_public_names(path):
    private = []
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.ImportFrom) and node.module.startswith("trickengine"):
            if not node.module.startswith(f"trickengine.games.{path.parent.name}"):
                is_package = re.fullmatch(r"trickengine(\.games)?(\.\w+)?", node.module)
                if node.module == "trickengine._native":
                    continue  # A mark for the compiler, which a plugin has no use for.
                public = importlib.import_module(node.module).__all__ if is_package else ()
                public = [*public, "kit"] if node.module == "trickengine" else public
                private += [alias.name for alias in node.names if alias.name not in public]
        elif isinstance(node, ast.Attribute) and re.fullmatch(r"_[^_].*", node.attr):
            private += [node.attr] * (ast.unparse(node.value) != "self")
    assert private == []
