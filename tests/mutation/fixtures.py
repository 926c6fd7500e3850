"""The conftest.py of the copy that run.py makes."""

import gc
import itertools
import os
import sys

import pytest

# Each process lives for a moment, and collecting garbage would be a good part of it.
gc.disable()


def _trying_a_mutant():
    return "__mutmut_" in os.environ.get("MUTANT_UNDER_TEST", "")


@pytest.hookimpl(tryfirst=True)
def pytest_collection():
    """Leave collection to the loop below."""
    return _trying_a_mutant() or None


@pytest.hookimpl(tryfirst=True)
def pytest_runtestloop(session):
    """Collect one file at a time, as most mutants die in the first and the rest would be wasted."""
    if not _trying_a_mutant():
        return None
    files = {}
    for test in session.config.args:
        files.setdefault(test.partition("::")[0], []).append(test)
    for tests in files.values():
        items = session.perform_collect(tests)
        for item, following in itertools.zip_longest(items, items[1:]):
            item.ihook.pytest_runtest_protocol(item=item, nextitem=following)
            if session.testsfailed:
                return True
    return True


@pytest.fixture(autouse=True)
def _nothing_cached():
    """mutmut tries a function only with the tests that it saw call it, which a cache would hide."""
    for name, module in list(sys.modules.items()):
        if name.startswith("trickengine.primitives."):
            for value in vars(module).values():
                if hasattr(value, "cache_clear"):
                    value.cache_clear()
