"""Setuptools' commands, as pyproject.toml names them."""

import sys
import tempfile
from pathlib import Path

from setuptools.command.bdist_wheel import bdist_wheel
from setuptools.command.build_ext import build_ext
from setuptools.command.sdist import sdist

from build_support.backend import why_not_compile
from build_support.compiling import extensions

# The tests run the manual and its examples, so the source archive holds both, whole.
IN_THE_ARCHIVE = [
    "graft build_support docs tests",
    "include CHANGELOG.md noxfile.py",
    "prune docs/_build docs/examples/*/build docs/examples/*/*.egg-info",
    "global-exclude *.py[cod] *.so",
]


def stay_plain(reason):
    print(f"trickengine: building as plain Python, because {reason}", file=sys.stderr)


class Wheel(bdist_wheel):
    """A wheel with the hot modules compiled where that works, and else a plain one."""

    def run(self):
        # A build folder that outlived one install would ship its stale binaries in the next.
        with tempfile.TemporaryDirectory(prefix="trickengine-") as scratch:
            self.distribution.ext_modules = self.translated(Path(scratch))
            self.root_is_pure = not self.distribution.ext_modules
            self.distribution.reinitialize_command("build").build_base = f"{scratch}/build"
            self.bdist_dir = f"{scratch}/wheel"
            super().run()

    def translated(self, scratch):
        reason = why_not_compile()
        if not reason:
            try:
                return extensions(scratch)
            except (Exception, SystemExit) as error:
                reason = f"mypyc failed: {error!r}"
        stay_plain(reason)
        return []


class BuildAllOrNothing(build_ext):
    """The modules share one library, so a part of them would not even import."""

    def run(self):
        try:
            super().run()
        except Exception as error:
            stay_plain(f"the C compiler failed: {error}")
            for output in self.get_outputs():
                Path(output).unlink(missing_ok=True)


class SourceArchive(sdist):
    def make_distribution(self):
        for line in IN_THE_ARCHIVE:
            verb, *patterns = line.split()
            for pattern in patterns:
                self.filelist.process_template_line(f"{verb} {pattern}")
        super().make_distribution()
