"""What the build asks to have installed, and what it refuses to compile."""

import sys

import pytest

pytest.importorskip("setuptools")

from build_support import backend, compiling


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
@pytest.mark.skipif(not backend.mypy_has_wheels(), reason="it is never asked for here")
def test_mypy_is_asked_for_only_to_compile(pure, compiler, machine, asks, monkeypatch):
    monkeypatch.setenv("TRICKENGINE_PURE", pure)
    monkeypatch.setattr(sys.implementation, "name", "cpython")
    monkeypatch.setattr(backend, "has_compiler", lambda: compiler)
    monkeypatch.setattr(backend.platform, "machine", lambda: machine)
    monkeypatch.setattr(backend.build_meta, "get_requires_for_build_wheel", lambda _: [])
    needed = backend.get_requires_for_build_wheel()
    assert any(name.startswith("mypy") for name in needed) == asks


def test_generated_code_that_a_signal_could_abort_is_refused():
    compiling.check_survives_signals("r = multiply_or_fail(a, b); s = CPySequence_Multiply(t, r);")
    with pytest.raises(ValueError, match="aborts the process"):
        compiling.check_survives_signals("r = CPyTagged_Multiply(a, b);")
