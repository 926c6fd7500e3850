"""Setuptools' build backend, which also asks for mypy, but only when a wheel will be compiled."""

import os
import platform
import sys
import tempfile
from pathlib import Path

from setuptools import Distribution, Extension, build_meta
from setuptools.build_meta import *  # noqa: F403 - the other hooks are setuptools' own
from setuptools.command.build_ext import build_ext

# Mypy compiles the hot modules, and reads the types of the libraries that they use.
FOR_COMPILING = ["mypy>=2.5,<3", "attrs>=23.2", "cattrs>=24.1", "filelock>=3.30"]
# Elsewhere, installing mypy may mean building parts of it, which would fail the whole install.
SYSTEMS_WITH_WHEELS = ("linux", "darwin", "win32")
MACHINES_WITH_WHEELS = ("x86_64", "amd64", "aarch64", "arm64")


def get_requires_for_build_wheel(config_settings=None):
    needed = build_meta.get_requires_for_build_wheel(config_settings)
    return needed + FOR_COMPILING if mypy_has_wheels() and not why_not_compile() else needed


def mypy_has_wheels():
    return (
        sys.platform in SYSTEMS_WITH_WHEELS
        and platform.machine().lower() in MACHINES_WITH_WHEELS
        and sys.maxsize > 2**32
    )


def why_not_compile():
    """The reason to stay plain Python, if there is one."""
    if os.environ.get("TRICKENGINE_PURE", "") not in ("", "0"):
        return "TRICKENGINE_PURE is set"
    if sys.implementation.name != "cpython" or not has_compiler():
        return "there is no C compiler for this Python"
    return None


def has_compiler():
    with tempfile.TemporaryDirectory(prefix="trickengine-") as folder:
        source = Path(folder, "probe.c")
        source.write_text("#include <Python.h>\nPyMODINIT_FUNC PyInit_probe(void) { return 0; }\n")
        command = build_ext(Distribution({"ext_modules": [Extension("probe", [str(source)])]}))
        command.build_lib = command.build_temp = folder
        try:
            command.ensure_finalized()
            command.run()
        except Exception:
            return False
    return True
