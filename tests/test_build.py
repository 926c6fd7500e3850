"""What the build backend asks to have installed."""

import sys

import pytest

pytest.importorskip("setuptools")

import build_backend


@pytest.mark.parametrize(
    ("pure", "compiler", "machine", "asks"),
    [
        ("", True, "x86_64", True),
        ("0", True, "ARM64", True),
        ("1", True, "x86_64", False),
        ("", False, "x86_64", False),
        ("", True, "armv7l", False),
    ],
)
@pytest.mark.skipif(not build_backend.mypy_has_wheels(), reason="it is never asked for here")
def test_mypy_is_asked_for_only_to_compile(pure, compiler, machine, asks, monkeypatch):
    monkeypatch.setenv("TRICKENGINE_PURE", pure)
    monkeypatch.setattr(sys.implementation, "name", "cpython")
    monkeypatch.setattr(build_backend, "has_compiler", lambda: compiler)
    monkeypatch.setattr(build_backend.platform, "machine", lambda: machine)
    monkeypatch.setattr(build_backend.build_meta, "get_requires_for_build_wheel", lambda _: [])
    needed = build_backend.get_requires_for_build_wheel()
    assert any(name.startswith("mypy") for name in needed) == asks
