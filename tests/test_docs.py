"""Every example in the manual, the README and the docstrings is run."""

import doctest
import importlib
import pkgutil
import re
import shlex
import shutil
import sys
import types

import pytest

import trickengine
from tests.helpers import ROOT, cli
from trickengine._native import is_compiled
from trickengine.engine.game import registry

FENCE = re.compile(r"^```(pycon|python|console)\n(.*?)^```$", re.MULTILINE | re.DOTALL)
FLAGS = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
# A page that builds on the examples of another.
BUILDS_ON = {"recipes.md": ROOT / "docs" / "writing-a-game.md"}


def blocks(page):
    text = page.read_text(encoding="utf-8")
    return [(m[1], m[2], text.count("\n", 0, m.start(2))) for m in FENCE.finditer(text)]


def run_session(source, namespace, name, line):
    test = doctest.DocTestParser().get_doctest(source, {}, name, name, line)
    test.globs = namespace
    outcome = doctest.DocTestRunner(optionflags=FLAGS).run(test, clear_globs=False)
    assert outcome.attempted
    assert not outcome.failed


def run_commands(source):
    for entry in re.split(r"^\$ ", source, flags=re.MULTILINE)[1:]:
        command, _, shown = entry.partition("\n")
        program, *words = shlex.split(command, comments=True)
        assert program == "trickengine", "A block that is not to be run is marked sh."
        status, out, err = cli(*words)
        assert status == 0, err
        if shown.strip():
            outputs = (out, err + out)
            assert any(doctest.OutputChecker().check_output(shown, o, FLAGS) for o in outputs), out


@pytest.mark.parametrize("page", [page for page in PAGES if blocks(page)], ids=lambda p: p.name)
def test_the_examples_of_a_page_run(page, tmp_path, monkeypatch):
    shutil.copytree(ROOT / "docs" / "examples", tmp_path / "docs" / "examples")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(registry, "_GAMES", dict(registry._GAMES))
    module = types.ModuleType("manual")
    monkeypatch.setitem(sys.modules, "manual", module)
    earlier = blocks(BUILDS_ON[page.name]) if page.name in BUILDS_ON else []
    for language, source, line in [b for b in earlier if b[0] == "python"] + blocks(page):
        for plugin in re.findall("oh_hell|schafkopf|schnapsen|tarok", source):
            pytest.importorskip(plugin)
        if language == "pycon":
            run_session(source, vars(module), page.name, line)
        elif language == "python":
            exec(compile("\n" * line + source, str(page), "exec"), vars(module))
        else:
            run_commands(source)


@pytest.mark.skipif(is_compiled(trickengine.State), reason="compiled code has no docstrings")
def test_the_examples_in_docstrings_run():
    names = [module.name for module in pkgutil.walk_packages(trickengine.__path__, "trickengine.")]
    # Only PyInstaller can import its hooks.
    names = [name for name in names if "hook-" not in name]
    outcomes = [doctest.testmod(importlib.import_module(name), optionflags=FLAGS) for name in names]
    assert sum(outcome.attempted for outcome in outcomes) > 10
    assert not sum(outcome.failed for outcome in outcomes)
